package io.github.yarncoroner.common.model;

import io.github.yarncoroner.common.text.Sizes;
import java.util.Optional;
import org.immutables.value.Value;

/** A container, or the processes of one name outside containers, and its resident memory. */
@Value.Immutable
public interface Holder {
  Optional<String> containerId();

  Optional<String> name();

  long bytes();

  Optional<Long> allocatedBytes();

  default String describe() {
    String size =
        allocatedBytes()
            .map(limit -> Sizes.describe(bytes(), limit))
            .orElse(Sizes.describe(bytes()));
    return containerId().orElse(name().orElse("a process")) + " (" + size + ")";
  }
}
