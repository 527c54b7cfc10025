package io.github.yarncoroner.analysis.engine;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.analysis.paste.Given;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableVitals;
import io.github.yarncoroner.common.model.ProcessUse;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.lab.Cases;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A Hive session's status says nothing of its queries. */
class HiveSessionsTest {
  private static final String ATTEMPT = "attempt_1700000000000_0001_";
  private static final String COMMAND =
      "java -Xmx512m -server org.apache.tez.runtime.task.TezChild";

  private static String line(int second, String logger, String text) {
    return "2026-05-02 12:00:%02d,000 [INFO] [main] |%s|: %s\n".formatted(second, logger, text);
  }

  private static String dag(int number, String name, String state) {
    return Cases.aggregated(
        1,
        "syslog_dag_1700000000000_0001_" + number,
        line(
                number,
                "app.DAGAppMaster",
                "Running DAG: " + name + ", callerContext={ context=HIVE }")
            + line(
                number,
                "app.DAGAppMaster",
                "DAG completed, dagId=dag_1700000000000_0001_" + number + ", dagState=" + state));
  }

  private static String task(
      int container, String attempt, int second, String vertex, String error) {
    return Cases.aggregated(
        container,
        "syslog_" + ATTEMPT + attempt,
        line(
                second,
                "task.TezChild",
                "Initializing with TaskSpec: VertexName: " + vertex + ", org.apache.hadoop.hive.ql")
            + (error.isEmpty()
                ? line(second, "task.TezChild", "TaskRunner2Result{endReason=SUCCESS}")
                : line(second, "tez.TezProcessor", "Error while running task\n" + error)
                    + line(
                        second,
                        "task.TezChild",
                        "TaskRunner2Result{endReason=TASK_ERROR, error=java.lang.RuntimeException:"
                            + " Hive Runtime Error while processing row }")));
  }

  @Test
  void eachQueryHasItsOwnResultAndASurvivedFailureIsNotTheCause() {
    Story story =
        Iterables.getOnlyElement(
            Cases.stories(
                dag(1, "SELECT a", "SUCCEEDED")
                    + dag(2, "SELECT b", "FAILED")
                    + dag(3, "SELECT c", "SUCCEEDED")
                    + dag(4, "SELECT d", "KILLED")
                    + task(2, "1_00_000000_0", 1, "Map 1", "java.io.IOException: a block was slow")
                    + task(
                        3,
                        "2_00_000000_0",
                        2,
                        "Map 1",
                        "java.lang.ArithmeticException: / by zero")));

    assertThat(story.summary()).contains("/ by zero");
    assertThat(Cases.text(story))
        .containsSubsequence(
            "Hive session",
            "Query 1 passed, after a task's retry: SELECT a",
            "Query 2 failed: SELECT b",
            "Query 3 passed: SELECT c",
            "Query 4 was cancelled")
        .doesNotContain("SUCCEEDED", "while processing row");
  }

  @ParameterizedTest(name = "the later log is read first: {0}")
  @ValueSource(booleans = {false, true})
  void reusedContainerDiedInItsLastVertex(boolean laterFirst) {
    String first = task(2, "1_01_000000_0", 1, "Map 1", "");
    String last =
        task(2, "1_00_000000_0", 9, "Reducer 2", "java.lang.ArithmeticException: / by zero");

    assertThat(Cases.explain(Given.NOTHING, laterFirst ? last + first : first + last))
        .extracting(Finding::task, Finding::vertex)
        .containsExactly(tuple(Optional.of(ATTEMPT + "1_00_000000_0"), Optional.of("Reducer 2")));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a heap that may be full grows too | 650 | 0   | SET hive.tez.container.size=1280;
          a script held the memory          | 200 | 450 | SET hive.tez.container.size=1280; SET hive.tez.java.opts=-Xmx512m;
          """)
  void settingsAfterYarnsKillAreStatements(String claim, long jvmMb, long scriptMb, String pasted) {
    Finding killed =
        Cases.judge(
            Cases.witnessed(
                    2,
                    -104,
                    COMMAND,
                    "",
                    "at org.apache.hadoop.hive.ql.exec.Operator.run(Operator.java:1)")
                .withAllocatedBytes(640 * MIB)
                .withVitals(
                    ImmutableVitals.builder()
                        .addPeak(
                            ProcessUse.of(7, "java", jvmMb * MIB),
                            ProcessUse.of(8, "python3", scriptMb * MIB))
                        .build()));

    assertThat(Cases.text(Cases.story(killed))).endsWith("To paste " + pasted);
  }

  @ParameterizedTest(name = "the master logs {0}")
  @CsvSource(
      delimiter = '|',
      value = {
        "capability=<memory:4096, vCores:1> | hive.tez.java.opts=-Xmx800m"
            + " hive.tez.container.size=4096",
        "no size                            | hive.tez.java.opts=-Xmx800m"
      })
  void adviceFromLogsNeverLowersTheContainer(String assigned, String conf) {
    String logs =
        Cases.aggregated(
                1,
                "syslog",
                line(0, "app.DAGAppMaster", "Assigning container #2 host=w " + assigned))
            + Cases.aggregated(
                2,
                "launch_container.sh",
                "exec /usr/bin/java -server -Xmx400m org.apache.tez.runtime.task.TezChild")
            + task(2, "1_00_000000_0", 1, "Map 1", "java.lang.OutOfMemoryError: Java heap space");

    assertThat(Cases.stories(logs).get(0).conf()).containsExactly(conf.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | mapreduce.map.memory.mb   | 2048   | SET mapreduce.map.memory.mb=2048;
          true  | hive.tez.java.opts        | -Da=b;c | SET hive.tez.java.opts=-Da=b\\;c;
          true  | tez.am.resource.memory.mb | 2048   | --hiveconf tez.am.resource.memory.mb=2048
          false | mapreduce.map.memory.mb   | 2048   | -Dmapreduce.map.memory.mb=2048
          """)
  void eachClientGetsItsOwnForm(boolean hive, String setting, String value, String pasted) {
    Finding finding =
        Cases.finding(2, Cause.JVM_HEAP_OOM)
            .withUnderHive(hive)
            .withAdvice(Advice.toOwner("More.").withSetting(setting).withSuggested(value));

    assertThat(Cases.text(Cases.story(finding))).endsWith("To paste " + pasted);
  }
}
