package io.github.yarncoroner.lab;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static io.github.yarncoroner.common.text.Sizes.MIB;

import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableMemory;
import io.github.yarncoroner.common.model.Sample;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** Made-up failures that a report has got wrong, each under a user of its own. */
public final class Incidents {
  /** One failure, and then twelve ordinary stops. */
  public static final String APPLICATION = "application_1800000000000_1234";

  public static final String SILENT_EXECUTOR = "container_1800000000000_0900_01_000002";
  public static final String OVER_VIRTUAL_LIMIT = "container_1800000000000_0901_01_000002";

  private final Instant now;
  private final List<ImmutableFinding> findings = new ArrayList<>();

  private final List<ApplicationEnd> otherRuns = new ArrayList<>();

  private Incidents(Instant now) {
    this.now = now;
  }

  public static List<ImmutableFinding> before(Instant now) {
    return at(now).findings;
  }

  /** The applications that have no finding. */
  public static List<ApplicationEnd> otherRunsBefore(Instant now) {
    return at(now).otherRuns;
  }

  private static Incidents at(Instant now) {
    Incidents all = new Incidents(now);
    all.twoErrorsOfOneJob();
    all.smallRunAfterLargeOnes();
    all.missedHeartbeats();
    all.manyNewProblems();
    for (int i = 0; i < 30; i++) {
      all.add(heapOf(2), "fixed", "nightly", 700 + i, 2, Duration.ofHours(96 + i));
    }
    for (int step = 1; step <= 2; step++) {
      all.add(heapOf(2), "steps", "etl-step-" + step, 800 + step, 2, Duration.ofHours(5));
    }
    all.add(heapOf(2), "owner", "pasted", 1234, 2, Duration.ofMinutes(90));
    all.add(heapOf(2), "owner", "another", 12340, 2, Duration.ofMinutes(90));
    for (int i = 3; i < 15; i++) {
      all.add(stop(), "owner", "pasted", 1234, i, Duration.ofMinutes(80));
    }
    all.overVirtualLimit();
    all.runsOfHealedJobs();
    return all;
  }

  /** As another container of another application. */
  public static ImmutableFinding placed(
      ImmutableFinding kind, String application, int container, Instant end) {
    return kind.withApplicationId(application)
        .withContainerId(
            application.replace("application", "container") + "_01_%06d".formatted(container))
        .withStartedAt(end.minusSeconds(3600))
        .withFinishedAt(end);
  }

  private void add(
      ImmutableFinding kind, String user, String name, int run, int container, Duration ago) {
    findings.add(
        placed(kind, "application_1800000000000_%04d".formatted(run), container, now.minus(ago))
            .withUser(user)
            .withApplicationName(name)
            .withQueue("root.adhoc")
            .withNode("worker-01"));
  }

  public static ImmutableFinding heapOf(int gib) {
    return Cases.judge(
        Cases.witnessed(
                2,
                143,
                Cases.EXECUTOR.replace("-Xmx2g", "-Xmx" + gib + "g"),
                "",
                "# java.lang.OutOfMemoryError: Java heap space")
            .withAllocatedBytes(gib * GIB * 11 / 10));
  }

  public static ImmutableFinding stop() {
    return Cases.judge(Cases.witnessed(2, -106, Cases.EXECUTOR, "", ""));
  }

  public static ImmutableFinding driver(int exitStatus, String log) {
    return Cases.judge(
        Cases.witnessed(
                1,
                exitStatus,
                "java -Xmx1g org.apache.spark.deploy.yarn.ApplicationMaster --class Job",
                "",
                log)
            .withAllocatedBytes(2 * GIB));
  }

  public static ImmutableFinding threw(String error) {
    return driver(
        15, "26/05/02 12:00:03 ERROR ApplicationMaster: User class threw exception: " + error);
  }

  /** It timed executor 1 out. */
  public static ImmutableFinding driverOfSilentExecutor() {
    return driver(
        15,
        """
        26/05/02 12:00:01 ERROR YarnClusterScheduler: Lost executor 1 on worker-01: Executor heartbeat timed out after 130149 ms
        26/05/02 12:00:03 ERROR ApplicationMaster: User class threw exception: org.apache.spark.SparkException: \
        Job aborted due to stage failure: Task 0 in stage 0.0 failed 1 times, most recent failure: Lost task 0.0 in stage 0.0 \
        (TID 0) (worker-01 executor 1): ExecutorLostFailure (executor 1 exited caused by one of the running tasks) \
        Reason: Executor heartbeat timed out after 130149 ms
        """);
  }

  private void twoErrorsOfOneJob() {
    ImmutableFinding missing =
        threw("org.apache.spark.sql.AnalysisException: Path does not exist: hdfs://nn/in/day=2");
    for (int run = 1; run <= 6; run++) {
      add(missing, "errors", "reader", run, 1, Duration.ofHours(run));
    }
    add(
        threw("java.lang.RuntimeException: hdfs://nn/in/part-0 is not a Parquet file."),
        "errors",
        "reader",
        7,
        1,
        Duration.ofHours(7));
  }

  private void smallRunAfterLargeOnes() {
    ImmutableFinding large = heapOf(16);
    for (int run = 10; run < 50; run++) {
      add(large, "sizes", "wide-join", run, 2, Duration.ofMinutes(20L * run));
    }
    add(heapOf(1), "sizes", "wide-join", 50, 2, Duration.ofMinutes(30));
  }

  private void missedHeartbeats() {
    // The executor outlives its driver.
    add(stop(), "silent", "frozen", 900, 2, Duration.ofMinutes(119));
    add(driverOfSilentExecutor(), "silent", "frozen", 900, 1, Duration.ofMinutes(120));
  }

  /**
   * Only "mended" and "steadier" are healed. F has a finding, X failed without one, and P passed.
   */
  private void runsOfHealedJobs() {
    List<String> histories =
        List.of(
            "mended PPPFPP",
            "steadier FPPFPPP",
            "each-night FPFP",
            "flaky FPPPFPP",
            "broken FPPX",
            "HIVE-2026 FPPP");
    int run = 2000;
    for (String history : histories) {
      String[] nameAndRuns = history.split(" ");
      Duration ago = Duration.ofHours(20);
      for (char end : nameAndRuns[1].toCharArray()) {
        ago = ago.minusHours(2);
        String name = nameAndRuns[0] + "-" + ++run;
        if (end == 'F') {
          add(heapOf(2), "healing", name, run, 2, ago);
        } else {
          otherRuns.add(
              ApplicationEnd.unknown(Optional.of("application_1800000000000_" + run))
                  .withName(name)
                  .withUser("healing")
                  .withStartedAt(now.minus(ago))
                  .withFinalStatus(end == 'P' ? "SUCCEEDED" : "FAILED"));
        }
      }
    }
  }

  /** The largest of the 38 died at once, and so cost nothing. */
  private void manyNewProblems() {
    ImmutableFinding heap = heapOf(2);
    for (int job = 1; job <= 37; job++) {
      add(heap, "crowd", "costly-" + job, 100 + job, 2, Duration.ofHours(3));
    }
    ImmutableFinding quick = threw("java.lang.ClassNotFoundException: jobs.Quick");
    for (int run = 200; run < 500; run++) {
      add(quick.withMemory(Optional.empty()), "crowd", "quick", run, 1, Duration.ofMinutes(run));
    }
  }

  /** It has two settings for the admin, and a curve of three and a half minutes. */
  private void overVirtualLimit() {
    List<Sample> curve =
        LongStream.rangeClosed(0, 21).mapToObj(i -> Sample.of(i * 10, i * 50 * MIB)).toList();
    ImmutableFinding finding =
        Cases.judge(
            Cases.witnessed(
                2,
                -103,
                Cases.EXECUTOR,
                "Current usage: 1.0 GB of 2 GB physical memory used; 4.6 GB of 4.2 GB virtual"
                    + " memory used. Killing container.",
                ""));
    add(finding, "virtual", "mapper", 901, 2, Duration.ofHours(2));
    add(
        heapOf(2).withMemory(ImmutableMemory.builder().samples(curve).build()),
        "virtual",
        "mapper",
        901,
        3,
        Duration.ofHours(2));
  }
}
