package io.github.yarncoroner.common.model;

import java.util.Optional;
import org.immutables.value.Value;

/** How a container ended, as its driver or ApplicationMaster saw it. */
@Value.Immutable
public interface WorkerEnd {
  Optional<String> containerId();

  Optional<String> executorId();

  @Value.Default
  default Cause cause() {
    return Cause.UNKNOWN;
  }

  Optional<Role> role();

  Optional<String> task();

  Optional<String> signature();

  Optional<Evidence> evidence();
}
