package io.github.yarncoroner.nodemanager.track;

import io.github.yarncoroner.common.text.Texts;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text that the NodeManager keeps for a container. All its launches add to the same text. */
final class Diagnostics {
  private static final int MAX_LENGTH = 16 * 1024;

  /** The NodeManager begins each addition with its local time. */
  private static final Pattern STAMP =
      Pattern.compile("\\[(\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d\\.\\d{3})]");

  private static final DateTimeFormatter STAMP_FORMAT =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS").withZone(ZoneId.systemDefault());

  private Diagnostics() {}

  /** What was added after that time, or all of it without a time. */
  static String since(Optional<Instant> time, String diagnostics) {
    int start = time.map(each -> firstStampAfter(each, diagnostics)).orElse(0);
    return Texts.shorten(diagnostics.substring(start), MAX_LENGTH);
  }

  private static int firstStampAfter(Instant time, String diagnostics) {
    String limit = STAMP_FORMAT.format(time);
    for (Matcher stamp = STAMP.matcher(diagnostics); stamp.find(); ) {
      if (stamp.group(1).compareTo(limit) > 0) {
        return stamp.start();
      }
    }
    return diagnostics.length();
  }
}
