package io.github.yarncoroner.analysis.log;

import com.google.common.base.CharMatcher;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a single line of a log is, whatever a terminal, a scheduler or a paste did to it. */
public final class LogLines {
  private static final int HEADER_LENGTH = 110;
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]{0,12}[mK]");
  private static final Pattern FOREIGN_PREFIX =
      Pattern.compile(
          // Azkaban, Airflow, and Spark's progress bar.
          "\\d\\d-\\d\\d-\\d{4} \\d\\d:\\d\\d:\\d\\d \\S{1,9} \\S{1,200} [A-Z]{4,5} -"
              + "|\\[[^]]{19,40}] \\{[^}]{1,80}} [A-Z]{4,7} -(?: Subtask[^:]{0,99}:)?"
              + "|(?:\\[Stage \\d{1,9}:[^]]{1,120}]){1,9}");

  /**
   * What Coroner added to a container's diagnostics comes back in them, and in its master's log.
   */
  private static final Pattern OWN_LINE =
      Pattern.compile(
          "Coroner: [A-Z_]{4,40} \\((?:certain|likely|unsure)\\)\\.(?:.{0,500}?More: coroner show"
              + " \\w+(?: or \\S+?#id=\\w+)?|.*)");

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
  private static final Pattern OUTBURST =
      Pattern.compile(
          "Exception in thread |# (?:A fatal error|There is insufficient)|Traceback"
              + " \\(most|log4j:|SLF4J:");
  private static final Pattern WARNING =
      Pattern.compile("\\b(?:(TRACE|DEBUG|INFO|WARN|WARNING)|ERROR|FATAL|SEVERE)\\b");
  private static final Pattern END_OF_LOGGER = Pattern.compile(":(?: |$)| - ");
  private static final CharMatcher SPACE = CharMatcher.whitespace().precomputed();

  private LogLines() {}

  /**
   * Where the message of a logger's INFO line begins, or -1. Most lines are such, so no pattern.
   */
  static int afterInfo(String line) {
    int level = line.indexOf("INFO");
    int end = level + "INFO".length();
    boolean plain = level > 0 && level <= 32 && Character.isDigit(line.charAt(0));
    // "INFO - " ends a scheduler's prefix, and the job's own line follows it.
    return plain && !line.startsWith(" - ", end) ? end : -1;
  }

  static boolean isWarning(String header) {
    Matcher level = WARNING.matcher(header);
    return level.find() && level.group(1) != null;
  }

  /** Whether a text begins with a stack frame, or with a logger's message that is no error. */
  public static boolean isRoutine(String line) {
    return isFrame(line) || line.startsWith("... ") || (isHeader(line) && isWarning(line));
  }

  /** The part of a header line from its level to the end of its logger's name. */
  static String logger(String header) {
    Matcher level = WARNING.matcher(header);
    Matcher end = END_OF_LOGGER.matcher(header);
    if (!level.find()) {
      return "";
    }
    boolean ends = end.find(Math.min(header.length(), level.end() + 2));
    return header.substring(
        level.start(), Math.min(2 * HEADER_LENGTH, ends ? end.end() : header.length()));
  }

  public static String clean(String raw) {
    String line = raw.indexOf('\033') < 0 ? raw : COLOUR.matcher(raw).replaceAll("");
    line = line.contains("Coroner: ") ? OWN_LINE.matcher(line).replaceAll("") : line;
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

  /** The JVM, Python and the logging libraries write these between a logger's messages. */
  static boolean isOutburst(String line) {
    return OUTBURST.matcher(line).lookingAt();
  }

  static boolean isFrame(String line) {
    if (!line.startsWith("at ")) {
      return false;
    }
    // A frame may end in "(Native Method)", or in the name of its jar.
    int space = line.indexOf(' ', 3);
    return space < 0 || line.lastIndexOf('(', space) > 3;
  }
}
