package io.github.yarncoroner.analysis.engine;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.analysis.paste.Given;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.lab.Cases;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** Whose evidence is whose, in logs that tell of many containers. */
class AttributionTest {
  static final String DRIVER_LOG =
      """
      26/05/02 12:00:00 INFO YarnAllocator: Launching container #2 on host w1 for executor with ID 1
      26/05/02 12:00:00 INFO YarnAllocator: Launching container #3 on host w2 for executor with ID 2
      26/05/02 12:00:00 INFO YarnAllocator: Launching container #4 on host w3 for executor with ID 3
      26/05/02 12:00:00 INFO YarnAllocator: Launching container #5 on host w4 for executor with ID 4
      26/05/02 12:01:00 WARN YarnAllocator: Container killed by YARN for exceeding memory limits. 8.2 GB of 8 GB physical memory used.
      26/05/02 12:01:00 ERROR YarnScheduler: Lost executor 1 on w1: Container killed by YARN for exceeding memory limits. 8.2 GB of 8 GB physical memory used.
      26/05/02 12:01:05 WARN TaskSetManager: Lost task 1.0 in stage 2.0 (TID 9) (w4 executor 4): FetchFailed(BlockManagerId(1, w1, 7337), shuffleId=0)
      26/05/02 12:02:00 WARN YarnAllocator: Container from a bad node: #3 on host: w2. Exit status: 52. Diagnostics: [2026-05-02 12:02:00.000]Exception from container-launch.
      Container id: #3
      Exit code: 52
      [2026-05-02 12:02:00.000]Container exited with a non-zero exit code 52. Error file: prelaunch.err.
      Last 4096 bytes of prelaunch.err :
      Last 4096 bytes of stderr :
      26/05/02 12:01:59 ERROR Executor: Exception in task 0.0 in stage 1.0 (TID 3)
      java.lang.OutOfMemoryError: Java heap space
      .
      26/05/02 12:03:00 WARN YarnAllocator: Container marked as failed: #4 on host: w3. Exit status: 137. Diagnostics: Container killed on request. Exit code is 137
      Killed by external signal
      """;

  private static Map<String, Cause> causes(List<Finding> findings) {
    return findings.stream()
        .collect(toMap(finding -> finding.id().replaceAll(".*_0*", "#"), Finding::cause));
  }

  @Test
  void eachDeathInADriversLogIsToldOnceAndAMentionIsNone() {
    assertThat(causes(Cases.explain(Given.NOTHING, DRIVER_LOG)))
        .isEqualTo(
            Map.of(
                "#2",
                Cause.YARN_PMEM_LIMIT,
                "#3",
                Cause.JVM_HEAP_OOM,
                "#4",
                Cause.UNEXPLAINED_SIGKILL));
  }

  @Test
  void containerAskedForGetsNoOthersEvidence() {
    assertThat(causes(Cases.explain(Cases.given(4, 137), DRIVER_LOG)))
        .isEqualTo(Map.of("#4", Cause.UNEXPLAINED_SIGKILL));
    assertThat(causes(Cases.explain(Cases.given(5, 143), DRIVER_LOG)))
        .isEqualTo(Map.of("#5", Cause.UNEXPLAINED_SIGTERM));
  }

  @Test
  void driverDoesNotDieOfTheErrorsThatItQuotes() {
    String end =
        "26/05/02 12:04:00 INFO ApplicationMaster: Final app status: FAILED, exitCode: 11, (reason:"
            + " Max number of executor failures (3) reached)";
    Finding driver =
        Cases.judge(
            Cases.witnessed(
                1,
                11,
                "java org.apache.spark.deploy.yarn.ApplicationMaster",
                "",
                DRIVER_LOG.replace("#", "container_1700000000000_0001_01_00000") + end));

    assertThat(driver.cause()).isEqualTo(Cause.WORKERS_FAILED);
    assertThat(driver.summary())
        .contains("1 executor passed YARN's physical memory limit", "1 executor ran out of heap");
  }

  @Test
  void tailThatBeginsWithinATasksErrorIsNotTheDriversOwn() {
    String diagnostics =
        """
        [2026-05-02 12:00:01.000]Container exited with a non-zero exit code 15. Error file: prelaunch.err.
        Last 4096 bytes of stderr :
        cala:49)
        Caused by: java.lang.OutOfMemoryError: GC overhead limit exceeded
        26/05/02 12:00:00 INFO ApplicationMaster: Unregistering with FAILED (Job aborted due to stage failure: Lost task 0.1 in stage 0.0 (TID 1) (w executor 2): java.lang.OutOfMemoryError: GC overhead limit exceeded
        Driver stacktrace:
        """;

    assertThat(
            Cases.judge(
                    Cases.witnessed(
                        1,
                        15,
                        "java org.apache.spark.deploy.yarn.ApplicationMaster",
                        diagnostics,
                        ""))
                .cause())
        .isEqualTo(Cause.WORKERS_FAILED);
  }

  @Test
  void aggregatedLogsKeepEachContainerApart() {
    String logs =
        """
        Container: #2 on w1_8041
        LogType:stderr
        26/05/02 12:00:00 INFO Executor: Running task 3.0 in stage 1.0 (TID 7)
        26/05/02 12:00:09 ERROR CoarseGrainedExecutorBackend: RECEIVED SIGNAL TERM
        End of LogType:stderr
        Container: #2 on w1_8041
        LogType:stdout
        # java.lang.OutOfMemoryError: Metaspace
        Container: #3 on w2_8041
        LogType:stderr
        26/05/02 12:00:09 ERROR CoarseGrainedExecutorBackend: RECEIVED SIGNAL TERM
        Container: #4 on w2_8041
        LogType:stderr
        26/05/02 12:00:09 WARN Retrier: java.io.IOException: try again
        Out of memory: Killed process 77 (java) total-vm:8kB
        """;
    List<Finding> findings = Cases.explain(Given.NOTHING, logs);

    assertThat(causes(findings))
        .isEqualTo(Map.of("#2", Cause.JVM_METASPACE_OOM, "#3", Cause.UNEXPLAINED_SIGTERM));
    assertThat(findings.get(0))
        .extracting(Finding::node, Finding::unfinishedTasks)
        .containsExactly(Optional.of("w1"), List.of("task 3 in stage 1"));
  }

  @Test
  void recoveryPlaceholderIsNoStatus() {
    String log =
        "2026-05-02 12:00:00,000 INFO ContainerManagerImpl: Recovering #2 in state LAUNCHED with"
            + " exit code -1000";

    assertThat(Cases.explain(Given.NOTHING, log)).isEmpty();
    assertThat(causes(Cases.explain(Cases.given(2, 154), log))).containsValue(Cause.UNKNOWN);
  }

  @Test
  void errorThatWasLongOutlivedIsNotTheCause() {
    String log =
        "26/05/02 09:00:00 WARN Cache: java.lang.OutOfMemoryError: Java heap space\n"
            + "26/05/02 12:00:00 INFO Cache: working";

    assertThat(causes(Cases.explain(Cases.given(2, 137), log)))
        .containsValue(Cause.UNEXPLAINED_SIGKILL);
  }

  @Test
  void tezAttemptsInOneLineAreApart() {
    String line =
        "taskId=task_1_1_1_00_000000, diagnostics=[TaskAttempt 0 failed, info=[Error: Failure while"
            + " running task:java.lang.OutOfMemoryError: Java heap space], TaskAttempt 1 failed,"
            + " info=[Container #3 finished with diagnostics set to [Container failed. ]]]";

    assertThat(Cases.explain(Given.NOTHING, line))
        .extracting(Finding::cause)
        .containsExactly(Cause.JVM_HEAP_OOM, Cause.UNKNOWN);
  }

  @Property(seed = "1")
  void savingAndPastingChangeNothing(
      @ForAll("lineEnds") String lineEnd,
      @ForAll("margins") String margin,
      @ForAll boolean titled,
      @ForAll boolean marked) {
    String pasted =
        (marked ? "\uFEFF" : "")
            + (titled ? "Notes from Tuesday" + lineEnd : "")
            + DRIVER_LOG.lines().map(line -> margin + line + lineEnd).collect(joining());

    assertThat(Cases.explain(Given.NOTHING, pasted))
        .isEqualTo(Cases.explain(Given.NOTHING, DRIVER_LOG));
  }

  @Property(seed = "2")
  void logThatIsCutAnywhereLendsNothing(@ForAll("places") int end) {
    assertThat(causes(Cases.explain(Cases.given(5, 143), DRIVER_LOG.substring(0, end))))
        .isEqualTo(Map.of("#5", Cause.UNEXPLAINED_SIGTERM));
  }

  @Provide
  Arbitrary<Integer> places() {
    return Arbitraries.integers().between(0, DRIVER_LOG.length());
  }

  @Provide
  Arbitrary<String> lineEnds() {
    return Arbitraries.of("\n", "\r\n", "\r", " \n\n");
  }

  @Provide
  Arbitrary<String> margins() {
    return Arbitraries.of(
        "", "    ", "\t", "> ", "\u00a0", "02-05-2026 12:00:00 UTC nightly INFO - ");
  }
}
