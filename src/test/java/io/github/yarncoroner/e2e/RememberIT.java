package io.github.yarncoroner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.lab.Shell;
import io.github.yarncoroner.lab.StandInSubmit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What the built jar remembers of a script in the place of spark-submit. SparkSuite has the real
 * one.
 */
class RememberIT {
  private static final String RUN = "RETRY --remember kept -- JOB ";

  @TempDir Path folder;
  private StandInSubmit job;

  /** Its driver runs out of heap unless it has as many gigabytes as NEEDS says, or 2. */
  @BeforeEach
  void makeJob() throws IOException {
    job =
        new StandInSubmit(
            folder,
            "[[ $* =~ driver.memory[=\\ ]([0-9]+)g ]] && ((BASH_REMATCH[1] >= ${NEEDS:-2})) &&"
                + " exit; echo '"
                + StandInSubmit.HEAP
                + "' >&2; exit 1");
  }

  private String kept() throws IOException {
    return Files.readString(folder.resolve("kept"));
  }

  @Test
  void nextNightStartsWithWhatPassed() throws Exception {
    assertThat(job.run(RUN + "etl.py 2026-05-02").err()).contains("Remembered in kept");
    Shell.Result next = job.run(RUN + "etl.py 2026-05-03");
    job.run("RETRY --attempts 1 -- JOB etl.py 2026-05-04");

    assertThat(next.err())
        .isEqualTo(
            "coroner retry: Starting with the settings remembered in kept: --conf"
                + " spark.driver.memory=2g\n");
    assertThat(job.runs())
        .containsExactly(
            "etl.py 2026-05-02",
            "--conf spark.driver.memory=2g etl.py 2026-05-02",
            "--conf spark.driver.memory=2g etl.py 2026-05-03",
            "etl.py 2026-05-04");
  }

  @Test
  void onlyWhatPassedIsRemembered() throws Exception {
    job.run(RUN + "etl.py; NEEDS=99 " + RUN + "etl.py");
    assertThat(kept()).endsWith("\nspark.driver.memory=2g, was unset\n");

    job.run("NEEDS=4 " + RUN + "etl.py");
    assertThat(kept()).endsWith("]\nspark.driver.memory=4g, was unset\n");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a larger one        | true                                                 | --driver-memory 8g
          a smaller one       | true                                                 | --driver-memory 512m
          in Spark's defaults | echo spark.driver.memory 8g >conf/spark-defaults.conf | -v
          in a variable       | export SPARK_DRIVER_MEMORY=8g                        | -v
          """)
  void ownersNewValueWinsAndItsEntryGoes(String claim, String change, String options)
      throws Exception {
    job.run(RUN + "etl.py");

    Shell.Result result =
        job.run(change + "; RETRY --attempts 1 --remember kept -- JOB " + options + " etl.py");

    assertThat(result.err())
        .contains(
            "Removing spark.driver.memory=2g from kept, because the job's own value has changed");
    assertThat(job.runs()).hasSize(3).endsWith(options + " etl.py");
    assertThat(kept()).endsWith("format 1\n");
  }

  @ParameterizedTest
  @CsvSource({
    "2048, lowered to fit --max-mb, --conf spark.driver.memory=1664m etl.py",
    "1408, don't fit --max-mb, etl.py"
  })
  void largestContainerStillHolds(int maxMb, String said, String run) throws Exception {
    job.run(RUN + "etl.py");
    String before = kept();

    assertThat(
            job.run("RETRY --attempts 1 --max-mb " + maxMb + " --remember kept -- JOB etl.py")
                .err())
        .contains(said);
    assertThat(job.runs()).hasSize(3).endsWith(run);
    assertThat(kept()).isEqualTo(before);
  }

  @Test
  void sizeThatTheClusterNoLongerAllowsIsForgotten() throws Exception {
    job.run(RUN + "etl.py");
    job =
        new StandInSubmit(
            folder,
            "echo 'Required AM memory (2048+384 MB) is above the max threshold (2048 MB) of this"
                + " cluster!'; exit 1");

    assertThat(job.run(RUN + "etl.py").err()).contains("the cluster no longer allows");
    assertThat(kept()).doesNotContain("memory");
  }

  @Test
  void jvmLimitIsKeptWithoutTheOtherOptionsOrAnySecret() throws Exception {
    job =
        new StandInSubmit(
            folder,
            "[[ $* == *Size=512m* ]] && exit; echo 'Exception in thread \"main\""
                + " java.lang.OutOfMemoryError: Direct buffer memory' >&2; exit 1");
    String line =
        RUN
            + "--driver-java-options '-Dpin=%s -XX:MaxDirectMemorySize=256m'"
            + " 'https://u:Zq9-url@h/etl.py?sig=Zq9-sig' Zq9-word";

    job.run(line.formatted("Zq9-old"));
    job.run(line.formatted("Zq9-new"));

    assertThat(kept())
        .contains(
            "[etl.py id=",
            "\nspark.driver.extraJavaOptions=-XX:MaxDirectMemorySize=512m, was 256m\n")
        .doesNotContain("Zq9");
    assertThat(job.runs())
        .hasSize(3)
        .last()
        .asString()
        .contains("-Dpin=Zq9-new -XX:MaxDirectMemorySize=512m");
  }

  @Test
  void jobsThatPassAtTheSameMomentEachKeepTheirOwn() throws Exception {
    job =
        new StandInSubmit(
            folder,
            "[[ $2 == ${4}g ]] && { echo '"
                + StandInSubmit.HEAP
                + "' >&2; exit 1; }; touch ready-$4; until [[ $(echo ready-*) == *1*2*3*4*5*6 ]];"
                + " do sleep 0.01; done");
    String all = "for n in 1 2 3 4 5 6; do " + RUN + "--driver-memory ${n}g etl.py $n & done; wait";

    job.run(all + "; rm runs; " + all);

    assertThat(job.runs())
        .containsExactlyInAnyOrderElementsOf(
            IntStream.rangeClosed(1, 6)
                .mapToObj(n -> "--driver-memory " + 2 * n + "g etl.py " + n)
                .toList());
  }

  @Test
  void damagedFileIsNamedAndKeptAndTheJobStillHeals() throws Exception {
    String damaged = "format 1\n[etl.py]\npassword Zq9-secret\n";
    Files.writeString(folder.resolve("kept"), damaged);

    Shell.Result result = job.run(RUN + "etl.py");

    assertThat(result.status()).isZero();
    assertThat(result.err())
        .contains("Can't use kept: line 3", "left as it was")
        .doesNotContain("Zq9", "Remembered");
    assertThat(kept()).isEqualTo(damaged);
  }

  @Test
  void settingThatOnlyAnotherUserCanSeeIsNotRemembered() throws Exception {
    Files.writeString(folder.resolve("bin/sudo"), "#!/bin/sh\nexec \"$@\"\n");
    job =
        new StandInSubmit(
            folder,
            "[[ $* == *Overhead* ]] && exit; echo '" + StandInSubmit.LOST + "' >&2; exit 1");

    Shell.Result result =
        job.run(
            "chmod +x bin/sudo; RETRY --remember kept -- bin/sudo JOB --executor-memory 1g etl.py");

    assertThat(result.err())
        .contains("Run 2 passed", "Can't remember spark.executor.memoryOverhead");
    assertThat(folder.resolve("kept")).doesNotExist();
  }

  @Test
  void linkAndPermissionsSurviveAChange() throws Exception {
    job.run("install -m 640 /dev/null real; ln -s real kept; " + RUN + "etl.py");

    assertThat(job.run("stat -c '%a %F' real kept; grep -c =2g real").out())
        .isEqualTo("640 regular file\n777 symbolic link\n1\n");
  }
}
