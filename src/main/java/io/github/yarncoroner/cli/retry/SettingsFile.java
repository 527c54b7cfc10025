package io.github.yarncoroner.cli.retry;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.ByteStreams;
import com.google.common.util.concurrent.Uninterruptibles;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.common.text.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Reads and replaces a file of remembered settings, which other jobs may use at the same moment.
 */
final class SettingsFile {
  private static final long MOST_BYTES = 4 * MIB;
  private static final int LOCK_TRIES = 600;
  private static final int BETWEEN_TRIES_MILLIS = 50;

  private final Path path;

  SettingsFile(Path path) {
    this.path = path;
  }

  /** A missing file has no settings. Throws a {@link Problem} for one that can't be used. */
  SettingsText read() {
    if (Files.notExists(path)) {
      return new SettingsText("");
    }
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      if (!file.isRegularFile() || file.size() > MOST_BYTES) {
        throw new Problem(
            "it is not a plain file of at most " + Sizes.describe(MOST_BYTES), "Name another.");
      }
      try (InputStream in = Files.newInputStream(path)) {
        return new SettingsText(new String(ByteStreams.toByteArray(Utf8.of(in)), UTF_8));
      }
    } catch (IOException failure) {
      throw new Problem("Can't read " + path + ": " + Problem.reason(failure) + ".", "");
    } catch (Problem damaged) {
      throw new Problem("Can't use " + path + ": " + damaged.what() + ".", damaged.fix());
    }
  }

  /**
   * Reads it again and replaces it, with a lock held. The lock is on a second file, because a lock
   * on this one would stay with the copy that has been replaced.
   */
  void update(Function<SettingsText, String> change) {
    try {
      Path file =
          Files.isSymbolicLink(path)
              ? path.toFile().getCanonicalFile().toPath()
              : path.toAbsolutePath();
      Path folder = requireNonNull(file.getParent());
      Files.createDirectories(folder.toFile().getCanonicalFile().toPath());
      try (FileChannel lock =
          FileChannel.open(
              Paths.get(file + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        awaitLock(lock);
        replace(file, change.apply(read()));
      }
    } catch (IOException failure) {
      throw new Problem(
          "Can't write " + path + ": " + Problem.reason(failure) + ".",
          "It must be in a folder where you can write, as must its .lock file.");
    }
  }

  private static void awaitLock(FileChannel lock) throws IOException {
    for (int tries = 0; lock.tryLock() == null; tries++) {
      if (tries == LOCK_TRIES) {
        throw new IOException("another process keeps it locked");
      }
      Uninterruptibles.sleepUninterruptibly(BETWEEN_TRIES_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  private static void replace(Path file, String text) throws IOException {
    if (Files.exists(file) && !Files.isWritable(file)) {
      throw new AccessDeniedException(file.toString());
    }
    Path draft = Paths.get(file + ".draft");
    try {
      Files.deleteIfExists(draft);
      if (Files.exists(file)) {
        // The copy has its permissions, and its owner and group where this user may give them.
        Files.copy(file, draft, StandardCopyOption.COPY_ATTRIBUTES);
      }
      Files.write(
          draft,
          text.getBytes(UTF_8),
          StandardOpenOption.CREATE,
          StandardOpenOption.TRUNCATE_EXISTING,
          StandardOpenOption.SYNC);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
