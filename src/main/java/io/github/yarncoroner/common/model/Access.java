package io.github.yarncoroner.common.model;

/** Whether the person who asks may read a user's findings. */
public enum Access {
  ALLOWED,
  DENIED,
  /** They are someone else, and whether the server has ACLs is not known. */
  UNKNOWN
}
