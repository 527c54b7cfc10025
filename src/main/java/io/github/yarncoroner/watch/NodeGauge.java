package io.github.yarncoroner.watch;

import static java.util.Collections.emptyList;

import io.github.yarncoroner.host.Proc;
import io.github.yarncoroner.host.ProcessTable;
import io.github.yarncoroner.model.ImmutableNodeMemory;
import io.github.yarncoroner.model.ProcessUse;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** The node's memory: what is used outside containers, and who held it lately. */
final class NodeGauge {
  private static final long PEAK_PERIOD_NANOS = TimeUnit.HOURS.toNanos(12);
  private static final int SNAPSHOTS = 8;
  private static final int SNAPSHOT_PROCESSES = 256;

  private final Proc proc;
  private final ProcessTable table;
  private final Optional<Long> yarnBytes;
  private final NavigableMap<Instant, List<ProcessUse>> snapshots = new TreeMap<>();
  private long periodStart = System.nanoTime();
  private long peak;
  private long earlierPeak;

  NodeGauge(Proc proc, ProcessTable table, Optional<Long> yarnBytes) {
    this.proc = proc;
    this.table = table;
    this.yarnBytes = yarnBytes;
  }

  /** {@code sorted} is false while some container's processes may still count as outsiders. */
  void sampled(boolean sorted, Instant now) {
    if (System.nanoTime() - periodStart > PEAK_PERIOD_NANOS) {
      periodStart = System.nanoTime();
      earlierPeak = peak;
      peak = 0;
    }
    if (sorted && !proc.hidesOthers()) {
      peak = Math.max(peak, table.outsideBytes());
    }
    snapshots.tailMap(now).clear();
    snapshots.put(now, table.largest(SNAPSHOT_PROCESSES));
    if (snapshots.size() > SNAPSHOTS) {
      snapshots.pollFirstEntry();
    }
  }

  void sawOutside(long bytes) {
    peak = Math.max(peak, bytes);
  }

  List<ProcessUse> processesBefore(Instant time) {
    return Optional.ofNullable(snapshots.floorEntry(time))
        .map(Map.Entry::getValue)
        .orElse(emptyList());
  }

  ImmutableNodeMemory memory() {
    return ImmutableNodeMemory.builder()
        .totalBytes(proc.memoryBytes("MemTotal"))
        .swapTotalBytes(proc.memoryBytes("SwapTotal"))
        .swapFreeBytes(proc.memoryBytes("SwapFree"))
        .outsideBytes(Optional.of(Math.max(peak, earlierPeak)).filter(bytes -> bytes > 0))
        .yarnBytes(yarnBytes)
        .build();
  }
}
