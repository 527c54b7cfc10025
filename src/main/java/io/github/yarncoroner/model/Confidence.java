package io.github.yarncoroner.model;

/** How well the evidence supports a cause, strongest first. */
public enum Confidence {
  CERTAIN,
  LIKELY,
  UNSURE
}
