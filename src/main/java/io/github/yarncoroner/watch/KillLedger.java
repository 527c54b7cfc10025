package io.github.yarncoroner.watch;

import io.github.yarncoroner.alert.Measure;
import io.github.yarncoroner.alert.Measures;
import io.github.yarncoroner.model.Evidence;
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
final class KillLedger {
  /** A counted kill with no line by now is reported as unread. */
  static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

  private static final int MAX_CREDITS = 10_000;

  private final Duration memory;
  private final Measures measures;
  private final Deque<Credit> credits = new ArrayDeque<>();
  private Optional<Long> counter;

  /** A kill that was counted, and that no line has claimed. */
  private static final class Credit {
    final Instant seen;
    final long nanos = System.nanoTime();
    final long count;
    boolean reportedUnread;
    boolean blamed;

    Credit(Instant seen, long count) {
      this.seen = seen;
      this.count = count;
    }

    boolean isOlderThan(Duration age) {
      return System.nanoTime() - nanos > age.toNanos();
    }
  }

  KillLedger(Optional<Long> counter, Duration alertWindow, Measures measures) {
    this.counter = counter;
    this.memory = LONGEST_WAIT.plus(alertWindow);
    this.measures = measures;
  }

  void update(Optional<Long> current, Instant now) {
    if (counter.isPresent() && current.isPresent()) {
      for (long count = Math.max(counter.get(), current.get() - MAX_CREDITS) + 1;
          count <= current.get();
          count++) {
        credits.add(new Credit(now, count));
      }
    }
    counter = current.isPresent() ? current : counter;
    for (Credit credit : credits) {
      if (!credit.reportedUnread && credit.isOlderThan(LONGEST_WAIT)) {
        credit.reportedUnread = true;
        measures.count(Measure.KILLS_UNREAD);
      }
    }
    while (credits.size() > MAX_CREDITS
        || (!credits.isEmpty() && credits.getFirst().isOlderThan(memory))) {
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

  long unread() {
    return credits.stream().filter(credit -> credit.reportedUnread).count();
  }

  /**
   * For the checkpoint: lines that are still to come will need their counts after a restart too.
   */
  Optional<Long> settledCount() {
    return counter.map(count -> count - (credits.size() - unread()));
  }

  long unexplainedAround(Instant end) {
    return around(end).count();
  }

  /** Gives one unexplained kill to a container that got SIGKILL at that time. */
  Optional<Evidence> blame(Instant end) {
    Optional<Credit> credit = around(end).findFirst();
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
