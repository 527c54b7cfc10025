package io.github.yarncoroner.common.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Files as users save them, which PowerShell does in UTF-16. */
public final class Utf8 {
  private Utf8() {}

  /** The same text in UTF-8, without its byte order mark. Text that has no mark is UTF-8. */
  public static InputStream of(InputStream bytes) throws IOException {
    BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(bytes)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    // The readers search bytes, so text without a mark is not decoded here.
    return in.hasBOM()
        ? ReaderInputStream.builder()
            .setReader(new InputStreamReader(in, in.getBOMCharsetName()))
            .setCharset(UTF_8)
            .get()
        : in;
  }
}
