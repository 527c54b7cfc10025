package io.github.yarncoroner.nodemanager.kills;

import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.time.ServiceClock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Sets the kills that the kernel counted against those that a log told of. The counter can't be
 * forged.
 */
public final class KillCounter {
  /** A counted kill with no line by now is reported as unread. */
  public static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

  private static final int MAX_CREDITS = 10_000;

  private final Duration memory;
  private final KillRecorder recorder;
  private final ServiceClock clock;
  private final Deque<Credit> credits = new ArrayDeque<>();
  private Optional<Long> counter;

  /** A kill that was counted, and that no line has claimed. */
  private static final class Credit {
    final Instant seen;
    final long nanos;
    final long count;
    boolean reportedUnread;
    boolean blamed;

    /** More containers got SIGKILL than there were kills, so none can be blamed for this one. */
    boolean contested;

    Credit(long count, ServiceClock clock) {
      this.seen = clock.now();
      this.nanos = clock.nanos();
      this.count = count;
    }
  }

  KillCounter(
      Optional<Long> counter, Duration alertWindow, KillRecorder recorder, ServiceClock clock) {
    this.counter = counter;
    this.memory = LONGEST_WAIT.plus(alertWindow);
    this.recorder = recorder;
    this.clock = clock;
  }

  void update(Optional<Long> current) {
    if (counter.isPresent() && current.isPresent()) {
      for (long count = Math.max(counter.get(), current.get() - MAX_CREDITS) + 1;
          count <= current.get();
          count++) {
        credits.add(new Credit(count, clock));
      }
    }
    counter = current.isPresent() ? current : counter;
    for (Credit credit : credits) {
      if (!credit.reportedUnread && clock.hasPassed(LONGEST_WAIT, credit.nanos)) {
        credit.reportedUnread = true;
        recorder.countedOnly();
      }
    }
    while (credits.size() > MAX_CREDITS
        || (!credits.isEmpty() && clock.hasPassed(memory, credits.getFirst().nanos))) {
      credits.remove();
    }
  }

  boolean hasCounter() {
    return counter.isPresent();
  }

  /** A line claims a counted kill, the newest, so that one that was never logged stays unread. */
  boolean claim() {
    return credits.pollLast() != null;
  }

  boolean awaitsLine() {
    return !credits.isEmpty() && !credits.getLast().reportedUnread;
  }

  public long unread() {
    return credits.stream().filter(credit -> credit.reportedUnread).count();
  }

  /**
   * For the checkpoint: lines that are still to come will need their counts after a restart too.
   */
  Optional<Long> settledCount() {
    return counter.map(count -> count - (credits.size() - unread()));
  }

  public long unexplainedAround(Instant end) {
    return around(end).count();
  }

  /**
   * Gives one unexplained kill to a container that got SIGKILL at that time, if there is one for
   * each of the {@code suspects}.
   */
  public Optional<Evidence> blame(Instant end, long suspects) {
    if (unexplainedAround(end) < suspects) {
      around(end).forEach(each -> each.contested = true);
    }
    Optional<Credit> credit = around(end).filter(each -> !each.contested).findFirst();
    credit.ifPresent(each -> each.blamed = true);
    return credit.map(
        each ->
            Evidence.of(
                "/proc/vmstat",
                "oom_kill rose to "
                    + each.count
                    + " at "
                    + each.seen.truncatedTo(ChronoUnit.SECONDS)
                    + "."));
  }

  private Stream<Credit> around(Instant end) {
    return credits.stream()
        .filter(
            credit ->
                !credit.blamed
                    && credit.seen.isAfter(end.minusSeconds(15))
                    && credit.seen.isBefore(end.plusSeconds(5)));
  }
}
