package io.github.yarncoroner.model;

/** YARN's own statuses are negative. The shell reports signal N as 128 + N. */
public final class ExitStatus {
  public static final int SUCCESS = 0;
  public static final int ABORTED = -100;
  public static final int DISKS_FAILED = -101;
  public static final int PREEMPTED = -102;
  public static final int EXCEEDED_VMEM = -103;
  public static final int EXCEEDED_PMEM = -104;
  public static final int KILLED_BY_APPMASTER = -105;
  public static final int KILLED_BY_RESOURCEMANAGER = -106;
  public static final int KILLED_AFTER_APP_COMPLETION = -107;
  public static final int KILLED_BY_CONTAINER_SCHEDULER = -108;
  public static final int EXCESS_LOGS = -109;
  public static final int NEVER_RAN = -1000;
  public static final int NOT_EXECUTABLE = 126;
  public static final int COMMAND_NOT_FOUND = 127;
  public static final int SIGILL = 132;
  public static final int SIGABRT = 134;
  public static final int SIGBUS = 135;
  public static final int SIGFPE = 136;
  public static final int SIGKILL = 137;
  public static final int SIGSEGV = 139;
  public static final int SIGTERM = 143;

  /** No signal: a recovered NodeManager found the process gone, and no exit code file. */
  public static final int LOST = 154;

  public static final int SPARK_OUT_OF_MEMORY = 52;
  public static final int SPARK_NO_LOCAL_FOLDER = 53;
  public static final int SPARK_HEARTBEATS_FAILED = 56;
  public static final int SPARK_TOO_MANY_FAILURES = 11;

  private ExitStatus() {}
}
