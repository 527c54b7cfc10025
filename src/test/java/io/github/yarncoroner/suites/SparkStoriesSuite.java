package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Report;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.lab.BothStories;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.SparkJobs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Ordinary PySpark jobs on Spark 3 and 4, in both deploy modes, and the story that each gets. */
class SparkStoriesSuite {
  private static Lab lab;

  @BeforeAll
  static void start() throws Exception {
    lab = new Lab().set("yarn.nodemanager.resource.memory-mb", 8192).start();
  }

  @AfterAll
  static void stop() throws Exception {
    lab.close();
  }

  @TestFactory
  Stream<DynamicTest> eachStory() {
    return Lists.cartesianProduct(
            List.of("4", "3"),
            List.of("client", "cluster"),
            List.of("missing-module", "driver-error", "heap", "flaky", "sum"))
        .stream()
        .map(
            parts ->
                DynamicTest.dynamicTest(
                    "spark" + String.join("-", parts),
                    () -> check(parts.get(0), parts.get(1), parts.get(2))))
        .filter(
            test -> test.getDisplayName().matches(System.getenv().getOrDefault("SCENARIOS", ".*")));
  }

  private static void check(String release, String mode, String job) throws Exception {
    boolean client = mode.equals("client");
    SparkJobs.Run run =
        new SparkJobs(lab, release.equals("4") ? "CORONER_SPARK4" : "CORONER_SPARK")
            .run(
                job,
                "python " + job,
                "",
                List.of(
                    "spark.submit.deployMode=" + mode,
                    "spark.executor.instances=" + (job.equals("heap") ? 1 : 2),
                    "spark.task.maxFailures=" + (job.equals("heap") ? 2 : 4),
                    "spark.driver.host=127.0.0.1"));
    BothStories told =
        BothStories.of(lab, run.applicationId(), "spark" + release + "-" + mode + "-" + job);
    Optional<Story> failure = told.story().filter(story -> !story.cause().isBenign());
    Report report =
        lab.coroner("report", "--json", "--app", run.applicationId()).json(Report.class).get(0);

    assertThat(run.passed()).as(run.output()).isEqualTo(job.matches("flaky|sum"));
    if (client) {
      assertThat(told.texts())
          .allSatisfy(
              text -> assertThat(text).contains("ran in client mode").doesNotContain("SUCCEEDED"));
    }
    if (run.passed() || (client && job.equals("driver-error"))) {
      assertThat(failure).isEmpty();
      assertThat(report.failures()).isZero();
    }
    switch (job) {
      case "missing-module" -> {
        assertThat(told.texts())
            .allSatisfy(
                text ->
                    assertThat(text).contains("missing: geoip2", "--py-files", "jobs.py, line"));
        assertThat(report.failures()).isOne();
        assertThat(report.fixFirst())
            .extracting(Report.Fix::cause)
            .containsExactly(Cause.APPLICATION_ERROR);
        assertThat(lab.coroner("list", "--cause", "APPLICATION_ERROR").checked())
            .contains(failure.orElseThrow().first().id());
      }
      case "driver-error" -> {
        assertThat(told.texts())
            .allSatisfy(
                text ->
                    assertThat(text)
                        .contains(
                            client
                                ? "coroner explain DRIVER_OUTPUT_FILE"
                                : "KeyError: 'customer_id'"));
        if (client) {
          Path console =
              Files.writeString(lab.cluster.folder().resolve("console.txt"), run.output());
          assertThat(lab.coroner("explain", console.toString()).checked())
              .contains("KeyError: 'customer_id'");
        }
      }
      case "heap" -> {
        assertThat(failure.orElseThrow().cause()).isEqualTo(Cause.JVM_HEAP_OOM);
        assertThat(told.texts())
            .allSatisfy(
                text ->
                    assertThat(text)
                        .contains("--conf spark.executor.memory=1g")
                        .doesNotContain("SIGTERM"));
      }
      default -> assertThat(lab.metrics().get("InternalErrors").getAsLong()).isZero();
    }
  }
}
