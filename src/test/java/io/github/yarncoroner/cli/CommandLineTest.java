package io.github.yarncoroner.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.base.Enums;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.AlertState;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Condition;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.model.Report;
import io.github.yarncoroner.common.model.Retry;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import io.github.yarncoroner.nodemanager.alert.Alerts;
import io.github.yarncoroner.nodemanager.health.Measures;
import io.github.yarncoroner.store.journal.StateFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
  @TempDir Path folder;

  private Shell.Result run(String line) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(
            new PrintWriter(out),
            new PrintWriter(err, true),
            line.replace("~", folder.toString()).split(" "));
    return new Shell.Result(status, out.toString(), err.toString());
  }

  private void journal(Stream<? extends Finding> findings) {
    Cases.journal(folder, findings.toList());
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          explain ~/missing                                 | 1 | no such file
          scan ~/utf16                                      | 1 | UTF-16 without a byte order mark
          scan ~/broken.gz                                  | 1 | Can't read
          explain --container container_1_2_3_4 ~/quiet     | 1 | doesn't show that
          explain --container nonsense ~/quiet              | 2 | not a container id
          show container_1_2_3_4 --journal ~                | 1 | no finding
          show application_1_2 --journal ~                  | 1 | no finding
          show nonsense --journal ~                         | 2 | neither
          list --since yesterday --journal ~                | 2 | not like 24h
          list --cause NOPE --journal ~                     | 2 | KERNEL_OOM_NODE
          list --problem heap --journal ~                   | 2 | not a problem's id
          list --journal ~/missing                          | 1 | no journal
          report --journal ~ --html ~/missing/page.html     | 1 | Can't write
          frobnicate                                        | 2 | --help
          """)
  void badInputIsOneLineAndANonZeroExit(String line, int status, String message)
      throws IOException {
    Files.writeString(folder.resolve("quiet"), "all is well");
    Files.writeString(folder.resolve("broken.gz"), "no gzip");
    Files.writeString(folder.resolve("utf16"), Lab.killLine(7, "java"), StandardCharsets.UTF_16LE);
    journal(Stream.of(Cases.finding(1, Cause.UNKNOWN)));
    Shell.Result result = run(line);

    assertThat(result.status()).isEqualTo(status);
    assertThat(result.err()).contains(message).hasLineCount(1);
    assertThat(result.out()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void byteOrderMarkIsHonoured(String charset) throws IOException {
    Map<String, String> files =
        Map.of(
            "log",
            Cases.aggregated(2, "stderr", "Exception in thread \"main\" a.SeatException: größe"),
            "kernel",
            Lab.killLine(7, "java"),
            "site.yaml",
            "- {id: seat, pattern: größe, cause: LOG_LIMIT, summary: s, example: größe}");
    for (Map.Entry<String, String> file : files.entrySet()) {
      String saved = "\uFEFF" + file.getValue().replace("\n", "\r\n");
      Files.write(folder.resolve(file.getKey()), saved.getBytes(charset));
    }

    assertThat(run("explain --json --signatures ~/site.yaml ~/log").json(Finding.class))
        .extracting(Finding::id, Finding::cause)
        .containsExactly(tuple(Cases.container(2), Cause.LOG_LIMIT));
    assertThat(run("scan ~/kernel").checked()).contains("killed java");
  }

  @Test
  void failureThatRepeatsIsPrintedOnce() throws IOException {
    Files.writeString(
        folder.resolve("log"),
        IntStream.range(2, 8)
            .mapToObj(i -> Cases.aggregated(i, "stdout", "java.lang.OutOfMemoryError: Metaspace"))
            .collect(joining()));

    assertThat(run("explain ~/log").checked())
        .containsOnlyOnce("What to do")
        .contains("5 tasks failed in the same way", Cases.container(7));
  }

  @Test
  void commandInTheAdviceIsOnOneLine() throws IOException {
    Files.writeString(folder.resolve("log"), Cases.container(2) + " exited with exit code 3");

    assertThat(run("explain ~/log").checked().lines().map(String::trim))
        .contains(
            "yarn logs -applicationId "
                + Cases.APPLICATION
                + " -containerId "
                + Cases.container(2));
  }

  @Test
  void inputWithNoDeathSaysWhatWasLookedFor() throws IOException {
    Files.writeString(folder.resolve("log"), Lab.killLine(7, "java"));

    assertThat(run("explain ~").checked().replace('\n', ' '))
        .contains("No dead container found", "exit statuses", "coroner scan");
  }

  @Test
  void fileThatCannotBeReadIsNamedAndTheRestGoOn() throws Exception {
    Files.writeString(folder.resolve(Cases.container(2) + ".log"), "Invalid initial heap size: 1");
    Shell.sh(
        "cd "
            + folder
            + "; jar cf job.jar *.log; :>empty.gz; head -c 999 <(seq 99999 | gzip) >cut.gz");

    Shell.Result result = run("explain --json ~");

    assertThat(result.json(Finding.class))
        .extracting(Finding::id)
        .containsExactly(Cases.container(2));
    assertThat(result.err()).contains("job.jar", "empty.gz", "cut.gz").hasLineCount(3);
  }

  @Test
  void finishedTasksAreFoldedIntoACount() throws IOException {
    String line = "Container %s Container killed by the ApplicationMaster.\n";
    Files.writeString(
        folder.resolve("log"),
        IntStream.range(2, 9).mapToObj(i -> line.formatted(Cases.container(i))).collect(joining())
            + Cases.container(9)
            + " Exit status: -104");

    assertThat(run("explain ~/log").checked())
        .contains("7 tasks (STOPPED_BY_APPLICATION)", Cases.container(9))
        .doesNotContain(Cases.container(2));
    assertThat(run("explain --json ~/log").checked()).hasLineCount(8);
  }

  @Test
  void manyApplicationsGetAFewLinesEach() throws IOException {
    String line = "Container container_1700000000000_%04d_01_%06d Exit status: %d\n";
    Files.writeString(
        folder.resolve("log"),
        IntStream.range(0, 60)
            .mapToObj(i -> line.formatted(1 + i % 6, 2 + i, i % 6 == 0 ? -105 : -104))
            .collect(joining()));

    assertThat(run("explain ~/log").checked())
        .contains(
            "failed in 5 applications",
            "_0002: YARN_PMEM_LIMIT, 10 failed containers",
            "In 1 application, containers only stopped")
        .hasLineCount(29);
    assertThat(run("explain --story --json ~/log").json(Story.class))
        .hasSize(6)
        .allMatch(story -> story.findings().size() == 10);
  }

  @Test
  void failedTaskCountsOnceAndOnlyWhereNoContainerFailed() {
    String other = "application_1700000000000_0002";
    journal(
        Stream.of(
            Cases.withFailedTask(2),
            Cases.withFailedTask(3),
            Cases.withFailedTask(4).withApplicationId(other),
            Cases.finding(5, Cause.NODE_LOST).withApplicationId(other)));
    Report report = run("report --json --journal ~").json(Report.class).get(0);

    assertThat(report.fixFirst())
        .extracting(Report.Fix::cause, Report.Fix::failures, Report.Fix::gibHours)
        .containsExactly(tuple(Cause.NODE_LOST, 1L, 2.0), tuple(Cause.APPLICATION_ERROR, 1L, 0.0));
    assertThat(report.benign()).isEqualTo(2);
    assertThat(run("list --cause APPLICATION_ERROR --journal ~").checked())
        .contains(Cases.container(3));
  }

  @Test
  void findingWithNamesOfALaterReleaseIsKept() throws Exception {
    journal(Stream.of(Cases.typical().withRetry(Retry.SAME)));
    Shell.sh(
        "sed -i -E 's/\"(cause|role|killer|retry|confidence)\":\"/&LATER_/g' "
            + folder
            + "/journal/*");

    assertThat(run("list --json --journal ~").checked())
        .contains("\"cause\":\"UNKNOWN\"", "spark.executor.memory")
        .doesNotContain("LATER_");
  }

  @Test
  void scanReadsRotatedFiles() throws Exception {
    Files.writeString(folder.resolve("messages.2"), Lab.killLine(7, "java"));
    Shell.sh("gzip " + folder + "/messages.2");

    assertThat(run("scan --json ~/messages.2.gz").checked())
        .contains("\"pid\":7", "\"containerId\":null");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "explain ~/log",
        "explain --json ~/log",
        "scan ~/log",
        "list --csv --journal ~",
        "list --journal ~",
        "report --journal ~",
        "show application_1700000000000_0001 --journal ~"
      })
  void escapeCodesNeverReachTheTerminal(String line) throws IOException {
    String hostile = "x\033]0;t\007\u009b";
    Files.writeString(
        folder.resolve("log"),
        "java.lang.OutOfMemoryError: Java heap space " + hostile + "\n" + Lab.killLine(7, hostile));
    journal(Stream.of(Cases.finding(1, Cause.UNKNOWN).withUser(hostile).withSummary(hostile)));

    assertThat(run(line).checked()).contains("x\\u001b").doesNotContainPattern("[\033\007\u009b]");
  }

  @Test
  void csvCellThatLooksLikeAFormulaStaysText() throws IOException {
    journal(
        Stream.of(
            Cases.finding(1, Cause.YARN_PMEM_LIMIT)
                .withExitStatus(-104)
                .withApplicationName("=HYPERLINK(\"a\",\"b\")")
                .withUser("@sum")));
    CSVRecord row =
        CSVFormat.RFC4180
            .builder()
            .setHeader()
            .build()
            .parse(new StringReader(run("list --csv --journal ~").checked()))
            .getRecords()
            .get(0);

    assertThat(List.of(row.get("applicationName"), row.get("user"), row.get("exitStatus")))
        .containsExactly("'=HYPERLINK(\"a\",\"b\")", "'@sum", "-104");
  }

  @Test
  void filtersCombine() {
    ImmutableFinding wanted = Cases.finding(1, Cause.JVM_HEAP_OOM).withQueue("root.etl");
    journal(
        Stream.of(
            wanted,
            wanted.withRelaunch(1).withUser("ann"),
            wanted.withRelaunch(2).withNode("w2"),
            wanted.withRelaunch(3).withCause(Cause.PREEMPTED),
            wanted.withRelaunch(4).withQueue("other"),
            wanted.withRelaunch(5).withFinishedAt(Instant.EPOCH),
            wanted.withRelaunch(6).withApplicationId("application_1_2")));

    assertThat(
            run("list --json --journal ~ --category memory --user etl --node worker-01:8041 --queue"
                    + " etl --since 2026-05-02 --app "
                    + Cases.APPLICATION)
                .json(Finding.class))
        .containsExactly(wanted);
  }

  @Test
  void reportAddsUpCostAndFindsTheNodeThatKillsMost() {
    journal(
        IntStream.range(0, 41)
            .mapToObj(
                i ->
                    Cases.finding(i, i == 40 ? Cause.PREEMPTED : Cause.KERNEL_OOM_NODE)
                        .withNode("w" + Math.min(i, 10))
                        .withAdvice(Advice.toAdmin("Lower it."))));
    Report report = run("report --json --journal ~").json(Report.class).get(0);

    assertThat(report)
        .extracting(Report::failures, Report::benign, Report::gibHours)
        .containsExactly(40L, 1L, 80.0);
    assertThat(report.outlierNodes())
        .extracting(Report.Rank::name, Report.Rank::failures)
        .containsExactly(tuple("w10", 30L));
    assertThat(report.fixFirst().get(0).target()).isEqualTo("w10");
  }

  @ParameterizedTest(name = "{0} with a heartbeat {1} s old")
  @CsvSource({"'', 0, 0", "BLIND, 0, 1", "unwritable, 0, 1", "NODE_OOM, 0, 2", "'', 600, 3"})
  void checkFollowsNagios(String condition, int age, int status) {
    Measures measures = new Measures();
    measures.set(Measure.STATE_WRITABLE, condition.equals("unwritable") ? 0 : 1);
    Alerts alerts =
        new Alerts(new Site(Map.of()), Optional.empty(), measures, (alert, firing) -> {});
    Enums.getIfPresent(Condition.class, condition)
        .toJavaUtil()
        .ifPresent(each -> alerts.set(each, Optional.of("a | b"), Instant.now()));
    StateFolder.at(folder)
        .write(
            AlertState.FILE,
            alerts
                .state(Instant.now().minusSeconds(age))
                .withPid((int) ProcessHandle.current().pid()));
    Shell.Result result = run("check --state-dir ~");

    assertThat(result.status()).isEqualTo(status);
    assertThat(result.out())
        .matches(
            status == 3 ? "CORONER UNKNOWN - [^|]*" : "CORONER \\w+ - [^|]* \\|( \\w+=\\d+c?)+\n");
  }

  @Test
  void completionOffersCommandsAndOptions() throws Exception {
    Files.writeString(folder.resolve("completion"), run("completion").checked());
    String complete =
        "set +e; source "
            + folder
            + "/completion; COMP_WORDS=(coroner list --cs); COMP_CWORD=2; COMP_LINE='coroner list"
            + " --cs'; _complete_coroner; echo ${COMPREPLY[@]}";

    assertThat(Shell.sh(complete)).isEqualTo("--csv");
  }
}
