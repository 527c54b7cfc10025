package io.github.yarncoroner.suites;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static io.github.yarncoroner.common.text.Sizes.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.SettingWays;
import io.github.yarncoroner.lab.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * retry around the real spark-submit of Spark 3 and 4, for each way to give a setting. The job
 * prints what it was given, and throws before it contacts a cluster. As under cron, SPARK_HOME is
 * not set.
 */
class SubmitSuite {
  private static final long SIZE = 3 * GIB;
  private static final String LOST =
      "Job aborted due to stage failure: Task 0 in stage 0.0 failed 4 times, most recent failure:"
          + " Lost task 0.3 in stage 0.0 (TID 3) (w1 executor 4): ExecutorLostFailure (executor 4"
          + " exited caused by one of the running tasks) Reason: ";
  private static final Map<String, String> ERROR_BY_SETTING =
      Map.of(
          "spark.driver.memory",
          "Java heap space",
          "spark.driver.extraJavaOptions",
          "Direct buffer memory",
          "spark.executor.memory",
          LOST
              + "Container from a bad node: "
              + Cases.container(5)
              + " on host: w1. Exit status: 52. Diagnostics: none",
          "spark.executor.memoryOverhead",
          LOST + "Container killed by YARN for exceeding physical memory limits.");

  @TempDir Path home;

  @AfterEach
  void unlinkJars() throws Exception {
    Files.deleteIfExists(home.resolve("jars"));
  }

  @TestFactory
  Stream<DynamicTest> eachWay() {
    return Stream.of("CORONER_SPARK", "CORONER_SPARK4")
        .flatMap(
            spark ->
                SettingWays.ALL.stream()
                    .filter(way -> spark.endsWith("4") || !way.name().startsWith("Spark 4"))
                    .map(
                        way ->
                            DynamicTest.dynamicTest(
                                way.name() + ", on " + Path.of(System.getenv(spark)).getFileName(),
                                () -> check(spark, way))));
  }

  private void check(String spark, SettingWays.Way way) throws Exception {
    install(spark);
    SettingWays.Given given = way.give(home.resolve("conf"), SIZE);

    List<String> runs = runTwice("spark-submit", given, way.advised());

    if (way.advised().endsWith("Options")) {
      assertThat(runs)
          .allSatisfy(
              run ->
                  assertThat(run)
                      .contains("\n-Denv=staging\n", "\n-Dlabel=a -XX:MaxDirectMemorySize=1m b\n"));
      assertThat(last(runs.get(1), "-XX:MaxDirectMemorySize=")).isEqualTo(2 * SIZE);
    } else if (way.advised().endsWith("Overhead")) {
      assertThat(
              last(
                  runs.get(1),
                  way.name().endsWith("old name")
                      ? "spark.yarn.executor.memoryOverhead="
                      : way.advised() + "="))
          .isGreaterThan(SIZE);
    } else {
      String shown = way.advised().contains("driver") ? "-Xmx" : way.advised() + "=";
      assertThat(runs).extracting(run -> last(run, shown)).containsExactly(SIZE, 2 * SIZE);
    }
  }

  @ParameterizedTest(name = "a size that only the running JVM shows: {0}")
  @CsvSource({
    "conf/spark-env.sh, SPARK_DRIVER_MEMORY=$((1 + 2))g, spark-submit",
    "bin/spark3-submit, exec spark-submit --driver-memory 3g \"$@\", spark3-submit"
  })
  void sizeFromAScript(String file, String line, String program) throws Exception {
    install("CORONER_SPARK");
    assertThat(
            Files.writeString(home.resolve(file), "#!/bin/sh\n" + line)
                .toFile()
                .setExecutable(true))
        .isTrue();

    List<String> runs =
        runTwice(program, new SettingWays.Given(List.of(), Map.of()), "spark.driver.memory");

    assertThat(runs).extracting(run -> last(run, "-Xmx")).containsExactly(SIZE, 2 * SIZE);
  }

  @Test
  void rememberedSizeGoesOnceARunShowsALargerOneInSparkEnv() throws Exception {
    install("CORONER_SPARK");
    Files.writeString(home.resolve("conf/spark-env.sh"), "SPARK_DRIVER_MEMORY=3g\n");
    Path file =
        Files.writeString(
            home.resolve("remembered"), "[job.jar]\nspark.driver.memory=2g, was unset\n");

    List<String> runs =
        runTwice(
            "spark-submit",
            new SettingWays.Given(List.of(), Map.of()),
            "spark.driver.memory",
            "--remember",
            file.toString());

    assertThat(last(runs.get(0), "-Xmx")).isEqualTo(2 * GIB);
    assertThat(file).hasContent("[job.jar]");
  }

  private void install(String spark) throws Exception {
    String real = System.getenv(spark) + "/lib/python3.11/site-packages/pyspark";
    Shell.sh(
        "cp src/test/jobs/spark/Settings.java %s; cd %1$s; rm -rf bin conf jars; mkdir conf; cp -r %s/bin .; chmod +x bin/*; ln -s %2$s/jars .; [ -f job.jar ] || { javac -nowarn -proc:none -cp 'jars/*' Settings.java; jar cf job.jar Settings.class; }"
            .formatted(home, real));
  }

  private List<String> runTwice(
      String program, SettingWays.Given given, String advised, String... options) throws Exception {
    List<String> command =
        Lists.newArrayList(
            "env",
            "-u",
            "SPARK_HOME",
            Lab.JAVA,
            "-jar",
            Lab.JAR.toString(),
            "retry",
            "--attempts",
            "2",
            "--journal",
            home + "/none",
            "--",
            program,
            "--master",
            "yarn",
            "--class",
            "Settings");
    command.addAll(command.indexOf("--"), List.of(options));
    command.addAll(given.options());
    command.add(home + "/job.jar");
    Map<String, String> environment = new HashMap<>(given.environment());
    environment.putAll(
        Map.of(
            "PATH",
            home + "/bin:" + System.getenv("PATH"),
            "HADOOP_CONF_DIR",
            home + "/conf",
            "SPARK_LOCAL_IP",
            "127.0.0.1",
            "JOB_ERROR",
            ERROR_BY_SETTING.get(advised)));
    Shell.Result result = Shell.run(environment, command);
    List<String> runs = List.of(result.out().split("END OF RUN\n"));
    assertThat(runs).as(result.err()).hasSize(2);
    return runs;
  }

  private static long last(String run, String prefix) {
    return Streams.findLast(run.lines().filter(line -> line.startsWith(prefix)))
        .flatMap(line -> Sizes.parse(line.substring(prefix.length()), MIB))
        .orElseThrow(() -> new AssertionError("no " + prefix));
  }
}
