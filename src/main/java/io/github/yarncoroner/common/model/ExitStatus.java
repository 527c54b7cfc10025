package io.github.yarncoroner.common.model;

/** YARN's own statuses are negative. The shell reports signal N as 128 + N. */
public final class ExitStatus {
  public static final int SUCCESS = 0;
  public static final int PREEMPTED = -102;
  public static final int EXCEEDED_VMEM = -103;
  public static final int EXCEEDED_PMEM = -104;
  public static final int KILLED_BY_APPMASTER = -105;
  public static final int KILLED_BY_RESOURCEMANAGER = -106;
  public static final int KILLED_AFTER_APPLICATION = -107;
  public static final int EXCESS_LOGS = -109;
  public static final int NEVER_RAN = -1000;

  /** The NodeManager could not launch it. */
  public static final int NOT_LAUNCHED = -1;

  public static final int SIGKILL = 137;
  public static final int SIGTERM = 143;

  /** No signal: a recovered NodeManager found the process gone, and no exit code file. */
  public static final int LOST = 154;

  public static final int SPARK_HEARTBEATS_FAILED = 56;

  private ExitStatus() {}

  /** Whether the NodeManager killed it for its memory or its logs. */
  public static boolean isKillAtLimit(int status) {
    return status == EXCEEDED_PMEM || status == EXCEEDED_VMEM || status == EXCESS_LOGS;
  }
}
