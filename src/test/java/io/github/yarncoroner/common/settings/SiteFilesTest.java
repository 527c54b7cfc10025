package io.github.yarncoroner.common.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SiteFilesTest {
  @Test
  void userNameInAFolderMeansTheNodeManagersUser(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("yarn-site.xml"),
        "<configuration><property><name>yarn.nodemanager.local-dirs</name><value>"
            + folder
            + "/cache/${user.name}/local</value></property></configuration>");
    Files.createDirectories(folder.resolve("cache/mapred"));
    Path state = Files.createDirectories(folder.resolve("cache/hadoop/local/coroner"));

    assertThat(Settings.stateDir(SiteFiles.read(folder))).isEqualTo(state);
  }
}
