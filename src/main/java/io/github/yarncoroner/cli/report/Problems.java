package io.github.yarncoroner.cli.report;

import static java.util.Collections.emptyList;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableChange;
import io.github.yarncoroner.common.model.ImmutableChanges;
import io.github.yarncoroner.common.model.ImmutableFix;
import io.github.yarncoroner.common.model.Report;
import io.github.yarncoroner.common.text.Texts;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A problem is one cause in one job's containers of one role, or on one node. The page's
 * problems.js does the same. Rows come newest first.
 */
final class Problems {
  private static final int SHOWN = 8;
  private static final int LEAST_RISE = 3;
  private static final double WORSE = 1.5;
  private static final Comparator<List<Row>> COSTLIEST =
      comparingLong((List<Row> rows) -> -Row.cost(rows)).thenComparingInt(rows -> -rows.size());

  private Problems() {}

  /** A master that gave up only repeats its workers' cause, where that is known. */
  static List<Row> withoutEchoes(List<Row> failures) {
    Set<String> explained =
        failures.stream()
            .filter(row -> row.cause != Cause.WORKERS_FAILED)
            .map(row -> row.application)
            .collect(toSet());
    return failures.stream()
        .filter(row -> row.cause != Cause.WORKERS_FAILED || !explained.contains(row.application))
        .collect(toList());
  }

  /**
   * The nodes that are not sick count as one, so that a problem of the whole cluster is not split
   * into many small ones.
   */
  static List<Report.Fix> fixFirst(
      List<Row> failures, Set<String> sickNodes, Map<String, Finding> newest) {
    return Row.group(
            withoutEchoes(failures),
            row ->
                row.ofNode && !sickNodes.contains(row.node) ? row.cause.name() : row.problemKey())
        .values()
        .stream()
        .sorted(COSTLIEST)
        .limit(SHOWN)
        .map(rows -> fix(rows, requireNonNull(newest.get(rows.get(0).problemKey()))))
        .collect(toList());
  }

  private static Report.Fix fix(List<Row> rows, Finding example) {
    Row row = rows.get(0);
    long nodes = rows.stream().map(each -> each.node).distinct().count();
    return ImmutableFix.builder()
        .target(!row.ofNode ? row.job : nodes == 1 ? row.node : Texts.count(nodes, "node"))
        .user(Optional.of(row.user).filter(user -> !row.ofNode))
        .node(Optional.of(row.node).filter(node -> row.ofNode && nodes == 1))
        .cause(row.cause)
        .words(CauseFacts.words(row.cause))
        .failures(rows.size())
        .gibHours(Row.gibHours(rows))
        .example(example.id())
        .advice(example.advice().stream().findFirst().orElse(Advice.toOwner(example.summary())))
        .settings(Iterables.filter(example.advice(), each -> each.setting().isPresent()))
        .build();
  }

  static Report.Changes changes(
      List<Row> failures, List<Row> failuresBefore, long start, long end) {
    Map<String, List<Row>> now = Row.group(withoutEchoes(failures), Row::problemKey);
    Map<String, List<Row>> before = Row.group(withoutEchoes(failuresBefore), Row::problemKey);
    return ImmutableChanges.builder()
        .since(Instant.ofEpochMilli(start))
        .until(Instant.ofEpochMilli(end))
        .failures(failures.size())
        .failuresBefore(failuresBefore.size())
        .started(costliest(Maps.filterKeys(now, key -> !before.containsKey(key)), now, before))
        .worse(
            costliest(
                Maps.filterKeys(
                    now,
                    key -> before.containsKey(key) && isWorse(count(now, key), count(before, key))),
                now,
                before))
        .ended(costliest(Maps.filterKeys(before, key -> !now.containsKey(key)), now, before))
        .build();
  }

  private static boolean isWorse(int now, int before) {
    return now >= WORSE * before && now - before >= LEAST_RISE;
  }

  private static int count(Map<String, List<Row>> problems, String key) {
    return problems.getOrDefault(key, emptyList()).size();
  }

  private static List<Report.Change> costliest(
      Map<String, List<Row>> chosen, Map<String, List<Row>> now, Map<String, List<Row>> before) {
    return chosen.values().stream()
        .sorted(COSTLIEST)
        .limit(SHOWN)
        .map(rows -> rows.get(0))
        .map(
            row ->
                ImmutableChange.builder()
                    .target(row.ofNode ? row.node : row.job)
                    .user(Optional.of(row.user).filter(user -> !row.ofNode))
                    .cause(row.cause)
                    .failures(count(now, row.problemKey()))
                    .failuresBefore(count(before, row.problemKey()))
                    .build())
        .collect(toList());
  }
}
