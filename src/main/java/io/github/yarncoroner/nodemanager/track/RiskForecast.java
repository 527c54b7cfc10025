package io.github.yarncoroner.nodemanager.track;

import io.github.yarncoroner.common.model.ImmutableNodeNow;
import io.github.yarncoroner.common.model.ImmutableRunningContainer;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.NodeNow;
import io.github.yarncoroner.common.model.RunningContainer;
import io.github.yarncoroner.common.model.Vitals;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.linux.host.AvailableMemory;
import io.github.yarncoroner.linux.host.VitalsRecorder;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Tells which running containers are about to die, and whether the node is about to run out. */
public final class RiskForecast {
  private static final long SOON_SECONDS = 300;

  /**
   * A warning outlasts its reason by this much, so that it doesn't come and go with each sample.
   */
  private static final Duration RISK_KEPT = Duration.ofSeconds(6);

  private static final Duration PRESSURE_KEPT = Duration.ofSeconds(30);

  private final String node;
  private final boolean limitsEnforced;
  private final Lives lives;
  private final AvailableMemory memory;
  private final ServiceClock clock;
  private final Pressure pressure = new Pressure();
  private Optional<String> lastPressure = Optional.empty();
  private long pressureSeen;

  public RiskForecast(
      String node,
      boolean limitsEnforced,
      Lives lives,
      AvailableMemory memory,
      ServiceClock clock) {
    this.node = node;
    this.limitsEnforced = limitsEnforced;
    this.lives = lives;
    this.memory = memory;
    this.clock = clock;
  }

  /** Call after each sample. */
  public NodeNow next() {
    ImmutableNodeNow.Builder measured =
        ImmutableNodeNow.builder()
            .time(clock.now())
            .node(node)
            .limitsEnforced(limitsEnforced)
            .totalBytes(memory.totalBytes())
            .availableBytes(memory.availableBytes())
            .stalledPercent(memory.stalledPercent());
    lives.established().forEach(life -> measured.addContainers(describe(life)));
    ImmutableNodeNow now = measured.build();
    Optional<String> seen =
        pressure.of(now, memory.freeSwapBytes(), TimeUnit.NANOSECONDS.toMillis(clock.nanos()));
    if (seen.isPresent() || clock.hasPassed(PRESSURE_KEPT, pressureSeen)) {
      lastPressure = seen;
      pressureSeen = clock.nanos();
    }
    return now.withPressure(lastPressure);
  }

  private RunningContainer describe(Life life) {
    LiveRecord record = life.record();
    VitalsRecorder recorder = life.recorder;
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
      life.lastAtRiskNanos = clock.nanos();
    }
    return ImmutableRunningContainer.builder()
        .containerId(life.id)
        .user(record.user())
        .framework(record.launch().framework())
        .role(record.launch().role())
        .usedBytes(used)
        .limitBytes(limit)
        .bytesPerSecond(Math.round(recorder.growth().recentRate()))
        .secondsLeft(secondsLeft)
        .gcShare(gc.gcShare())
        .atRisk(life.lastAtRiskNanos != null && !clock.hasPassed(RISK_KEPT, life.lastAtRiskNanos))
        .build();
  }
}
