package io.github.yarncoroner.common.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.immutables.value.Value;

/** What was measured of a container's processes while they lived. */
@Value.Immutable
public interface Vitals {
  static Vitals none() {
    return ImmutableVitals.builder().build();
  }

  /** Its memory over its life. */
  List<Sample> samples();

  /** Its processes when they were largest. */
  List<ProcessUse> peak();

  /** The collector's share of the JVM's CPU time near the end, if the JVM was busy. */
  Optional<Double> gcShare();

  /** How long that share was measured for. */
  Optional<Long> gcSeconds();

  /** How long its JVM had been stopped by a signal (state T) at the end. */
  Optional<Long> frozenSeconds();

  /** The largest peak among at least two others of its application and role on the node. */
  Optional<Long> siblingBytes();

  /** Jobs that pass in a tight heap reach 86%. */
  default boolean isOnlyCollecting() {
    return gcShare().orElse(0.0) >= 0.95 && gcSeconds().orElse(0L) >= 8;
  }

  default long peakBytes(Predicate<ProcessUse> which) {
    return peak().stream().filter(which).mapToLong(ProcessUse::residentBytes).sum();
  }

  default Optional<Long> peakBytes() {
    return peak().isEmpty() ? Optional.empty() : Optional.of(peakBytes(process -> true));
  }
}
