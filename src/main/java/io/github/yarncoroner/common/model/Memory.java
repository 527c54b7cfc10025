package io.github.yarncoroner.common.model;

import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** A container's use against the limit that it hit, or else against its allocation. */
@Value.Immutable
public interface Memory {
  Optional<Long> usedBytes();

  Optional<Long> limitBytes();

  Optional<Long> allocatedBytes();

  /** Its memory over its life. */
  List<Sample> samples();

  /** For a death of memory, where the curve shows one. */
  Optional<MemoryShape> shape();
}
