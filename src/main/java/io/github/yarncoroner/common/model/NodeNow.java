package io.github.yarncoroner.common.model;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** What the service last measured, as it leaves it for {@code top}. */
@Value.Immutable
public interface NodeNow {
  String FILE = "running.json";

  @Value.Default
  default int format() {
    return Entry.FORMAT;
  }

  Instant time();

  String node();

  Optional<Long> totalBytes();

  Optional<Long> availableBytes();

  /** The share of the last 10 s in which all tasks waited for memory, in percent. */
  Optional<Double> stalledPercent();

  /** Whether anything kills a container at its limit. */
  boolean limitsEnforced();

  /** Present while the node is about to run out. */
  Optional<String> pressure();

  List<RunningContainer> containers();
}
