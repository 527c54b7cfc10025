package io.github.yarncoroner.cli.retry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/** What this process's standard input and output are connected to. */
final class Descriptors {
  private static final int TYPE = 0xF000;
  private static final int PIPE = 0x1000;
  private static final int SOCKET = 0xC000;

  private Descriptors() {}

  static Path path(int descriptor) {
    return Paths.get("/proc/self/fd/" + descriptor);
  }

  /** A socket counts too. */
  static boolean isPipe(int descriptor) throws IOException {
    int type = (Integer) Files.getAttribute(path(descriptor), "unix:mode") & TYPE;
    return type == PIPE || type == SOCKET;
  }
}
