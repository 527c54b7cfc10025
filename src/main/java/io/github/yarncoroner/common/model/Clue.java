package io.github.yarncoroner.common.model;

/** What a signature's match tells the rules and the advice. docs/signatures.md explains each. */
public enum Clue {
  HIVE(true),
  HIVE_VERTEX_NAME(true),
  OOZIE(true),
  SQOOP(true),
  SPARK_CLIENT_MODE(true),
  SPARK_CLUSTER_MODE(true),
  SPARK_OLD_OVERHEAD_NAME(true),
  SPARK_SINCE_2_3(true),

  OOM_HANDLER(false),
  CRASH_FRAME(false),
  PHYSICAL_USAGE(false),
  VIRTUAL_USAGE(false),
  SORT_BUFFER(false),
  SHUFFLE_FETCH(false),
  EXECUTION_MEMORY(false),
  BROADCAST_FILLED_HEAP(false),
  RESULT_LIMIT(false),
  STOP_WITHOUT_REASON(false),
  PYTHON_WORKER_GONE(false),
  FETCH_FAILED(false),
  JOB_ABORTED(false),
  DOCKER(false),
  DAG_STARTED(false),
  DAG_ENDED(false),
  DAG_NOT_SET_UP(false),

  SUBMITTED(false),
  CLUSTER_MAXIMUM(false),
  APPLICATION_KILLED(false),
  APPLICATION_FAILED(false),
  RESOURCEMANAGER_LOST(false),
  CONTEXT_GONE(false);

  private final boolean ofJob;

  Clue(boolean ofJob) {
    this.ofJob = ofJob;
  }

  /** Whether it also holds for the other containers that the same log tells of. */
  public boolean isOfJob() {
    return ofJob;
  }
}
