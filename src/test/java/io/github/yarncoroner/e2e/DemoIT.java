package io.github.yarncoroner.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.cli.demo.LocalCluster;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
  @TempDir Path temporary;

  private Map<String, String> environment() {
    return Map.of("CORONER_OPTS", "-Djava.io.tmpdir=" + temporary);
  }

  private List<ProcessHandle> leftOver() {
    return ProcessHandle.allProcesses()
        .filter(
            process -> {
              try {
                return new String(
                        Files.readAllBytes(Path.of("/proc/" + process.pid() + "/environ")), UTF_8)
                    .contains(temporary + "/coroner-demo");
              } catch (IOException anothers) {
                return false;
              }
            })
        .toList();
  }

  @Test
  void showsRealDeathsWritesTheReportAndCleansUp() throws Exception {
    Shell.Result result = Shell.run(environment(), List.of("scripts/coroner", "demo", "--json"));

    assertThat(result.json(Finding.class))
        .extracting(Finding::cause)
        .containsExactly(
            Cause.JVM_HEAP_OOM,
            Cause.YARN_PMEM_LIMIT,
            Cause.APPLICATION_ERROR,
            Cause.LAUNCH_FAILURE,
            Cause.KERNEL_OOM_NODE,
            Cause.UNEXPLAINED_SIGKILL,
            Cause.STOPPED_BY_APPLICATION);
    assertThat(result.err()).contains("SIMULATED", "The report is at " + temporary);
    assertThat(temporary.toFile().list()).singleElement().asString().endsWith(".html");
    assertThat(leftOver()).isEmpty();
  }

  @Test
  void cleansUpOnCtrlC() throws Exception {
    // A job in the background inherits an ignored SIGINT, which env undoes.
    ProcessBuilder builder =
        new ProcessBuilder("env", "--default-signal=INT", "scripts/coroner", "demo")
            .redirectErrorStream(true);
    builder.environment().putAll(environment());
    Process demo = builder.start();

    Lab.eventually()
        .until(
            () ->
                leftOver().stream()
                    .anyMatch(process -> process.info().command().orElse("").endsWith("/sleep")));
    LocalCluster.signal("INT", List.of((int) demo.pid()));

    assertThat(demo.waitFor()).isEqualTo(130);
    assertThat(temporary).isEmptyDirectory();
    assertThat(leftOver()).isEmpty();
  }
}
