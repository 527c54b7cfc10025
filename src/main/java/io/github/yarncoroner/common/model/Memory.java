package io.github.yarncoroner.common.model;

import static com.google.common.base.Preconditions.checkState;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.immutables.value.Value;

/** A container's use against the limit that it hit, or else against its allocation. */
@Value.Immutable
public interface Memory {
  Optional<Long> usedBytes();

  Optional<Long> limitBytes();

  Optional<Long> allocatedBytes();

  /** Pairs of seconds since the start and resident bytes. */
  List<List<Long>> samples();

  /** For a death of memory, where the curve shows one. */
  Optional<MemoryShape> shape();

  @Value.Check
  default void check() {
    checkState(
        samples().stream()
            .allMatch(sample -> sample.size() == 2 && sample.stream().allMatch(Objects::nonNull)),
        "samples are pairs");
  }
}
