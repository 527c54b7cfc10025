package io.github.yarncoroner.lab;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A shell script in the place of spark-submit, which records each of its runs. */
public final class StandInSubmit {
  public static final String LOST =
      "26/05/02 12:00:00 ERROR YarnScheduler: Lost executor 1 on w1: Container killed by YARN for"
          + " exceeding physical memory limits. 1.5 GB of 1.4 GB physical memory used.";
  public static final String HEAP =
      "Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space";

  /** It is laid out as Spark's home. */
  public final Path folder;

  public final Path program;

  public StandInSubmit(Path folder, String script) throws IOException {
    this.folder = folder;
    Files.createDirectories(folder.resolve("conf"));
    program = Files.createDirectories(folder.resolve("bin")).resolve("spark-submit");
    Files.writeString(program, "#!/bin/bash\necho \"$*\" >>" + folder + "/runs\n" + script);
    assertThat(program.toFile().setExecutable(true)).isTrue();
  }

  /**
   * Runs a line of bash in its folder. There, JOB is this script, and RETRY is coroner retry, with
   * the journal in "state".
   */
  public Shell.Result run(String line) throws IOException, InterruptedException {
    String retry = Path.of("src/dist/bin/coroner").toAbsolutePath() + " retry --journal state";
    return Shell.run(
        Map.of(
            "CORONER_JAR",
            Lab.JAR.toString(),
            "JAVA_HOME",
            System.getProperty("java.home"),
            "SPARK_HOME",
            "",
            "SPARK_CONF_DIR",
            ""),
        List.of(
            "bash",
            "-o",
            "pipefail",
            "-c",
            "cd "
                + folder
                + "; "
                + line.replace("RETRY", retry).replace("JOB", program.toString())));
  }

  /** The arguments of each. */
  public List<String> runs() throws IOException {
    return Files.readAllLines(folder.resolve("runs"), ISO_8859_1);
  }
}
