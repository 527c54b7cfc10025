package io.github.yarncoroner.watch;

import java.time.Duration;

/**
 * Says when a periodic step is due, the first time at once. A change of the clock doesn't move it.
 */
final class Schedule {
  private final long intervalNanos;
  private long next = System.nanoTime();

  Schedule(Duration interval) {
    this.intervalNanos = interval.toNanos();
  }

  boolean isDue() {
    long now = System.nanoTime();
    if (now - next < 0) {
      return false;
    }
    next = now + intervalNanos;
    return true;
  }
}
