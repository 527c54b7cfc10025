package io.github.yarncoroner.cli.retry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Utf8;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.Optional;

/**
 * A command's words as text that loses no byte. Java replaces what the locale can't decode, so the
 * words are read from /proc, and a byte that isn't UTF-8 is kept as a lone surrogate.
 */
public final class RawText {
  private static final int ESCAPED = 0xDC00;

  private RawText() {}

  /** The same words as the end of this process's command line has them. */
  public static List<String> ofOwnArguments(List<String> decoded) {
    List<String> all = wordsIn(Paths.get("/proc/self/cmdline")).orElse(emptyList());
    List<String> raw = all.subList(Math.max(0, all.size() - decoded.size()), all.size());
    CharMatcher ascii = CharMatcher.ascii();
    return Lists.transform(raw, ascii::retainFrom)
            .equals(Lists.transform(decoded, ascii::retainFrom))
        ? raw
        : decoded;
  }

  /**
   * The words of a process's cmdline or environ. Empty if it has ended, or is closed to this user.
   */
  static Optional<List<String>> wordsIn(Path file) {
    try {
      String bytes = new String(Files.readAllBytes(file), ISO_8859_1);
      // Linux before 4.2 cuts a command line at one page.
      return bytes.endsWith("\0") && bytes.length() != 4096
          ? Optional.of(
              Splitter.on('\0')
                  .splitToStream(bytes.substring(0, bytes.length() - 1))
                  .map(RawText::decode)
                  .collect(toList()))
          : Optional.empty();
    } catch (IOException closed) {
      return Optional.empty();
    }
  }

  private static String decode(String latin1) {
    byte[] bytes = latin1.getBytes(ISO_8859_1);
    if (Utf8.isWellFormed(bytes)) {
      return new String(bytes, UTF_8);
    }
    StringBuilder text = new StringBuilder();
    latin1.chars().forEach(each -> text.append((char) (each < 0x80 ? each : ESCAPED + each)));
    return text.toString();
  }

  /** The word in ASCII, from which bash's printf %b makes its bytes again. */
  static String forPrintf(String word) {
    StringBuilder escaped = new StringBuilder();
    for (int point : word.codePoints().toArray()) {
      byte[] bytes =
          (point & ~0xFF) == ESCAPED
              ? new byte[] {(byte) point}
              : new String(Character.toChars(point)).getBytes(UTF_8);
      for (byte each : bytes) {
        escaped.append(each < 0 || each == '\\' ? String.format("\\x%02x", each) : (char) each);
      }
    }
    return escaped.toString();
  }
}
