package io.github.yarncoroner.common.model;

/** What a node can alert for. The names are public. */
public enum Condition {
  NODE_OOM(true),
  DAEMON_KILLED(true),
  KILL_STORM(false),
  OVERCOMMIT(false),
  BLIND(false),
  TIMELINE_UNREACHABLE(false),
  MEMORY_PRESSURE(false),
  TIMELINE_REFUSED(false);

  private final boolean critical;

  Condition(boolean critical) {
    this.critical = critical;
  }

  public boolean isCritical() {
    return critical;
  }

  public String severity() {
    return critical ? "critical" : "warning";
  }
}
