package io.github.yarncoroner.analysis.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.yarncoroner.analysis.correlate.Correlator;
import io.github.yarncoroner.analysis.paste.Given;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableOomKill;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.lab.Cases;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a reader needs beside the cause: who failed, the real error, and the remedy. */
class AnswersTest {
  private static final String CLIENT_GAVE_UP =
      "Exception in thread \"main\" org.apache.spark.SparkException: Application "
          + Cases.APPLICATION
          + " finished with failed status";

  /** A tilde stands for a line break, and "==" begins another file. */
  private static List<Finding> explain(String text) {
    String files = text.replace('~', '\n').replace("CLIENT_GAVE_UP", CLIENT_GAVE_UP);
    return Cases.explain(Given.NOTHING, files.split("=="));
  }

  private static Finding only(String text) {
    List<Finding> findings = explain(text);
    assertThat(findings).hasSize(1);
    return findings.get(0);
  }

  private static String adviceOf(Finding finding) {
    return finding.advice().stream().map(Advice::sentence).collect(joining(" "));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          not the client's wrapper   | INFO Client: diagnostics: AM Container for appattempt_1700000000000_0001_000001 exited with exitCode: 13~CLIENT_GAVE_UP==Caused by: java.io.IOException: no seats | IOException: no seats. | java.io.IOException
          not Oozie's caught exit    | a.SeatException: no seats==java.lang.SecurityException: Intercepted System.exit(1)~Failing Oozie Launcher, Main class [a.Main], exit code [1] | SeatException: no seats. | a.SeatException
          not Py4J's                 | Traceback (most recent call last):~py4j.protocol.Py4JJavaError: An error occurred while calling o1.save.~: a.SeatException: no seats | SeatException: no seats. | a.SeatException
          not a bare deepest cause   | a.HiveException: Hive Runtime Error while processing row~Caused by: a.HiveException: bad week(date)~Caused by: java.lang.NullPointerException | HiveException: bad week(date) (caused by NullPointerException). | a.HiveException
          nor a vague one            | a.ScriptException: the script crashed~Caused by: java.io.IOException: Stream closed | ScriptException: the script crashed (caused by IOException: Stream closed). | a.ScriptException
          the one that adds the host | java.net.ConnectException: Call to nn:8020 failed: no way~Caused by: java.net.SocketException: no way | ConnectException: Call to nn:8020 failed: no way. | java.net.ConnectException
          Python's cause comes first | Traceback (most recent call last):~ValueError: abc~The above exception was the direct cause of the following exception:~Traceback (most recent call last):~RuntimeError: row 7 | ValueError: abc. That led to RuntimeError: row 7. | ValueError
          a message that goes on     | a.SeatException: it said:~no seats | SeatException: it said: no seats. | a.SeatException
          a wrapped message          | a.SeatException: there are~no seats~at a.Job.main(Job.java:3) | SeatException: there are no seats. | a.SeatException
          a remote exception         | org.apache.hadoop.ipc.RemoteException(a.Seats$Gone): no seats | Seats$Gone: no seats. | a.Seats$Gone
          Spark's error class        | a.AnalysisException: [PARSE_SYNTAX_ERROR] near 't'. | AnalysisException: [PARSE_SYNTAX_ERROR] near 't'. | PARSE_SYNTAX_ERROR
          Hive's error code          | FAILED: SemanticException [Error 10001]: no table | SemanticException: [Error 10001]: no table. | Error 10001
          a JSON log                 | {"ts":"2026-05-02T12:00:00.000Z","level":"ERROR","msg":"User class threw exception: ","exception":{"class":"a.SeatException","msg":"no seats"},"logger":"ApplicationMaster"} | SeatException: no seats. | a.SeatException
          a message with no class    | 2026-05-02 12:00:00,000 FATAL Job: no seats | no seats. |
          """)
  void givesTheErrorThatMatters(String claim, String text, String error, String kind) {
    Finding finding = only(text);

    assertThat(finding.summary()).endsWith("Its error: " + error);
    assertThat(finding.errorKind()).isEqualTo(Optional.ofNullable(kind));
  }

  @Test
  void longMessageKeepsItsEnd() {
    assertThat(
            only("a.SeatException: " + "while loading ".repeat(60) + "seat 12 is taken").summary())
        .endsWith("seat 12 is taken.")
        .hasSizeLessThan(400);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          by the first id       | Container #1 exited with exit code 3 | APPLICATION_MASTER | yarn logs -applicationId application_1700000000000_0001
          by a later id         | Container #2 exited with exit code 3 | TASK | -containerId container_1700000000000_0001_01_000002
          not by a master's frame | Container launch failed for #2 : java.io.IOException: no~at org.apache.hadoop.mapreduce.v2.app.launcher.A.run(A.java:1) | TASK | yarn node -list
          a launch's known error | AM Container for appattempt_1700000000000_0001_000001 exited with exitCode: -1000~Diagnostics: java.net.UnknownHostException: ns1 | APPLICATION_MASTER | dfs.nameservices
          by its attempt | attempt_1700000000000_0001_r_000001_0 FAILED~Error: Java heap space | REDUCE | Double mapreduce.reduce.memory.mb
          by its logger         | 26/05/02 12:00:00 INFO DAGScheduler: Got job 0~java.lang.OutOfMemoryError: Java heap space | DRIVER | Double spark.driver.memory
          never by another file | 26/05/02 12:00:00 ERROR CoarseGrainedExecutorBackend: Executor self-exiting due to : Driver w:1 disassociated! Shutting down.==26/05/02 12:00:00 INFO DAGScheduler: Got job 0~java.lang.OutOfMemoryError: Java heap space | DRIVER | Double spark.driver.memory
          cluster mode's master | 26/05/02 12:00:00 INFO Client: AM Container for appattempt_1700000000000_0001_000001 exited with exitCode: -104~CLIENT_GAVE_UP | DRIVER | spark.driver.memoryOverhead
          client mode's master  | 26/05/02 12:00:00 ERROR YarnClientSchedulerBackend: AM Container for appattempt_1700000000000_0001_000001 exited with exitCode: -104 | APPLICATION_MASTER | spark.yarn.am.memoryOverhead
          Hive by its vertex    | Vertex failed, vertexName=Map 1, TaskAttempt 0 failed, info=[Error: java.lang.OutOfMemoryError: Java heap space] | TASK | Double hive.tez.container.size
          the id is in the text | Submitted application application_1700000000000_0001~CLIENT_GAVE_UP | DRIVER | -applicationId application_1700000000000_0001
          """)
  void knowsWhoFailedAndAdvisesForThatRole(String claim, String text, Role role, String advice) {
    Finding finding = only(text);

    assertThat(finding.role()).contains(role);
    assertThat(adviceOf(finding)).contains(advice);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          at org.apache.spark.rdd.RDD.iterator(RDD.scala:1)      | --jars      | -libjars
          at org.apache.hadoop.mapred.MapTask.run(M.java:1)      | -libjars    | --jars
          at org.apache.hadoop.hive.ql.exec.A.run(A.java:1)      | ADD JAR     | -libjars
          at org.apache.oozie.action.hadoop.A.run(A.java:1)      | sharelib    | ADD JAR
          at org.apache.flink.runtime.taskmanager.A.run(A.java:1) | Flink's lib | --jars
          """)
  void remedyIsForTheToolAtHand(String frame, String named, String notNamed) {
    assertThat(adviceOf(only("java.lang.ClassNotFoundException: a.Seats~" + frame)))
        .contains(named)
        .doesNotContain(notNamed);
  }

  @Test
  void knownErrorCountsOnlyInTheErrorThatEndedIt() {
    Finding finding =
        only(
            "26/05/02 12:00:00 ERROR Metrics: java.net.ConnectException: Connection refused~"
                + "26/05/02 12:00:01 ERROR Job: failed~a.SeatException: no seats");

    assertThat(finding.summary()).endsWith("no seats.");
    assertThat(finding.advice()).isEmpty();
  }

  @Test
  void jobsOwnBugGetsItsLineAndNothingElse() {
    assertThat(
            adviceOf(
                only(
                    "Traceback (most recent call last):~File \"/a/jobs.py\", line 26, in"
                        + " f~KeyError: 'id'")))
        .isEqualTo("Thrown at jobs.py, line 26.");
  }

  @Test
  void errorThatACoordinatorLogsAgainIsTheSameDeath() {
    String error =
        "~java.lang.OutOfMemoryError: Java heap space~at a.Sink.write(Sink.java:7) ~[a.jar]";

    assertThat(
            Cases.explain(
                Given.NOTHING,
                ("2026-05-02 12:00:00,000 INFO ExecutionGraph [] - Sink switched from RUNNING to"
                        + " FAILED on #2"
                        + error
                        + "~2026-05-02 12:00:00,001 WARN a.Coordinator [] - Reset task 0"
                        + error)
                    .replaceAll("~(?!\\[)", "\n")))
        .extracting(Finding::id, Finding::cause)
        .containsExactly(tuple(Cases.container(2), Cause.JVM_HEAP_OOM));
  }

  @Test
  void executorThatRepeatsWhyItsStageWasCancelledHasNotDied() {
    String log =
        """
        26/05/02 12:00:00 INFO Executor: Executor is trying to kill task 1.1 in stage 0.0 (TID 3), reason: \
        Stage cancelled: Job aborted due to stage failure: a.SeatException: no seats
        26/05/02 12:00:01 INFO YarnCoarseGrainedExecutorBackend: Driver commanded a shutdown\
        """;

    assertThat(explain(Cases.aggregated(2, "stderr", log).replace("==", ""))).isEmpty();
  }

  @Test
  void masterThatGaveUpGetsTheAdviceForItsWorkers() {
    Finding driver =
        Cases.judge(
            Cases.witnessed(
                1,
                11,
                "java -Xmx1g org.apache.spark.deploy.yarn.ApplicationMaster",
                "",
                "26/05/02 12:00:00 WARN YarnAllocator: Container marked as failed: "
                    + Cases.container(2)
                    + " on host: w. Exit status: 52."));

    assertThat(driver.summary()).endsWith("1 executor ran out of heap.");
    assertThat(adviceOf(driver)).startsWith("Double spark.executor.memory.");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "dockerd may report the kill late, 78, 137,"
        + " /5658b60feef66ca2f5489a8acabbbe42187d29f378bc1f49ba1beb25a891657c, KERNEL_OOM_CGROUP",
    "but not that late, 400, 137,"
        + " /5658b60feef66ca2f5489a8acabbbe42187d29f378bc1f49ba1beb25a891657c, UNEXPLAINED_SIGKILL",
    "another status shows that it lived on, 78, 3,"
        + " /5658b60feef66ca2f5489a8acabbbe42187d29f378bc1f49ba1beb25a891657c, APPLICATION_ERROR",
    "without Docker it lived on, 78, 137, '', UNEXPLAINED_SIGKILL",
  })
  void lateEndOfADockerContainerIsItsKills(
      String claim, int seconds, int status, String dockersCgroup, Cause expected) {
    Death death = Cases.witnessed(2, status, "job", "", "");
    OomKill kill =
        ImmutableOomKill.builder()
            .killer(Killer.KERNEL)
            .scope(OomKill.Scope.CGROUP)
            .containerId(Cases.container(2))
            .cgroup("/hadoop-yarn/" + Cases.container(2) + dockersCgroup)
            .time(death.finishedAt().orElseThrow().minusSeconds(seconds))
            .build();

    assertThat(Cases.judge(Correlator.join(List.of(death), List.of(kill)).get(0)).cause())
        .isEqualTo(expected);
  }

  @Property(tries = 200, seed = "20")
  void anyMixOfStackTraceAndJsonPiecesGetsBoundedAnswers(@ForAll("pieces") List<String> pieces) {
    assertThat(explain("Exception in thread \"main\" " + String.join("", pieces)))
        .allSatisfy(
            finding -> {
              assertThat(finding.summary()).hasSizeLessThanOrEqualTo(1000).doesNotContain("\n");
              assertThat(finding.errorKind().orElse("")).doesNotContain(":", "\n");
            });
  }

  @Provide
  Arbitrary<List<String>> pieces() {
    return Arbitraries.of(
            "~",
            ": ",
            ":",
            " ",
            "(",
            ")",
            "Caused by: ",
            "a.SeatException",
            "KeyError",
            "Error",
            "at a.B.c(B.java:1)",
            " at ",
            "\\n",
            "[CODE_WORD] ",
            "Stream closed",
            "\uD83D\uDE00".repeat(200),
            "word ".repeat(90),
            "~{\"ts\":",
            "\"x\",\"msg\":\"a\\nb\"",
            ",\"exception\":{\"stacktrace\":[1,{}]}",
            "}~")
        .list()
        .ofMaxSize(30);
  }
}
