package io.github.yarncoroner.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.yarncoroner.model.Lines;
import java.io.IOException;
import java.io.InputStream;

/** Feeds a log's bytes to the parser, and skips at memory speed the text that can't matter. */
public final class KernelLogScanner {
  private static final int BLOCK_BYTES = 128 * 1024;

  private final KernelLogParser parser;
  private final Lines lines;

  KernelLogScanner(KernelLogParser parser) {
    this.parser = parser;
    this.lines = new Lines(parser::accept);
  }

  public static void scan(InputStream in, String source, KillListener listener) throws IOException {
    KernelLogParser parser = new KernelLogParser(source, listener);
    KernelLogScanner scanner = new KernelLogScanner(parser);
    byte[] block = new byte[BLOCK_BYTES];
    for (int length; (length = in.read(block)) >= 0; ) {
      scanner.accept(block, length);
    }
    scanner.lines.finish();
    parser.finish();
  }

  void accept(byte[] block, int length) {
    // One byte is one character in this encoding, and String.indexOf is vectorised.
    String text = new String(block, 0, length, ISO_8859_1);
    int[] hits = KernelLogParser.NEEDLES.stream().mapToInt(text::indexOf).toArray();
    int at = 0;
    while (at < length) {
      if (parser.isIdle() && lines.pending() == 0) {
        at = Math.max(at, text.lastIndexOf('\n', nextHit(text, hits, at)) + 1);
      }
      int lineBreak = text.indexOf('\n', at);
      int end = lineBreak < 0 ? length : lineBreak + 1;
      lines.accept(block, at, end);
      at = end;
    }
  }

  /** The bytes at the end that are not yet a whole line. */
  int pending() {
    return lines.pending();
  }

  private static int nextHit(String text, int[] hits, int from) {
    int next = text.length();
    for (int i = 0; i < hits.length; i++) {
      if (hits[i] >= 0 && hits[i] < from) {
        hits[i] = text.indexOf(KernelLogParser.NEEDLES.get(i), from);
      }
      if (hits[i] >= 0) {
        next = Math.min(next, hits[i]);
      }
    }
    return next;
  }
}
