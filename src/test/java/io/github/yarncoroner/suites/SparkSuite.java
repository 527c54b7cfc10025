package io.github.yarncoroner.suites;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.net.HostAndPort;
import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Report;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Relay;
import io.github.yarncoroner.lab.Reruns;
import io.github.yarncoroner.lab.Risks;
import io.github.yarncoroner.lab.SparkJobs;
import io.github.yarncoroner.store.journal.StateFolder;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real Spark jobs that fail in known ways, judged live, and rerun with only Coroner's advice. */
class SparkSuite {
  private static final Reruns RERUNS = new Reruns();
  private static Lab lab;
  private static SparkJobs jobs;
  private static Risks risks;

  @BeforeAll
  static void start() throws Exception {
    lab =
        new Lab()
            .set("yarn.nodemanager.resource.memory-mb", 8192)
            .set("yarn.scheduler.minimum-allocation-mb", 32)
            .set(Settings.SAMPLE_INTERVAL, Settings.SAMPLE_INTERVAL.byDefault())
            .start();
    jobs = new SparkJobs(lab);
    risks = new Risks(lab);
  }

  @AfterAll
  static void stop() throws Exception {
    risks.close();
    lab.close();
    RERUNS.assertNineInTenPassed();
  }

  @TestFactory
  Stream<DynamicTest> eachScenario() {
    return SparkScenario.ALL.stream()
        .filter(each -> each.name().matches(System.getenv().getOrDefault("SCENARIOS", ".*")))
        .map(each -> DynamicTest.dynamicTest(each.name(), () -> check(each)));
  }

  @ParameterizedTest(name = "retry in client mode {0}")
  @CsvSource({
    "heap-oom, java heap 700, true",
    "offheap-pmem, java native 1000, false",
    "driver-collect, java collect 4000, true"
  })
  void retryInClientMode(String name, String job, boolean timeline) throws Exception {
    String[] options =
        timeline
            ? new String[0]
            : new String[] {"--timeline", "http://127.0.0.1:" + Lab.freePort()};
    SparkJobs.Run run =
        jobs.retry(
            "client-" + name,
            job,
            "",
            List.of("spark.submit.deployMode=client", "spark.driver.host=127.0.0.1"),
            options);

    assertThat(retryLines(run)).contains("passed. Keep these settings");
  }

  @ParameterizedTest(name = "a heap error that the job survived is not why it failed, in {0} mode")
  @ValueSource(strings = {"cluster", "client"})
  void survivedHeapError(String mode) throws Exception {
    SparkJobs.Run run =
        jobs.retry(
            "survive",
            "python survive",
            "",
            List.of("spark.submit.deployMode=" + mode, "spark.driver.host=127.0.0.1"));

    assertThat(story(run).orElseThrow().findings())
        .anyMatch(each -> each.cause() == Cause.JVM_HEAP_OOM);
    assertThat(retryLines(run))
        .contains("failed: APPLICATION_ERROR", "KeyError", "Stopping after run 1");
  }

  /** An executor dies, and then the client loses the ResourceManager while the job runs on. */
  @ParameterizedTest(name = "a client that is cut off starts no second copy: {1}")
  @CsvSource({"true, is still running", "false, It is not known whether"})
  void clientCutOff(boolean webAnswers, String reason) throws Exception {
    String web = lab.cluster.settings.get(YarnConfiguration.RM_WEBAPP_ADDRESS);
    int port =
        HostAndPort.fromString(lab.cluster.settings.get(YarnConfiguration.RM_ADDRESS)).getPort();
    long submitted = submissions();
    int findings = lab.findings().size();
    try (Relay relay = new Relay(port)) {
      List<String> settings =
          List.of(
              "spark.hadoop.yarn.resourcemanager.address=" + relay.address(),
              "spark.hadoop.yarn.resourcemanager.connect.max-wait.ms=2000",
              "spark.hadoop.yarn.resourcemanager.connect.retry-interval.ms=500",
              "spark.hadoop.ipc.client.connect.max.retries=0");
      FutureTask<SparkJobs.Run> job =
          new FutureTask<>(() -> jobs.retry("cut-off", "java scale-down 20", "KILL", settings));
      new Thread(job).start();
      Lab.eventually().until(() -> lab.findings().size() > findings);
      if (!webAnswers) {
        lab.set(YarnConfiguration.RM_WEBAPP_ADDRESS, "127.0.0.1:" + Lab.freePort())
            .cluster
            .writeConf();
      }
      relay.cut();
      SparkJobs.Run run = job.get();

      assertThat(run.output()).contains("Failed to contact YARN");
      assertThat(retryLines(run)).contains("Stopping after run 1", reason);
      assertThat(lab.finalStatus(run.applicationId())).isEqualTo("SUCCEEDED");
      assertThat(story(run).orElseThrow().cause()).isEqualTo(Cause.UNEXPLAINED_SIGKILL);
      assertThat(submissions()).isEqualTo(submitted + 1);
    } finally {
      lab.set(YarnConfiguration.RM_WEBAPP_ADDRESS, web).cluster.writeConf();
    }
  }

  private static long submissions() throws IOException {
    return lab.cluster
        .log(Daemon.RESOURCEMANAGER)
        .lines()
        .filter(line -> line.contains("submitted by user"))
        .count();
  }

  private static String retryLines(SparkJobs.Run run) {
    String lines =
        run.output()
            .lines()
            .filter(line -> line.startsWith("coroner retry: "))
            .collect(joining("\n"));
    System.out.println(lines.indent(4));
    return lines;
  }

  /**
   * A job that runs out of memory is run under coroner retry, and so are two that must not be
   * rerun.
   */
  private void check(SparkScenario scenario) throws Exception {
    List<String> settings =
        Lists.newArrayList(Splitter.on(';').omitEmptyStrings().split(scenario.settings()));
    boolean ofMemory =
        !scenario.expected().equals("no failure")
            && Cause.valueOf(scenario.expected()).category() == Category.MEMORY;
    boolean runsOnce = scenario.name().matches("user-exception|app-kill");
    SparkJobs.Run run =
        ofMemory || runsOnce
            ? remembering(scenario, settings)
            : jobs.run(scenario.name(), scenario.job(), scenario.interference(), settings);
    Optional<Story> story = story(run);
    story.ifPresent(
        told ->
            System.out.printf(
                "  %s, %s: status %s, %s, %s. %s %s%n",
                scenario.name(),
                run.applicationId(),
                told.first().exitStatus().orElse(null),
                told.cause(),
                told.confidence(),
                told.summary(),
                told.conf()));

    if (story.isEmpty()) {
      assertThat(run.passed()).as("a job without a story has passed").isTrue();
      assertThat(lab.coroner("show", run.applicationId()).checked()).contains("ended as SUCCEEDED");
      assertThat(lab.metrics().get("InternalErrors").getAsLong()).isZero();
    }
    assertThat(
            story
                .map(Story::cause)
                .filter(cause -> !cause.isBenign())
                .map(Cause::name)
                .orElse("no failure"))
        .isEqualTo(scenario.expected());
    if (story.filter(told -> told.first().role().equals(Optional.of(Role.EXECUTOR))).isPresent()) {
      assertThat(story.get().findings())
          .as("the driver only quotes its executors")
          .filteredOn(each -> each.role().equals(Optional.of(Role.DRIVER)))
          .noneMatch(each -> each.category() == Category.MEMORY);
    }
    if (scenario.name().equals("frozen")) {
      assertThat(lab.coroner("list", "--cause", scenario.expected()).checked())
          .contains(story.orElseThrow().first().id());
      assertThat(
              lab.coroner("report", "--json", "--app", run.applicationId())
                  .json(Report.class)
                  .get(0)
                  .fixFirst())
          .extracting(Report.Fix::cause)
          .containsExactly(Cause.HEARTBEAT_TIMEOUT);
    }
    if (scenario.name().equals("skew")) {
      assertThat(story.orElseThrow().advice())
          .anyMatch(advice -> advice.text().startsWith("The data may be skewed"));
    }
    if (scenario.name().equals("kill-term")) {
      String driver = run.applicationId().replace("application", "container") + "_01_000001";
      Lab.eventually().until(() -> lab.aggregatedLogs().contains(driver));
      assertThat(lab.aggregatedLogs())
          .as("the driver's log")
          .containsPattern(
              "(?s)YarnAllocator: Container from a bad node.{0,5000}?Coroner: UNEXPLAINED_SIGTERM");
    }
    if (scenario.expected().equals("no failure")) {
      risks.assertNoneIn(run.applicationId());
    }
    if (runsOnce) {
      assertThat(retryLines(run)).contains("Stopping after run 1");
    }
    if (scenario.name().equals("gc-spiral")) {
      checkSurvivor(scenario, run, story.orElseThrow(), settings);
    } else if (ofMemory) {
      checkReruns(scenario, run, story.orElseThrow());
      checkNextRun(scenario, settings);
    }
  }

  /**
   * The job outlives its executor, so retry leaves it alone. It must start with the advice. It is
   * not counted among the reruns: it passes without advice too, and fills any heap that it gets.
   */
  private void checkSurvivor(
      SparkScenario scenario, SparkJobs.Run run, Story failure, List<String> settings)
      throws Exception {
    assertThat(run.passed()).isTrue();
    assertThat(retryLines(run)).isEmpty();
    Reruns.assertPrinted(lab, failure);
    settings.addAll(failure.conf());
    SparkJobs.Run rerun = jobs.run(scenario.name(), scenario.job(), "", settings);

    assertThat(rerun.passed()).isTrue();
  }

  private void checkReruns(SparkScenario scenario, SparkJobs.Run run, Story failure)
      throws Exception {
    String said = retryLines(run);
    RERUNS.add(scenario.name(), said.contains("Run 2 passed"));
    Reruns.assertPrinted(lab, failure);
    assertThat(said.lines().filter(line -> line.contains("Starting run 2")))
        .singleElement()
        .asString()
        .contains(failure.conf());
    assertThat(run.passed()).isTrue();
    if (scenario.neededMb() > 0) {
      String last =
          Streams.findLast(Pattern.compile("application_\\d+_\\d+").matcher(run.output()).results())
              .orElseThrow()
              .group();
      assertThat(largestContainerMb(last)).isBetween(512L, scenario.neededMb() * 3L / 2);
    }
  }

  /** All scenarios share one file. */
  private static SparkJobs.Run remembering(SparkScenario scenario, List<String> settings)
      throws Exception {
    String file = lab.cluster.folder().resolve("remembered.txt").toString();
    return jobs.retry(
        scenario.name(), scenario.job(), scenario.interference(), settings, "--remember", file);
  }

  private void checkNextRun(SparkScenario scenario, List<String> settings) throws Exception {
    long submitted = submissions();
    SparkJobs.Run run = remembering(scenario, settings);

    assertThat(retryLines(run)).hasLineCount(1).contains("Starting with the settings remembered");
    assertThat(run.passed()).isTrue();
    assertThat(submissions()).isEqualTo(submitted + 1);
    lab.awaitSettled();
    Report report =
        lab.coroner("report", "--json", "--name", scenario.name()).json(Report.class).get(0);
    assertThat(report.fixFirst()).isEmpty();
    assertThat(report.healed()).isNotEmpty();
  }

  private static long largestContainerMb(String application) throws IOException {
    Pattern assigned =
        Pattern.compile(
            "Assigned container "
                + application.replace("application", "container")
                + "\\w+ of capacity <memory:(\\d+)");
    return assigned
        .matcher(lab.cluster.log(Daemon.RESOURCEMANAGER))
        .results()
        .mapToLong(match -> Long.parseLong(match.group(1)))
        .max()
        .orElse(0);
  }

  private static Optional<Story> story(SparkJobs.Run run) throws Exception {
    Lab.eventually()
        .during(Duration.ofSeconds(2))
        .until(() -> StateFolder.at(lab.stateDir).list("live").isEmpty());
    return lab.coroner("show", "--json", run.applicationId()).json(Story.class).stream()
        .findFirst();
  }
}
