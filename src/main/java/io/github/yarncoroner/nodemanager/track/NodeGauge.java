package io.github.yarncoroner.nodemanager.track;

import static java.util.Collections.emptyList;

import io.github.yarncoroner.common.model.ImmutableNodeMemory;
import io.github.yarncoroner.common.model.ProcessUse;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.linux.host.Proc;
import io.github.yarncoroner.linux.host.ProcessTable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The node's memory: what is used outside containers, and who held it lately. */
public final class NodeGauge {
  private static final Duration PEAK_PERIOD = Duration.ofHours(12);
  private static final int SNAPSHOTS = 8;
  private static final int SNAPSHOT_PROCESSES = 256;

  private final Proc proc;
  private final ProcessTable table;
  private final Optional<Long> yarnBytes;
  private final NavigableMap<Instant, List<ProcessUse>> snapshots = new TreeMap<>();
  private final ServiceClock clock;
  private long periodStart;
  private long peak;
  private long earlierPeak;

  public NodeGauge(Proc proc, ProcessTable table, Optional<Long> yarnBytes, ServiceClock clock) {
    this.clock = clock;
    this.periodStart = clock.nanos();
    this.proc = proc;
    this.table = table;
    this.yarnBytes = yarnBytes;
  }

  /** {@code sorted} is false while some container's processes may still count as outsiders. */
  public void sampled(boolean sorted) {
    Instant now = clock.now();
    if (clock.hasPassed(PEAK_PERIOD, periodStart)) {
      periodStart = clock.nanos();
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

  public void sawOutside(long bytes) {
    peak = Math.max(peak, bytes);
  }

  public List<ProcessUse> processesBefore(Instant time) {
    return Optional.ofNullable(snapshots.floorEntry(time))
        .map(Map.Entry::getValue)
        .orElse(emptyList());
  }

  public ImmutableNodeMemory memory() {
    return ImmutableNodeMemory.builder()
        .totalBytes(proc.memoryBytes("MemTotal"))
        .swapTotalBytes(proc.memoryBytes("SwapTotal"))
        .swapFreeBytes(proc.memoryBytes("SwapFree"))
        .outsideBytes(Optional.of(Math.max(peak, earlierPeak)).filter(bytes -> bytes > 0))
        .yarnBytes(yarnBytes)
        .build();
  }
}
