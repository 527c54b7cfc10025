package io.github.yarncoroner.cli.retry;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static io.github.yarncoroner.common.text.Sizes.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableAdvice;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.SettingWays;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangesTest {
  private static final String DIRECT = "-XX:MaxDirectMemorySize=";

  @TempDir Path folder;

  /** As if its JVM had been seen with this environment. */
  private SparkSettings settingsOf(SubmitCommand command, Map<String, String> environment) {
    Map<String, String> variables = new HashMap<>(environment);
    variables.put("SPARK_CONF_DIR", folder.toString());
    return settingsOf(
        command,
        Optional.of(
            new SubmitJvm(
                List.of("java", "org.apache.spark.deploy.SparkSubmit"),
                Optional.of(variables),
                folder)),
        60);
  }

  private static SparkSettings settingsOf(
      SubmitCommand command, Optional<SubmitJvm> jvm, int seconds) {
    Run run =
        ImmutableRun.builder()
            .status(1)
            .stdout("")
            .stderr("")
            .startedAt(Cases.NOON)
            .endedAt(Cases.NOON.plusSeconds(seconds))
            .lastErrorAt(Cases.NOON)
            .readerHasGone(false)
            .jvm(jvm)
            .build();
    return new SparkSettings(command, run, Map.of());
  }

  private static SubmitCommand command(List<String> options) {
    return SubmitCommand.parse(
            ImmutableList.copyOf(
                Iterables.concat(
                    List.of("/opt/bin/spark-submit"),
                    options,
                    List.of("job.py", "--executor-memory", "7g"))))
        .orElseThrow();
  }

  private static List<Finding> advising(Advice advice) {
    return List.of(Cases.finding(2, Cause.JVM_DIRECT_MEMORY_OOM).withAdvice(advice));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a flag outranks --conf   | --executor-memory 1g --conf spark.executor.memory=3g | executor.memory=2g | 9999 | --executor-memory 2g
          in either spelling       | --executor-memory=1g -v                   | executor.memory=2g          | 9999 | -v --executor-memory 2g
          the driver's last counts | --driver-memory 1g -c spark.driver.memory=3g | driver.memory            | 9999 | --driver-memory 6g
          else it is a --conf      | -c spark.executor.memory=1g               | executor.memory=2g          | 9999 | --conf spark.executor.memory=2g
          no value doubles         | --driver-memory 3G                        | driver.memory               | 9999 | --driver-memory 6g
          an increase adds         | --conf spark.executor.memoryOverhead=1024 | executor.memoryOverhead+1g  | 9999 | --conf spark.executor.memoryOverhead=2g
          to the default too       | --executor-memory 10g                     | executor.memoryOverhead+1g  | 99999 | --executor-memory 10g --conf spark.executor.memoryOverhead=2g
          the limit holds overhead | --executor-memory 1g                      | executor.memory=2g          | 2048 | --executor-memory 1664m
          no room, no change       | --executor-memory 1g                      | executor.memory=2g          | 1408 | --executor-memory 1g
          a size never shrinks     | --executor-memory 4g                      | executor.memory=2g          | 9999 | --executor-memory 4g
          nor does no limit        | -c spark.driver.maxResultSize=0           | driver.maxResultSize=2g     | 9999 | -c spark.driver.maxResultSize=0
          nor Python's lack of one | -v                                        | executor.pyspark.memory=2g  | 9999 | -v
          fewer cores              | --executor-cores 4                        | executor.cores=2            | 9999 | --executor-cores 2
          a stranger's option      | -v                 | executor.extraJavaOptions=-javaagent:/tmp/a.jar    | 9999 | -v
          also beside ours         | -v | executor.extraJavaOptions=-Da=b -XX:MaxDirectMemorySize=2g         | 9999 | -v --conf spark.executor.extraJavaOptions=-XX:MaxDirectMemorySize=2g
          a stranger's setting     | -v                                        | jars=/tmp/a.jar             | 9999 | -v
          text in a size's place   | -v                                        | executor.memory=9g -Da=b    | 9999 | -v
          a suspicion              | -v                                        | shuffle.service.enabled=true | 9999 | -v
          """)
  void rewritesTheOptionsAndLeavesTheJobsArguments(
      String claim, String options, String change, long maxMb, String expected) {
    SubmitCommand command = command(List.of(options.split(" ")));
    String[] parts = change.split("[=+]", 2);
    ImmutableAdvice advice = Advice.toOwner("").withSetting("spark." + parts[0]);
    advice =
        parts.length == 1
            ? advice
            : change.contains("+") ? advice.withIncrease(parts[1]) : advice.withSuggested(parts[1]);

    Map<String, String> changes =
        Changes.of(advising(advice), settingsOf(command, Map.of()), maxMb * MIB);

    assertThat(command.with(changes).words())
        .isEqualTo(command(List.of(expected.split(" "))).words());
  }

  /** One setting is given in a random way, and the advice knows nothing of it. */
  @Test
  void rerunNeverLowersASizeOrLosesAnOption() throws IOException {
    Random random = new Random(18);
    Set<String> raised = new HashSet<>();
    for (int i = 0; i < 3000; i++) {
      SettingWays.Way way = SettingWays.ALL.get(random.nextInt(SettingWays.ALL.size()));
      long size = (4 + random.nextInt(60)) * 128 * MIB;
      long advised = (1 + random.nextInt(128)) * 128 * MIB;
      SettingWays.Given given = way.give(folder, size);
      SubmitCommand command = command(given.options());
      ImmutableAdvice advice = Advice.toOwner("").withSetting(way.advised());
      boolean ofOptions = way.advised().endsWith("JavaOptions");
      advice =
          ofOptions || random.nextBoolean()
              ? advice.withSuggested((ofOptions ? DIRECT : "") + Sizes.withUnit(advised))
              : advice;

      Map<String, String> changes =
          Changes.of(
              advising(advice),
              settingsOf(command, given.environment()),
              (1 + random.nextInt(20)) * GIB);

      for (String value : changes.values()) {
        raised.add(way.name());
        assertThat(Sizes.parse(value.replaceFirst(".*" + DIRECT, ""), MIB).orElseThrow())
            .as("%s: %s", way, changes)
            .isGreaterThan(size);
        assertThat(
                !ofOptions
                    || way.name().contains("defaultJavaOptions")
                    || value.startsWith(SettingWays.OWN_OPTIONS + " " + DIRECT))
            .as("%s keeps its options: %s", way, changes)
            .isTrue();
      }
      assertThat(command.with(changes).settings())
          .containsAllEntriesOf(changes)
          .containsAllEntriesOf(
              Maps.filterKeys(command.settings(), name -> !changes.containsKey(name)));
    }
    assertThat(raised).hasSameSizeAs(SettingWays.ALL);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a wrapper may change the environment | sudo -u etl FOLDER/bin/spark-submit | 1  | ran through sudo
          so may spark-env.sh                  | env SPARK_CONF_DIR=FOLDER FOLDER/bin/spark-submit | 1 | spark-env.sh may set it
          it may run on another machine        | FOLDER/bin/spark-submit             | 60 | was not seen
          a file that is gone                  | FOLDER/bin/spark-submit --properties-file FOLDER/gone | 1 | gone can't be read
          a size that Spark fills in           | FOLDER/bin/spark-submit --driver-memory ${env:HEAP} | 1 | not a plain size
          """)
  void sizeThatIsNotKnownIsNotGuessed(String claim, String words, int seconds, String reason)
      throws IOException {
    Files.createFile(Files.createDirectory(folder.resolve("bin")).resolve("spark-submit"));
    Files.writeString(folder.resolve("spark-env.sh"), ". /etc/site.sh\n");
    SubmitCommand command =
        SubmitCommand.parse(
                List.of((words.replace("FOLDER", folder.toString()) + " job.py").split(" ")))
            .orElseThrow();
    List<Finding> findings =
        advising(Advice.toOwner("").withSetting("spark.driver.memory").withSuggested("2g"));

    assertThatThrownBy(
            () ->
                Changes.of(
                    findings, settingsOf(command, Optional.empty(), seconds), Long.MAX_VALUE))
        .hasMessageContainingAll("not known what spark.driver.memory was", reason);
  }

  @Test
  void sizeThatTheJobsCodeSetsIsLeftToItsOwner() {
    List<Finding> findings =
        advising(
            Advice.toOwner("")
                .withSetting("spark.executor.memory")
                .withCurrent("8g")
                .withSuggested("16g"));

    assertThatThrownBy(
            () -> Changes.of(findings, settingsOf(command(List.of()), Map.of()), Long.MAX_VALUE))
        .hasMessageContaining("its own code probably sets");
  }

  @Test
  void anyCommandIsKeptWordForWord() {
    List<String> pieces =
        List.of("--conf", "a=b", "-v", "--name=x y", "job.py", "-c", "", "--", "--executor-memory");
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      List<String> words = Lists.newArrayList("spark-submit");
      random
          .ints(random.nextInt(8), 0, pieces.size())
          .forEach(piece -> words.add(pieces.get(piece)));

      assertThat(SubmitCommand.parse(words).orElseThrow().with(Map.of()).words()).isEqualTo(words);
    }
  }
}
