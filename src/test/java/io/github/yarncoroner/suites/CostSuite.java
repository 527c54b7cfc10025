package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.math.Quantiles;
import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.cli.demo.LocalApplication;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.lab.Burst;
import io.github.yarncoroner.lab.CallbackTimer;
import io.github.yarncoroner.lab.Figures;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import io.github.yarncoroner.linux.host.Proc;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The service's rows of the cost table, with each baseline measured in the same run. */
@TestMethodOrder(MethodOrderer.MethodName.class)
class CostSuite {
  static final String AUX = "yarn.nodemanager.aux-services";

  static final String ONE_IN_TEN_FAILS = "[[ $CONTAINER_ID != *0 ]]";

  @TempDir Path folder;
  private final Figures figures = new Figures();

  @AfterEach
  void judge() {
    figures.assertAllMet();
  }

  /** With the service's own defaults, and the JIT of a real NodeManager. */
  static Lab lab() throws Exception {
    Lab lab =
        new Lab()
            .set("yarn.nodemanager.resource.memory-mb", 8192)
            .set("yarn.nodemanager.container-monitor.enabled", false)
            .set("yarn.nodemanager.pmem-check-enabled", false)
            .set(Settings.SAMPLE_INTERVAL, "")
            .set(Settings.KERNEL_LINE_WAIT, "")
            .set(Settings.TELL_APPLICATIONS, "")
            .set(Settings.CHECK_KERNEL_LINES, "")
            .set("yarn.resourcemanager.system-metrics-publisher.enabled", false)
            .set("yarn.system-metrics-publisher.enabled", false);
    lab.cluster.javaOptions.remove("-XX:TieredStopAtLevel=1");
    return lab;
  }

  static void runAll(LocalApplication application, int count, String script) throws Exception {
    for (String id :
        application.run(count, 16, LocalApplication.command(script, new HashMap<>()))) {
      application.awaitExit(id);
    }
  }

  @Test
  void callbacksAndLatency() throws Exception {
    try (Lab lab =
        lab().set(AUX, "coroner,timer").set(AUX + ".timer.class", CallbackTimer.class.getName())) {
      lab.cluster.nodeManagerClasspath += ":" + Path.of("target/test-classes").toAbsolutePath();
      LocalApplication application = lab.start().application("etl");
      runAll(application, 400, ONE_IN_TEN_FAILS);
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
      List<Long> nanos = callbackNanos(lab);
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

  /** Prints where the time goes. For most states Coroner does nothing, so they are the baseline. */
  private static List<Long> callbackNanos(Lab lab) throws Exception {
    List<Long> nanos = new ArrayList<>();
    ListMultimap<String, Long> byState = LinkedListMultimap.create();
    for (String line : Files.readAllLines(lab.cluster.folder().resolve(CallbackTimer.FILE))) {
      List<String> words = Splitter.on(' ').splitToList(line);
      nanos.add(Long.valueOf(words.get(1)));
      byState.put(words.get(0), Long.valueOf(words.get(1)));
    }
    byState
        .asMap()
        .forEach(
            (state, times) ->
                System.out.printf(
                    "  To %s: median %.1f us, and %d of %d over 20 us%n",
                    state,
                    Quantiles.median().compute(times) / 1000,
                    times.stream().filter(each -> each > 20_000).count(),
                    times.size()));
    return nanos;
  }

  @Test
  void judgingADeathWithFullLogs() throws Exception {
    Path log = folder.resolve("log");
    try (Writer out = Files.newBufferedWriter(log)) {
      CommandCostSuite.writeTasks(out, 1400);
    }
    // Without the parentheses, the launch's redirection would empty stderr at the last command.
    String script =
        "(cd $LOG_DIRS; for name in stderr stdout syslog {1..5}.log; do head -c 262144 "
            + log
            + " >$name; done;"
            + " echo 'java.lang.OutOfMemoryError: Java heap space' >>stderr; exit 1)";
    try (Lab lab = lab().start()) {
      LocalApplication application = lab.application("etl");
      List<Double> millis = new ArrayList<>();
      for (int i = 0; i < 40; i++) {
        long before = coronerNanos(lab);
        Finding finding = lab.finding(application.run(16, script));
        assertThat(finding.cause()).as("%s", finding).isEqualTo(Cause.JVM_HEAP_OOM);
        millis.add((coronerNanos(lab) - before) / 1e6);
      }
      double later = Quantiles.median().compute(millis.subList(20, 40));
      figures.row(
          "Judging a death with 8 logs of 256 KiB",
          later <= 30,
          "%.0f ms of CPU, and %.0f ms for the first",
          later,
          millis.get(0));
    }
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
      long before = coronerNanos(lab);
      Thread.sleep(60_000);
      double percent = 100 * (coronerNanos(lab) - before) / 60e9;
      lab.restartNodeManager(true);
      double with = liveHeapMb(lab);
      lab.set(AUX, "").restartNodeManager(true);
      double heap = with - liveHeapMb(lab);
      figures.row(
          "200 live containers",
          percent <= 1 && heap < 32 && processes >= 2000,
          "%.2f%% of a core and %.1f MB of heap, among %d processes",
          percent,
          heap,
          processes);
    } finally {
      others.descendants().forEach(ProcessHandle::destroyForcibly);
    }
  }

  /** The CPU time of Coroner's threads. The scheduler counts it more finely than in ticks. */
  private static long coronerNanos(Lab lab) throws Exception {
    return Long.parseLong(
        Shell.sh(
            "cd /proc/"
                + lab.cluster.pid(Daemon.NODEMANAGER)
                + "/task; grep -ls ^Coroner */comm | sed s/comm/schedstat/ | xargs awk '{ sum += $1"
                + " } END { printf \"%.0f\", sum }'"));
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
}
