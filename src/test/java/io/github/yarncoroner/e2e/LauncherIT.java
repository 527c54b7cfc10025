package io.github.yarncoroner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.common.model.AlertState;
import io.github.yarncoroner.common.model.ImmutableAlertState;
import io.github.yarncoroner.lab.Shell;
import io.github.yarncoroner.store.journal.StateFolder;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tarball's bin/coroner. */
class LauncherIT {
  @TempDir Path folder;

  @BeforeEach
  void unpack() throws Exception {
    Shell.sh("tar xzf target/yarn-coroner.tar.gz -C " + folder);
  }

  private Shell.Result coroner(Map<String, String> environment, String arguments) throws Exception {
    return Shell.run(
        environment, List.of((folder + "/yarn-coroner/bin/coroner " + arguments).split(" ")));
  }

  @Test
  void writesNothingInItsOwnFolder() throws Exception {
    String before = Shell.sh("find " + folder);

    assertThat(coroner(Map.of(), "--version").checked()).matches("Coroner \\d+\\.\\d+\\.\\d+\n");
    assertThat(Shell.sh("find " + folder)).isEqualTo(before);
  }

  @ParameterizedTest(name = "{0}={1}")
  @CsvSource({
    "JAVA_HOME, /nowhere, Can't find /nowhere/bin/java",
    "CORONER_OPTS, -Xmx1k, Java could not run the check",
    "CORONER_JAR, /nowhere.jar, Java could not run the check"
  })
  void checkIsUnknownWhenJavaCannotRunIt(String variable, String value, String reason)
      throws Exception {
    Shell.Result check = coroner(Map.of(variable, value), "check");

    assertThat(check.status()).isEqualTo(3);
    assertThat(check.out()).startsWith("CORONER UNKNOWN - " + reason).hasLineCount(1);
    assertThat(coroner(Map.of(variable, value), "list").status()).isEqualTo(1);
  }

  @ParameterizedTest(name = "{1}")
  @CsvSource({
    "0, CORONER OK, ''",
    "1, CORONER WARNING, ''",
    "1, '{\"status\":\"WARNING\"', --json"
  })
  void checksOwnAnswerIsPassedOn(int stoppedThreads, String answer, String option)
      throws Exception {
    StateFolder.at(folder)
        .write(
            AlertState.FILE,
            ImmutableAlertState.builder()
                .heartbeat(Instant.now())
                .pid((int) ProcessHandle.current().pid())
                .putMeasures("threads_stopped", stoppedThreads)
                .build());
    Shell.Result check = coroner(Map.of(), "check --state-dir " + folder + " " + option);

    assertThat(check.out()).startsWith(answer).hasLineCount(1);
    assertThat(check.status()).isEqualTo(stoppedThreads);
  }
}
