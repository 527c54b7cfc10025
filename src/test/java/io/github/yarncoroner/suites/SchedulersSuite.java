package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.github.yarncoroner.common.text.Texts;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import io.github.yarncoroner.lab.SparkJobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Runs the examples of docs/retry.md as they are written, in real cron and Airflow, with real
 * Spark. scripts/suite gives it an empty /opt, /run and cron spool of its own.
 */
class SchedulersSuite {
  private static final String SPARK = System.getenv("CORONER_SPARK");
  private static final Path SETTINGS = Path.of("/opt/jobs/settings.txt");
  private static final String HEALED =
      "Run 2 passed. Keep these settings: --conf spark.executor.memory=1g";
  private static final String REMEMBERED =
      "Starting with the settings remembered in " + SETTINGS + ": --conf spark.executor.memory=1g";

  private static Lab lab;

  @BeforeAll
  static void install() throws Exception {
    assertThat(Path.of("/opt")).as("Run this with scripts/suite").isEmptyDirectory();
    lab = new Lab().set("yarn.nodemanager.resource.memory-mb", 8192).start();
    Shell.sh(
        """
        mkdir -p /opt/{yarn-coroner,spark/conf,hadoop/etc,jobs}
        tar -xzf target/yarn-coroner.tar.gz -C /opt/yarn-coroner --strip-components=1
        cp -r %s/bin /opt/spark; chmod +x /opt/spark/bin/*; ln -s %1$s/{jars,python} /opt/spark
        ln -s %s /opt/hadoop/etc/hadoop
        sed 's/^job = .*/job = "heap"/; s/^mb = .*//' src/test/jobs/spark/jobs.py >/opt/jobs/etl.py
        """
            .formatted(SPARK + "/lib/python3.11/site-packages/pyspark", lab.cluster.confDir()));
    SparkJobs jobs = new SparkJobs(lab, "CORONER_SPARK");
    List<String> defaults = new ArrayList<>(jobs.defaults());
    defaults.addAll(List.of("spark.submit.deployMode=client", "spark.driver.host=127.0.0.1"));
    Files.write(Path.of("/opt/spark/conf/spark-defaults.conf"), defaults);
    Files.write(
        Path.of("/opt/spark/conf/spark-env.sh"),
        jobs.environment().entrySet().stream()
            .filter(each -> !each.getKey().matches("SPARK_HOME|HADOOP_CONF_DIR"))
            .map(each -> each.getKey() + "=" + Texts.forShell(each.getValue()))
            .toList());
  }

  @AfterAll
  static void stop() throws Exception {
    lab.close();
  }

  @BeforeEach
  void forget() throws IOException {
    Files.deleteIfExists(SETTINGS);
  }

  private static String example(String language) throws IOException {
    Matcher block =
        Pattern.compile("(?s)```" + language + "\n(.*?)```")
            .matcher(Files.readString(Path.of("docs/retry.md")));
    assertThat(block.find()).isTrue();
    return block.group(1);
  }

  @Test
  void cronJobHealsOnItsFirstNightAndPassesAtOnceOnItsSecond() throws Exception {
    Shell.sh("crontab " + Files.writeString(Path.of("/opt/jobs/crontab"), example("crontab")));

    assertThat(nightOfCron()).contains(HEALED);
    assertThat(nightOfCron())
        .contains(REMEMBERED, "final status: SUCCEEDED")
        .doesNotContain("Run 1 failed");
  }

  /** Starts cron in a time zone where it is five seconds to two, and returns the job's log. */
  private static String nightOfCron() throws Exception {
    Path log = Path.of("/opt/jobs/etl.log");
    Files.deleteIfExists(log);
    ProcessBuilder builder = new ProcessBuilder("/usr/sbin/cron", "-f");
    int ahead = Math.floorMod(2 * 3600 - 5 - Instant.now().getEpochSecond(), 86_400);
    builder
        .environment()
        .put("TZ", "LAB-%d:%02d:%02d".formatted(ahead / 3600, ahead / 60 % 60, ahead % 60));
    Process cron = builder.start();
    try {
      Lab.eventually().until(() -> Files.exists(log));
      Lab.eventually()
          .atMost(Duration.ofMinutes(10))
          .until(() -> cron.descendants().noneMatch(each -> each.info().command().isPresent()));
      return Files.readString(log);
    } finally {
      cron.destroy();
      cron.waitFor();
    }
  }

  @Test
  void airflowTaskHealsOnItsFirstDayAndPassesAtOnceOnItsSecond() throws Exception {
    Files.writeString(
        Files.createDirectories(Path.of("/opt/airflow/dags")).resolve("etl.py"), example("python"));
    airflow("db", "migrate");

    assertThat(airflow("dags", "test", "etl", "2026-05-02")).contains("etl.py 2026-05-02", HEALED);
    assertThat(airflow("dags", "test", "etl", "2026-05-03"))
        .contains("etl.py 2026-05-03", REMEMBERED)
        .doesNotContain("Run 1 failed");
  }

  private static String airflow(String... arguments) throws Exception {
    Shell.Result result =
        Shell.run(
            Map.of(
                "AIRFLOW_HOME", "/opt/airflow",
                "AIRFLOW__CORE__LOAD_EXAMPLES", "false",
                "HADOOP_CONF_DIR", "/opt/hadoop/etc/hadoop",
                "PATH", "/opt/yarn-coroner/bin:/opt/spark/bin:/usr/bin:/bin"),
            Lists.asList(System.getenv("CORONER_AIRFLOW") + "/bin/airflow", arguments));
    return result.checked() + result.err();
  }
}
