package io.github.yarncoroner.lab;

import io.github.yarncoroner.common.text.Sizes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The ways to give Spark a size. ChangesTest tries each with random sizes, and SubmitSuite with the
 * real spark-submit.
 */
public final class SettingWays {
  public static final String OWN_OPTIONS =
      "-Denv=staging  -Dlabel=\"a -XX:MaxDirectMemorySize=1m b\"";

  private static final String DRIVER = "spark.driver.memory";
  private static final String EXECUTOR = "spark.executor.memory";
  private static final String OVERHEAD = "spark.executor.memoryOverhead";
  private static final String OPTIONS = "spark.driver.extraJavaOptions";
  private static final String LIMITED = OWN_OPTIONS + " -XX:MaxDirectMemorySize=SIZE";

  public static final List<Way> ALL =
      List.of(
          new Way("a flag", DRIVER, "--driver-memory|SIZE"),
          new Way("a flag with an equals sign", EXECUTOR, "--executor-memory=SIZE"),
          new Way("--conf", EXECUTOR, "--conf|" + EXECUTOR + "=SIZE"),
          new Way(
              "the executor's flag before --conf",
              EXECUTOR,
              "--executor-memory|SIZE|-c|" + EXECUTOR + "=480m"),
          new Way(
              "--conf after the driver's flag",
              DRIVER,
              "--driver-memory|480m|-c|" + DRIVER + "=SIZE"),
          new Way("the driver's variable", DRIVER, "ENV SPARK_DRIVER_MEMORY=SIZE"),
          new Way("the executor's variable", EXECUTOR, "ENV SPARK_EXECUTOR_MEMORY=SIZE"),
          new Way(
              "spark-defaults.conf, over a variable",
              DRIVER,
              "ENV SPARK_DRIVER_MEMORY=480m|DEFAULTS " + DRIVER + "   SIZE "),
          new Way(
              "a properties file, over spark-defaults.conf",
              EXECUTOR,
              "FILE " + EXECUTOR + "=SIZE|DEFAULTS " + EXECUTOR + " 480m"),
          new Way(
              "a variable, beside a properties file",
              EXECUTOR,
              "FILE spark.a=b|DEFAULTS " + EXECUTOR + " 480m|ENV SPARK_EXECUTOR_MEMORY=SIZE"),
          new Way(
              "Spark 4: --load-spark-defaults",
              EXECUTOR,
              "--load-spark-defaults|FILE spark.a=b|DEFAULTS " + EXECUTOR + " SIZE"),
          new Way("an overhead", OVERHEAD, "DEFAULTS " + OVERHEAD + " SIZE"),
          new Way("an overhead's old name", OVERHEAD, "-c|spark.yarn.executor.memoryOverhead=SIZE"),
          new Way(
              "an overhead's two names",
              OVERHEAD,
              "-c|spark.yarn.executor.memoryOverhead=400|DEFAULTS " + OVERHEAD + " SIZE"),
          new Way(
              "an overhead's factor",
              OVERHEAD,
              "--executor-memory|SIZE|-c|" + OVERHEAD + "Factor=1.0"),
          new Way(
              "Spark 4: an overhead's minimum",
              OVERHEAD,
              "DEFAULTS spark.executor.minMemoryOverhead SIZE"),
          new Way("JVM options in a flag", OPTIONS, "--driver-java-options|" + LIMITED),
          new Way(
              "JVM options in spark-defaults.conf", OPTIONS, "DEFAULTS " + OPTIONS + " " + LIMITED),
          new Way(
              "JVM options without a limit",
              OPTIONS,
              "--driver-memory|SIZE|--driver-java-options|" + OWN_OPTIONS),
          new Way(
              "a limit that is another program's",
              OPTIONS,
              "--driver-memory|SIZE|--driver-java-options|"
                  + OWN_OPTIONS
                  + "|ENV HBASE_OPTS=-XX:MaxDirectMemorySize=1m"),
          new Way(
              "defaultJavaOptions",
              OPTIONS,
              "DEFAULTS spark.driver.defaultJavaOptions " + LIMITED));

  /** What spark-submit is to be started with. */
  public record Given(List<String> options, Map<String, String> environment) {}

  /**
   * @param advised the setting that a rerun would raise
   * @param parts with bars between: options, a variable, or a line of one of the two files
   */
  public record Way(String name, String advised, String parts) {
    /** Writes its files to Spark's configuration folder, with CRLF as some editors do. */
    public Given give(Path conf, long size) throws IOException {
      Given given = new Given(new ArrayList<>(), new HashMap<>());
      Files.deleteIfExists(conf.resolve("spark-defaults.conf"));
      for (String part : parts.replace("SIZE", Sizes.withUnit(size)).split("\\|")) {
        String[] kindAndText = part.split(" ", 2);
        switch (kindAndText[0]) {
          case "ENV" ->
              given
                  .environment()
                  .put(kindAndText[1].split("=")[0], kindAndText[1].split("=", 2)[1]);
          case "DEFAULTS" ->
              Files.writeString(
                  conf.resolve("spark-defaults.conf"), "# ours\r\n  " + kindAndText[1] + "\r\n");
          case "FILE" ->
              given
                  .options()
                  .addAll(
                      List.of(
                          "--properties-file",
                          Files.writeString(conf.resolve("job.conf"), kindAndText[1]).toString()));
          default -> given.options().add(part);
        }
      }
      return given;
    }
  }

  private SettingWays() {}
}
