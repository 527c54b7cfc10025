package io.github.yarncoroner.nodemanager.track;

import io.github.yarncoroner.common.model.ImmutableNodeNow;
import io.github.yarncoroner.common.model.ImmutableRunningContainer;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.NodeNow;
import io.github.yarncoroner.common.model.RunningContainer;
import io.github.yarncoroner.common.model.Vitals;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.linux.host.Proc;
import io.github.yarncoroner.linux.host.VitalsRecorder;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** What may be about to happen to the running containers, and to the node. It only warns. */
public final class Outlook {
  private static final long SOON_SECONDS = 300;

  /**
   * A warning outlasts its reason by this much, so that it doesn't come and go with each sample.
   */
  private static final Duration RISK_KEPT = Duration.ofSeconds(6);

  private static final Duration PRESSURE_KEPT = Duration.ofSeconds(30);

  private final String node;
  private final boolean limitsEnforced;
  private final TrackedContainers tracked;
  private final Proc proc;
  private final ServiceClock clock;
  private final Pressure pressure = new Pressure();
  private Optional<String> lastPressure = Optional.empty();
  private long pressureSeen;

  public Outlook(
      String node,
      boolean limitsEnforced,
      TrackedContainers tracked,
      Proc proc,
      ServiceClock clock) {
    this.node = node;
    this.limitsEnforced = limitsEnforced;
    this.tracked = tracked;
    this.proc = proc;
    this.clock = clock;
  }

  /** Call after each sample. */
  public NodeNow next() {
    ImmutableNodeNow.Builder measured =
        ImmutableNodeNow.builder()
            .time(clock.now())
            .node(node)
            .limitsEnforced(limitsEnforced)
            .totalBytes(proc.memoryBytes("MemTotal"))
            .availableBytes(proc.memoryBytes("MemAvailable"))
            .stalledPercent(proc.stalledPercent());
    tracked.running().forEach(container -> measured.addContainers(describe(container)));
    ImmutableNodeNow now = measured.build();
    Optional<String> seen =
        pressure.of(
            now,
            proc.memoryBytes("SwapFree").orElse(0L),
            TimeUnit.NANOSECONDS.toMillis(clock.nanos()));
    if (seen.isPresent() || clock.hasPassed(PRESSURE_KEPT, pressureSeen)) {
      lastPressure = seen;
      pressureSeen = clock.nanos();
    }
    return now.withPressure(lastPressure);
  }

  private RunningContainer describe(TrackedContainer container) {
    LiveRecord record = container.record;
    VitalsRecorder recorder = container.recorder;
    long used = recorder.growth().bytes();
    long limit = record.allocatedBytes();
    double rate = recorder.lastingRate(record.launch(), limit);
    Optional<Long> secondsLeft =
        rate > 0 && used < limit
            ? Optional.of(Math.round((limit - used) / rate))
            : Optional.empty();
    Vitals gc = recorder.collection(clock.nanos());
    if (gc.isOnlyCollecting()
        || (limitsEnforced
            && limit > 0
            && (used >= limit || secondsLeft.orElse(Long.MAX_VALUE) <= SOON_SECONDS))) {
      container.riskSeen = clock.nanos();
    }
    return ImmutableRunningContainer.builder()
        .containerId(container.id())
        .user(record.user())
        .framework(record.launch().framework())
        .role(record.launch().role())
        .usedBytes(used)
        .limitBytes(limit)
        .bytesPerSecond(Math.round(recorder.growth().recentRate()))
        .secondsLeft(secondsLeft)
        .gcShare(gc.gcShare())
        .atRisk(container.riskSeen != null && !clock.hasPassed(RISK_KEPT, container.riskSeen))
        .build();
  }
}
