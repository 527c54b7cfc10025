package io.github.yarncoroner.common.model;

import org.immutables.value.Value;

/** One point of a container's memory curve. In JSON it is a pair of numbers. */
@Value.Immutable(builder = false)
public interface Sample {
  /** Since the container started. */
  @Value.Parameter
  long seconds();

  /** The resident memory of all its processes. */
  @Value.Parameter
  long bytes();

  static Sample of(long seconds, long bytes) {
    return ImmutableSample.of(seconds, bytes);
  }
}
