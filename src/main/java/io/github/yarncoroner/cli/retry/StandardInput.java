package io.github.yarncoroner.cli.retry;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;

/**
 * Knows whether a rerun would get the same standard input as the first run. The job reads it
 * directly, and nothing here takes a byte from it.
 */
final class StandardInput {
  private final FileInputStream in = new FileInputStream(FileDescriptor.in);
  private final boolean isPipe = Descriptors.isPipe(0);
  private final boolean isFile = Files.isRegularFile(Descriptors.path(0));
  private final long start = isFile ? in.getChannel().position() : 0;
  private final FileTime writtenAt = Files.getLastModifiedTime(Descriptors.path(0));

  /** As under cron, whose pipe is empty and closed. */
  private final boolean wasEmpty = isPipe && hasDataOrEnd() && in.available() == 0;

  private boolean sawData = isPipe && in.available() > 0;

  StandardInput() throws IOException, InterruptedException {}

  /** Call now and then while the job runs, to see data before the job reads it. */
  void look() throws IOException {
    sawData |= isPipe && in.available() > 0;
  }

  /** Returns false if the job may have used up input that it can't be given again. */
  boolean rewind() throws IOException, InterruptedException {
    if (isFile) {
      in.getChannel().position(start);
    }
    // An open pipe that stays silent, as from ssh or a scheduler, has given the job nothing.
    return !isPipe
        || wasEmpty
        || !(sawData
            || hasDataOrEnd()
            || !writtenAt.equals(Files.getLastModifiedTime(Descriptors.path(0))));
  }

  /** Java can't ask this without reading. */
  private static boolean hasDataOrEnd() throws IOException, InterruptedException {
    return new ProcessBuilder("bash", "-pc", "read -t 0")
            .redirectInput(ProcessBuilder.Redirect.INHERIT)
            .start()
            .waitFor()
        == 0;
  }
}
