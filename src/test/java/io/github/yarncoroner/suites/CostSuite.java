package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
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

/**
 * The service's rows of the cost table. Where a figure must be no worse than the latest release's,
 * that release runs beside this one, on the same work.
 */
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

  private static Lab labWith(Path jar) throws Exception {
    Lab lab = lab();
    lab.cluster.nodeManagerClasspath = jar + ":" + Path.of("target/test-classes").toAbsolutePath();
    return lab;
  }

  @Test
  void callbacks() throws Exception {
    try (Lab now = labWith(Lab.JAR);
        Lab released = labWith(Lab.RELEASED)) {
      List<LocalApplication> applications = new ArrayList<>();
      for (Lab lab : List.of(now, released)) {
        lab.set(AUX, "coroner,timer").set(AUX + ".timer.class", CallbackTimer.class.getName());
        applications.add(lab.start().application("etl"));
      }
      for (int round = 0; round < 16; round++) {
        runAll(applications.get(round % 2), 50, ONE_IN_TEN_FAILS);
      }
      List<Long> nanos = callbackNanos(now);
      double ours = Quantiles.percentiles().index(99).compute(nanos);
      double theirs = Quantiles.percentiles().index(99).compute(callbackNanos(released));
      // If both are alike, 1% of ours are above their p99. That count is about Poisson on each
      // side.
      double expected = nanos.size() / 100.0;
      figures.row(
          "Time in a NodeManager callback",
          nanos.stream().filter(each -> each > theirs).count()
              <= expected + 2 * Math.sqrt(2 * expected),
          "p99 %.1f us against the release's %.1f, median %.1f us, of %d. %s",
          ours / 1000,
          theirs / 1000,
          Quantiles.median().compute(nanos) / 1000,
          nanos.size(),
          Figures.aim("20 us", ours < 20_000));
    }
  }

  @Test
  void latency() throws Exception {
    try (Lab lab = lab().start()) {
      LocalApplication application = lab.application("etl");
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
      double latency = Quantiles.percentiles().index(95).compute(millis) / 1000;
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
    lab.cluster.stop(Daemon.NODEMANAGER, false);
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
    try (Lab now = labWith(Lab.JAR).start();
        Lab released = labWith(Lab.RELEASED).start()) {
      LocalApplication onNow = now.application("etl");
      LocalApplication onReleased = released.application("etl");
      List<Double> ours = new ArrayList<>();
      List<Double> theirs = new ArrayList<>();
      for (int i = 0; i < 40; i++) {
        ours.add(millisToJudge(now, onNow, script));
        theirs.add(millisToJudge(released, onReleased, script));
      }
      double later = Quantiles.median().compute(ours.subList(20, 40));
      figures.row(
          "Judging a death with 8 logs of 256 KiB",
          Figures.isNoWorse(ours.subList(20, 40), theirs.subList(20, 40)),
          "%.0f ms of CPU against the release's %.0f, and %.0f ms for the first. %s",
          later,
          Quantiles.median().compute(theirs.subList(20, 40)),
          ours.get(0),
          Figures.aim("20 ms", later <= 20));
    }
  }

  private static double millisToJudge(Lab lab, LocalApplication application, String script)
      throws Exception {
    long before = coronerNanos(lab);
    Finding finding = lab.finding(application.run(16, script));
    assertThat(finding.cause()).as("%s", finding).isEqualTo(Cause.JVM_HEAP_OOM);
    return (coronerNanos(lab) - before) / 1e6;
  }

  @Test
  void watchingABusyNode() throws Exception {
    Process others =
        new ProcessBuilder("bash", "-c", "for i in {1..800}; do sleep 600 & done; wait").start();
    try (Lab lab = labWith(Lab.JAR).withRecovery().start();
        Lab released = labWith(Lab.RELEASED).withRecovery().start()) {
      for (Lab each : List.of(lab, released)) {
        each.application("etl")
            .run(200, 16, LocalApplication.command("sleep 600; true", new HashMap<>()));
        each.awaitMetric("LiveContainers", 200);
      }
      Thread.sleep(45_000);
      int processes = Proc.ofThisMachine().pids().length;
      List<Double> ours = new ArrayList<>();
      List<Double> theirs = new ArrayList<>();
      for (int i = 0; i < 6; i++) {
        long ourStart = coronerNanos(lab);
        long theirStart = coronerNanos(released);
        Thread.sleep(10_000);
        ours.add(100 * (coronerNanos(lab) - ourStart) / 10e9);
        theirs.add(100 * (coronerNanos(released) - theirStart) / 10e9);
      }
      lab.restartNodeManager(true);
      double with = liveHeapMb(lab);
      lab.set(AUX, "").restartNodeManager(true);
      double heap = with - liveHeapMb(lab);
      figures.row(
          "200 live containers",
          Figures.isNoWorse(ours, theirs) && heap < 32 && processes >= 2000,
          "%.2f%% of a core against the release's %.2f, and %.1f MB of heap, among %d processes."
              + " %s",
          Stats.meanOf(ours),
          Stats.meanOf(theirs),
          heap,
          processes,
          Figures.aim("1%", Stats.meanOf(ours) <= 1));
    } finally {
      others.descendants().forEach(ProcessHandle::destroyForcibly);
    }
  }

  /** The CPU time of Coroner's threads. The scheduler counts it more finely than in ticks. */
  static long coronerNanos(Lab lab) throws Exception {
    Proc proc = Proc.ofThisMachine();
    int pid = lab.cluster.pid(Daemon.NODEMANAGER);
    List<String> names = new ArrayList<>();
    long nanos = 0;
    for (int thread : proc.threads(pid)) {
      String name = proc.threadStat(pid, thread).map(stat -> stat.name).orElse("");
      if (name.startsWith("Coroner")) {
        names.add(name);
        String times = Files.readString(Path.of("/proc/" + pid + "/task/" + thread + "/schedstat"));
        nanos += Long.parseLong(times.substring(0, times.indexOf(' ')));
      }
    }
    assertThat(names).as("Coroner's threads").contains("Coroner", "Coroner intake");
    assertThat(nanos).isPositive();
    return nanos;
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
