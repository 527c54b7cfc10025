package io.github.yarncoroner.suites;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.cli.demo.LocalApplication;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Memory;
import io.github.yarncoroner.common.model.MemoryShape;
import io.github.yarncoroner.common.model.RunningContainer;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.MemoryUser;
import io.github.yarncoroner.lab.Risks;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real JVMs and Python grow in known ways on real daemons, all at once. */
class WarningsSuite {
  private static final String PYTHON =
      "python3 " + Path.of("src/test/jobs/memory-user.py").toAbsolutePath() + " ";

  private static Lab lab;
  private static Risks risks;
  private static LocalApplication application;
  private static final Map<String, String> IDS = new LinkedHashMap<>();
  private static String top;
  private static List<RunningContainer> topJson;
  private static long countedAtRisk;

  private static String java(String options, String steps) {
    return Lab.JAVA
        + " -XX:-UsePerfData -XX:MaxDirectMemorySize=1g "
        + options
        + " -cp "
        + Path.of("target/test-classes").toAbsolutePath()
        + " "
        + MemoryUser.class.getName()
        + " "
        + steps;
  }

  private static void run(String name, int megabytes, String command) throws Exception {
    IDS.put(name, application.run(megabytes, command));
  }

  @BeforeAll
  static void runThemAll() throws Exception {
    lab =
        new Lab()
            .set("yarn.nodemanager.resource.memory-mb", 8192)
            .set(Settings.SAMPLE_INTERVAL, "")
            .start();
    risks = new Risks(lab);
    application = lab.application("etl");
    String small = "-Xmx32m -XX:+UseSerialGC";
    run("python-leak", 256, PYTHON + "300:110");
    run("jvm-native-leak", 256, java(small, "direct 250:110"));
    run("jvm-heap-leak", 512, java("-Xmx200m -XX:+UseG1GC", "heap 250:110"));
    run("jvm-at-95-percent", 512, java("-Xmx460m -Xmn16m -XX:+UseSerialGC", "heap 430:40 430:60"));
    run("python-spike", 256, PYTHON + "60:1 60:60 400:4 400:30");
    run("jvm-spike", 256, java(small, "direct 10:1 10:60 400:4 400:30"));
    run("python-plateau", 256, PYTHON + "234:2 234:60 260:2 260:30");
    run("jvm-plateau", 256, java("-Xmx16m -XX:+UseSerialGC", "direct 195:2 195:60 230:2 230:30"));
    run("python-waves", 256, PYTHON + "200:10 40:10 220:10 40:10 180:10 40:10 300:4 300:30");
    run("jvm-short", 256, java(small, "direct 400:12 400:30"));
    Lab.eventually().until(() -> lab.metrics().get("ContainersAtRisk").getAsLong() >= 2);
    Thread.sleep(30_000);
    countedAtRisk = lab.metrics().get("ContainersAtRisk").getAsLong();
    top = lab.coroner("top").checked();
    topJson = lab.coroner("top", "--json").json(RunningContainer.class);
    System.out.println(top);
    for (String id : IDS.values()) {
      application.awaitExit(id);
    }
  }

  @AfterAll
  static void stop() throws Exception {
    risks.close();
    lab.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"python-leak", "jvm-native-leak"})
  void leakIsAtRiskWellBeforeYarnKillsIt(String name) {
    String id = IDS.get(name);
    Finding finding = lab.finding(id);
    Duration warning =
        Duration.between(risks.since(id).orElseThrow(), finding.finishedAt().orElseThrow());
    System.out.println("  " + name + " was at risk " + warning.toSeconds() + " s before its end");

    assertThat(finding.cause()).isEqualTo(Cause.YARN_PMEM_LIMIT);
    assertThat(warning).isGreaterThanOrEqualTo(Duration.ofSeconds(30));
    assertThat(top).containsPattern(id + " +etl .*/min .*AT RISK");
    assertThat(topJson).anyMatch(each -> each.containerId().equals(id) && each.atRisk());
    assertThat(countedAtRisk).isGreaterThanOrEqualTo(2);
  }

  @Test
  void jvmThatFillsItsHeapIsNeverAtRisk() throws Exception {
    String id = IDS.get("jvm-at-95-percent");

    assertThat(topJson)
        .filteredOn(each -> each.containerId().equals(id))
        .singleElement()
        .satisfies(
            each -> assertThat(100.0 * each.usedBytes() / each.limitBytes()).isBetween(94.0, 99.9));
    assertThat(application.awaitExit(id)).isZero();
    assertThat(risks.since(id)).isEmpty();
  }

  /** It prints each curve as a line of src/test/resources/curves.txt. */
  @ParameterizedTest
  @CsvSource({
    "python-leak,STEADY_GROWTH,leak",
    "jvm-native-leak,STEADY_GROWTH,leak",
    "jvm-heap-leak,STEADY_GROWTH,leak",
    "python-spike,SPIKE,shot up",
    "jvm-spike,SPIKE,shot up",
    "python-plateau,PLATEAU,too small",
    "jvm-plateau,PLATEAU,too small",
    "python-waves,,",
    "jvm-short,,"
  })
  void deathTellsHowItCame(String name, MemoryShape shape, String advice) {
    Finding finding = lab.finding(IDS.get(name));
    Memory memory = finding.memory().orElseThrow();
    System.out.printf(
        "%s | %s | %d | %s%n",
        name,
        shape == null ? "none" : shape,
        memory.allocatedBytes().orElseThrow() / MIB,
        memory.samples().stream()
            .map(point -> point.seconds() + ":" + point.bytes() / MIB)
            .collect(joining(" ")));

    assertThat(finding.category()).isEqualTo(Category.MEMORY);
    assertThat(memory.shape()).isEqualTo(Optional.ofNullable(shape));
    if (shape != null) {
      assertThat(finding.advice().get(0).text()).contains(advice);
    }
  }
}
