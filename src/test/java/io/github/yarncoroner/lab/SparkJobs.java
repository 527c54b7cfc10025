package io.github.yarncoroner.lab;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.yarncoroner.cli.demo.LocalApplication;
import io.github.yarncoroner.cli.demo.LocalCluster;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.text.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.client.api.YarnClient;

/** Submits the jobs of src/test/jobs/spark, by default in cluster mode. */
public final class SparkJobs {
  private static final Pattern APPLICATION = Pattern.compile("application_\\d+_\\d+");
  private static final String WRAPPED = "wrapped-";

  private final Lab lab;
  private final Path prefix;
  private final Path home;
  private final Path jar;

  /** A finished run. */
  public record Run(String applicationId, boolean passed, String output) {}

  /** For Python jobs alone, on the Spark whose folder this environment variable names. */
  public SparkJobs(Lab lab, String variable) {
    this.lab = lab;
    this.prefix = Path.of(System.getenv(variable));
    this.home = prefix.resolve("lib/python3.11/site-packages/pyspark");
    this.jar = lab.cluster.folder().resolve("jobs.jar");
  }

  /** On Spark 3, for Java jobs too. */
  public SparkJobs(Lab lab) throws Exception {
    this(lab, "CORONER_SPARK");
    Path classes = lab.cluster.folder().resolve("jobs");
    Shell.sh(
        "javac -nowarn -proc:none -cp '"
            + home
            + "/jars/*' -d "
            + classes
            + " src/test/jobs/spark/Jobs.java; jar cf "
            + jar
            + " -C "
            + classes
            + " .");
  }

  /**
   * The first word of {@code job} is "java" or "python" for spark-submit, "sql" for spark-sql, or
   * "python3" for Python itself. With "wrapped-" before it, a shell script runs that. {@code
   * interference} is a signal for the executor of the first task, "app" to kill the application, or
   * empty.
   */
  public Run run(String name, String job, String interference, List<String> settings)
      throws Exception {
    return run(List.of(), name, job, interference, settings);
  }

  /** The same under coroner retry, with these options of its own. */
  public Run retry(
      String name, String job, String interference, List<String> settings, String... options)
      throws Exception {
    List<String> wrapper = Lists.newArrayList(Lab.JAVA, "-jar", Lab.JAR.toString(), "retry");
    wrapper.addAll(List.of(options));
    wrapper.add("--");
    return run(wrapper, name, job, interference, settings);
  }

  private Run run(
      List<String> wrapper, String name, String job, String interference, List<String> settings)
      throws Exception {
    List<String> command = new ArrayList<>(wrapper);
    if (job.startsWith(WRAPPED)) {
      command.addAll(List.of("sh", "-c", "\"$@\" || exit 3", "sh"));
    }
    List<String> words = List.of(job.replace(WRAPPED, "").split(" "));
    List<String> options = Lists.newArrayList("--master", "yarn", "--name", name);
    Stream.concat(defaults().stream(), settings.stream())
        .forEach(setting -> options.addAll(List.of("--conf", setting)));
    String submit = home + "/bin/spark-submit";
    String program = "src/test/jobs/spark/jobs.py";
    List<String> arguments = words.subList(1, words.size());
    Iterables.addAll(
        command,
        switch (words.get(0)) {
          case "java" ->
              Iterables.concat(
                  List.of(submit), options, List.of("--class", "Jobs", jar.toString()), arguments);
          case "python" -> Iterables.concat(List.of(submit), options, List.of(program), arguments);
          case "sql" ->
              Iterables.concat(
                  List.of(home + "/bin/spark-sql", "-e", String.join(" ", arguments)), options);
          default ->
              Iterables.concat(
                  List.of(
                      "env",
                      "PYSPARK_SUBMIT_ARGS="
                          + String.join(" ", Lists.transform(options, Texts::forShell))
                          + " pyspark-shell",
                      prefix + "/bin/python",
                      program),
                  arguments);
        });
    Path log = Files.createTempFile(lab.cluster.folder(), name, ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().putAll(environment());
    Process client = builder.start();
    try {
      String id =
          Lab.eventually()
              .until(
                  () -> APPLICATION.matcher(Files.readString(log)).results().findFirst(),
                  Optional::isPresent)
              .get()
              .group();
      if (!interference.isEmpty()) {
        interfere(id, interference);
      }
      assertThat(client.waitFor(15, MINUTES)).as("the job ends").isTrue();
      return new Run(id, client.exitValue() == 0, Files.readString(log));
    } finally {
      client.destroyForcibly();
    }
  }

  /** The variables that every client starts with. */
  public Map<String, String> environment() throws Exception {
    return Map.of(
        "JAVA_HOME",
        lab.cluster.javaHome.toString(),
        "SPARK_HOME",
        home.toString(),
        "HADOOP_CONF_DIR",
        lab.cluster.confDir().toString(),
        "SPARK_LOCAL_IP",
        "127.0.0.1",
        "SPARK_SUBMIT_OPTS",
        "-Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1",
        "PYSPARK_ARCHIVES_PATH",
        "local:"
            + home
            + "/python/lib/pyspark.zip,local:"
            + Shell.sh("ls " + home + "/python/lib/py4j-*.zip"));
  }

  private void interfere(String application, String how) throws Exception {
    String search =
        "grep -ls 'Executor: Running task' "
            + lab.cluster.folder()
            + "/userlogs/"
            + application
            + "/*/stderr || true";
    String container =
        Ids.containerIn(Lab.eventually().until(() -> Shell.sh(search), found -> !found.isEmpty()))
            .orElseThrow();
    Thread.sleep(3000);
    if (!how.equals("app")) {
      LocalCluster.signal(how, List.of(lab.sampled(container, "java")));
      return;
    }
    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(LocalApplication.configuration(lab.cluster));
      yarn.start();
      yarn.killApplication(ApplicationId.fromString(application));
    }
  }

  /** The settings that every job starts with. */
  public List<String> defaults() {
    String javaHome = lab.cluster.javaHome.toString();
    return List.of(
        "spark.submit.deployMode=cluster",
        "spark.yarn.jars=local:" + home + "/jars/*",
        "spark.yarn.stagingDir=file://" + lab.cluster.folder() + "/tmp",
        "spark.hadoop.yarn.timeline-service.enabled=false",
        "spark.ui.enabled=false",
        "spark.sql.catalogImplementation=in-memory",
        "spark.sql.warehouse.dir=" + lab.cluster.folder() + "/warehouse",
        "spark.yarn.appMasterEnv.SPARK_LOCAL_IP=127.0.0.1",
        "spark.executorEnv.SPARK_LOCAL_IP=127.0.0.1",
        "spark.yarn.appMasterEnv.JAVA_HOME=" + javaHome,
        "spark.executorEnv.JAVA_HOME=" + javaHome,
        "spark.pyspark.python=" + prefix + "/bin/python",
        "spark.driver.defaultJavaOptions=-XX:TieredStopAtLevel=1",
        "spark.executor.defaultJavaOptions=-XX:TieredStopAtLevel=1",
        "spark.driver.memory=512m",
        "spark.executor.memory=512m",
        "spark.executor.instances=1",
        "spark.yarn.maxAppAttempts=1",
        "spark.task.maxFailures=2");
  }
}
