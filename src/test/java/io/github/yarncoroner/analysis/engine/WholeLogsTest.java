package io.github.yarncoroner.analysis.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.yarncoroner.analysis.paste.Given;
import io.github.yarncoroner.analysis.paste.ImmutableGiven;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.ImmutableOomKill;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.lab.Cases;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a container's own log shows when it is whole, and may be that of one that lived. */
class WholeLogsTest {
  private static final String ASSIGNED =
      "2026-05-02 12:00:00,000 INFO [main]"
          + " org.apache.hadoop.mapreduce.v2.app.rm.RMContainerAllocator: Assigned container #2 to"
          + " attempt_1700000000000_0001_m_000000_0\n";

  /** "~" is a line break, and "@3" a logger's time of 12:03. */
  private static String log(String text) {
    return text.replace('~', '\n').replaceAll("@(\\d)", "2026-05-02 12:0$1:00,000");
  }

  private static String causes(List<Finding> findings) {
    return findings.stream()
        .map(each -> each.id().replaceAll(".*_0*", "#") + " " + each.cause())
        .sorted()
        .collect(joining(", "));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a jar is missing            | Error: Unable to access jarfile job.jar | #2 LAUNCH_FAILURE
          a full disk is its last word | cp: error writing 'out': No space left on device | #2 DISK_FAILURE
          a full disk was outlived    | @0 ERROR Cache: No space left on device~@1 INFO Job: a~@1 INFO Job: b~@2 INFO Job: c~@2 INFO Job: d~@3 INFO Job: e~@3 INFO Job: f | ``
          a warning was outlived      | WARNING: JAVA_HOME is not set~@0 INFO Job: start~@9 INFO Job: done~Exception in thread "main" a.BadRowException: 7 | #2 APPLICATION_ERROR
          also with no times          | JAVA_HOME is not set~working~Exception in thread "main" a.BadRowException: 7 | #2 APPLICATION_ERROR
          a full disk led to the end  | @1 ERROR Spill: No space left on device~@1 WARN YarnChild: Exception running child : java.io.IOException: Spill failed | #2 DISK_FAILURE
          the signal came first       | @1 ERROR Main: RECEIVED SIGNAL TERM~Exception in thread "main" java.lang.IllegalStateException: stopped | #2 UNEXPLAINED_SIGTERM
          the error came first        | Exception in thread "main" a.BadRowException: 7~@1 ERROR Main: RECEIVED SIGNAL TERM | #2 APPLICATION_ERROR
          the heap's kill is its own  | @1 ERROR Main: RECEIVED SIGNAL TERM~@1 ERROR Main: java.lang.OutOfMemoryError: Java heap space | #2 JVM_HEAP_OOM
          the shell's child           | run.sh: line 3:  4242 Killed                  python train.py | #2 UNEXPLAINED_SIGKILL
          a task that finished        | @0 WARN Cache: java.lang.OutOfMemoryError: Java heap space~@1 INFO Task: Task 'attempt_1_0001_m_000000_0' done. | ``
          a Flink task was restarted  | @0 WARN Task [] - Map (1/1)#0 (a) switched from RUNNING to FAILED with failure cause:~a.BadRowException: 7~@1 INFO Task [] - Map (1/1)#0 (b) switched from INITIALIZING to RUNNING. | ``
          log4j's complaint is none   | log4j:ERROR Could not instantiate class~java.lang.ClassNotFoundException: a.Counter | ``
          """)
  void ownLogShowsADeathOnlyIfItEndsInOne(String claim, String text, String expected) {
    assertThat(causes(Cases.explain(Given.NOTHING, Cases.aggregated(2, "stderr", log(text)))))
        .isEqualTo(expected);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Python caught it and went on | skipping: ABORT~TRACE~KeyError: 'id'                    | EXITED | APPLICATION_ERROR
          it printed nothing of it     | TRACE~KeyError: 'id'                                    | EXITED | APPLICATION_ERROR
          Python did not catch it      | TRACE~py4j.protocol.Py4JJavaError: An error occurred~: ABORT | EXITED | WORKERS_FAILED
          Python raised another for it | TRACE~py4j.protocol.Py4JJavaError: An error occurred~: ABORT~During handling of the above exception, another exception occurred:~TRACE~RuntimeError: failed | EXITED | WORKERS_FAILED
          Python caught it and exited  | failed: ABORT                                           | EXITED | WORKERS_FAILED
          Spark gave up afterwards     | TRACE~KeyError: 'id' | Final app status: FAILED, exitCode: 11, (reason: Max number of executor failures (3) reached) | WORKERS_FAILED
          Java caught it and went on   | working | User class threw exception: a.BadRowException: 7 | APPLICATION_ERROR
          Java did not catch it        | working | User class threw exception: ABORT                | WORKERS_FAILED
          Java wrapped it              | working | User class threw exception:~a.StepException: 7~at a.Job.main(Job.java:3)~Caused by: ABORT | WORKERS_FAILED
          """)
  void abortedJobIsTheDriversCauseUnlessAnotherErrorEndedIt(
      String claim, String stdout, String lastMessage, Cause expected) {
    String abort =
        "org.apache.spark.SparkException: Job aborted due to stage failure: Task 0 in stage 0.0"
            + " failed 4 times, most recent failure: Lost task 0.3 in stage 0.0 (TID 3) (worker-01"
            + " executor 2): ExecutorLostFailure (executor 2 exited caused by one of the running"
            + " tasks) Reason: Container from a bad node: container_1700000000000_0001_01_000003 on"
            + " host: worker-01. Exit status: 143.~.~Driver stacktrace:~at"
            + " org.apache.spark.scheduler.DAGScheduler.abortStage(DAGScheduler.scala:1)";
    String stderr =
        "@0 INFO DAGScheduler: ResultStage 0 failed in 9 s due to ABORT~@1 ERROR ApplicationMaster:"
            + " "
            + lastMessage.replace("EXITED", "User application exited with status 1");
    String output =
        stdout.replace("TRACE", "Traceback (most recent call last):~File \"job.py\", line 3");
    String logs =
        Cases.aggregated(1, "stderr", log(stderr.replace("ABORT", abort)))
            + Cases.aggregated(1, "stdout", log(output.replace("ABORT", abort)));

    assertThat(causes(Cases.explain(Given.NOTHING, logs))).startsWith("#1 " + expected);
  }

  @Test
  void chattyLogsDoNotPushOutAnotherLogsError() {
    String chatter = log("@0 WARN Cache: it is slow to answer, so this goes on without it~");
    String logs =
        Cases.aggregated(2, "stderr", "write failed: No space left on device")
            + Cases.aggregated(2, "a.log", chatter.repeat(600))
            + Cases.aggregated(2, "b.log", chatter.repeat(600))
            + Cases.aggregated(2, "c.log", chatter.repeat(600));

    assertThat(causes(Cases.explain(Cases.given(2, 1), logs))).isEqualTo("#2 DISK_FAILURE");
  }

  @Test
  void shellsLineOnAKillThatWasOutlivedIsNoCause() {
    OomKill kill =
        ImmutableOomKill.builder()
            .pid(4242)
            .killer(Killer.KERNEL)
            .scope(OomKill.Scope.NODE)
            .build();
    ImmutableDeath death =
        Cases.witnessed(2, 3, "bash run.sh", "", "run.sh: line 3:  4242 Killed   python3 a.py");

    assertThat(Cases.judge(death).cause()).isEqualTo(Cause.UNEXPLAINED_SIGKILL);
    assertThat(Cases.judge(death.withSurvivedKills(kill)).cause())
        .isEqualTo(Cause.APPLICATION_ERROR);
  }

  @Test
  void exitStatusIsThatOfTheOnlyContainerWithLogs() {
    Given status = ImmutableGiven.builder().exitStatus(137).build();

    assertThat(causes(Cases.explain(status, Cases.aggregated(2, "stderr", "working"))))
        .isEqualTo("#2 UNEXPLAINED_SIGKILL");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          it succeeded        | RUNNING to SUCCEEDED | Container killed on request. Exit code is 137 | #2 STOPPED_BY_APPLICATION
          with no diagnostics | RUNNING to SUCCEEDED | ``                                            | ``
          it failed           | RUNNING to FAILED    | Container killed by the ApplicationMaster.    | #2 APPLICATION_ERROR
          someone killed it   | RUNNING to FAILED    | Container killed on request. Exit code is 137 | #2 UNEXPLAINED_SIGKILL
          it was not needed   | RUNNING to KILLED    | Container killed on request. Exit code is 137 | #2 STOPPED_BY_APPLICATION
          it timed out        | RUNNING to FAILED    | taskTimedOut: true~Container killed by the ApplicationMaster. | #2 HEARTBEAT_TIMEOUT
          and so did the job  | RUNNING to FAILED    | Error: Java heap space~@1 INFO JobImpl: Job failed as tasks failed. | #1 WORKERS_FAILED, #2 JVM_HEAP_OOM
          """)
  void mastersRecordSaysWhatAStopWas(String claim, String states, String said, String expected) {
    String attempt = "attempt_1700000000000_0001_m_000000_0";
    String master =
        ASSIGNED
            + log(
                "@1 INFO TaskAttemptImpl: %s TaskAttempt Transitioned from %s~@1 INFO TaskAttemptImpl: Diagnostics report from %s: %s"
                    .formatted(attempt, states, attempt, said));

    assertThat(causes(Cases.explain(Given.NOTHING, Cases.aggregated(1, "syslog", master))))
        .isEqualTo(expected);
  }

  @Test
  void jobManagerIsNotBlamedForTheErrorThatItRelays() {
    String jobManager =
        """
        @1 INFO org.apache.flink.runtime.executiongraph.ExecutionGraph [] - Map (1/1) (a) switched from RUNNING to FAILED on #2 @ w.
        java.lang.OutOfMemoryError: Java heap space
        @1 INFO org.apache.flink.runtime.executiongraph.ExecutionGraph [] - Job j (b) switched from state FAILING to FAILED.
        org.apache.flink.runtime.JobException: Recovery is suppressed by NoRestartBackoffTimeStrategy
        Caused by: java.lang.OutOfMemoryError: Java heap space
        """;

    assertThat(Cases.explain(Given.NOTHING, Cases.aggregated(1, "jobmanager.log", log(jobManager))))
        .extracting(Finding::noun, Finding::cause)
        .containsExactly(
            tuple("JobManager", Cause.WORKERS_FAILED), tuple("TaskManager", Cause.JVM_HEAP_OOM));
  }

  @Test
  void tezAttemptThatTheMasterTellsOfTwiceIsOneDeath() {
    String master =
        """
        @1 [INFO] [main] |app.DAGAppMaster|: Assigning container #2 to task attempt_1700000000000_0001_1_00_000000_0
        @1 [INFO] [main] |impl.VertexImpl|: Task failed, taskId=task_1700000000000_0001_1_00_000000, diagnostics=[TaskAttempt 0 failed, info=[Error: a.BadRowException: 7]]
        @1 [INFO] [main] |impl.DAGImpl|: {"entity":"task_1700000000000_0001_1_00_000000","diagnostics":"TaskAttempt 0 failed, info=[Error: a.BadRowException: 7]"}
        """;

    assertThat(causes(Cases.explain(Given.NOTHING, Cases.aggregated(1, "syslog", log(master)))))
        .isEqualTo("#2 APPLICATION_ERROR");
  }

  @Test
  void signalAtTheApplicationsEndIsNoDeath() {
    String logs =
        Cases.aggregated(
                1,
                "stderr",
                log("@1 INFO ApplicationMaster: Final app status: SUCCEEDED, exitCode: 0"))
            + Cases.aggregated(
                2, "stderr", log("@1 ERROR CoarseGrainedExecutorBackend: RECEIVED SIGNAL TERM"));

    assertThat(Cases.explain(Given.NOTHING, logs)).isEmpty();
  }

  @Test
  void eachAttemptsMasterHasItsOwnEnd() {
    String resourceManager =
        """
        @0 INFO org.apache.hadoop.yarn.util.AbstractLivelinessMonitor: Expired:appattempt_1700000000000_0001_000001 Timed out after 600 secs
        @5 INFO RMAppImpl: failed 2 times due to AM Container for appattempt_1700000000000_0001_000002 exited with  exitCode: -1000
        """;

    assertThat(Cases.explain(Given.NOTHING, log(resourceManager)))
        .extracting(Finding::id, Finding::cause)
        .containsExactly(
            tuple(Cases.container(1), Cause.HEARTBEAT_TIMEOUT),
            tuple("container_1700000000000_0001_02_000001", Cause.LAUNCH_FAILURE));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Python's, not streaming's | Traceback (most recent call last):~KeyError: 'id' | @1 WARN YarnChild: Exception running child : java.lang.RuntimeException: PipeMapRed.waitOutputThreads(): subprocess failed with code 1 | KeyError: 'id'
          a script's one line       | awk: fatal: no such column | @1 WARN YarnChild: Exception running child : java.lang.RuntimeException: PipeMapRed.waitOutputThreads(): subprocess failed with code 2 | awk: fatal: no such column
          the only line of stderr   | the table has no partition | `` | the table has no partition
          the innermost cause       | Exception in thread "main" java.lang.RuntimeException: outer~Caused by: a.BadRowException: inner | `` | BadRowException: inner
          """)
  void realErrorIsTheOneQuoted(String claim, String stderr, String syslog, String error) {
    Finding finding =
        Cases.explain(
                Cases.given(2, 1),
                Cases.aggregated(2, "stderr", log(stderr))
                    + Cases.aggregated(2, "syslog", log(syslog)))
            .get(0);

    assertThat(finding.summary()).contains(": " + error + ".");
    assertThat(finding.evidence().get(0).text()).contains(error);
  }
}
