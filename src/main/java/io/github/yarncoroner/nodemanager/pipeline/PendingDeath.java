package io.github.yarncoroner.nodemanager.pipeline;

import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.nodemanager.track.EndedContainer;

/** A death whose logs have been read, and that waits for the kernel's log. */
final class PendingDeath {
  final EndedContainer container;
  final ImmutableDeath death;

  /** When it began to wait, by {@link ServiceClock#nanos}. */
  final long since;

  PendingDeath(EndedContainer container, ImmutableDeath death, long since) {
    this.container = container;
    this.death = death;
    this.since = since;
  }
}
