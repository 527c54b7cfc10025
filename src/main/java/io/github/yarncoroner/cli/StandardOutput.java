package io.github.yarncoroner.cli;

import io.github.yarncoroner.common.text.Problem;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Standard output, which remembers why a write failed. A PrintWriter would only note that it did.
 */
final class StandardOutput extends FilterOutputStream {
  private @Nullable IOException failure;

  StandardOutput() {
    super(new FileOutputStream(FileDescriptor.out));
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    try {
      out.write(bytes, from, length);
    } catch (IOException failed) {
      failure = failed;
      throw failed;
    }
  }

  /** A pipe's reader may stop when it has enough, as head does, and that is no fault. */
  Optional<Problem> problem() {
    return Optional.ofNullable(failure)
        .filter(unused -> !Output.deviceOf(1).matches("(?:pipe|socket):.*"))
        .map(
            failed ->
                new Problem(
                    "The output is incomplete: " + Problem.reason(failed) + ".",
                    "Make room, or send it elsewhere, and run this again."));
  }
}
