package io.github.yarncoroner.suites;

import static io.github.yarncoroner.lab.Figures.margin;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.math.Stats;
import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.cli.demo.LocalApplication;
import io.github.yarncoroner.lab.Figures;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.PlantedCost;
import io.github.yarncoroner.lab.Shell;
import io.github.yarncoroner.linux.host.Proc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What each container costs the NodeManager in CPU time. Three NodeManagers run the same containers
 * at the same time, so that the machine's noise hits all alike: one is bare, one has Coroner, and
 * one has a planted cost of 5%, which the method must find.
 */
class ContainerCostSuite {
  private static final int ROUNDS = 12;
  private static final int IN_A_ROUND = 50;
  private static final int BARE = 0;
  private static final int CORONER = 1;
  private static final int PLANTED = 2;

  /** Stands in for a map task's JVM. It leaves the log of one that finished. */
  private static final String MAP_TASK =
      """
      #!/bin/bash
      time='2026-05-02 12:00:00,000 INFO [main] org.apache.hadoop.mapred'
      for i in {1..40}; do echo "$time.MapTask: Processing split $i"; done >"$LOG_DIRS/syslog"
      echo "$time.Task: Task '$4' done." >>"$LOG_DIRS/syslog"
      """;

  private static final String EXECUTOR_CLASS =
      " org.apache.spark.executor.YarnCoarseGrainedExecutorBackend";

  @TempDir Path folder;
  private final List<Lab> labs = new ArrayList<>();
  private final List<LocalApplication> applications = new ArrayList<>();

  @AfterEach
  void stop() throws Exception {
    for (Lab lab : labs) {
      lab.close();
    }
  }

  @Test
  void cpuTimeOfEachContainer() throws Exception {
    for (String services : List.of("", "coroner", "planted")) {
      Lab lab =
          CostSuite.lab()
              .set(CostSuite.AUX, services)
              .set(CostSuite.AUX + ".planted.class", PlantedCost.class.getName());
      labs.add(lab);
      lab.cluster.javaOptions.add("-XX:-UseDynamicNumberOfCompilerThreads");
      lab.cluster.nodeManagerClasspath += ":" + Path.of("target/test-classes").toAbsolutePath();
      applications.add(lab.start().application("etl"));
    }
    plant(0);
    double usual =
        Stats.meanOf(
            rounds(CostSuite.ONE_IN_TEN_FAILS).stream()
                .skip(ROUNDS * 2 / 3)
                .map(round -> round[BARE])
                .toList());
    plant(Math.round(0.05 * usual * 1e6));
    long before = CostSuite.coronerNanos(labs.get(CORONER));
    List<double[]> brief = rounds(CostSuite.ONE_IN_TEN_FAILS);
    System.out.printf(
        "  Coroner's own threads took %.1f ms for each short container%n",
        (CostSuite.coronerNanos(labs.get(CORONER)) - before) / 1e6 / ROUNDS / IN_A_ROUND);
    Path java = Files.writeString(folder.resolve("java"), MAP_TASK);
    Shell.sh("chmod +x " + java);
    int findings = labs.get(CORONER).journal().size();
    List<double[]> tasks =
        rounds(
            java + " org.apache.hadoop.mapred.YarnChild 127.0.0.1 1 attempt_1_0001_m_000000_0 2");
    assertThat(labs.get(CORONER).journal()).as("a finished task has no finding").hasSize(findings);

    double bare = Stats.meanOf(brief.stream().map(round -> round[BARE]).toList());
    Stats planted = more(brief, PLANTED);
    Stats each = more(brief, CORONER);
    Stats task = more(tasks, CORONER);
    Figures figures = new Figures();
    String percent = "%+.1f%% ± %.1f, of %.1f ms";
    figures.row(
        "A planted 5% is found",
        planted.mean() > Math.max(0.03 * bare, margin(planted)),
        percent,
        100 * planted.mean() / bare,
        100 * margin(planted) / bare,
        bare);
    figures.row(
        "CPU time for each short container",
        each.mean() <= 0.05 * bare,
        percent + ". %s",
        100 * each.mean() / bare,
        100 * margin(each) / bare,
        bare,
        Figures.aim("3%", each.mean() <= 0.03 * bare));
    figures.row(
        "CPU time for a healthy MapReduce task",
        task.mean() <= 3,
        "%+.1f ms ± %.1f. %s",
        task.mean(),
        margin(task),
        Figures.aim("2 ms", task.mean() <= 2));
    figures.assertAllMet();
  }

  /**
   * The same containers run by turns under an executor's class name, and under one that Coroner
   * doesn't know, whose log it doesn't read.
   */
  @Test
  void stopOfAHealthyExecutor() throws Exception {
    Lab lab = CostSuite.lab();
    labs.add(lab);
    LocalApplication application = lab.start().application("etl");
    String line = "26/05/02 12:00:00 INFO Executor: %s task %d.0 in stage 1.0 (TID %2$d)%s\n";
    Path log = folder.resolve("stderr");
    Files.writeString(
        log,
        IntStream.range(0, 5000)
            .mapToObj(
                task ->
                    line.formatted("Running", task, "")
                        + line.formatted("Finished", task, ". 2093 bytes result sent to driver"))
            .collect(joining()));
    Path java =
        Files.writeString(folder.resolve("java"), "#!/bin/bash\ncp " + log + " \"$LOG_DIRS\"\n");
    Shell.sh("chmod +x " + java);
    List<double[]> rounds = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      rounds.add(
          new double[] {
            ownMillis(lab, application, java + " org.apache.example.Worker"),
            ownMillis(lab, application, java + EXECUTOR_CLASS)
          });
    }
    assertThat(lab.journal()).as("a healthy executor has no finding").isEmpty();
    Files.writeString(
        log,
        "26/05/02 12:00:01 ERROR Executor: Exception in task 0.3 in stage 2.0 (TID 9)\n"
            + "java.lang.ArithmeticException: / by zero\n",
        StandardOpenOption.APPEND);
    CostSuite.runAll(application, 1, java + EXECUTOR_CLASS);
    Lab.eventually().alias("its log is read").until(() -> lab.journal().size() == 1);

    // The first rounds warm the JVM.
    List<double[]> warm = rounds.subList(2, ROUNDS);
    Stats reading = more(warm, 1);
    Figures figures = new Figures();
    figures.row(
        "CPU time to read a healthy executor's log at its stop",
        reading.mean() <= 2,
        "%+.2f ms ± %.2f, on top of %.2f ms",
        reading.mean(),
        margin(reading),
        Stats.meanOf(warm.stream().map(round -> round[0]).toList()));
    figures.assertAllMet();
  }

  /** What Coroner's own threads take for each container of one round. */
  private static double ownMillis(Lab lab, LocalApplication application, String script)
      throws Exception {
    long before = CostSuite.coronerNanos(lab);
    CostSuite.runAll(application, IN_A_ROUND, script);
    lab.awaitSettled();
    return (CostSuite.coronerNanos(lab) - before) / 1e6 / IN_A_ROUND;
  }

  private void plant(long nanos) throws IOException {
    Files.writeString(
        labs.get(PLANTED).cluster.folder().resolve(PlantedCost.FILE), String.valueOf(nanos));
  }

  /** For each round, each NodeManager's milliseconds for a container. */
  private List<double[]> rounds(String script) throws Exception {
    ExecutorService clients = Executors.newCachedThreadPool();
    List<double[]> rounds = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      double[] before = cpuMillis();
      List<Future<?>> running = new ArrayList<>();
      for (LocalApplication application : applications) {
        running.add(
            clients.submit(
                () -> {
                  CostSuite.runAll(application, IN_A_ROUND, script);
                  return application;
                }));
      }
      for (Future<?> each : running) {
        each.get();
      }
      double[] after = cpuMillis();
      rounds.add(
          IntStream.range(0, after.length)
              .mapToDouble(i -> (after[i] - before[i]) / IN_A_ROUND)
              .toArray());
    }
    clients.shutdown();
    return rounds;
  }

  private double[] cpuMillis() throws IOException {
    double[] millis = new double[labs.size()];
    for (int i = 0; i < millis.length; i++) {
      millis[i] = cpuMillis(labs.get(i).cluster.pid(Daemon.NODEMANAGER));
    }
    return millis;
  }

  /**
   * Without the JIT compiler, whose work ends in time and differs much from one JVM to the next.
   */
  private static double cpuMillis(int pid) {
    Proc proc = Proc.ofThisMachine();
    long compiling =
        Arrays.stream(proc.threads(pid))
            .boxed()
            .flatMap(thread -> proc.threadStat(pid, thread).stream())
            .filter(thread -> thread.name.contains("CompilerThre"))
            .mapToLong(thread -> thread.cpuTicks)
            .sum();
    return 10.0 * (proc.stat(pid).orElseThrow().cpuTicks - compiling);
  }

  private static Stats more(List<double[]> rounds, int which) {
    return Stats.of(rounds.stream().mapToDouble(round -> round[which] - round[BARE]));
  }
}
