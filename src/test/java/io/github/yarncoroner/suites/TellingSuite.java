package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.cli.demo.LocalApplication;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With tell-applications on, a failed container carries its verdict, and always ends. */
class TellingSuite {
  private static final String THROWS =
      "echo 'Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space' >&2; exit 1";

  @Test
  void fileAndLineReachTheOwner() throws Exception {
    try (Lab lab = new Lab().start()) {
      String tooLarge;
      try (LocalApplication application = lab.application("etl")) {
        tooLarge = application.run(128, lab.victim("-Xmx256m", 160));
        String leaks =
            application.run(64, "echo 'java.io.IOException: password=Zq9xK7' >&2; exit 1");
        String killed = application.run(64, "sleep 100");
        String stopped = application.run(64, "sleep 100");
        lab.killAndLog(lab.sampled(killed, "sleep"), "sleep");
        application.stop(stopped);

        assertThat(application.awaitDiagnostics(tooLarge))
            .contains("physical memory used", "Coroner: YARN_PMEM_LIMIT (certain).");
        assertThat(application.awaitDiagnostics(leaks).replaceFirst("(?s).*Coroner: ", ""))
            .startsWith("APPLICATION_ERROR")
            .doesNotContain("Zq9xK7");
        assertThat(application.awaitDiagnostics(killed))
            .containsPattern("Coroner: (KERNEL_OOM_NODE|UNEXPLAINED_SIGKILL)");
        assertThat(application.awaitDiagnostics(stopped)).doesNotContain("Coroner: ");
        assertThat(lab.finding(killed).cause()).isEqualTo(Cause.KERNEL_OOM_NODE);
      }
      Lab.eventually().until(() -> lab.aggregatedLogs().contains("coroner show " + tooLarge));
      assertThat(lab.aggregatedLogs()).contains("coroner.txt");
    }
  }

  /**
   * Judging stalls when the loop opens a state file that has become a FIFO, and throws when its
   * classes are gone.
   */
  @ParameterizedTest(name = "judging {0}")
  @ValueSource(strings = {"stalls", "throws"})
  void everyContainerEndsWhile(String fault) throws Exception {
    try (Lab lab = new Lab()) {
      if (fault.equals("throws")) {
        Path jar = Files.copy(Lab.JAR, lab.cluster.folder().resolve("broken.jar"));
        try (var zip = java.nio.file.FileSystems.newFileSystem(jar)) {
          Files.delete(zip.getPath("io/github/yarncoroner/analysis/engine/Engine.class"));
        }
        lab.cluster.nodeManagerClasspath = jar.toString();
      }
      lab.start();
      Lab.eventually().until(() -> !lab.logged("Coroner is watching").isEmpty());
      List<String> containers;
      try (LocalApplication application = lab.application("etl")) {
        if (fault.equals("stalls")) {
          Shell.sh("mkfifo " + lab.stateDir + "/alerts.json.new");
          Lab.eventually()
              .until(
                  () ->
                      Instant.now().getEpochSecond()
                              - lab.metrics().get("LastTickSeconds").getAsLong()
                          > 5);
        }
        String killed = application.run(16, "kill -9 $$");
        if (fault.equals("stalls")) {
          assertThat(application.awaitDiagnostics(killed))
              .as("without the kernel's log")
              .contains("Coroner: UNKNOWN");
        }
        containers =
            application.run(
                20,
                16,
                LocalApplication.command("echo marker-$CONTAINER_ID; " + THROWS, new HashMap<>()));
        for (String container : containers) {
          assertThat(application.awaitDiagnostics(container))
              .containsOnlyOnce(
                  fault.equals("stalls")
                      ? "Coroner: JVM_HEAP_OOM (likely)."
                      : "Coroner: UNKNOWN (unsure).");
        }
      }
      awaitAggregated(lab, containers);
      assertThat(lab.logged("Invalid event")).isEmpty();
      long longest =
          containers.stream()
              .mapToLong(container -> heldMillis(lab, container))
              .max()
              .orElseThrow();
      // The timer's 950 ms, and the dispatcher's own delay with 20 failures at once on two cores.
      assertThat(longest).as("the most milliseconds from a failure to DONE").isLessThan(2000);
    }
  }

  @Test
  void ownersAreToldOnAnOverloadedNode() throws Exception {
    List<Process> loops = new ArrayList<>();
    try (Lab lab = CostSuite.lab().set(Settings.TELL_APPLICATIONS, true).start();
        LocalApplication application = lab.application("etl")) {
      Path folder = lab.cluster.folder();
      try (Writer out = Files.newBufferedWriter(folder.resolve("routine"))) {
        CommandCostSuite.writeTasks(out, 20);
      }
      Shell.sh("mkfifo " + folder + "/go");
      String script =
          "{ cat %1$s/routine >&2; touch %1$s/ready-$CONTAINER_ID; : <%1$s/go; %2$s; }"
              .formatted(folder, THROWS);
      List<String> ids = application.run(50, 16, LocalApplication.command(script, new HashMap<>()));
      Lab.eventually()
          .until(() -> ids.stream().allMatch(id -> Files.exists(folder.resolve("ready-" + id))));
      for (int i = 0; i < 5 * Runtime.getRuntime().availableProcessors(); i++) {
        loops.add(new ProcessBuilder("bash", "-c", "while :; do :; done").start());
      }
      Shell.sh("sleep 3; : >" + folder + "/go");
      List<String> told = new ArrayList<>();
      for (String id : ids) {
        told.add(application.awaitDiagnostics(id).replaceFirst("(?s).*Coroner: (\\w+).*", "$1"));
      }
      int right = Collections.frequency(told, "JVM_HEAP_OOM");
      System.out.println("  " + right + " of 50 owners were told the cause");

      assertThat(told).isSubsetOf("JVM_HEAP_OOM", "UNKNOWN");
      assertThat(right).isGreaterThanOrEqualTo(45);
    } finally {
      loops.forEach(Process::destroyForcibly);
    }
  }

  @Test
  void killAtTheLimitIsToldEvenIfItsHandlerExitsWithZero() throws Exception {
    try (Lab lab = new Lab().start();
        LocalApplication application = lab.application("etl")) {
      String id =
          application.run(128, "trap 'exit 0' TERM; " + lab.victim("-Xmx256m", 160) + " & wait");

      assertThat(application.awaitDiagnostics(id)).contains("Coroner: YARN_PMEM_LIMIT (certain).");
    }
  }

  @Test
  void everyContainerEndsOverTwentyKills() throws Exception {
    try (Lab lab = new Lab().withRecovery().start()) {
      List<String> containers = new ArrayList<>();
      Random random = new Random(1);
      try (LocalApplication application = lab.application("etl")) {
        for (int round = 0; round < 20; round++) {
          List<String> started =
              application.run(
                  3,
                  16,
                  LocalApplication.command(
                      "echo marker-$CONTAINER_ID; sleep 1; " + THROWS, new HashMap<>()));
          containers.addAll(started);
          Lab.eventually()
              .pollInterval(Duration.ofMillis(5))
              .until(
                  () ->
                      !lab.logged(
                              started.get(0) + " transitioned from RUNNING to EXITED_WITH_FAILURE")
                          .isEmpty());
          Thread.sleep(random.nextInt(60));
          lab.restartNodeManager(true);
        }
        for (String container : containers) {
          assertThat(application.awaitExit(container)).isEqualTo(1);
        }
      }
      awaitAggregated(lab, containers);
      lab.awaitSettled();
      assertThat(lab.journal())
          .extracting(Finding::id)
          .containsExactlyInAnyOrderElementsOf(containers);
    }
  }

  private static long heldMillis(Lab lab, String container) {
    try {
      List<LocalTime> times =
          lab.logged(container + " transitioned from").stream()
              .filter(line -> line.contains("EXITED_WITH_FAILURE"))
              .map(line -> LocalTime.parse(line.substring(11, 23).replace(',', '.')))
              .toList();
      return Duration.between(times.get(0), times.get(1)).toMillis();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static void awaitAggregated(Lab lab, List<String> containers) {
    Lab.eventually()
        .untilAsserted(
            () ->
                assertThat(lab.aggregatedLogs())
                    .contains(containers.stream().map(id -> "marker-" + id).toList()));
  }
}
