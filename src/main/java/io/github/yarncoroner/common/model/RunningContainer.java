package io.github.yarncoroner.common.model;

import java.util.Optional;
import org.immutables.value.Value;

/** A row of {@code top}. */
@Value.Immutable
public interface RunningContainer {
  String containerId();

  String user();

  Optional<Framework> framework();

  Optional<Role> role();

  long usedBytes();

  /** Its allocation. */
  long limitBytes();

  /** How its use has changed of late. */
  long bytesPerSecond();

  /** Until its limit, where its growth looks like it will go on. */
  Optional<Long> secondsLeft();

  /** The collector's share of its JVM's CPU time, if the JVM is busy. */
  Optional<Double> gcShare();

  /** It will reach an enforced limit within minutes, or collection has taken over. */
  boolean atRisk();
}
