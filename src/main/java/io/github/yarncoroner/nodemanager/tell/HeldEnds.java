package io.github.yarncoroner.nodemanager.tell;

import io.github.yarncoroner.common.time.ServiceClock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * The ends of failed containers that the NodeManager is kept from reporting, until Coroner has a
 * line to add. An end that is never let go would leak its container, so each is released exactly
 * once: when it is judged, by a timer that does nothing else, or when the service stops. No method
 * waits.
 */
public final class HeldEnds {
  /** A little under the promised second, since a timer fires late. */
  public static final Duration LONGEST = Duration.ofMillis(950);

  static final int MOST = 1000;

  private final Map<String, Held> held = new ConcurrentHashMap<>();
  private final Timer timer;
  private final ServiceClock clock;
  private volatile boolean stopped;

  /** Runs a task after a delay, on a thread that has no other work. */
  public interface Timer {
    void after(Duration delay, Runnable task);
  }

  private static final class Held {
    final Consumer<String> release;
    final Instant time;
    final long since;
    volatile String line;
    volatile boolean judged;

    Held(String line, Consumer<String> release, ServiceClock clock) {
      this.line = line;
      this.release = release;
      this.time = clock.now().truncatedTo(ChronoUnit.MILLIS);
      this.since = clock.nanos();
    }
  }

  public HeldEnds(Timer timer, ServiceClock clock) {
    this.timer = timer;
    this.clock = clock;
  }

  /**
   * Returns false if the end is not held, and {@code release} is then never called.
   *
   * @param release is given the line to add, or an empty one
   */
  public boolean hold(String containerId, Consumer<String> release) {
    if (stopped || held.size() >= MOST) {
      return false;
    }
    Held end = new Held(OwnersText.lineWithoutVerdict(containerId), release, clock);
    // The timer comes first: if it can't be set, nothing is held.
    timer.after(LONGEST, () -> release(containerId, end));
    if (held.putIfAbsent(containerId, end) != null) {
      return false;
    }
    if (stopped || clock.hasPassed(LONGEST, end.since)) {
      release(containerId, end);
    }
    return true;
  }

  /**
   * Whether the end that came at {@code time} waits for its verdict. An earlier life's is not held.
   */
  boolean awaitsVerdict(String containerId, Instant time) {
    Held end = held.get(containerId);
    return end != null && !end.judged && !time.isBefore(end.time);
  }

  boolean hasWaited(String containerId, Duration time) {
    Held end = held.get(containerId);
    return end == null || clock.hasPassed(time, end.since);
  }

  boolean isEmpty() {
    return held.isEmpty();
  }

  /** Sets the line that the end will carry, and returns what releases it before the timer does. */
  Runnable judged(String containerId, String line) {
    Held end = held.get(containerId);
    if (end == null) {
      return () -> {};
    }
    end.line = line;
    end.judged = true;
    return () -> release(containerId, end);
  }

  private void release(String containerId, Held end) {
    if (held.remove(containerId, end)) {
      end.release.accept(end.line);
    }
  }

  public void stop() {
    stopped = true;
    held.forEach(this::release);
  }
}
