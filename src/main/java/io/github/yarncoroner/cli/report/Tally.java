package io.github.yarncoroner.cli.report;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptyMap;
import static java.util.Collections.emptySet;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.MoreCollectors;
import com.google.common.collect.Streams;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableInterval;
import io.github.yarncoroner.common.model.ImmutableJob;
import io.github.yarncoroner.common.model.ImmutableRank;
import io.github.yarncoroner.common.model.ImmutableReport;
import io.github.yarncoroner.common.model.ImmutableRun;
import io.github.yarncoroner.common.model.Report;
import io.github.yarncoroner.common.text.Sizes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Makes a report from findings. The page's figures.js works out the same figures. */
public final class Tally {
  private static final int ROWS = 10;
  private static final int RUNS = 30;
  private static final int MOST_PERIODS = 72;
  private static final long HOUR = Duration.ofHours(1).toMillis();
  private static final long DAY = 24 * HOUR;

  private final Optional<Instant> since;
  private final Instant until;
  private final List<Row> all = new ArrayList<>();
  private final Map<String, String> jobs = new HashMap<>();

  /** Each problem's newest finding in the period, for its advice. */
  private final Map<String, Finding> newest = new HashMap<>();

  private Set<Row> counted = emptySet();

  public Tally(Optional<Instant> since, Instant until) {
    this.since = since;
    this.until = until;
  }

  /** The start of the period before, whose findings it needs too. */
  public Optional<Instant> needsSince() {
    return since.map(start -> start.minus(Duration.between(start, until)));
  }

  public void add(Finding finding) {
    Row row = new Row(finding, name -> jobs.computeIfAbsent(name, JobNames::of));
    all.add(row);
    Finding known = newest.get(row.problemKey());
    if (!row.cause.isBenign()
        && (known == null || row.time > known.finishedAt().orElse(Instant.EPOCH).toEpochMilli())) {
      newest.put(
          row.problemKey(),
          ImmutableFinding.copyOf(finding)
              .withEvidence()
              .withWorkers()
              .withMemory(Optional.empty())
              .withNodeMemory(Optional.empty()));
    }
  }

  public Report report() {
    all.sort(comparingLong((Row row) -> -row.time));
    counted = Row.failures(all);
    List<Row> rows =
        between(since.map(Instant::toEpochMilli).orElse(Long.MIN_VALUE), Long.MAX_VALUE);
    List<Row> failures = failures(rows);
    Map<String, List<Row>> sick = SickNodes.among(rows);
    long spanHours =
        failures.isEmpty()
            ? 0
            : (failures.get(0).time / HOUR) - (failures.get(failures.size() - 1).time / HOUR);
    long periodHours =
        spanHours < MOST_PERIODS ? 1 : Sizes.roundUp((spanHours / MOST_PERIODS) + 1, 24);
    return ImmutableReport.builder()
        .firstDeath(Streams.findLast(rows.stream()).map(row -> Instant.ofEpochMilli(row.time)))
        .lastDeath(rows.stream().findFirst().map(row -> Instant.ofEpochMilli(row.time)))
        .failures(failures.size())
        .benign(rows.size() - failures.size())
        .gibHours(Row.gibHours(failures))
        .fixFirst(Problems.fixFirst(failures, sick.keySet(), newest))
        .changes(changes(rows))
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
        .queues(rank(Row.group(failures, row -> row.queue), ROWS))
        .nodes(rank(Row.group(failures, row -> row.node), ROWS))
        .outlierNodes(rank(sick, ROWS))
        .periodHours(periodHours)
        .overTime(overTime(failures, periodHours * HOUR))
        .build();
  }

  private List<Row> between(long from, long to) {
    return all.stream().filter(row -> row.time >= from && row.time < to).collect(toList());
  }

  private List<Row> failures(List<Row> rows) {
    return rows.stream().filter(counted::contains).collect(toList());
  }

  /** A report with no start has no period before it, so its last day is compared. */
  private Optional<Report.Changes> changes(List<Row> rows) {
    if (!since.isPresent() && rows.isEmpty()) {
      return Optional.empty();
    }
    long end = since.isPresent() ? until.toEpochMilli() : rows.get(0).time + 1;
    long start = since.map(Instant::toEpochMilli).orElse(end - DAY);
    return Optional.of(
        Problems.changes(
            failures(between(start, Long.MAX_VALUE)),
            failures(between(start - (end - start), start)),
            start,
            end));
  }

  private static Stream<Map.Entry<String, List<Row>>> most(
      Map<String, List<Row>> groups, int count) {
    return groups.entrySet().stream()
        .filter(each -> !each.getKey().isEmpty())
        .sorted(comparingInt(each -> -each.getValue().size()))
        .limit(count);
  }

  private static List<Report.Rank> rank(Map<String, List<Row>> groups, int count) {
    return most(groups, count).map(Tally::rank).collect(toList());
  }

  private static ImmutableRank rank(Map.Entry<String, List<Row>> group) {
    return ImmutableRank.builder()
        .name(group.getKey())
        .failures(group.getValue().size())
        .gibHours(Row.gibHours(group.getValue()))
        .mainCause(mainCause(group.getValue()))
        .build();
  }

  private static Cause mainCause(List<Row> rows) {
    return most(Row.group(Problems.withoutEchoes(rows), row -> row.cause.name()), 1)
        .collect(MoreCollectors.onlyElement())
        .getValue()
        .get(0)
        .cause;
  }

  private static Report.Job job(List<Row> failures) {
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
                .map(Tally::run)
                .collect(toList()))
        .build();
  }

  private static Report.Run run(List<Row> failures) {
    List<Row> own = Problems.withoutEchoes(failures);
    Row first = own.get(own.size() - 1);
    return ImmutableRun.builder()
        .applicationId(first.application)
        .finishedAt(Instant.ofEpochMilli(failures.get(0).time))
        .failures(failures.size())
        .cause(first.cause)
        .signature(Optional.of(first.signature).filter(id -> !id.isEmpty()))
        .allocatedBytes(Optional.of(first.allocatedBytes).filter(bytes -> bytes > 0))
        .build();
  }

  private static List<Report.Interval> overTime(List<Row> failures, long period) {
    NavigableMap<Long, Map<String, Long>> counts = new TreeMap<>();
    failures.forEach(
        row ->
            counts
                .computeIfAbsent(row.time / period, unused -> new TreeMap<>())
                .merge(row.cause.name(), 1L, Long::sum));
    return counts.isEmpty()
        ? emptyList()
        : LongStream.rangeClosed(counts.firstKey(), counts.lastKey())
            .mapToObj(
                index ->
                    ImmutableInterval.builder()
                        .start(Instant.ofEpochMilli(index * period))
                        .failures(counts.getOrDefault(index, emptyMap()))
                        .build())
            .collect(toList());
  }
}
