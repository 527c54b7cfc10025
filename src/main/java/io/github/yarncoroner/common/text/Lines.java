package io.github.yarncoroner.common.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/** Splits a stream into lines of bounded length, so that one endless line costs no memory. */
public final class Lines {
  /**
   * Tez joins many attempts in one line, which can pass 100 kB. The rest of a longer line is
   * skipped.
   */
  public static final int MAX_LINE_BYTES = 256 * 1024;

  private final Consumer<String> consumer;
  private final ByteArrayOutputStream partial = new ByteArrayOutputStream();

  /** The size of {@link #partial}, whose own getter takes a lock for every line. */
  private int pending;

  public Lines(Consumer<String> consumer) {
    this.consumer = consumer;
  }

  public static void read(InputStream in, Consumer<String> consumer) throws IOException {
    Lines lines = new Lines(consumer);
    byte[] block = new byte[64 * 1024];
    for (int length; (length = in.read(block)) >= 0; ) {
      lines.accept(block, 0, length);
    }
    lines.finish();
  }

  /** One character for each byte, since the JDK's search is vectorised for strings alone. */
  public static String searchable(byte[] block, int from, int to) {
    return new String(block, from, to - from, ISO_8859_1);
  }

  public void accept(byte[] block, int from, int to) {
    String text = searchable(block, from, to);
    int lineFeed = -1;
    int carriageReturn = -1;
    for (int start = 0, end; ; start = end + 1) {
      lineFeed = lineFeed < start ? next(text, '\n', start) : lineFeed;
      carriageReturn = carriageReturn < start ? next(text, '\r', start) : carriageReturn;
      end = Math.min(lineFeed, carriageReturn);
      if (end == text.length()) {
        keep(block, from + start, to);
        return;
      }
      endLine(block, from + start, from + end);
    }
  }

  private static int next(String text, char wanted, int from) {
    int at = text.indexOf(wanted, from);
    return at < 0 ? text.length() : at;
  }

  /** Passes on a last line that has no line break. */
  public void finish() {
    endLine(new byte[0], 0, 0);
  }

  /** The bytes that wait for their line break. */
  public int pending() {
    return pending;
  }

  private void endLine(byte[] block, int start, int end) {
    if (pending > 0) {
      keep(block, start, end);
      byte[] whole = partial.toByteArray();
      partial.reset();
      pending = 0;
      consumer.accept(new String(whole, UTF_8));
    } else if (end > start) {
      consumer.accept(new String(block, start, end - start, UTF_8));
    }
  }

  private void keep(byte[] block, int start, int end) {
    partial.write(block, start, Math.min(end - start, MAX_LINE_BYTES - pending));
    pending = partial.size();
  }
}
