package io.github.yarncoroner.common.model;

/** How well the evidence supports a cause, strongest first. */
public enum Confidence {
  CERTAIN,
  LIKELY,
  UNSURE
}
