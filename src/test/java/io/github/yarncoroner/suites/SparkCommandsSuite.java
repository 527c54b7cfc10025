package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.SparkJobs;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real Spark under retry, started in other ways than by spark-submit. */
class SparkCommandsSuite {
  private static final List<String> CLIENT =
      List.of("spark.submit.deployMode=client", "spark.driver.host=127.0.0.1");
  private static final String LARGE_ROW =
      "sql SELECT hash(repeat('x', cast(id AS int) + 700000000)) FROM range(0, 1, 1, 1)";

  private static Lab lab;

  @BeforeAll
  static void start() throws Exception {
    lab = new Lab().set("yarn.nodemanager.resource.memory-mb", 8192).start();
  }

  @AfterAll
  static void stop() throws Exception {
    lab.close();
  }

  /** All that follows the last of the job's own output. */
  private static String ending(SparkJobs.Run run) {
    String ending = run.output().substring(run.output().indexOf("coroner retry: "));
    System.out.println(ending.indent(4));
    return CharMatcher.whitespace().collapseFrom(ending, ' ');
  }

  @ParameterizedTest(name = "{1} ends with its story, on {0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CORONER_SPARK  | a query's task  | sql SELECT raise_error('bad row') FROM range(1) | bad row
          CORONER_SPARK4 | a query's task  | sql SELECT raise_error('bad row') FROM range(1) | bad row
          CORONER_SPARK  | a missing table | sql SELECT * FROM orders                        | TABLE_OR_VIEW_NOT_FOUND
          CORONER_SPARK4 | a missing table | sql SELECT * FROM orders                        | TABLE_OR_VIEW_NOT_FOUND
          CORONER_SPARK4 | a wrapped query | wrapped-sql SELECT raise_error('bad row') FROM range(1) | bad row
          CORONER_SPARK  | a script        | wrapped-python heap                                     | --conf spark.executor.memory=1g
          CORONER_SPARK4 | python3         | python3 heap                                    | --conf spark.executor.memory=1g
          """)
  void failedCommandEndsWithItsStory(String spark, String name, String job, String words)
      throws Exception {
    SparkJobs.Run run =
        new SparkJobs(lab, spark)
            .retry(
                "story",
                job,
                "",
                job.startsWith("wrapped-python") ? List.of() : CLIENT,
                "--attempts",
                job.startsWith("sql") ? "1" : "3");

    assertThat(run.passed()).isFalse();
    assertThat(ending(run))
        .doesNotContain("Starting run")
        .containsPattern(
            " "
                + run.applicationId()
                + " .*(What went wrong|This is the likely cause).*"
                + Pattern.quote(words));
  }

  @ParameterizedTest(name = "spark-sql heals, and passes at once the next time, on {0}")
  @ValueSource(strings = {"CORONER_SPARK", "CORONER_SPARK4"})
  void sparkSqlHeals(String spark) throws Exception {
    SparkJobs jobs = new SparkJobs(lab, spark);
    String file = lab.cluster.folder().resolve(spark).toString();

    SparkJobs.Run first = jobs.retry("large-row", LARGE_ROW, "", CLIENT, "--remember", file);
    assertThat(ending(first)).contains("Run 1 failed: JVM_HEAP_OOM", "Remembered in");
    SparkJobs.Run next = jobs.retry("large-row", LARGE_ROW, "", CLIENT, "--remember", file);

    assertThat(next.passed()).isTrue();
    assertThat(next.output())
        .contains("Starting with the settings remembered")
        .doesNotContain("Run 1 failed");
  }
}
