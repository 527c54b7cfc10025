package io.github.yarncoroner.common.model;

import org.immutables.value.Value;

/** How a container ended, as the ResourceManager recorded it in Timeline. */
@Value.Immutable(builder = false)
public interface RecordedEnd {
  @Value.Parameter
  int exitStatus();

  @Value.Parameter
  String diagnostics();
}
