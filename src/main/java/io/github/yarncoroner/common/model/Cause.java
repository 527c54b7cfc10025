package io.github.yarncoroner.common.model;

import static io.github.yarncoroner.common.model.Category.APPLICATION;
import static io.github.yarncoroner.common.model.Category.BENIGN;
import static io.github.yarncoroner.common.model.Category.INFRASTRUCTURE;
import static io.github.yarncoroner.common.model.Category.MEMORY;
import static io.github.yarncoroner.common.model.Category.UNEXPLAINED;

import io.github.yarncoroner.common.text.Texts;
import java.util.EnumSet;

/** The first thing that went wrong. The names are public: add to them, never rename one. */
public enum Cause {
  YARN_PMEM_LIMIT(MEMORY, "passed YARN's physical memory limit"),
  YARN_VMEM_LIMIT(MEMORY, "passed YARN's virtual memory limit"),
  YARN_ELASTIC_OOM(MEMORY, "got killed by YARN's elastic memory controller"),
  KERNEL_OOM_NODE(MEMORY, "lost a process to the kernel when the node ran out of memory"),
  KERNEL_OOM_CGROUP(MEMORY, "lost a process to the kernel at a memory cgroup's limit"),
  KERNEL_OOM_SHARED_CGROUP(
      MEMORY, "lost a process to the kernel at a shared cgroup's memory limit"),
  KERNEL_OOM(MEMORY, "lost a process to the kernel's OOM killer"),
  USERSPACE_OOM_KILLER(MEMORY, "lost a process to earlyoom or systemd-oomd"),
  JVM_HEAP_OOM(MEMORY, "ran out of heap"),
  JVM_GC_OVERHEAD(MEMORY, "ran out of heap (GC overhead limit)"),
  GC_DEATH_SPIRAL(MEMORY, "got stuck in garbage collection"),
  JVM_DIRECT_MEMORY_OOM(MEMORY, "ran out of direct memory"),
  JVM_METASPACE_OOM(MEMORY, "ran out of metaspace"),
  JVM_THREAD_LIMIT(MEMORY, "could not start another thread"),
  JVM_NATIVE_OOM(MEMORY, "ran out of native memory"),
  PYTHON_MEMORY_ERROR(MEMORY, "ran out of memory in Python"),
  BROADCAST_TOO_LARGE(MEMORY, "tried to broadcast too large a table"),
  RESULT_SIZE_LIMIT(MEMORY, "passed the limit on the size of results"),
  HEARTBEAT_TIMEOUT(APPLICATION, "stopped answering"),
  LAUNCH_FAILURE(APPLICATION, "could not start"),
  NATIVE_CRASH(APPLICATION, "crashed in native code"),
  LOG_LIMIT(APPLICATION, "passed the limit on the size of logs"),
  WORKERS_FAILED(APPLICATION, "gave up because other containers failed"),
  APPLICATION_ERROR(APPLICATION, "failed with an error"),
  PREEMPTED(BENIGN, "got preempted"),
  STOPPED_BY_APPLICATION(BENIGN, "stopped at the application's request"),
  STOPPED_BY_RESOURCEMANAGER(BENIGN, "stopped at the ResourceManager's request"),
  NODE_LOST(INFRASTRUCTURE, "ran on a node that was lost"),
  DISK_FAILURE(INFRASTRUCTURE, "hit a full or failed disk"),
  UNEXPLAINED_SIGKILL(UNEXPLAINED, "got SIGKILL from an unknown sender"),
  UNEXPLAINED_SIGTERM(UNEXPLAINED, "got SIGTERM from an unknown sender"),
  UNKNOWN(UNEXPLAINED, "ended for an unknown reason");

  private final Category category;
  private final String whatHappened;

  Cause(Category category, String whatHappened) {
    this.whatHappened = whatHappened;
    this.category = category;
  }

  public Category category() {
    return category;
  }

  /** The rest of a sentence that begins with one container or with several. */
  public String whatHappened() {
    return whatHappened;
  }

  /** Whether the container's resident memory helps to understand it. */
  public boolean mayBeOfMemory() {
    return (category == MEMORY && this != YARN_VMEM_LIMIT && this != JVM_THREAD_LIMIT)
        || this == UNEXPLAINED_SIGKILL;
  }

  /** "3 executors ran out of heap." */
  public String befell(int containers, String noun) {
    return Texts.count(containers, noun) + " " + whatHappened + ".";
  }

  /** Whether YARN or an OOM killer ended it for its memory, which its own node sees. */
  public boolean isMemoryKill() {
    return compareTo(USERSPACE_OOM_KILLER) <= 0;
  }

  /** Whether it takes the node to know it, since the container's own logs don't show it. */
  public boolean isKnownOnlyToNode() {
    return isMemoryKill()
        || EnumSet.of(GC_DEATH_SPIRAL, HEARTBEAT_TIMEOUT, LOG_LIMIT, NODE_LOST).contains(this);
  }

  public boolean isBenign() {
    return category == BENIGN;
  }
}
