package io.github.yarncoroner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.Report;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.Incidents;
import io.github.yarncoroner.lab.RandomWeeks;
import io.github.yarncoroner.lab.Shell;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** report and list, on a journal. */
class ReportCommandTest {
  private static final Instant NOW = Instant.now().truncatedTo(ChronoUnit.SECONDS);
  private static final List<ImmutableFinding> INCIDENTS = Incidents.before(NOW);

  @TempDir Path folder;

  private String run(List<String> arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(new PrintWriter(out), new PrintWriter(err), arguments.toArray(String[]::new));
    assertThat(status).as("%s: %s", arguments, err).isZero();
    return out.toString();
  }

  private String run(String line) {
    return run(Splitter.on(' ').omitEmptyStrings().splitToList(line + " --journal " + folder));
  }

  private Report report(String filters) {
    return Json.read(run("report --json " + filters), Report.class).orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void everyFigureOfAProblemLeadsToExactlyItsFindings(long seed) throws Exception {
    Cases.journal(folder, RandomWeeks.findings(seed, NOW));
    for (String filters :
        List.of(
            "",
            "--since 7d --user ann",
            "--since 5d --until 2d --queue team",
            "--since 7d --node worker-07",
            "--since 7d --cause WORKERS_FAILED",
            "--category application --role executor",
            "--problem KERNEL_OOM_NODE@any_node_but:worker-07,worker-01")) {
      Matcher fix =
          Pattern.compile("(?s)\n  - .*?(\\d+)\\s+failures?\\s+of.*?\n    coroner (list [^\n]*)")
              .matcher(run("report " + filters));
      int commands = 0;
      for (; fix.find(); commands++) {
        List<String> words = Shell.sh("printf '%s\\n' " + fix.group(2)).lines().toList();
        assertThat(run(words)).as(fix.group(2)).hasLineCount(Integer.parseInt(fix.group(1)));
      }
      assertThat(commands).as(filters).isEqualTo(report(filters).fixFirst().size());
    }
    Report.Changes changes = report("--since 6d").changes().orElseThrow();
    Instant before = changes.since().minus(Duration.between(changes.since(), changes.until()));
    assertThat(List.of(changes.started(), changes.ended())).noneMatch(List::isEmpty);
    for (List<Report.Change> kind : List.of(changes.started(), changes.worse(), changes.ended())) {
      for (Report.Change each : Iterables.limit(kind, 8)) {
        String list = "list --json --problem " + each.problem() + " --since ";
        assertThat(run(list + changes.since()).lines()).hasSize((int) each.failures());
        assertThat(run(list + before + " --until " + changes.since()).lines())
            .hasSize((int) each.failuresBefore());
      }
    }
  }

  @Test
  void filtersOnlyDivideTheFailuresAndNeverJudgeANode() {
    Cases.journal(folder, RandomWeeks.findings(4, NOW));
    Report whole = report("");

    assertThat(whole.sickNodes()).containsExactly("worker-07");
    for (Report.Rank cause : whole.causes()) {
      assertThat(report("--cause " + cause.name()))
          .extracting(Report::failures, Report::sickNodes)
          .containsExactly(cause.failures(), whole.sickNodes());
    }
    for (Report.Rank node : whole.nodes()) {
      assertThat(report("--node " + node.name()).failures()).isEqualTo(node.failures());
    }
    for (Report.Rank queue : whole.queues()) {
      assertThat(report("--queue " + queue.name()).failures()).isEqualTo(queue.failures());
    }
    assertThat(report("--node worker-07").outlierNodes()).isEqualTo(whole.outlierNodes());
    assertThat(run("report --node worker-01")).contains("these filters hide\n  worker-07");
    assertThat(report("--app " + whole.applications().get(0).name()).sickNodes())
        .containsExactly("worker-07");
  }

  @Test
  void eachErrorOfAJobIsAProblemOfItsOwn() {
    Cases.journal(folder, INCIDENTS);
    List<Report.Fix> fixes = report("--user errors").fixFirst();

    assertThat(fixes).extracting(Report.Fix::failures).containsExactly(6L, 1L);
    assertThat(fixes.get(1).summary()).contains("Parquet");
    assertThat(fixes.get(1).advice()).isNotEqualTo(fixes.get(0).advice());
    assertThat(run("list --user errors").lines().filter(line -> line.contains("Parquet")))
        .hasSize(1);
    Finding corrupt =
        Json.read(run("list --json --problem " + fixes.get(1).problem()), Finding.class)
            .orElseThrow();
    assertThat(run("list --user errors --signature " + corrupt.signature().orElseThrow()))
        .hasLineCount(1);
  }

  @Test
  void adviceIsForTheCommonestSizeAndNeverLowersALaterOne() {
    Cases.journal(folder, INCIDENTS);
    assertThat(Advice.conf(report("--user sizes").fixFirst().get(0).settings()))
        .containsExactly("spark.executor.memory=32g");

    Cases.journal(
        folder,
        List.of(
            Incidents.placed(Incidents.heapOf(24), "application_1_0001", 2, NOW)
                .withUser("sizes")
                .withApplicationName("wide-join")));
    assertThat(Advice.conf(report("--user sizes").fixFirst().get(0).settings()))
        .containsExactly("spark.executor.memory=48g");
  }

  @Test
  void eachOfAnAdminsSettingsHasItsReason() {
    Cases.journal(folder, INCIDENTS);
    String filter = "--cause YARN_VMEM_LIMIT";

    assertThat(report(filter).fixFirst().get(0).settings())
        .filteredOn(each -> each.audience() == Advice.Audience.ADMIN)
        .hasSizeGreaterThan(1)
        .allSatisfy(
            each -> assertThat(run("report " + filter)).containsIgnoringWhitespaces(each.text()));
  }

  @Test
  void missedHeartbeatsAreTheSameCauseInEveryCommand() {
    Cases.journal(folder, INCIDENTS);

    assertThat(run("show --json " + Incidents.SILENT_EXECUTOR))
        .contains("\"cause\":\"HEARTBEAT_TIMEOUT\"")
        .isEqualTo(run("list --json --cause HEARTBEAT_TIMEOUT --node worker-01 --since 7170s"));
    assertThat(report("--user silent").benign()).isZero();
    assertThat(report("--user silent").fixFirst())
        .extracting(Report.Fix::cause)
        .containsExactly(Cause.HEARTBEAT_TIMEOUT);
  }

  @Test
  void noProblemIsLeftOutSilentlyAndTheLargestIsShown() {
    Cases.journal(folder, INCIDENTS);
    Report report = report("--since 24h --user crowd");

    assertThat(report.changes().orElseThrow().started())
        .hasSize(38)
        .first()
        .returns("quick", Report.Change::target);
    assertThat(report.fixFirst()).extracting(Report.Fix::target).contains("quick");
    assertThat(run("report --since 24h --user crowd"))
        .contains("and 30 more, ", "and 30 more new ones");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--since 3d", "--since 7d"})
  void jobThatLastFailedFourDaysAgoHasEnded(String period) {
    Cases.journal(folder, INCIDENTS);
    Report.Changes changes = report("--user fixed " + period).changes().orElseThrow();

    assertThat(changes.started()).isEmpty();
    assertThat(changes.ended()).extracting(Report.Change::target).containsExactly("nightly");
  }

  @Test
  void timeThatIsYetToComeGetsNoVerdict() {
    Cases.journal(folder, INCIDENTS);
    Instant tomorrow = NOW.plus(Duration.ofDays(1));

    assertThat(report("--since 10m --until " + tomorrow).changes().orElseThrow().ended()).isEmpty();
    assertThat(report("--since " + NOW.plusSeconds(600) + " --until " + tomorrow).changes())
        .isEmpty();
  }

  @Test
  void chartHasTheQuietDays() {
    Cases.journal(folder, INCIDENTS);

    assertThat(report("--user fixed --since 7d --until " + NOW).overTime())
        .hasSize(8)
        .last()
        .returns(Map.of(), Report.Interval::failures);
  }
}
