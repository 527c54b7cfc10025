package io.github.yarncoroner.cli.report;

import static java.util.Comparator.comparingLong;

import io.github.yarncoroner.common.model.ImmutableChange;
import io.github.yarncoroner.common.model.ImmutableChanges;
import io.github.yarncoroner.common.model.Report;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Says which problems are new, worse or ended, by the clock. The page's problems.js does the same.
 * Rows come newest first.
 */
final class Trends {
  private static final int LEAST_RISE = 3;
  private static final double WORSE = 1.5;

  /** A daily job has had its chance to fail again. */
  private static final long LEAST_QUIET = 2 * Period.DAY;

  private Trends() {}

  /** Takes the failures of the period and all that are known from before it. */
  static Optional<Report.Changes> of(List<Row> failures, List<Row> inProblems, Period period) {
    long since = period.comparedSince();
    if (since >= period.seenUntil) {
      return Optional.empty();
    }
    List<Report.Change> started = new ArrayList<>();
    List<Report.Change> worse = new ArrayList<>();
    List<Report.Change> ended = new ArrayList<>();
    boolean complete = period.comparedUntil() == period.seenUntil;
    for (List<Row> rows : Row.group(inProblems, row -> row.problem).values()) {
      long now = countSince(rows, since);
      long before = countSince(rows, period.beforeSince()) - now;
      if ((now == 0 && complete) || isQuiet(rows, period.seenUntil)) {
        ended.add(change(rows.get(0), now, rows.size() - now));
      } else if (now == rows.size()) {
        started.add(change(rows.get(0), now, 0));
      } else if (now >= WORSE * before && now - before >= LEAST_RISE) {
        worse.add(change(rows.get(0), now, before));
      }
    }
    Stream.of(started, worse, ended)
        .forEach(
            list -> list.sort(comparingLong(each -> -each.failures() - each.failuresBefore())));
    return Optional.of(
        ImmutableChanges.builder()
            .since(Instant.ofEpochMilli(since))
            .until(Instant.ofEpochMilli(period.comparedUntil()))
            .failures(countSince(failures, since))
            .failuresBefore(
                countSince(failures, period.beforeSince()) - countSince(failures, since))
            .started(started)
            .worse(worse)
            .ended(ended)
            .build());
  }

  private static long countSince(List<Row> rows, long time) {
    return rows.stream().filter(row -> row.time >= time).count();
  }

  /** Whether its last failure is two days back, and further back than any pause between them. */
  private static boolean isQuiet(List<Row> rows, long now) {
    long longestPause = LEAST_QUIET;
    for (int i = 1; i < rows.size(); i++) {
      longestPause = Math.max(longestPause, rows.get(i - 1).time - rows.get(i).time);
    }
    return now - rows.get(0).time > longestPause;
  }

  private static Report.Change change(Row last, long failures, long failuresBefore) {
    return ImmutableChange.builder()
        .problem(last.problem)
        .target(last.ofNode ? last.node : last.job)
        .user(Optional.of(last.user).filter(user -> !last.ofNode))
        .role(Problems.roleOf(last))
        .cause(last.cause)
        .error(last.error())
        .failures(failures)
        .failuresBefore(failuresBefore)
        .lastFailure(Instant.ofEpochMilli(last.time))
        .build();
  }
}
