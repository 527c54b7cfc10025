package io.github.yarncoroner.nodemanager.tell;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;

/**
 * The ends of failed containers that the NodeManager is kept from reporting, until Coroner has a
 * line to add. An end that is never let go would leak its container, so each is released exactly
 * once: when it is judged, by a timer that does nothing else, or when the service stops. No method
 * waits.
 *
 * <p>A failure is known a moment before its container's last event comes, and judging starts then.
 * So an end is first {@linkplain #expect expected} and later {@linkplain #hold held}, and its
 * verdict may come before or after that.
 */
public final class HeldEnds {
  /** A little under the promised second, since a timer fires late. */
  public static final Duration LONGEST = Duration.ofMillis(950);

  static final int MOST = 1000;

  private final Map<String, HeldEnd> ends = new ConcurrentHashMap<>();
  private final Timer timer;
  private volatile boolean stopped;

  /** Runs a task after a delay, on a thread that has no other work. */
  public interface Timer {
    void after(Duration delay, Runnable task);
  }

  public HeldEnds(Timer timer) {
    this.timer = timer;
  }

  /** Notes that this container has failed, so that its end will be held. */
  public void expect(String containerId) {
    if (!stopped && ends.size() < MOST) {
      ends.putIfAbsent(containerId, new HeldEnd());
    }
  }

  public Optional<HeldEnd> of(String containerId) {
    return Optional.ofNullable(ends.get(containerId));
  }

  /**
   * Returns false if the end is not held, and {@code report} is then never called.
   *
   * @param report is given the line to add, or an empty one
   */
  public boolean hold(String containerId, Consumer<String> report) {
    HeldEnd end = ends.get(containerId);
    if (end == null) {
      return false;
    }
    try {
      timer.after(LONGEST, end::release);
    } catch (RejectedExecutionException stopping) {
      end.release();
    }
    end.onRelease(
        line -> {
          ends.remove(containerId);
          report.accept(line.orElseGet(() -> OwnersText.lineWithoutVerdict(containerId)));
        });
    return true;
  }

  public void stop() {
    stopped = true;
    ends.values().forEach(HeldEnd::release);
  }
}
