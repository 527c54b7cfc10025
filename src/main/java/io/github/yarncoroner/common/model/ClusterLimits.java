package io.github.yarncoroner.common.model;

import java.util.Optional;
import org.immutables.value.Value;

/** The cluster's settings that advice must respect. Only the service knows them. */
@Value.Immutable
public interface ClusterLimits {
  static ClusterLimits unknown() {
    return ImmutableClusterLimits.builder().build();
  }

  Optional<Long> maxAllocationBytes();

  /** The scheduler rounds each container up to a multiple of this. */
  Optional<Long> stepBytes();

  Optional<Double> vmemRatio();

  /**
   * The NodeManager's elastic controller is on. It kills with a bare SIGKILL, and tells only its
   * own log.
   */
  @Value.Default
  default boolean elastic() {
    return false;
  }
}
