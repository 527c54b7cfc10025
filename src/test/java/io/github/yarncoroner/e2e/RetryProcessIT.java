package io.github.yarncoroner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.lab.Shell;
import io.github.yarncoroner.lab.StandInSubmit;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A job under retry gets the same words, environment, input, output and signals as without it. */
class RetryProcessIT {
  private static final String FAILS_ONCE =
      "case \"$*\" in *driver.memory*) exit 0;; esac; echo '"
          + StandInSubmit.HEAP
          + "' >&2; exit 1";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "plain",
        "$'caf\\xe9' $'caf\\xe8' $'na\\xc3\\xafve' '\\x41' '' $'line\\n'",
        "<(echo piped)"
      })
  void firstRunIsTheBareCommand(String arguments) throws Exception {
    StandInSubmit job =
        new StandInSubmit(
            folder,
            "{ printf '[%s]' \"$@\"; [[ $2 != /dev/fd/* ]] || cat $2; grep -zv '^_=\\|^SHLVL='"
                + " /proc/$$/environ | sort -z; } | od -c");
    String line =
        "env -u LC_ALL -u LC_CTYPE -u OLDPWD LANG=C my.setting=1 sample=0.1 $'latin=caf\\xe9' %s"
            + " JOB job.py "
            + arguments;

    assertThat(job.run(line.formatted("RETRY --")).checked())
        .isNotEmpty()
        .isEqualTo(job.run(line.formatted("")).checked());
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          a file is read again          # RETRY -- JOB job.py <input                  # 0 # rows rows
          a pipe is used up             # cat input | RETRY -- JOB job.py             # 1 # rows
          also one that is filled later # { until [ -f runs ]; do sleep 0.1; done; cat input; } | RETRY -- JOB job.py # 1 # rows
          cron's empty pipe is no input # : | RETRY -- JOB job.py                     # 0 # ''
          """)
  void rerunGetsTheSameInputOrDoesNotStart(String claim, String line, int status, String read)
      throws Exception {
    Files.writeString(folder.resolve("input"), "rows ");

    Shell.Result result = new StandInSubmit(folder, "cat; " + FAILS_ONCE).run(line);

    assertThat(result.status()).as(result.err()).isEqualTo(status);
    assertThat(result.out().trim()).isEqualTo(read);
    assertThat(result.err()).contains(status == 0 ? "Run 2 passed" : "read input from a pipe");
  }

  @Test
  void openPipeThatStaysSilentIsNoInput() throws Exception {
    assertThat(
            new StandInSubmit(folder, FAILS_ONCE)
                .run("mkfifo idle; RETRY -- JOB job.py 0<>idle")
                .err())
        .contains("Run 2 passed");
  }

  @Test
  void outputThatCannotBeWrittenIsAFailure() throws Exception {
    Shell.Result result =
        new StandInSubmit(folder, "echo result").run("RETRY -- JOB job.py >/dev/full");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("output is incomplete");
  }

  @Test
  void jobStopsWhenItsReaderDoes() throws Exception {
    StandInSubmit job = new StandInSubmit(folder, "set -e; seq 100000000; touch finished");

    assertThat(job.run("RETRY -- JOB job.py | head -1").status()).isEqualTo(141);
    assertThat(folder.resolve("finished")).doesNotExist();
    assertThat(job.runs()).hasSize(1);
  }

  @ParameterizedTest(name = "{0} to {1}")
  @CsvSource({
    "HUP, retry alone",
    "INT, retry alone",
    "TERM, retry alone",
    "INT, its process group",
    "TERM, its process group"
  })
  void signalArrivesOnceAndEndsTheReruns(String signal, String target) throws Exception {
    StandInSubmit job =
        new StandInSubmit(
            folder,
            "trap 'echo signal; left=20' "
                + signal
                + "; left=600; touch ready; while ((left--)); do sleep 0.1; done; echo '"
                + StandInSubmit.HEAP
                + "' >&2; exit 9");

    // In the background a signal starts out ignored, which env undoes.
    Shell.Result result =
        job.run(
            "setsid -w env --default-signal=%s RETRY -- JOB job.py & until [ -f ready ]; do sleep 0.1; done; kill -%1$s -- %s$!; wait $!"
                .formatted(signal, target.endsWith("group") ? "-" : ""));

    assertThat(result.status()).isEqualTo(9);
    assertThat(result.out()).isEqualTo("signal\n");
    assertThat(job.runs()).hasSize(1);
  }
}
