package io.github.yarncoroner.cli.retry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Optional;

/** Passes one stream of a job's output on, and keeps its start and its end. */
final class OutputCopy extends Thread {
  private static final int KEPT_START = 256 * 1024;
  private static final int KEPT_END = 2 * 1024 * 1024;
  private static final int LAST_WAIT_MILLIS = 5000;

  private final InputStream from;
  private final OutputStream to;
  private final boolean toPipe;
  private final ByteArrayOutputStream start = new ByteArrayOutputStream();
  private final Deque<byte[]> end = new ArrayDeque<>();
  private int endBytes;
  private volatile boolean writing;
  private volatile Instant lastErrorAt = Instant.EPOCH;
  private volatile Optional<IOException> failure = Optional.empty();

  /** {@code descriptor} is 1 for standard output, and 2 for standard error. */
  OutputCopy(InputStream from, int descriptor) throws IOException {
    this.from = from;
    this.to = new FileOutputStream(descriptor == 1 ? FileDescriptor.out : FileDescriptor.err);
    this.toPipe = Descriptors.isPipe(descriptor);
    setDaemon(true);
  }

  @Override
  public void run() {
    byte[] buffer = new byte[16 * 1024];
    // When a pipe's reader has gone, the job's pipe is closed too, so that the job learns of it.
    try (InputStream in = from) {
      for (int length = in.read(buffer);
          length > 0;
          length = readerHasGone() ? 0 : in.read(buffer)) {
        writing = true;
        keep(Arrays.copyOf(buffer, length));
        if (new String(buffer, 0, length, ISO_8859_1).contains("ERROR")) {
          lastErrorAt = Instant.now();
        }
        write(buffer, length);
        writing = false;
      }
    } catch (IOException closed) {
      // Java closes the pipe once the job has ended.
    }
  }

  private void write(byte[] bytes, int length) {
    try {
      to.write(bytes, 0, length);
    } catch (IOException failed) {
      failure = Optional.of(failed);
    }
  }

  private synchronized void keep(byte[] bytes) {
    if (start.size() < KEPT_START) {
      start.write(bytes, 0, bytes.length);
      return;
    }
    end.add(bytes);
    endBytes += bytes.length;
    while (endBytes > KEPT_END) {
      endBytes -= end.remove().length;
    }
  }

  /**
   * Waits for a slow reader of the output, but not for a process that the job left holding its
   * pipe.
   */
  String finish() throws InterruptedException {
    do {
      join(LAST_WAIT_MILLIS);
    } while (isAlive() && writing);
    synchronized (this) {
      return new String(
          Bytes.concat(start.toByteArray(), Bytes.concat(end.toArray(new byte[0][]))), UTF_8);
    }
  }

  /** When the job last logged something as an error. */
  Instant lastErrorAt() {
    return lastErrorAt;
  }

  /** Why some of the output could not be written. */
  Optional<IOException> failure() {
    return failure;
  }

  boolean readerHasGone() {
    return toPipe && failure.isPresent();
  }
}
