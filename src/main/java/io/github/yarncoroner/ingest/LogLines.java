package io.github.yarncoroner.ingest;

import com.google.common.base.CharMatcher;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a single line of a log is, whatever a terminal, a scheduler or a paste did to it. */
final class LogLines {
  private static final int HEADER_LENGTH = 110;
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]{0,12}[mK]");
  private static final Pattern FOREIGN_PREFIX =
      Pattern.compile(
          // Azkaban, Airflow, and Spark's progress bar.
          "\\d\\d-\\d\\d-\\d{4} \\d\\d:\\d\\d:\\d\\d \\S{1,9} \\S{1,200} [A-Z]{4,5} -"
              + "|\\[[^]]{19,40}] \\{[^}]{1,80}} [A-Z]{4,7} -(?: Subtask[^:]{0,99}:)?"
              + "|(?:\\[Stage \\d{1,9}:[^]]{1,120}]){1,9}");
  private static final String LEVEL = "\\b(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|SEVERE)\\b";
  private static final String CLOCK = "\\d\\d:\\d\\d:\\d\\d";
  private static final Pattern HEADER =
      Pattern.compile(
          "(?!\\[[^]]{19,30}]\\p{L})(?:.{0,32}?"
              + CLOCK
              + ".{0,70}?"
              + LEVEL
              + "|\\[?"
              + LEVEL
              + ")");
  private static final Pattern OWN_OUTBURST =
      Pattern.compile("Exception in thread |# A fatal error|# There is insufficient memory");
  private static final Keywords NOTABLE =
      new Keywords(
          "ontainer",
          "ttempt",
          "xecutor ",
          "xecutors ",
          "xecutor(s)",
          "rror",
          "xception",
          "exitCode",
          "commanded",
          "SIGNAL",
          "Job ",
          "Task Id",
          "Lost task",
          "report from",
          "to disk",
          "Heartbeat",
          "eartbeat of");
  private static final CharMatcher SPACE =
      CharMatcher.whitespace().or(CharMatcher.is('\uFEFF')).precomputed();

  private LogLines() {}

  /** Most of a log is INFO lines that say nothing of a death. This finds them without a pattern. */
  static boolean isRoutine(String line) {
    int level = line.indexOf(" INFO ");
    if (level < 0
        || level > 32
        || !Character.isDigit(line.charAt(0))
        || line.startsWith("- ", level + 6)) {
      return false;
    }
    // An executor's own logger tells of every task, and those lines are most of its log.
    if (line.startsWith("Executor: Running task ", level + 6)
        || line.startsWith("Executor: Finished task ", level + 6)) {
      return true;
    }
    return !NOTABLE.anyIn(line, level)
        || (line.contains(" in stage ") && !line.contains("Lost task"));
  }

  /** The monitor logs each live container's use, in the same words as when it kills. */
  static boolean isMeasurement(String line) {
    return line.contains(" usage of ProcessTree ");
  }

  static String clean(String raw) {
    String line = raw.indexOf('\033') < 0 ? raw : COLOUR.matcher(raw).replaceAll("");
    line = SPACE.trimAndCollapseFrom(line, ' ');
    if (line.startsWith(">")) {
      line = CharMatcher.anyOf("> ").trimLeadingFrom(line);
    }
    Matcher prefix = FOREIGN_PREFIX.matcher(line);
    return prefix.lookingAt() ? line.substring(prefix.end()).trim() : line;
  }

  /** Whether a logger began a message here. YARN's own "[time]Container ..." does not count. */
  static boolean isHeader(String line) {
    return !isFrame(line)
        && HEADER.matcher(line).region(0, Math.min(line.length(), HEADER_LENGTH)).lookingAt();
  }

  /** The JVM writes these between a logger's messages. */
  static boolean isOutburst(String line) {
    return OWN_OUTBURST.matcher(line).lookingAt();
  }

  static boolean isFrame(String line) {
    return line.startsWith("at ") && line.indexOf(' ', 3) < 0;
  }
}
