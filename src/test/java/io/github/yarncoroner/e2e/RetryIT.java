package io.github.yarncoroner.e2e;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.Retry;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.Shell;
import io.github.yarncoroner.lab.StandInSubmit;
import io.github.yarncoroner.store.journal.Journal;
import io.github.yarncoroner.store.journal.StateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What the built jar decides after a script that prints what spark-submit does. SparkSuite has the
 * real one.
 */
class RetryIT {
  private static final String SUBMITTED =
      "26/05/02 11:59:00 INFO YarnClientImpl: Submitted application " + Cases.APPLICATION;
  private static final String ABORTED =
      "Job aborted due to stage failure: Task 0 in stage 0.0 failed 4 times, most recent failure:"
          + " Lost task 0.3 in stage 0.0 (TID 3) (w1 executor 1): ExecutorLostFailure (executor 1"
          + " exited caused by one of the running tasks) Reason: Container killed by YARN for"
          + " exceeding physical memory limits. 1.5 GB of 1.4 GB physical memory used.";
  private static final Map<String, String> TEXTS =
      Map.of(
          "LOST",
          StandInSubmit.LOST,
          "HEAP",
          StandInSubmit.HEAP,
          "SUBMITTED",
          SUBMITTED,
          "ABORTED",
          "Exception in thread \"main\" org.apache.spark.SparkException: " + ABORTED,
          "SURVIVED",
          "26/05/02 12:00:00 WARN TaskSetManager: Lost task 0.0 in stage 0.0 (TID 0) (w1 executor"
              + " 1): java.lang.OutOfMemoryError: Java heap space",
          "KEY_ERROR",
          "Traceback (most recent call last):\n  File \"job.py\", line 9, in <module>\nKeyError: 7",
          "CAUGHT",
          "Traceback (most recent call last):\n"
              + "  File \"job.py\", line 9, in <module>\n"
              + "MemoryError\n"
              + "rows are missing",
          "REPORT",
          "\t diagnostics: User class threw exception: org.apache.spark.SparkException: "
              + ABORTED
              + "\n\t final status: FAILED",
          "CUT_OFF",
          "26/05/02 12:01:00 ERROR Client: Failed to contact YARN for application "
              + Cases.APPLICATION
              + ".",
          "CLIENT_FAILED",
          "Exception in thread \"main\" org.apache.spark.SparkException: Application "
              + Cases.APPLICATION
              + " finished with failed status");

  @TempDir Path folder;

  private StandInSubmit printing(String lines, int status) throws IOException {
    String output =
        Stream.of(lines.split(", "))
            .map(line -> TEXTS.getOrDefault(line, line))
            .collect(joining("\n"));
    return new StandInSubmit(folder, "cat >&2 <<'END'\n" + output + "\nEND\nexit " + status);
  }

  private void publish(Finding... findings) {
    Journal journal =
        new Journal(
            StateFolder.at(folder.resolve("state")), GIB, Duration.ofDays(1), ServiceClock.SYSTEM);
    Stream.of(findings)
        .forEach(each -> journal.add(ImmutableFinding.copyOf(each).withFinishedAt(Instant.now())));
    journal.flush();
  }

  @Test
  void rerunsWithTheAdviceAndPrintsWhatToKeep() throws Exception {
    StandInSubmit job =
        new StandInSubmit(
            folder,
            "echo result; case \"$*\" in *Overhead*) exit 0;; esac; echo '"
                + StandInSubmit.LOST
                + "' >&2; exit 1");

    Shell.Result result = job.run("RETRY -- JOB --executor-memory 1g job.py");

    assertThat(result.checked()).isEqualTo("result\nresult\n");
    assertThat(result.err())
        .contains(
            StandInSubmit.LOST,
            "Run 2 passed. Keep these settings: --conf spark.executor.memoryOverhead=");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          the job's own error  | Exception in thread "main" java.lang.IllegalStateException: bad | 7 | -- JOB | 1 | A rerun will fail until
          no end of memory     | ABORTED                        | 1   | --attempts=2 -- JOB  | 2 | It has reached the limit of 2 runs
          no room              | ABORTED                        | 1   | --max-mb=1408 -- JOB | 1 | above the limit of 1408 MiB
          yarn's kill          | LOST, Application application_1_0001 is killed | 1 | -- JOB | 1 | Someone killed it
          a signal             | LOST                           | 143 | -- JOB               | 1 | Someone killed it
          the client's driver  | HEAP                           | 1   | --attempts=2 -- JOB  | 2 | with: --conf spark.driver.memory=2g
          errors it survived   | SURVIVED, LOST, KEY_ERROR      | 1   | -- JOB               | 1 | KeyError: 7
          an error it caught   | CAUGHT                         | 1   | -- JOB               | 1 | Nothing shows why
          a status of its own  | LOST                           | 3   | -- JOB               | 1 | Nothing shows why
          a last word of its own | LOST, rows are missing       | 1   | -- JOB               | 1 | Nothing shows why
          a final status       | SUBMITTED, REPORT, CLIENT_FAILED | 1 | --attempts=2 -- JOB --deploy-mode cluster | 2 | with: --conf spark.executor.memoryOverhead=
          a client cut off     | SUBMITTED, LOST, CUT_OFF, CLIENT_FAILED | 1 | -- JOB --deploy-mode cluster | 1 | not known whether application_1700000000000_0001 has ended
          in a mode set elsewhere | LOST, CUT_OFF, CLIENT_FAILED | 1  | -- JOB               | 1 | not known whether application_1700000000000_0001 has ended
          a client that does not wait | SUBMITTED | 0 | -- JOB --deploy-mode cluster -c spark.yarn.submit.waitAppCompletion=false | 1 | keeps retry from seeing how it ends
          """)
  void stopsWithTheJobsStatusAndSaysWhy(
      String claim, String output, int status, String words, int runs, String reason)
      throws Exception {
    StandInSubmit job = printing(output, status);

    Shell.Result result = job.run("RETRY " + words + " --executor-memory 1g job.py");

    assertThat(result.status()).isEqualTo(status);
    assertThat(result.err().lines().filter(line -> line.startsWith("coroner retry: ")))
        .anyMatch(line -> line.contains(reason));
    assertThat(job.runs()).hasSize(runs);
  }

  @Test
  void executorsDeathIsNotWhyADriverFailedOnItsOwnError() throws Exception {
    publish(
        Cases.typical(),
        Cases.finding(1, Cause.APPLICATION_ERROR).withRole(Role.DRIVER).withRetry(Retry.NEVER));
    StandInSubmit job = printing("SUBMITTED, final status: FAILED, CLIENT_FAILED", 1);

    assertThat(job.run("RETRY -- JOB --deploy-mode cluster job.py").err())
        .contains("failed: APPLICATION_ERROR");
    assertThat(job.runs()).hasSize(1);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          the findings of the application that it submitted count | SUBMITTED | spark.executor.memory=4g
          and not those of one in a path | reading /logs/application_1700000000000_0001/part-0 | spark.executor.memoryOverhead=
          """)
  void takesOnlyItsOwnApplicationsCause(String claim, String line, String change) throws Exception {
    publish(Cases.typical());
    StandInSubmit job = printing(line + ", ABORTED", 1);

    job.run("RETRY --attempts 2 -- JOB -c spark.executor.memory=2g job.py");

    assertThat(job.runs()).hasSize(2).last().asString().contains(change);
  }

  @Test
  void otherCommandRunsOnceAndEndsWithItsApplicationsStory() throws Exception {
    publish(Cases.typical());
    StandInSubmit job =
        new StandInSubmit(
            folder,
            "echo 'Running job: job_1700000000000_0777\n"
                + "Error: Vertex failed, vertexName=Map 1,"
                + " vertexId=vertex_1700000000000_0001_1_00'; exit 3");

    Shell.Result result = job.run("RETRY bash JOB --attempts 9");

    assertThat(result.status()).isEqualTo(3);
    assertThat(job.runs()).containsExactly("--attempts 9");
    assertThat(result.err())
        .containsSubsequence(
            "is not run again",
            "No finding was found for application_1700000000000_0777",
            "What went wrong",
            "JVM_HEAP_OOM")
        .endsWith("  --conf spark.executor.memory=4g\n");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a path is no submission | reading /logs/application_1700000000000_0001/container_1700000000000_0001_01_000002 | 1 | Its output names no YARN application.
          a pass gets no word     | SUBMITTED | 0 | application_1700000000000_0001
          """)
  void otherCommandGetsNoStoryThatIsNotItsOwn(String claim, String line, int status, String end)
      throws Exception {
    publish(Cases.typical());

    Shell.Result result = printing(line, status).run("RETRY -- bash JOB");

    assertThat(result.status()).isEqualTo(status);
    assertThat(result.err()).endsWith(end + "\n");
  }

  @Test
  void storyOfAClientModeDriversOwnErrorIsNotThatOfAnExecutorThatItSurvived() throws Exception {
    publish(Cases.typical());

    String said = printing("SUBMITTED, KEY_ERROR", 1).run("RETRY -- JOB job.py").err();

    assertThat(said.substring(said.indexOf("What went wrong")))
        .contains("KeyError: 7")
        .doesNotContain("JVM_HEAP_OOM");
  }

  @Test
  void unchangedRerunWaitsUntilItsTimeOrASignal() throws Exception {
    StandInSubmit job =
        printing("Exception in thread \"main\" java.net.SocketTimeoutException: Read timed out", 1);

    Shell.Result stopped =
        job.run(
            "RETRY -- JOB job.py 2>said & until grep -Eqs 'Waiting|Stopping' said; do sleep 0.1;"
                + " done; kill $!; wait $!; echo $?; cat said");
    assertThat(stopped.out())
        .startsWith("1\n")
        .contains("It was sent a signal")
        .doesNotContain("Starting");
    assertThat(
            Instant.parse(
                stopped.out().replaceFirst("(?s).*Waiting until (\\S+) (\\S+) UTC.*", "$1T$2Z")))
        .isAfter(Instant.now().plus(Duration.ofMinutes(3)));

    assertThat(job.run("RETRY --attempts 2 --delay 1s -- JOB job.py").err())
        .containsSubsequence("Waiting until", "Starting run 2 of 2, unchanged");
    assertThat(job.run("RETRY --delay 5 -- JOB job.py").status()).isEqualTo(2);
    assertThat(job.runs()).hasSize(3);
  }

  @Test
  void findsSparkDefaultsWithoutSparkHome() throws Exception {
    StandInSubmit job = printing("HEAP", 1);
    Files.writeString(folder.resolve("conf/spark-defaults.conf"), "spark.driver.memory 8g\n");

    job.run("PATH=$PWD/bin:$PATH RETRY --attempts 2 -- spark-submit job.py");

    assertThat(job.runs()).containsExactly("job.py", "--conf spark.driver.memory=16g job.py");
  }

  @Test
  void repeatsNoSecretThatTheJobPrinted() throws Exception {
    StandInSubmit job =
        printing(
            "Exception in thread \"main\" java.io.IOException: refused Zq9-flag and Zq9-file", 1);
    Files.writeString(folder.resolve("conf/spark-defaults.conf"), "spark.api.token Zq9-file\n");

    String said =
        job.run(
                "RETRY -- JOB --conf spark.db.password=Zq9-flag job.py 2>&1 | sed -n '/^coroner"
                    + " retry/,$p'")
            .out();

    assertThat(said)
        .contains("refused [redacted] and [redacted]")
        .doesNotContain("Zq9", "application_0");
  }
}
