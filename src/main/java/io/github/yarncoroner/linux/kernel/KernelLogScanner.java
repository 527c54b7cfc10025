package io.github.yarncoroner.linux.kernel;

import io.github.yarncoroner.common.text.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.BooleanSupplier;

/** Feeds a log's bytes to the parser, and skips at memory speed the text that can't matter. */
public final class KernelLogScanner {
  private static final int BLOCK_BYTES = 64 * 1024;

  private final KernelLogParser parser;
  private final Lines lines;

  KernelLogScanner(KernelLogParser parser) {
    this.parser = parser;
    this.lines = new Lines(parser::accept);
  }

  public static void scan(InputStream in, String source, KillListener listener) throws IOException {
    scan(in, source, listener, () -> true);
  }

  /**
   * Tells the listener of each kill as it is read.
   *
   * @param idle is called when the input has nothing more for now, as a log that is being followed,
   *     and says whether to read on
   */
  public static void scan(
      InputStream in, String source, KillListener listener, BooleanSupplier idle)
      throws IOException {
    KernelLogParser parser = new KernelLogParser(source, listener);
    KernelLogScanner scanner = new KernelLogScanner(parser);
    byte[] block = new byte[BLOCK_BYTES];
    for (int length; (length = in.read(block)) >= 0; ) {
      scanner.accept(block, length);
      if (length < block.length && in.available() == 0 && scanner.pending() == 0) {
        parser.pause();
        if (!idle.getAsBoolean()) {
          return;
        }
      }
    }
    scanner.lines.finish();
    parser.finish();
  }

  void accept(byte[] block, int length) {
    String text = Lines.searchable(block, 0, length);
    Needles needles = new Needles(text);
    int at = 0;
    while (at < length) {
      if (parser.isIdle() && lines.pending() == 0) {
        int endOfLineBefore = text.lastIndexOf('\n', needles.next(at));
        at = Math.max(at, text.lastIndexOf('\n', endOfLineBefore - 1) + 1);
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
}
