package io.github.yarncoroner.common.time;

import java.time.Duration;

/** Says when a periodic step is due, the first time at once. Setting the time doesn't move it. */
public final class Schedule {
  private final ServiceClock clock;
  private final long intervalNanos;
  private long next;

  public Schedule(Duration interval, ServiceClock clock) {
    this.clock = clock;
    this.intervalNanos = interval.toNanos();
    this.next = clock.nanos();
  }

  public Duration timeLeft() {
    return Duration.ofNanos(Math.max(0, next - clock.nanos()));
  }

  public boolean isDue() {
    long now = clock.nanos();
    if (now - next < 0) {
      return false;
    }
    next = now + intervalNanos;
    return true;
  }
}
