package io.github.yarncoroner.common.model;

import org.immutables.value.Value;

/** An OOM kill that ended a container. */
@Value.Immutable(builder = false)
public interface KillMatch {
  @Value.Parameter
  OomKill kill();

  @Value.Parameter
  Confidence confidence();

  /** How the two were joined, as a sentence. */
  @Value.Parameter
  String basis();
}
