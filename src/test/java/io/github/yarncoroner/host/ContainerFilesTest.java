package io.github.yarncoroner.host;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContainerFilesTest {
  @TempDir Path root;

  private ContainerFiles.Tails tails(String script) throws Exception {
    Path folder =
        Files.createDirectories(
            root.resolve("logs/" + Cases.APPLICATION + "/" + Cases.container(2)));
    Files.writeString(Files.createDirectory(root.resolve("private")).resolve("keytab"), "the key");
    Shell.sh("cd " + folder + "; PRIVATE=" + root + "/private; " + script);
    try (ContainerFiles files = new ContainerFiles(List.of(root.resolve("logs")))) {
      return files.tails(Cases.container(2));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ln -s $PRIVATE/keytab stderr",
        "ln $PRIVATE/keytab stderr",
        "mkfifo stderr",
        "rmdir $PWD; ln -s $PRIVATE $PWD"
      })
  void refusesWhatIsNoPlainLogAndSaysSo(String script) throws Exception {
    ContainerFiles.Tails tails = tails(script);

    assertThat(tails.texts).isEmpty();
    assertThat(tails.unchecked).hasSize(1);
  }

  @Test
  void readsOnlyWholeLinesAtTheEndOfAHugeFile() throws Exception {
    assertThat(tails("truncate -s 100G stdout; printf 'cut\\nlast\\n' >>stdout").texts)
        .containsEntry("stdout", "\nlast\n");
  }

  @Test
  void readsTheUsualLogsFirstAndNeverTheLaunchScript() throws Exception {
    assertThat(
            tails("for name in a{1..20} stderr launch_container.sh; do echo x >$name; done").texts)
        .hasSize(ContainerFiles.MAX_FILES)
        .containsKey("stderr")
        .doesNotContainKey("launch_container.sh");
  }
}
