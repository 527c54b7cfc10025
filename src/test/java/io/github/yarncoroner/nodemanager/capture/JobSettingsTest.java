package io.github.yarncoroner.nodemanager.capture;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.common.model.Framework;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobSettingsTest {
  @TempDir Path folder;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          flink-conf.yaml | env.java.opts: -Da=b: c~taskmanager.memory.flink.size: 1280 mb~s3.secret-key: 12
          config.yaml     | jobmanager:~  rpc:~    port: 1~taskmanager:~  memory:~    flink:~      size: '1280m'~  size: 2g
          """)
  void readsOnlyTheSizesThatAFlinkJobSets(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text.replace('~', '\n'));

    assertThat(JobSettings.in(folder, Framework.FLINK))
        .isEqualTo(Map.of("taskmanager.memory.flink.size", "1280m"));
  }
}
