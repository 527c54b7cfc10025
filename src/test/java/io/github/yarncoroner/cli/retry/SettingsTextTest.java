package io.github.yarncoroner.cli.retry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Maps;
import com.google.common.collect.Table;
import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.common.text.Problem;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTextTest {
  private static final Path SAMPLE = Path.of("src/test/resources/format-1/remembered.txt");
  private static final JobKey ETL =
      keyOf("spark-submit --name etl hdfs:///jobs/etl.py orders 2026-05-02");
  private static final Map<String, String> IN_SAMPLE =
      Map.of(
          "spark.executor.memory", "4g 2g",
          "spark.executor.extraJavaOptions=-XX:MaxDirectMemorySize", "512m 256m",
          "spark.executor.memoryOverhead", "768m unset");

  @TempDir Path folder;

  private static JobKey keyOf(String line) {
    List<String> words = List.of(line.split(" "));
    return JobKey.of(
        SubmitCommand.parse(words).orElseThrow(), new Redactor(Redactor.secretsIn(words)));
  }

  private static Map<String, String> valuesIn(SettingsText text, JobKey job) {
    return Map.copyOf(
        Maps.transformValues(text.entriesOf(job), each -> each.value + " " + each.was));
  }

  /** The job's id is part of the format too. */
  @Test
  void releasedFormatOpensWholeHoweverItWasSaved() throws IOException {
    String clean = Files.readString(SAMPLE);
    for (byte[] saved :
        List.of(
            clean.getBytes(UTF_8),
            ("\uFEFF" + clean.replace("\n", "\r\n")).getBytes(UTF_8),
            clean.getBytes(StandardCharsets.UTF_16),
            clean.replace("\n", " \n\n\t").replace(", was", "\u00a0 WAS").strip().getBytes(UTF_8),
            clean.replace("=4g", " = 4g").replace("2g", "2g # since May").getBytes(UTF_8),
            clean.replaceFirst(" id=\\w+", "").getBytes(UTF_8))) {
      SettingsFile file = new SettingsFile(Files.write(folder.resolve("saved"), saved));

      assertThat(valuesIn(file.read(), ETL)).isEqualTo(IN_SAMPLE);
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a title            | My settings;[a]                                 | line 1 is not like
          a line cut short   | [a];spark.executor.memory=4                     | line 2 is not like
          a size without unit | [a];;spark.executor.memory=4, was 2g           | line 3 must have a size with its unit
          another setting    | [a];spark.jars=a.jar, was unset                 | line 2 must have one of the settings
          another JVM option | [a];spark.driver.extraJavaOptions=-XX:OnError=1g, was unset | line 2 must have one of the settings
          no job             | spark.executor.memory=4g, was 2g                | line 1 has no [job]
          a job twice        | [a id=0123abcd];[b id=0123ABCD]                 | line 2 names a job a second time
          a setting twice    | [a];spark.executor.cores=2, was 4;spark.executor.cores=1, was 4 | line 3 gives its job's setting a second time
          a later format     | format 2                                        | line 1 names a format
          """)
  void damagedFileIsNamedByItsLineAndKept(String claim, String lines, String message)
      throws IOException {
    Path path = Files.writeString(folder.resolve("damaged"), lines.replace(';', '\n'));

    assertThatThrownBy(() -> new SettingsFile(path).update(text -> ""))
        .hasMessageContainingAll(path.toString(), message);
    assertThat(path).hasContent(lines.replace(';', '\n'));
  }

  @Test
  void changeToOneJobKeepsTheOthersAndTheOwnersComments() {
    Random random = new Random(23);
    List<JobKey> jobs = List.of(new JobKey("a", "00000001"), new JobKey("a", "00000002"), ETL);
    List<String> names = List.copyOf(new TreeSet<>(IN_SAMPLE.keySet()));
    Table<JobKey, String, String> expected = HashBasedTable.create();
    String text = "# mine\n";
    for (int i = 1; i < 500; i++) {
      JobKey job = jobs.get(random.nextInt(3));
      String name = names.get(random.nextInt(3));
      if (random.nextBoolean()) {
        text =
            new SettingsText(text)
                .with(job, Map.of(name, new SettingsText.Entry(i + "m", "1g")), Set.of());
        expected.put(job, name, i + "m 1g");
      } else {
        text = new SettingsText(text).with(job, Map.of(), Set.of(name));
        expected.remove(job, name);
      }

      for (JobKey each : jobs) {
        assertThat(valuesIn(new SettingsText(text), each)).as(text).isEqualTo(expected.row(each));
      }
      assertThat(text)
          .startsWith("# mine\n")
          .hasLineCount(1 + expected.size() + 2 * expected.rowKeySet().size());
    }
  }

  @Test
  void anyDamageIsRefusedByLineOrStillGivesOnlyAllowedValues() throws IOException {
    Random random = new Random(5);
    String clean = Files.readString(SAMPLE);
    for (int i = 0; i < 3000; i++) {
      int at = random.nextInt(clean.length() - 3);
      String text =
          clean.substring(0, at)
              + (char) random.nextInt(256)
              + clean.substring(at + random.nextInt(3));
      try {
        new SettingsText(text)
            .entriesOf(ETL)
            .forEach((name, entry) -> assertThat(Changes.faultIn(name, entry.value)).isEmpty());
      } catch (Problem damaged) {
        assertThat(damaged.what()).matches("line \\d+ .*");
      }
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          the next night     | spark-submit etl.py 2026-05-02            | spark-submit etl.py 2026-05-03          | true
          a date in a path   | spark-submit etl.py /in/2026/05/02/a      | spark-submit etl.py /in/2026/05/03/a    | true
          or in its parts    | spark-submit etl.py --day 2 month=05      | spark-submit etl.py --day 3 month=06    | true
          a dated name       | spark-submit --name etl-20260502 etl.py   | spark-submit --name etl-20260503 etl.py | true
          a new password     | spark-submit etl.py --password Zq9-first  | spark-submit etl.py --password Zq9-other | true
          Spark's own options | spark-submit --queue a etl.py            | env A=b spark3-submit --driver-memory 2g etl.py | true
          also after a query | spark-sql -f a.sql -d dt=20260502 --queue a | spark-sql --num-executors 2 -f a.sql -d dt=20260503 | true
          another table      | spark-submit etl.py orders                | spark-submit etl.py customers           | false
          another customer   | spark-submit etl.py --customer 1001       | spark-submit etl.py --customer 1002     | false
          a numbered file    | spark-submit /v2/etl_101.py 2026-05-02    | spark-submit /v2/etl_102.py 2026-05-02  | false
          another job's file | spark-submit --files a.yaml etl.py        | spark-submit --files b.yaml etl.py      | false
          Airflow's run id   | spark-submit etl.py scheduled__2026-05-02T02:00:00.123+00:00 | spark-submit etl.py scheduled__2027-01-03T03:00:00.456+00:00 | true
          a random id        | spark-submit etl.py 0c75d1ea-1003-aade-bacf-03cd7408082f | spark-submit etl.py 28049b6a-4568-aade-a4c4-3bbe7408082f | true
          another folder     | spark-submit /a/etl.py                    | spark-submit /b/etl.py                  | false
          another class      | spark-submit --class A etl.jar            | spark-submit --class B etl.jar          | false
          another name       | spark-submit --name a etl.py              | spark-submit -c spark.app.name=b etl.py | false
          another query      | spark-sql -f a.sql                        | spark-sql -f b.sql                      | false
          """)
  void jobKeepsItsKeyFromNightToNight(String claim, String one, String other, boolean same) {
    assertThat(keyOf(one).id.equals(keyOf(other).id)).isEqualTo(same);
  }
}
