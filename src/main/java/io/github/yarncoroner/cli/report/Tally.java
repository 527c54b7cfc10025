package io.github.yarncoroner.cli.report;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptyMap;
import static java.util.Collections.emptySet;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Lists;
import com.google.common.collect.MoreCollectors;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableInterval;
import io.github.yarncoroner.common.model.ImmutableJob;
import io.github.yarncoroner.common.model.ImmutableRank;
import io.github.yarncoroner.common.model.ImmutableReport;
import io.github.yarncoroner.common.model.ImmutableRun;
import io.github.yarncoroner.common.model.Report;
import io.github.yarncoroner.common.text.Sizes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Makes a report. It judges by all findings, and counts those that the filters show. The page's
 * figures.js works out the same figures.
 */
public final class Tally {
  private static final int ROWS = 10;
  private static final int RUNS = 30;
  private static final int MOST_PERIODS = 72;

  final Period period;
  private final Optional<ProblemId> onlyProblem;
  private final List<Row> shown = new ArrayList<>();
  private final Repeats repeats = new Repeats();
  private final SickNodes sickNodes = new SickNodes();
  private final HealedJobs healed = new HealedJobs();
  private final Problems problems = new Problems();

  public Tally(Period period, Optional<ProblemId> onlyProblem) {
    this.period = period;
    this.onlyProblem = onlyProblem;
  }

  /** A finding that the filters show, in the period or before it. */
  public void add(Finding finding) {
    Row row = new Row(finding);
    judgeBy(row);
    shown.add(row);
    if (!row.cause.isBenign()) {
      problems.add(row, finding);
      healed.add(row);
    }
  }

  /** A finding that the filters hide. */
  public void judgeBy(Row row) {
    repeats.add(row);
    healed.judgeBy(row);
    if (period.has(row)) {
      sickNodes.add(row);
    }
  }

  /**
   * Call once all findings have been added. A run that passed has none, and is only in the
   * cluster's records.
   */
  public void readRuns(Archive archive) {
    healed.readRuns(archive, period.needsSince().orElse(Instant.EPOCH));
  }

  Map<String, Integer> healedJobs() {
    return healed.passesByJob();
  }

  public boolean isEmpty() {
    return shown.isEmpty();
  }

  List<String> idsOfRepeats() {
    return shown.stream().filter(repeats::isRepeat).map(row -> row.id).collect(toList());
  }

  Set<String> sickNodes() {
    return sickNodes.names();
  }

  public Report report() {
    shown.sort(Row.NEWEST_FIRST);
    List<Row> known = those(shown, row -> !onlyProblem.isPresent() || repeats.isInProblem(row));
    List<Row> rows = those(known, period::has);
    List<Row> failures = those(rows, repeats::isFailure);
    Set<String> sick = sickNodes();
    Set<String> namedNodes = Sets.union(sick, onlyProblem.map(id -> id.leftOut).orElse(emptySet()));
    List<Row> inProblems = those(rows, repeats::isInProblem);
    List<List<Row>> ranked =
        Problems.ranked(those(inProblems, row -> !healed.has(row)), namedNodes);
    ImmutableReport.Builder report =
        ImmutableReport.builder()
            .firstDeath(Streams.findLast(rows.stream()).map(row -> Instant.ofEpochMilli(row.time)))
            .lastDeath(rows.stream().findFirst().map(row -> Instant.ofEpochMilli(row.time)))
            .failures(failures.size())
            .benign(rows.size() - failures.size())
            .gibHours(Row.gibHours(failures))
            .problems(ranked.size())
            .fixFirst(
                ranked.stream()
                    .limit(Problems.SHOWN)
                    .map(problem -> problems.fix(problem, namedNodes))
                    .collect(toList()))
            .healed(
                Lists.transform(
                    Problems.ranked(those(inProblems, healed::has), namedNodes),
                    problem ->
                        problems
                            .fix(problem, namedNodes)
                            .withPassedRuns(
                                Optional.ofNullable(healedJobs().get(problem.get(0).jobKey())))))
            .changes(
                Trends.of(
                    those(known, repeats::isFailure), those(known, repeats::isInProblem), period))
            .causes(rank(Row.group(failures, row -> row.cause.name()), Cause.values().length))
            .jobs(
                most(Row.group(failures, Row::jobKey), ROWS)
                    .map(job -> job(job.getValue()))
                    .collect(toList()))
            .applications(
                most(Row.group(failures, row -> row.application), ROWS)
                    .map(
                        each ->
                            rank(each)
                                .withLabel(
                                    Optional.of(each.getValue().get(0).applicationName)
                                        .filter(name -> !name.isEmpty())))
                    .collect(toList()))
            .users(rank(Row.group(failures, row -> row.user), ROWS))
            .queues(rank(byQueue(failures), ROWS))
            .nodes(rank(Row.group(failures, row -> row.node), ROWS))
            .sickNodes(sick)
            .outlierNodes(
                rank(
                    Row.group(
                        those(failures, row -> row.ofNode && sick.contains(row.node)),
                        row -> row.node),
                    sick.size()));
    return withOverTime(report, failures).build();
  }

  private static List<Row> those(List<Row> rows, Predicate<Row> test) {
    return rows.stream().filter(test).collect(toList());
  }

  /** Each has what the filter by that queue would: both its spellings, and the queues below it. */
  private static Map<String, List<Row>> byQueue(List<Row> failures) {
    Map<String, List<Row>> spelled = Row.group(failures, row -> row.queue);
    spelled.remove("");
    Map<String, String> names = new HashMap<>();
    Map<String, List<Row>> queues = new TreeMap<>();
    spelled.keySet().forEach(name -> names.putIfAbsent(Row.fullQueue(name), name));
    names.forEach(
        (full, name) ->
            queues.put(
                name,
                spelled.entrySet().stream()
                    .filter(each -> Row.fullQueue(each.getKey()).startsWith(full))
                    .flatMap(each -> each.getValue().stream())
                    .collect(toList())));
    return queues;
  }

  private static Stream<Map.Entry<String, List<Row>>> most(
      Map<String, List<Row>> groups, int count) {
    return groups.entrySet().stream()
        .filter(each -> !each.getKey().isEmpty())
        .sorted(comparingInt(each -> -each.getValue().size()))
        .limit(count);
  }

  private List<Report.Rank> rank(Map<String, List<Row>> groups, int count) {
    return most(groups, count).map(this::rank).collect(toList());
  }

  private ImmutableRank rank(Map.Entry<String, List<Row>> group) {
    return ImmutableRank.builder()
        .name(group.getKey())
        .failures(group.getValue().size())
        .gibHours(Row.gibHours(group.getValue()))
        .mainCause(mainCause(group.getValue()))
        .build();
  }

  /** Without the repeats, unless they are all that there is. */
  private List<Row> telling(List<Row> failures) {
    List<Row> own = those(failures, repeats::isInProblem);
    return own.isEmpty() ? failures : own;
  }

  private Cause mainCause(List<Row> rows) {
    return most(Row.group(telling(rows), row -> row.cause.name()), 1)
        .collect(MoreCollectors.onlyElement())
        .getValue()
        .get(0)
        .cause;
  }

  private Report.Job job(List<Row> failures) {
    Collection<List<Row>> runs = Row.group(failures, row -> row.application).values();
    return ImmutableJob.builder()
        .user(failures.get(0).user)
        .name(failures.get(0).job)
        .failures(failures.size())
        .gibHours(Row.gibHours(failures))
        .mainCause(mainCause(failures))
        .failedRuns(runs.size())
        .runs(
            runs.stream()
                .sorted(comparingLong(run -> -run.get(0).time))
                .limit(RUNS)
                .map(this::run)
                .collect(toList()))
        .build();
  }

  private Report.Run run(List<Row> failures) {
    Row first = Lists.reverse(telling(failures)).get(0);
    return ImmutableRun.builder()
        .applicationId(first.application)
        .finishedAt(Instant.ofEpochMilli(failures.get(0).time))
        .failures(failures.size())
        .cause(first.cause)
        .signature(Optional.of(first.signature).filter(id -> !id.isEmpty()))
        .allocatedBytes(Optional.of(first.allocatedBytes).filter(bytes -> bytes > 0))
        .build();
  }

  /** The whole period that the clock has seen, with its quiet hours or days. */
  private ImmutableReport.Builder withOverTime(ImmutableReport.Builder report, List<Row> failures) {
    if (failures.isEmpty()) {
      return report.periodHours(1).overTime(emptyList());
    }
    long first = period.since.orElse(failures.get(failures.size() - 1).time);
    long last = Math.max(period.seenUntil - 1, failures.get(0).time);
    long span = (last / Period.HOUR) - (first / Period.HOUR);
    long hours = span < MOST_PERIODS ? 1 : Sizes.roundUp((span / MOST_PERIODS) + 1, 24);
    long millis = hours * Period.HOUR;
    Map<Long, Map<String, Long>> counts = new HashMap<>();
    for (Row row : failures) {
      counts
          .computeIfAbsent(row.time / millis, unused -> new TreeMap<>())
          .merge(row.cause.name(), 1L, Long::sum);
    }
    return report
        .periodHours(hours)
        .overTime(
            LongStream.rangeClosed(first / millis, last / millis)
                .mapToObj(
                    index ->
                        ImmutableInterval.builder()
                            .start(Instant.ofEpochMilli(index * millis))
                            .failures(counts.getOrDefault(index, emptyMap()))
                            .build())
                .collect(toList()));
  }
}
