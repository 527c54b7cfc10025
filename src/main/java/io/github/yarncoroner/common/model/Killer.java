package io.github.yarncoroner.common.model;

/** Who ended a container or a process. */
public enum Killer {
  KERNEL,
  EARLYOOM,
  SYSTEMD_OOMD,
  NODEMANAGER,
  RESOURCEMANAGER,
  APPLICATION,
  SELF
}
