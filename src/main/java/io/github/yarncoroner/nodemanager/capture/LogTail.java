package io.github.yarncoroner.nodemanager.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;
import java.util.Optional;

/**
 * Reads the end of one log. It never returns a line without its start, because the rest of a line
 * could hold a secret without its name.
 */
final class LogTail {
  private static final int LONGEST_LINE = 16 * 1024 * 1024;
  private static final int BLOCK_BYTES = 64 * 1024;
  private static final int LINE_START_BYTES = 8 * 1024;

  private final SeekableByteChannel file;
  private final long size;

  LogTail(SeekableByteChannel file, long size) {
    this.file = file;
    this.size = size;
  }

  /** The whole lines among its last bytes. */
  String lastLines(int maxBytes) throws IOException {
    long from = Math.max(0, size - maxBytes);
    byte[] bytes = read(from, size);
    int start = from == 0 ? 0 : Bytes.indexOf(bytes, (byte) '\n');
    return start < 0 ? "" : new String(bytes, start, bytes.length - start, UTF_8);
  }

  /** The whole lines among its first bytes. */
  String firstLines(int maxBytes) throws IOException {
    byte[] bytes = read(0, Math.min(size, maxBytes));
    return new String(bytes, 0, Bytes.lastIndexOf(bytes, (byte) '\n') + 1, UTF_8);
  }

  /** The start of the line that {@link #lastLines} leaves out, unless that is too far back. */
  Optional<String> startOfLineBefore(int lastBytes) throws IOException {
    for (long end = size - lastBytes; size - end < LONGEST_LINE; end -= BLOCK_BYTES) {
      long from = Math.max(0, end - BLOCK_BYTES);
      int newline = Bytes.lastIndexOf(read(from, end), (byte) '\n');
      if (newline >= 0 || from == 0) {
        long start = from + newline + 1;
        return Optional.of(new String(read(start, start + LINE_START_BYTES), UTF_8));
      }
    }
    return Optional.empty();
  }

  private byte[] read(long from, long to) throws IOException {
    byte[] bytes = new byte[(int) (to - from)];
    int length =
        ByteStreams.read(Channels.newInputStream(file.position(from)), bytes, 0, bytes.length);
    return length == bytes.length ? bytes : Arrays.copyOf(bytes, length);
  }
}
