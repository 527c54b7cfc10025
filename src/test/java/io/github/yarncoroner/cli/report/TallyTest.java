package io.github.yarncoroner.cli.report;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.collect.Lists;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.Report;
import io.github.yarncoroner.lab.Cases;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class TallyTest {
  private final Tally tally = tallyOf(Optional.of(Cases.NOON.minus(Duration.ofDays(1))));
  private int number;

  private static Tally tallyOf(Optional<Instant> since) {
    return new Tally(new Period(since, Optional.empty(), Cases.NOON), Optional.empty());
  }

  private void add(int count, int daysAgo, Cause cause, UnaryOperator<ImmutableFinding> change) {
    Instant end = Cases.NOON.minus(Duration.ofDays(daysAgo)).minusSeconds(60);
    for (int i = 0; i < count; i++) {
      tally.add(
          change.apply(
              Cases.finding(++number, cause)
                  .withStartedAt(end.minusSeconds(3600))
                  .withFinishedAt(end)
                  .withNode("w" + number % 24)));
    }
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/job-names.txt", delimiter = '|')
  void jobNameIgnoresDatesAndRunNumbers(String name, String job) {
    assertThat(JobNames.of(name)).isEqualTo(job);
    assertThat(JobNames.of(job)).isEqualTo(job);
  }

  @Test
  void everyCauseHasItsOwnWordsAndItsCategory() {
    assertThat(Cause.values())
        .allMatch(cause -> CauseFacts.column(cause, 2).equals(cause.category().name()));
    assertThat(Stream.of(Cause.values()).map(CauseFacts::words)).doesNotHaveDuplicates();
  }

  @Test
  void nodeWithAllTheKillsIsNamedAmongThousandsOfOtherFailures() {
    add(4300, 0, Cause.APPLICATION_ERROR, each -> each);
    add(53, 0, Cause.KERNEL_OOM_NODE, each -> each.withNode("w7"));
    add(24, 0, Cause.DISK_FAILURE, each -> each);
    Report report = tally.report();

    assertThat(report.outlierNodes())
        .extracting(Report.Rank::name, Report.Rank::failures)
        .containsExactly(tuple("w7", 54L));
    assertThat(report.fixFirst())
        .extracting(Report.Fix::target)
        .containsSubsequence(Cases.APPLICATION, "w7", "23 nodes");
  }

  @Test
  void noNodeIsNamedByChance() {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      Tally byChance = tallyOf(Optional.empty());
      int nodes = 2 + random.nextInt(100);
      random
          .ints(random.nextInt(200), 0, nodes)
          .forEach(node -> byChance.add(Cases.finding(1, Cause.NODE_LOST).withNode("w" + node)));

      assertThat(byChance.report().outlierNodes()).isEmpty();
    }
  }

  @Test
  void changesAreAgainstThePeriodBefore() {
    Map.of(
            "new",
            List.of(0, 2),
            "worse",
            List.of(2, 9),
            "same",
            List.of(8, 9),
            "ended",
            List.of(4, 0))
        .forEach(
            (name, counts) -> {
              add(
                  counts.get(0),
                  1,
                  Cause.JVM_HEAP_OOM,
                  each -> each.withApplicationName(name + "-2026-05-01"));
              add(
                  counts.get(1),
                  0,
                  Cause.JVM_HEAP_OOM,
                  each -> each.withApplicationName(name + "-2026-05-02"));
            });
    Report.Changes changes = tally.report().changes().orElseThrow();

    assertThat(tally.report().failures()).isEqualTo(20);
    assertThat(List.of(changes.started(), changes.worse(), changes.ended()))
        .extracting(list -> Lists.transform(list, Report.Change::target))
        .containsExactly(List.of("new"), List.of("worse"), List.of("ended"));
  }

  @Test
  void jobIsAUserAndANameAndShowsItsRuns() {
    add(1, 0, Cause.JVM_HEAP_OOM, each -> each.withApplicationName("PySparkShell").withUser("ml"));
    add(
        2,
        0,
        Cause.JVM_HEAP_OOM,
        each ->
            each.withApplicationName("PySparkShell")
                .withSignature("jvm-heap")
                .withApplicationId("application_1_000" + number));

    assertThat(tally.report().jobs())
        .extracting(Report.Job::user, Report.Job::failedRuns)
        .containsExactly(tuple("etl", 2L), tuple("ml", 1L));
    assertThat(tally.report().jobs().get(0).runs().get(0))
        .extracting(Report.Run::signature, Report.Run::allocatedBytes)
        .containsExactly(Optional.of("jvm-heap"), Optional.of(2 * GIB));
  }

  @Test
  void fixHasEverySettingAndNeedsNone() {
    add(
        2,
        0,
        Cause.YARN_PMEM_LIMIT,
        each ->
            each.withAdvice(
                Stream.of("a", "b", "c")
                    .map(name -> Advice.toOwner("").withSetting(name).withSuggested("1"))
                    .toList()));
    add(1, 0, Cause.UNKNOWN, each -> each);

    assertThat(tally.report().fixFirst())
        .extracting(fix -> Advice.conf(fix.settings()))
        .containsExactly(List.of("a=1", "b=1", "c=1"), List.of());
  }
}
