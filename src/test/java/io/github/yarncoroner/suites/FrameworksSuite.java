package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.lab.BothStories;
import io.github.yarncoroner.lab.FrameworkJobs;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Reruns;
import io.github.yarncoroner.lab.Risks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Real MapReduce, Tez and Flink jobs, on two NodeManagers that aggregate their logs. */
class FrameworksSuite {
  private static Lab lab;
  private static Lab second;
  private static FrameworkJobs jobs;
  private static Risks risks;
  private static final Reruns RERUNS = new Reruns();

  @BeforeAll
  static void start() throws Exception {
    // The first node can't hold a master and its worker together. The second has room for reruns.
    lab =
        FrameworkJobs.withShuffle(new Lab(), "mapreduce")
            .set("yarn.nodemanager.resource.memory-mb", 1200);
    jobs = new FrameworkJobs(lab);
    lab.start();
    second =
        FrameworkJobs.withShuffle(lab.anotherNode(), "mapreduce")
            .set("yarn.nodemanager.resource.memory-mb", 4096);
    second.cluster.start(Daemon.NODEMANAGER);
    risks = new Risks(lab, second);
  }

  @AfterAll
  static void stop() throws Exception {
    risks.close();
    second.close();
    lab.close();
    RERUNS.assertNineInTenPassed();
  }

  /** A line of src/test/jobs/scenarios.txt. A healthy job has no role and no cause. */
  record Scenario(
      Framework framework, String name, String job, Role role, Cause cause, List<String> settings) {
    static Scenario parse(String line) {
      List<String> cells = Splitter.on('|').trimResults().splitToList(line);
      boolean healthy = cells.get(3).isEmpty();
      return new Scenario(
          Framework.valueOf(cells.get(0)),
          cells.get(1),
          cells.get(2),
          healthy ? null : Role.valueOf(cells.get(3)),
          healthy ? null : Cause.valueOf(cells.get(4)),
          Splitter.on(", ").omitEmptyStrings().splitToList(cells.get(5)));
    }

    @Override
    public String toString() {
      return framework + "-" + name;
    }
  }

  static Stream<Scenario> scenarios() throws IOException {
    return Files.readAllLines(Path.of("src/test/jobs/scenarios.txt")).stream()
        .filter(line -> !line.startsWith("#"))
        .map(Scenario::parse)
        .filter(each -> each.toString().matches(System.getenv().getOrDefault("SCENARIOS", ".*")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("scenarios")
  void scenarioGetsItsTrueCause(Scenario scenario) throws Exception {
    Framework framework = scenario.framework();
    Role role = scenario.role();
    Cause cause = scenario.cause();
    boolean underRetry = scenario.toString().matches("MAPREDUCE-(python-throw|map-heap-oom)");
    FrameworkJobs.Run run =
        (underRetry ? jobs.underRetry() : jobs)
            .run(framework, scenario.name(), scenario.job(), scenario.settings());
    lab.awaitSettled();
    second.awaitSettled();
    String id = run.applicationId();
    Optional<Story> told = BothStories.of(lab, id, scenario.toString()).story();
    List<Finding> published =
        lab.findings().stream()
            .filter(each -> each.applicationId().equals(Optional.of(id)))
            .toList();

    assertThat(run.passed()).as(run.output()).isEqualTo(cause == null);
    if (cause == null) {
      risks.assertNoneIn(id);
      assertThat(published)
          .allMatch(each -> framework == Framework.FLINK && each.cause().isBenign());
      return;
    }
    if (underRetry) {
      run.assertEndsWithWhatShowPrints(lab);
    }
    Story story = told.orElseThrow();
    assertThat(story.first())
        .extracting(Finding::cause, Finding::framework, Finding::role)
        .containsExactly(cause, Optional.of(framework), Optional.of(role));
    assertThat(story.findings())
        .filteredOn(each -> each.role().equals(Optional.of(role)))
        .extracting(Finding::cause)
        .containsOnly(cause);
    assertThat(published)
        .as("its own node's finding")
        .anyMatch(each -> each.id().equals(story.first().id()));
    if (role.isWorker()) {
      assertThat(published)
          .filteredOn(each -> each.role().orElseThrow().leadsApplication())
          .extracting(Finding::cause)
          .containsExactly(Cause.WORKERS_FAILED);
      assertThat(framework == Framework.FLINK || story.first().task().isPresent())
          .as("it names the task")
          .isTrue();
      assertThat(framework != Framework.TEZ || story.first().vertex().isPresent())
          .as("it names the vertex")
          .isTrue();
    }
    if (cause.category() == Category.MEMORY) {
      rerun(scenario, story);
    }
  }

  private static void rerun(Scenario scenario, Story failure) throws Exception {
    Reruns.assertPrinted(lab, failure);
    List<String> settings = new ArrayList<>(scenario.settings());
    settings.addAll(failure.conf());
    FrameworkJobs.Run run =
        jobs.run(scenario.framework(), scenario.name(), scenario.job(), settings);
    System.out.println(
        "  " + scenario + (run.passed() ? " passed" : " failed") + " with " + failure.conf());
    RERUNS.add(scenario.toString(), run.passed());
    if (!run.passed()) {
      lab.awaitSettled();
      second.awaitSettled();
      assertThat(
              lab.coroner("show", "--json", run.applicationId())
                  .json(Story.class)
                  .get(0)
                  .cause()
                  .category())
          .as("it starts with its advice")
          .isEqualTo(Category.MEMORY);
    }
  }
}
