package io.github.yarncoroner.cli.report;

import io.github.yarncoroner.common.model.Cause;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * Finds the findings that only repeat another of their application, and so belong to no problem: a
 * master that gave up because of failures that have findings of their own, and a failed task that a
 * failed container or a later executor accounts for. It must be given every finding, whatever the
 * filters. Counterpart: markRepeats in rows.js.
 */
public final class Repeats {
  /**
   * An earlier failure is looked for only so far back, so that the answer doesn't depend on where a
   * reader began.
   */
  public static final Duration REACH = Duration.ofDays(1);

  private final Map<String, Row> lastTask = new HashMap<>();
  private final Map<String, Long> lastFailure = new HashMap<>();
  private final Map<String, Long> lastOwnFailure = new HashMap<>();

  public void add(Row row) {
    if (row.ofTask) {
      lastTask.merge(row.application, row, BinaryOperator.minBy(Row.NEWEST_FIRST));
    } else if (!row.cause.isBenign()) {
      lastFailure.merge(row.application, row.time, Math::max);
      if (row.cause != Cause.WORKERS_FAILED) {
        lastOwnFailure.merge(row.application, row.time, Math::max);
      }
    }
  }

  /** Whether {@link #isRepeat} can be answered for it only once all have been added. */
  public static boolean mayRepeat(Row row) {
    return row.ofTask || row.cause == Cause.WORKERS_FAILED;
  }

  public boolean isRepeat(Row row) {
    if (!mayRepeat(row)) {
      return false;
    }
    Long other = (row.ofTask ? lastFailure : lastOwnFailure).get(row.application);
    return (other != null && other >= row.time - REACH.toMillis())
        || (row.ofTask && !row.id.equals(lastTask.getOrDefault(row.application, row).id));
  }

  /** A master that gave up did fail, but a task's failure counts only once. */
  boolean isFailure(Row row) {
    return row.ofTask ? !isRepeat(row) : !row.cause.isBenign();
  }

  boolean isInProblem(Row row) {
    return !row.cause.isBenign() && !isRepeat(row);
  }
}
