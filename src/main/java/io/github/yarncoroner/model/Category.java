package io.github.yarncoroner.model;

/** What kind of trouble a cause is. The names are public. */
public enum Category {
  MEMORY,
  APPLICATION,
  BENIGN,
  INFRASTRUCTURE,
  UNEXPLAINED
}
