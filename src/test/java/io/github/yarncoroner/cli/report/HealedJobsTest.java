package io.github.yarncoroner.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Query;
import io.github.yarncoroner.common.model.Report;
import io.github.yarncoroner.common.render.Screen;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.Incidents;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HealedJobsTest {
  /**
   * Each letter is a run. F has a finding, H one that the filters hide, and S one though it passed.
   */
  private static Report reportOf(String name, String runs, Cause cause) {
    Tally tally =
        new Tally(
            new Period(Optional.empty(), Optional.empty(), Cases.NOON.plusSeconds(86_400)),
            Optional.empty());
    List<ApplicationEnd> records = new ArrayList<>();
    for (int i = 0; i < runs.length(); i++) {
      String id = "application_1800000000000_100" + i;
      Instant start = Cases.NOON.plusSeconds(600L * i);
      char end = runs.charAt(i);
      Finding finding =
          Incidents.placed(Cases.typical(), id, 2, start.plusSeconds(60))
              .withCause(cause)
              .withUser("ann")
              .withApplicationName(name + "-2026050" + i);
      if (end == 'H') {
        tally.judgeBy(new Row(finding));
      } else if (end == 'F' || end == 'S') {
        tally.add(finding);
      }
      records.add(
          ApplicationEnd.unknown(Optional.of(id))
              .withName(finding.applicationName())
              .withUser(end == 'O' ? "bob" : "ann")
              .withStartedAt(start)
              .withFinalStatus(
                  Map.of('F', "FAILED", 'X', "FAILED", 'K', "KILLED")
                      .getOrDefault(end, "SUCCEEDED")));
    }
    tally.readRuns(
        new Archive() {
          @Override
          public String name() {
            return "the records";
          }

          @Override
          public void read(EntryType type, Query query, Predicate<Entry> reader) {}

          @Override
          public void readApplications(Instant since, Consumer<ApplicationEnd> reader) {
            records.forEach(reader);
          }
        });
    return tally.report();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          the rerun and the next night passed    | etl  | FPP     | JVM_HEAP_OOM | 2
          earlier passes don't count against it  | etl  | PPPPFPP | JVM_HEAP_OOM | 2
          only the rerun passed                  | etl  | FP      | JVM_HEAP_OOM | 0
          it heals anew each night               | etl  | FPFPFP  | JVM_HEAP_OOM | 0
          it has passed as often before          | etl  | FPPFPP  | JVM_HEAP_OOM | 0
          and now more often                     | etl  | FPPFPPP | JVM_HEAP_OOM | 3
          it failed again without a finding      | etl  | FPPX    | JVM_HEAP_OOM | 0
          it still loses executors, and survives | etl  | FSS     | JVM_HEAP_OOM | 0
          a filter hides that                    | etl  | FHH     | JVM_HEAP_OOM | 0
          a run that was killed proves nothing   | etl  | FPK     | JVM_HEAP_OOM | 0
          nor does another user's                | etl  | FPO     | JVM_HEAP_OOM | 0
          nor another Hive session               | HIVE | FPP     | JVM_HEAP_OOM | 0
          a name of the owner's own heals        | hive-export | FPP | JVM_HEAP_OOM | 2
          a node's problem stays                 | etl  | FPP     | DISK_FAILURE | 0
          """)
  void jobLeavesFixFirstOnceItsLaterRunsPass(
      String claim, String name, String runs, Cause cause, int passes) {
    Report report = reportOf(name, runs, cause);

    assertThat(report.fixFirst()).hasSize(passes == 0 ? 1 : 0).hasSize((int) report.problems());
    assertThat(report.healed())
        .extracting(fix -> fix.passedRuns().orElseThrow())
        .isEqualTo(passes == 0 ? List.of() : List.of(passes));
    assertThat(report.failures()).isPositive();
  }

  @Test
  void textListsAHealedJobApart() {
    StringWriter text = new StringWriter();
    new ReportText(new Screen(new PrintWriter(text), false), "coroner list")
        .print(reportOf("etl", "FPP", Cause.JVM_HEAP_OOM));

    assertThat(text.toString())
        .contains(
            "Healed, going by their later runs\n"
                + "  - etl (ann), executor: 1 failure of JVM_HEAP_OOM, and then 2 runs that"
                + " passed.\n"
                + "    coroner list --problem JVM_HEAP_OOM@")
        .doesNotContain("Fix first");
  }
}
