package io.github.yarncoroner.common.model;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/** A node's alerts, as they are kept across restarts and read by {@code check}. */
@Value.Immutable
public interface AlertState {
  int FORMAT = 1;
  String FILE = "alerts.json";
  Duration HEARTBEAT = Duration.ofSeconds(15);

  @Value.Default
  default int format() {
    return FORMAT;
  }

  /** When the service last wrote this. */
  Instant heartbeat();

  /** The NodeManager's. Absent once the service has stopped. */
  Optional<Integer> pid();

  List<Firing> firing();

  /** The memory kills that count towards a storm. */
  List<MemoryKill> memoryKills();

  Optional<Instant> timelineDownSince();

  Map<String, Long> measures();

  /** An alert that has fired and not resolved. */
  @Value.Immutable
  interface Firing {
    Condition condition();

    Instant since();

    /** When it was last seen to hold. */
    Instant lastSeen();

    String summary();
  }

  /** A container that was killed for memory. */
  @Value.Immutable
  interface MemoryKill {
    Instant time();

    String applicationId();
  }
}
