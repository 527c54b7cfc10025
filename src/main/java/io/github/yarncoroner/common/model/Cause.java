package io.github.yarncoroner.common.model;

import static io.github.yarncoroner.common.model.Category.APPLICATION;
import static io.github.yarncoroner.common.model.Category.BENIGN;
import static io.github.yarncoroner.common.model.Category.INFRASTRUCTURE;
import static io.github.yarncoroner.common.model.Category.MEMORY;
import static io.github.yarncoroner.common.model.Category.UNEXPLAINED;

/** The first thing that went wrong. The names are public: add to them, never rename one. */
public enum Cause {
  YARN_PMEM_LIMIT(MEMORY),
  YARN_VMEM_LIMIT(MEMORY),
  YARN_ELASTIC_OOM(MEMORY),
  KERNEL_OOM_NODE(MEMORY),
  KERNEL_OOM_CGROUP(MEMORY),
  KERNEL_OOM_SHARED_CGROUP(MEMORY),
  KERNEL_OOM(MEMORY),
  USERSPACE_OOM_KILLER(MEMORY),
  JVM_HEAP_OOM(MEMORY),
  JVM_GC_OVERHEAD(MEMORY),
  GC_DEATH_SPIRAL(MEMORY),
  JVM_DIRECT_MEMORY_OOM(MEMORY),
  JVM_METASPACE_OOM(MEMORY),
  JVM_THREAD_LIMIT(MEMORY),
  JVM_NATIVE_OOM(MEMORY),
  PYTHON_MEMORY_ERROR(MEMORY),
  BROADCAST_TOO_LARGE(MEMORY),
  RESULT_SIZE_LIMIT(MEMORY),
  HEARTBEAT_TIMEOUT(APPLICATION),
  LAUNCH_FAILURE(APPLICATION),
  NATIVE_CRASH(APPLICATION),
  LOG_LIMIT(APPLICATION),
  WORKERS_FAILED(APPLICATION),
  APPLICATION_ERROR(APPLICATION),
  PREEMPTED(BENIGN),
  STOPPED_BY_APPLICATION(BENIGN),
  STOPPED_BY_RESOURCEMANAGER(BENIGN),
  NODE_LOST(INFRASTRUCTURE),
  DISK_FAILURE(INFRASTRUCTURE),
  UNEXPLAINED_SIGKILL(UNEXPLAINED),
  UNEXPLAINED_SIGTERM(UNEXPLAINED),
  UNKNOWN(UNEXPLAINED);

  private final Category category;

  Cause(Category category) {
    this.category = category;
  }

  public Category category() {
    return category;
  }

  public boolean isBenign() {
    return category == BENIGN;
  }
}
