package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.math.Quantiles;
import io.github.yarncoroner.demo.Daemon;
import io.github.yarncoroner.demo.LocalApplication;
import io.github.yarncoroner.host.Proc;
import io.github.yarncoroner.lab.Burst;
import io.github.yarncoroner.lab.CallbackTimer;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.Figures;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import io.github.yarncoroner.settings.Settings;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Prints the cost table of docs/limits.md, with each baseline measured in the same run. */
@TestMethodOrder(MethodOrderer.MethodName.class)
class CostSuite {
  private static final String AUX = "yarn.nodemanager.aux-services";
  private static final int LAUNCHES = 200;

  @TempDir Path folder;
  private final Figures figures = new Figures();

  @AfterEach
  void judge() {
    figures.assertAllMet();
  }

  /** With the service's own defaults, and the JIT of a real NodeManager. */
  private static Lab lab() throws Exception {
    Lab lab =
        new Lab()
            .set("yarn.nodemanager.resource.memory-mb", 8192)
            .set("yarn.nodemanager.container-monitor.enabled", false)
            .set("yarn.nodemanager.pmem-check-enabled", false)
            .set(Settings.SAMPLE_INTERVAL, "")
            .set(Settings.KERNEL_LINE_WAIT, "")
            .set(Settings.CHECK_KERNEL_LINES, "")
            .set("yarn.resourcemanager.system-metrics-publisher.enabled", false)
            .set("yarn.system-metrics-publisher.enabled", false);
    lab.cluster.javaOptions.remove("-XX:TieredStopAtLevel=1");
    return lab;
  }

  private static double launchesPerSecond(LocalApplication application, int count)
      throws Exception {
    Stopwatch clock = Stopwatch.createStarted();
    // One container in ten fails.
    for (String id :
        application.run(
            count, 16, LocalApplication.command("[[ $CONTAINER_ID != *0 ]]", new HashMap<>()))) {
      application.awaitExit(id);
    }
    return count / Figures.seconds(clock);
  }

  @Test
  void callbacksAndLatency() throws Exception {
    try (Lab lab =
        lab().set(AUX, "coroner,timer").set(AUX + ".timer.class", CallbackTimer.class.getName())) {
      lab.cluster.nodeManagerClasspath += ":" + Path.of("target/test-classes").toAbsolutePath();
      LocalApplication application = lab.start().application("etl");
      launchesPerSecond(application, 400);
      List<Long> millis = new ArrayList<>();
      for (int i = 0; i < 60; i++) {
        String id = application.run(16, i % 2 == 0 ? "exit 3" : "sleep 60");
        if (i % 2 == 1) {
          lab.sampled(id, "sleep");
          application.stop(id);
        }
        Lab.eventually()
            .pollInterval(Duration.ofMillis(50))
            .ignoreExceptions()
            .until(
                () ->
                    Lab.get(
                            lab.cluster.url(Daemon.TIMELINE)
                                + "/ws/v1/timeline/CORONER_FINDING/"
                                + id)
                        .contains(id));
        Instant seen = Instant.now();
        millis.add(Duration.between(lab.finding(id).finishedAt().orElseThrow(), seen).toMillis());
      }
      lab.cluster.stop(Daemon.NODEMANAGER, false);
      List<Long> nanos =
          Files.readAllLines(lab.cluster.folder().resolve(CallbackTimer.FILE)).stream()
              .map(Long::valueOf)
              .toList();
      double callback = Quantiles.percentiles().index(99).compute(nanos) / 1000;
      double latency = Quantiles.percentiles().index(95).compute(millis) / 1000;
      figures.row(
          "Time in a NodeManager callback",
          callback < 20,
          "p99 %.1f us (%.1f us in the later half), median %.1f us, of %d",
          callback,
          Quantiles.percentiles().index(99).compute(nanos.subList(nanos.size() / 2, nanos.size()))
              / 1000,
          Quantiles.median().compute(nanos) / 1000,
          nanos.size());
      figures.row(
          "Death to readable in Timeline",
          latency < 2,
          "p95 %.2f s, of %d",
          latency,
          millis.size());
    }
  }

  @Test
  void throughput() throws Exception {
    ListMultimap<String, Double> rates = ArrayListMultimap.create();
    try (Lab lab = lab().start()) {
      launchesPerSecond(lab.application("etl"), LAUNCHES);
      for (String services : List.of("", "coroner", "coroner", "", "", "coroner")) {
        lab.set(AUX, services).restartNodeManager(true);
        try (LocalApplication application = lab.application("etl")) {
          launchesPerSecond(application, LAUNCHES / 2);
          rates.put(services, launchesPerSecond(application, LAUNCHES));
        }
      }
    }
    DoubleSummaryStatistics without =
        rates.get("").stream().mapToDouble(rate -> rate).summaryStatistics();
    DoubleSummaryStatistics with =
        rates.get("coroner").stream().mapToDouble(rate -> rate).summaryStatistics();
    double loss = 100 * (1 - with.getAverage() / without.getAverage());
    double spread = 100 * (without.getMax() - without.getMin()) / without.getAverage();
    figures.row(
        "Container throughput",
        loss <= Math.max(3, spread),
        "%.1f/s with, %.1f/s without: %+.1f%%, with a spread of %.1f%% without",
        with.getAverage(),
        without.getAverage(),
        -loss,
        spread);
  }

  @Test
  void watchingABusyNode() throws Exception {
    Process others =
        new ProcessBuilder("bash", "-c", "for i in {1..1400}; do sleep 600 & done; wait").start();
    try (Lab lab = lab().withRecovery().start()) {
      lab.application("etl")
          .run(200, 16, LocalApplication.command("sleep 600; true", new HashMap<>()));
      lab.awaitMetric("LiveContainers", 200);
      Thread.sleep(30_000);
      int processes = Proc.ofThisMachine().pids().length;
      long before = coronerTicks(lab);
      Thread.sleep(60_000);
      double percent = (coronerTicks(lab) - before) / 60.0;
      lab.restartNodeManager(true);
      double with = liveHeapMb(lab);
      lab.set(AUX, "").restartNodeManager(true);
      double heap = with - liveHeapMb(lab);
      figures.row(
          "200 live containers",
          percent < 2 && heap < 32 && processes >= 2000,
          "%.2f%% of a core and %.1f MB of heap, among %d processes",
          percent,
          heap,
          processes);
    } finally {
      others.descendants().forEach(ProcessHandle::destroyForcibly);
    }
  }

  private static long coronerTicks(Lab lab) throws IOException {
    Proc proc = Proc.ofThisMachine();
    int pid = lab.cluster.pid(Daemon.NODEMANAGER);
    return Arrays.stream(proc.threads(pid))
        .boxed()
        .flatMap(thread -> proc.threadStat(pid, thread).stream())
        .filter(stat -> stat.name.startsWith("Coroner"))
        .mapToLong(stat -> stat.cpuTicks)
        .sum();
  }

  private static double liveHeapMb(Lab lab) throws Exception {
    Thread.sleep(20_000);
    return Double.parseDouble(
            Shell.sh(
                "jcmd "
                    + lab.cluster.pid(Daemon.NODEMANAGER)
                    + " GC.class_histogram | awk '$1 == \"Total\" { print $3 }'"))
        / 1e6;
  }

  @Test
  void burstOfDeaths() throws Exception {
    try (Lab lab = lab()) {
      lab.cluster.start(Daemon.TIMELINE);
      String burst =
          Lab.JAVA
              + " -Xmx64m -XX:+UseSerialGC --add-opens=java.base/java.lang=ALL-UNNAMED -cp "
              + System.getProperty("java.class.path")
              + " "
              + Burst.class.getName()
              + " "
              + lab.cluster.confDir();
      double small = Double.parseDouble(Shell.sh(burst + " 1 1000"));
      double large = Double.parseDouble(Shell.sh(burst + " 2 10000"));
      int published = lab.findings().size() - 1000;
      figures.row(
          "A burst of 10,000 deaths",
          published == 10_000 && large <= 11 * small,
          "%d published in %.1f s in a 64 MB heap, %.1f times a tenth of them",
          published,
          large,
          large / small);
    }
  }

  @Test
  void scanOfAGigabyte() throws Exception {
    Shell.sh(
        "src/test/bench/make-syslog 1000 >"
            + folder
            + "/large; src/test/bench/make-syslog 100 >"
            + folder
            + "/small");
    againstGrep("scan", "64m", 2, 1000);
  }

  @Test
  void explainOfAGigabyte() throws Exception {
    writeLogs(folder.resolve("large"), 1000, 5000);
    writeLogs(folder.resolve("small"), 100, 5000);
    againstGrep("explain", "256m", 10, 100);
  }

  @Test
  void explainOfOneContainer() throws Exception {
    writeLogs(folder.resolve("small"), 1, 200);
    writeLogs(folder.resolve("large"), 1, 2000);
    double small = Figures.seconds(9, coroner("explain", "256m", "small"));
    double large = Figures.seconds(9, coroner("explain", "256m", "large"));
    figures.row(
        "explain on one container",
        small < 0.5 && large <= 11 * small,
        "%.2f s, and %.1f times that on ten times the log",
        small,
        large / small);
  }

  private String coroner(String command, String heap, String file) {
    return "CORONER_JAR="
        + Lab.JAR
        + " CORONER_OPTS=-Xmx"
        + heap
        + " src/dist/bin/coroner "
        + command
        + " --json "
        + folder.resolve(file);
  }

  private void againstGrep(String command, String heap, int mostTimesGrep, int results)
      throws Exception {
    assertThat(Shell.sh(coroner(command, heap, "large"))).hasLineCount(results);
    double grep =
        Figures.seconds(5, "grep -cF 'Killed process' " + folder.resolve("large") + " || true");
    double large = Figures.seconds(5, coroner(command, heap, "large"));
    double small = Figures.seconds(5, coroner(command, heap, "small"));
    figures.row(
        command + " on 1 GB",
        large <= mostTimesGrep * grep && large <= 11 * small,
        "%.2f s, %.1f times grep's %.2f s, and %.1f times a tenth of it",
        large,
        large / grep,
        grep,
        large / small);
  }

  /** As yarn logs prints them. One container in ten dies, and 5,000 tasks are a megabyte. */
  private static void writeLogs(Path file, int containers, int tasks) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int container = 0; container < containers; container++) {
        out.write(
            "Container: "
                + Cases.container(container + 2)
                + " on worker-01_8041\nLogType:stderr\nLogContents:\n");
        for (int task = 0; task < tasks; task += 2) {
          String time = "26/05/02 12:00:00 ";
          out.write(
              time
                  + "INFO YarnCoarseGrainedExecutorBackend: Got assigned task "
                  + task
                  + "\n"
                  + time
                  + "INFO Executor: Running task "
                  + task
                  + ".0 in stage 1.0 (TID "
                  + task
                  + ")\n"
                  + time
                  + "INFO ShuffleBlockFetcherIterator: Getting 200 (3.1 MiB) non-empty blocks"
                  + " including 12 (180 KiB) local blocks\n"
                  + (task % 100 == 0
                      ? time
                          + "WARN DFSClient: Slow read\n"
                          + "java.io.IOException: Connection reset\n"
                          + "\tat org.apache.hadoop.hdfs.DFSInputStream.read(DFSInputStream.java:1)\n"
                      : "")
                  + time
                  + "INFO Executor: Finished task "
                  + task
                  + ".0 in stage 1.0 (TID "
                  + task
                  + "). 4021 bytes result sent to driver\n");
        }
        out.write(container % 10 == 0 ? "java.lang.OutOfMemoryError: Java heap space\n" : "");
      }
    }
  }
}
