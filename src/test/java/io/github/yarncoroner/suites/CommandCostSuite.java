package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.Figures;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The commands' rows of the cost table, each timed as a whole process. */
@TestMethodOrder(MethodOrderer.MethodName.class)
class CommandCostSuite {
  @TempDir Path folder;
  private final Figures figures = new Figures();

  @AfterEach
  void judge() {
    figures.assertAllMet();
  }

  @Test
  void explainOfManyKillLines() throws Exception {
    writeKillLines(folder.resolve("large"), 99_000);
    writeKillLines(folder.resolve("small"), 9_900);
    assertThat(Shell.sh(coroner("explain", "256m", "large") + " | grep -c YARN_PMEM_LIMIT"))
        .isEqualTo("99000");
    double large = Figures.seconds(3, coroner("explain", "256m", "large") + " >/dev/null");
    double small = Figures.seconds(3, coroner("explain", "256m", "small") + " >/dev/null");
    figures.row(
        "explain on 99,000 kill lines",
        large <= 11 * small,
        "%.1f s, %.1f times a tenth of them",
        large,
        large / small);
  }

  private static void writeKillLines(Path file, int count) throws IOException {
    String line =
        "2026-05-02 12:00:00,000 WARN"
            + " org.apache.hadoop.yarn.server.nodemanager.containermanager.monitor.ContainersMonitorImpl:"
            + " Container [pid=%d,containerID=%s] is running 4096B beyond the 'PHYSICAL' memory"
            + " limit. Current usage: 1.1 GB of 1 GB physical memory used; 2.0 GB of 2.1 GB virtual"
            + " memory used. Killing container.";
    Files.write(
        file,
        IntStream.range(2, count + 2)
            .mapToObj(i -> line.formatted(1000 + i, Cases.container(i)))
            .toList());
  }

  @Test
  void scanOfAGigabyte() throws Exception {
    Shell.sh(
        "src/test/bench/make-syslog 1000 >"
            + folder
            + "/large; src/test/bench/make-syslog 100 >"
            + folder
            + "/small");
    againstGrep("scan", "64m", 3.2, 1000);
  }

  @Test
  void explainOfAGigabyte() throws Exception {
    writeLogs(folder.resolve("large"), 1000, 5000);
    writeLogs(folder.resolve("small"), 100, 5000);
    againstGrep("explain", "256m", 12, 100);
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

  private void againstGrep(String command, String heap, double mostTimesGrep, int results)
      throws Exception {
    assertThat(Shell.sh(coroner(command, heap, "large"))).hasLineCount(results);
    double grep =
        Figures.seconds(5, "grep -cF 'Killed process' " + folder.resolve("large") + " || true");
    double large = Figures.seconds(5, coroner(command, heap, "large"));
    double small = Figures.seconds(5, coroner(command, heap, "small"));
    figures.row(
        command + " on 1 GB",
        large <= mostTimesGrep * grep && large <= 11 * small,
        "%.2f s, %.1f times grep's %.2f s, and %.1f times a tenth of it. %s",
        large,
        large / grep,
        grep,
        large / small,
        Figures.aim("2 times", large <= 2 * grep));
  }

  /** As yarn logs prints them. One container in ten dies, and 5,000 tasks are a megabyte. */
  private static void writeLogs(Path file, int containers, int tasks) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int container = 0; container < containers; container++) {
        out.write(
            "Container: "
                + Cases.container(container + 2)
                + " on worker-01_8041\nLogType:stderr\nLogContents:\n");
        writeTasks(out, tasks);
        out.write(container % 10 == 0 ? "java.lang.OutOfMemoryError: Java heap space\n" : "");
      }
    }
  }

  static void writeTasks(Writer out, int tasks) throws IOException {
    String time = "26/05/02 12:00:00 ";
    for (int task = 0; task < tasks; task += 2) {
      String name = "task " + task + ".0 in stage 1.0 (TID " + task + ")";
      out.write(time + "INFO YarnCoarseGrainedExecutorBackend: Got assigned task " + task + "\n");
      out.write(time + "INFO Executor: Running " + name + "\n");
      out.write(
          time
              + "INFO ShuffleBlockFetcherIterator: Getting 200 (3.1 MiB) non-empty blocks including"
              + " 12 (180 KiB) local blocks\n");
      if (task % 100 == 0) {
        out.write(time + "WARN DFSClient: Slow read\njava.io.IOException: Connection reset\n");
        out.write("\tat org.apache.hadoop.hdfs.DFSInputStream.read(DFSInputStream.java:1)\n");
      }
      out.write(time + "INFO Executor: Finished " + name + ". 4021 bytes result sent to driver\n");
    }
  }
}
