package io.github.yarncoroner.linux.host;

import java.util.Optional;

/**
 * The memory that the node's containers can still take. That is the machine's, unless they all run
 * under a cgroup with a lower limit, as they do when the NodeManager runs in Docker or in a pod.
 */
public final class AvailableMemory {
  private final Proc proc;
  private final Optional<CgroupMemory> cgroup;

  public AvailableMemory(Proc proc, Optional<CgroupMemory> cgroup) {
    this.proc = proc;
    this.cgroup = cgroup;
  }

  public Optional<Long> totalBytes() {
    return cgroup.isPresent() ? cgroup.get().limitBytes() : proc.memoryBytes("MemTotal");
  }

  /** The page cache counts as available. The machine can also run out before the cgroup does. */
  public Optional<Long> availableBytes() {
    long inCgroup = cgroup.flatMap(CgroupMemory::availableBytes).orElse(Long.MAX_VALUE);
    return proc.memoryBytes("MemAvailable").map(onMachine -> Math.min(onMachine, inCgroup));
  }

  /** A pod gets no swap by default, so the machine's doesn't count under a cgroup. */
  public long freeSwapBytes() {
    return cgroup.isPresent() ? 0 : proc.memoryBytes("SwapFree").orElse(0L);
  }

  public Optional<Double> stalledPercent() {
    return proc.stalledPercent();
  }
}
