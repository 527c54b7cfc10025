package io.github.yarncoroner.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.common.json.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs programs for tests. */
public final class Shell {
  /** How one ended, and what it printed. */
  public record Result(int status, String out, String err) {
    public String checked() {
      assertThat(status).as(out + err).isZero();
      return out;
    }

    public <T> List<T> json(Class<T> type) {
      return checked()
          .lines()
          .map(line -> Json.read(line, type).orElseThrow(() -> new AssertionError(line)))
          .toList();
    }
  }

  /** No program of a test should run this long. The guest, which is emulated, raises it. */
  private static final Duration TIMEOUT =
      Duration.ofSeconds(10 * Long.getLong("lab.patience", 120));

  private Shell() {}

  public static String sh(String script) throws IOException, InterruptedException {
    return run(Map.of(), List.of("bash", "-eo", "pipefail", "-c", script)).checked().trim();
  }

  public static Result run(Map<String, String> environment, List<String> command)
      throws IOException, InterruptedException {
    Path out = Files.createTempFile("coroner-test", ".out");
    Path err = Files.createTempFile("coroner-test", ".err");
    try {
      ProcessBuilder builder =
          new ProcessBuilder(command)
              .redirectInput(new File("/dev/null"))
              .redirectOutput(out.toFile())
              .redirectError(err.toFile());
      builder
          .environment()
          .keySet()
          .removeIf(name -> name.matches("(HADOOP|YARN)_.*(HOME|DIR|NAME)"));
      builder.environment().putAll(environment);
      Process process = builder.start();
      if (!process.waitFor(TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        throw new AssertionError(command + " did not end within " + TIMEOUT);
      }
      return new Result(
          process.exitValue(),
          new String(Files.readAllBytes(out), UTF_8),
          new String(Files.readAllBytes(err), UTF_8));
    } finally {
      Files.delete(out);
      Files.delete(err);
    }
  }
}
