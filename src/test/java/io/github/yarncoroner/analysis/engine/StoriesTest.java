package io.github.yarncoroner.analysis.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.yarncoroner.analysis.log.ContainerLogs;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableApplicationEnd;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableOomKill;
import io.github.yarncoroner.common.model.ImmutableRecordedEnd;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.lab.Cases;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoriesTest {
  private static final String DRIVER = "java org.apache.spark.deploy.yarn.ApplicationMaster";
  private static final Stories STORIES = new Stories(Signatures.builtIn());
  private static final ImmutableApplicationEnd UNKNOWN =
      ApplicationEnd.unknown(Optional.of(Cases.APPLICATION));
  private static final Finding STOPPED =
      Cases.judge(Cases.witnessed(2, -106, Cases.EXECUTOR, "", ""));

  private static Story tell(List<Finding> findings, OomKill... kills) {
    return STORIES.tell(UNKNOWN, findings, List.of(kills)).orElseThrow();
  }

  private static Finding heapDeath(int number, int task) {
    String log =
        "26/05/02 12:00:00 INFO Executor: Running task "
            + task
            + "."
            + number
            + " in stage 1.0 (TID "
            + number
            + ")\njava.lang.OutOfMemoryError: Java heap space";
    return Cases.judge(Cases.witnessed(number, 52, Cases.EXECUTOR, "", log));
  }

  private static Finding driver(String log) {
    return Cases.judge(Cases.witnessed(1, 15, DRIVER, "", log));
  }

  private static OomKill killIn(int container, long secondsAfterNoon) {
    return ImmutableOomKill.builder()
        .pid(7)
        .name("python")
        .killer(Killer.KERNEL)
        .scope(OomKill.Scope.NODE)
        .containerId(Cases.container(container))
        .time(Cases.NOON.plusSeconds(secondsAfterNoon))
        .build();
  }

  @Test
  void firstRealCauseIsOnTopAndRepeatsFold() {
    Story story =
        tell(
            List.of(
                Cases.finding(1, Cause.WORKERS_FAILED),
                STOPPED,
                heapDeath(5, 5),
                heapDeath(3, 3),
                heapDeath(4, 4)));

    assertThat(story.first().id()).isEqualTo(Cases.container(3));
    assertThat(story.then())
        .extracting(Story.Group::cause, Story.Group::containers, Story.Group::nodes)
        .contains(tuple(Cause.JVM_HEAP_OOM, 2, 2));
    assertThat(story.conf()).containsExactly("spark.executor.memory=4g");
  }

  @Test
  void oneTaskKillingSeveralExecutorsSuggestsSkewOnlyIfOthersFinished() {
    Finding besideFinished =
        ImmutableFinding.copyOf(heapDeath(4, 0)).withStagesWithFinishedTasks("stage 1");

    assertThat(tell(List.of(heapDeath(3, 0), besideFinished)).advice().get(1).text())
        .contains("may be skewed", "task 0 in stage 1")
        .doesNotContain("skewJoin");
    assertThat(tell(List.of(heapDeath(3, 0), heapDeath(4, 0))).advice()).hasSize(1);
  }

  @Test
  void theDriverTellsATimeoutFromARelease() {
    Finding driver =
        driver(
            "26/05/02 12:00:00 WARN HeartbeatReceiver: Removing executor 1 with no recent"
                + " heartbeats: 9 ms exceeds timeout 8 ms");

    assertThat(STORIES.ofContainer(STOPPED.id(), List.of(STOPPED, driver), List.of()))
        .extracting(Finding::cause)
        .containsExactly(Cause.HEARTBEAT_TIMEOUT);
    assertThat(tell(List.of(driver)).findings())
        .extracting(Finding::cause)
        .contains(Cause.HEARTBEAT_TIMEOUT);
  }

  @Test
  void eachContainerCountsOnceByItsOwnFinding() {
    String lost =
        "26/05/02 12:00:00 WARN YarnAllocator: Container from a bad node: %s on host: w. Exit"
            + " status: 143.\n";
    Finding driver =
        driver(
            lost.formatted(Cases.container(3))
                + lost.formatted(Cases.container(4))
                + """
                26/05/02 12:00:01 WARN TaskSetManager: Lost task 0.2 in stage 1.0 (TID 9) (w executor 5): FetchFailed(BlockManagerId(2, w, 7337, None), shuffleId=0, message=
                org.apache.spark.shuffle.FetchFailedException: Failed to connect to w:7337
                26/05/02 12:00:02 INFO ApplicationMaster: Final app status: FAILED, exitCode: 11, (reason: Max number of executor failures (2) reached)
                """);
    Story story = Cases.story(driver, heapDeath(3, 3), heapDeath(4, 4));

    assertThat(driver.summary()).contains("SIGTERM");
    assertThat(story.findings()).hasSize(3);
    assertThat(Cases.text(story))
        .contains("1 executor failed in the same way", "2 executors ran out of heap.")
        .doesNotContain("SIGTERM", "fetch");
    assertThat(Json.write(story)).doesNotContain("SIGTERM");
  }

  @Test
  void driversOwnErrorOutranksADeathThatItSurvived() {
    Finding driver =
        ImmutableFinding.copyOf(
                driver(
                    "26/05/02 12:00:00 ERROR ApplicationMaster: User class threw exception:"
                        + " java.lang.IllegalStateException: no partition"))
            .withFinishedAt(Cases.NOON.plusSeconds(60));
    Story story = Cases.story(heapDeath(3, 3), driver);

    assertThat(story.first()).isEqualTo(driver);
    assertThat(story.conf()).isEmpty();
    assertThat(Cases.text(story)).contains("JVM_HEAP_OOM", "Try spark.executor.memory=4g");
  }

  @Test
  void driversQuoteExplainsASignalWhoseLogsWereLost() {
    Finding driver =
        driver(
            "26/05/02 12:00:00 WARN TaskSetManager: Lost task 0.0 in stage 1.0 (TID 9) (w executor"
                + " 1): java.lang.OutOfMemoryError: Java heap space");
    Finding executor = Cases.judge(Cases.witnessed(2, 143, Cases.EXECUTOR, "", ""));

    assertThat(STORIES.ofContainer(executor.id(), List.of(executor, driver), List.of()))
        .extracting(Finding::cause, Finding::confidence)
        .containsExactly(tuple(Cause.JVM_HEAP_OOM, Confidence.LIKELY));
  }

  @Test
  void oneUnexplainedKillDoesNotHideManyErrors() {
    assertThat(
            Cases.story(
                    Cases.finding(2, Cause.UNEXPLAINED_SIGKILL), heapDeath(3, 3), heapDeath(4, 4))
                .cause())
        .isEqualTo(Cause.JVM_HEAP_OOM);
  }

  @Test
  void taskThatUsedUpItsAttemptsIsTheCause() {
    String task = "attempt_1700000000000_0001_m_00000";

    assertThat(
            Cases.story(
                    Cases.finding(2, Cause.DISK_FAILURE).withTask(task + "0_0"),
                    Cases.finding(3, Cause.APPLICATION_ERROR).withTask(task + "1_0"),
                    Cases.finding(4, Cause.APPLICATION_ERROR).withTask(task + "1_1"))
                .first()
                .id())
        .isEqualTo(Cases.container(3));
  }

  @Test
  void filesAreToldInTheOrderOfTheirLogs() {
    String error =
        "26/05/02 12:00:%d ERROR SparkUncaughtExceptionHandler: Uncaught exception in thread"
            + " Thread[a,5,main]\n"
            + "%s";

    assertThat(
            Cases.stories(
                Cases.aggregated(2, "stderr", error.formatted(50, "java.io.IOException: no block"))
                    + Cases.aggregated(
                        3,
                        "stderr",
                        error.formatted(10, "java.lang.OutOfMemoryError: Java heap space"))))
        .extracting(Story::cause)
        .containsExactly(Cause.JVM_HEAP_OOM);
  }

  @Test
  void theResourceManagerTellsAPreemption() {
    assertThat(
            new Stories(Signatures.builtIn(), id -> Optional.of(ImmutableRecordedEnd.of(-102, "")))
                .tell(UNKNOWN, List.of(STOPPED), List.of())
                .map(Story::cause))
        .contains(Cause.PREEMPTED);
  }

  @Test
  void lateLineExplainsASigkill() {
    assertThat(tell(List.of(Cases.finding(2, Cause.UNEXPLAINED_SIGKILL)), killIn(2, 3)).cause())
        .isEqualTo(Cause.KERNEL_OOM_NODE);
  }

  @Test
  void killedPythonWorkerExplainsOnlyTheJobThatLostIt() {
    assertThat(
            tell(
                    List.of(driver("SparkException: Python worker exited unexpectedly (crashed)")),
                    killIn(2, -60))
                .cause())
        .isEqualTo(Cause.KERNEL_OOM_NODE);
    assertThat(
            tell(List.of(driver("java.io.FileNotFoundException: input")), killIn(2, -60)).cause())
        .isEqualTo(Cause.APPLICATION_ERROR);
  }

  @Test
  void fetchFailuresAfterAScaleDownPointToTheShuffleService() {
    Finding driver =
        driver(
            """
            26/05/02 12:00:00 INFO ExecutorAllocationManager: Executors 1 removed due to idle timeout.
            26/05/02 12:00:09 ERROR ApplicationMaster: User class threw exception: Job aborted due to stage failure: Most recent failure reason: FetchFailedException
            """);

    assertThat(tell(List.of(STOPPED, driver)).conf())
        .containsExactly("spark.shuffle.service.enabled=true");
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 300})
  void killAfterARelaunchIsNotTheCauseOfTheEarlierDeath(int secondsLater) {
    Finding first = Cases.finding(2, Cause.UNEXPLAINED_SIGKILL);
    Finding second =
        Cases.finding(2, Cause.KERNEL_OOM_NODE)
            .withRelaunch(1)
            .withStartedAt(Cases.NOON.plusSeconds(1))
            .withFinishedAt(Cases.NOON.plusSeconds(secondsLater));
    OomKill kill =
        ImmutableOomKill.builder()
            .killer(Killer.KERNEL)
            .scope(OomKill.Scope.NODE)
            .containerId(first.containerId())
            .time(second.finishedAt())
            .build();

    assertThat(STORIES.ofContainer(first.id(), List.of(first, second), List.of(kill)))
        .extracting(Finding::cause)
        .containsExactly(Cause.UNEXPLAINED_SIGKILL, Cause.KERNEL_OOM_NODE);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "AttemptID:TASK Timed out after 600 secs, HEARTBEAT_TIMEOUT",
    "Speculation: another succeeded first!, STOPPED_BY_APPLICATION"
  })
  void mastersRecordTellsATimeoutFromARelease(String record, Cause expected) {
    String task = "attempt_1700000000000_0001_m_000000_0";
    Finding stopped =
        ImmutableFinding.builder()
            .containerId(Cases.container(2))
            .task(task)
            .cause(Cause.STOPPED_BY_APPLICATION)
            .confidence(Confidence.LIKELY)
            .summary("Stopped.")
            .build();
    ContainerLogs log =
        new ContainerLogs(Signatures.builtIn(), Cases.container(1), Launch.unknown());
    log.readLog(
        "syslog",
        "2026-05-02 12:00:00,000 INFO [main]"
            + " org.apache.hadoop.mapreduce.v2.app.job.impl.TaskAttemptImpl: Diagnostics report"
            + " from "
            + task
            + ": "
            + record.replace("TASK", task));
    Finding master = Cases.judge(log.death(0).withFinishedAt(Cases.NOON));

    assertThat(STORIES.ofContainer(Cases.container(2), List.of(stopped, master), List.of()))
        .extracting(Finding::cause, Finding::confidence)
        .containsExactly(tuple(expected, Confidence.CERTAIN));
  }
}
