package io.github.yarncoroner.cli.report;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableFix;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.text.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;

/**
 * Ranks the problems, and picks each one's advice. The page's problems.js does the same. Rows come
 * newest first.
 */
final class Problems {
  static final int SHOWN = 8;

  /** The newest finding of each problem at each size, without what its advice doesn't need. */
  private final Map<String, Finding> examples = new HashMap<>();

  private final Map<String, Row> newest = new HashMap<>();

  void add(Row row, Finding finding) {
    String key = sizeKey(row);
    if (newest.merge(key, row, BinaryOperator.minBy(Row.NEWEST_FIRST)).equals(row)) {
      examples.put(
          key,
          ImmutableFinding.copyOf(finding)
              .withEvidence()
              .withWorkers()
              .withMemory(Optional.empty())
              .withNodeMemory(Optional.empty()));
    }
  }

  private static String sizeKey(Row row) {
    return row.problem + "\n" + row.size;
  }

  /**
   * The costliest come first, but the one with the most failures is always among those shown. The
   * nodes that are not named count as one, so that a problem of the whole cluster is not split into
   * many small ones.
   */
  static List<List<Row>> ranked(List<Row> rows, Set<String> namedNodes) {
    List<List<Row>> problems =
        Row.group(
                rows,
                row ->
                    row.ofNode && !namedNodes.contains(row.node) ? row.cause.name() : row.problem)
            .values()
            .stream()
            .sorted(
                comparingLong((List<Row> each) -> -Row.cost(each))
                    .thenComparingInt(each -> -each.size()))
            .collect(toCollection(ArrayList::new));
    if (problems.size() > SHOWN) {
      int largest = problems.indexOf(Collections.max(problems, comparingInt(List::size)));
      problems.add(Math.min(largest, SHOWN - 1), problems.remove(largest));
    }
    return problems;
  }

  /**
   * One of the commonest size. If a later run was larger, that one, since advice for a smaller size
   * would lower the job's setting.
   */
  private static Row typical(List<Row> rows) {
    Row usual =
        Collections.max(
                Row.group(rows, row -> row.size).values(),
                comparingInt((List<Row> alike) -> alike.size())
                    .thenComparing(alike -> alike.get(0), Row.NEWEST_FIRST.reversed()))
            .get(0);
    return rows.subList(0, rows.indexOf(usual)).stream()
        .filter(later -> later.allocatedBytes > usual.allocatedBytes)
        .max(comparingLong(later -> later.allocatedBytes))
        .orElse(usual);
  }

  ImmutableFix fix(List<Row> rows, Set<String> namedNodes) {
    Row row = rows.get(0).ofNode ? rows.get(0) : typical(rows);
    Finding example = requireNonNull(examples.get(sizeKey(row)));
    long nodes = row.ofNode ? rows.stream().map(each -> each.node).distinct().count() : 0;
    return ImmutableFix.builder()
        .problem(nodes > 1 ? ProblemId.ofAllNodesBut(row.cause, namedNodes) : row.problem)
        .target(nodes == 0 ? row.job : nodes == 1 ? row.node : Texts.count(nodes, "node"))
        .user(Optional.of(row.user).filter(user -> nodes == 0))
        .role(roleOf(row))
        .node(Optional.of(row.node).filter(node -> nodes == 1))
        .cause(row.cause)
        .error(row.error())
        .words(CauseFacts.words(row.cause))
        .failures(rows.size())
        .gibHours(Row.gibHours(rows))
        .example(example.id())
        .summary(FindingRows.summary(example))
        .advice(
            example.advice().stream()
                .findFirst()
                .orElse(Advice.toOwner(FindingRows.summary(example))))
        .settings(Iterables.filter(example.advice(), each -> each.setting().isPresent()))
        .build();
  }

  /** A node's problem strikes any role. */
  static Optional<Role> roleOf(Row row) {
    return Optional.of(row.role).filter(role -> !role.isEmpty() && !row.ofNode).map(Role::valueOf);
  }
}
