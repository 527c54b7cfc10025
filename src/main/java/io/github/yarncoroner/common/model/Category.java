package io.github.yarncoroner.common.model;

/** What kind of trouble a cause is. The names are public. */
public enum Category {
  MEMORY,
  APPLICATION,
  BENIGN,
  INFRASTRUCTURE,
  UNEXPLAINED
}
