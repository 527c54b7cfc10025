package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.lab.BothStories;
import io.github.yarncoroner.lab.FrameworkJobs;
import io.github.yarncoroner.lab.HiveQueries;
import io.github.yarncoroner.lab.Lab;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Real Hive queries on Tez. One that ran out of memory is run again with the lines to paste. */
class HiveSuite {

  /** What the story must say, in both show and explain. */
  private static final Map<String, List<String>> WORDS =
      Map.of(
          "success", List.of("is a Tez session"),
          "heap-default",
              List.of("JVM_HEAP_OOM", "vertex Reducer 2", "SET hive.tez.container.size=2048;"),
          "heap-xmx",
              List.of(
                  "JVM_HEAP_OOM", "SET hive.tez.java.opts=", "SET hive.tez.container.size=1024;"),
          "heap-pmem", List.of("vertex Reducer 2", "SET hive.tez.container.size=1280;"),
          "heap-hang", List.of("Query 1 was cancelled", "JVM_HEAP_OOM", "vertex Reducer 2"),
          "pmem", List.of("YARN_PMEM_LIMIT", "SET hive.tez.container.size=2560;"),
          "partitions", List.of("Query 1 failed", "hive.exec.max.dynamic.partitions.pernode"),
          "udf", List.of("Query 1 failed: SELECT max(regexp", "Unclosed character class"),
          "transform", List.of("Query 1 failed", "KeyError"),
          "first-fails", List.of("Query 1 failed", "assertion failed", "Query 2 passed"));

  private static final List<String> OF_LONG_SESSION =
      List.of("Query 1 failed: SELECT *", "assertion failed", "Query 2 passed", "Query 5 passed");

  private static Lab lab;
  private static HiveQueries hive;

  @BeforeAll
  static void start() throws Exception {
    lab =
        FrameworkJobs.withShuffle(new Lab(HiveQueries.HADOOP).onJava8(), "hive")
            .set("yarn.nodemanager.resource.memory-mb", 8192)
            .start();
    hive = new HiveQueries(lab);
  }

  @AfterAll
  static void stop() throws Exception {
    lab.close();
  }

  static Stream<String> scenarios() throws IOException {
    return HiveQueries.scenarios().stream()
        .filter(name -> ("HIVE-" + name).matches(System.getenv().getOrDefault("SCENARIOS", ".*")));
  }

  @ParameterizedTest(name = "HIVE-{0}")
  @MethodSource("scenarios")
  void queryGetsItsStory(String scenario) throws Exception {
    boolean underRetry = scenario.matches("udf|heap-xmx|partitions");
    FrameworkJobs.Run run = hive.run(scenario, List.of(), scenario.equals("heap-hang"), underRetry);
    BothStories told = BothStories.of(lab, run.applicationId(), "HIVE-" + scenario);

    assertThat(run.passed())
        .as(run.output())
        .isEqualTo(scenario.matches("success|first-fails|long-session"));
    assertThat(told.story().filter(story -> !story.cause().isBenign()).isPresent())
        .isEqualTo(!scenario.equals("success"));
    assertThat(told.texts())
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains(WORDS.getOrDefault(scenario, OF_LONG_SESSION))
                    .doesNotContain("SUCCEEDED", "while processing row", " -Dhive"));
    if (underRetry) {
      run.assertEndsWithWhatShowPrints(lab);
    }
    if (scenario.equals("udf")) {
      hive.inBeeline(scenario).assertEndsWithWhatShowPrints(lab);
      hive.inBeeline(scenario, "--silent=true").assertEndsWithWhatShowPrints(lab);
    }
    if (told.story().filter(story -> story.cause().category() == Category.MEMORY).isPresent()) {
      List<String> pasted =
          lab.coroner("show", run.applicationId())
              .checked()
              .lines()
              .filter(line -> line.startsWith("  SET "))
              .toList();
      FrameworkJobs.Run rerun = hive.run(scenario, pasted, false, false);
      assertThat(rerun.passed()).as(pasted + rerun.output()).isTrue();
    }
  }
}
