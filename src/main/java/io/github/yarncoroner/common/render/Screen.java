package io.github.yarncoroner.common.render;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import io.github.yarncoroner.common.text.Texts;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Text for a terminal. All of it passes through here, so that no escape code from a container does.
 */
public final class Screen {
  private static final int WIDTH = 100;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private static final Pattern CLOSING_COMMAND =
      Pattern.compile("(?<=: )(?:yarn logs|coroner show|coroner explain|grep) [^,.]{1,200}$");

  private final PrintWriter out;
  private final boolean colour;

  public Screen(PrintWriter out, boolean colour) {
    this.out = out;
    this.colour = colour;
  }

  public static String time(Instant instant) {
    return TIME.format(instant);
  }

  public void blank() {
    out.println();
  }

  /** Not wrapped, so that it can be pasted or searched for. */
  public void line(String text) {
    out.println(Texts.printable(text));
  }

  /** A command at its end gets a line of its own, so that it can be pasted. */
  public void paragraph(String indent, String text) {
    Matcher command = CLOSING_COMMAND.matcher(text);
    boolean apart = indent.length() + text.length() >= WIDTH && command.find();
    wrap(indent, apart ? text.substring(0, command.start()) : text).forEach(out::println);
    if (apart) {
      line(Strings.repeat(" ", indent.length() + 2) + command.group());
    }
  }

  public void heading(String text) {
    blank();
    out.println(paint("1", Texts.printable(text)));
  }

  public void headline(String text, boolean good) {
    wrap("", text).forEach(line -> out.println(paint(good ? "1;32" : "1;31", line)));
  }

  public void table(List<List<String>> rows) {
    int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
    rows.forEach(row -> Arrays.setAll(widths, i -> Math.max(widths[i], row.get(i).length())));
    for (List<String> row : rows) {
      line(
          CharMatcher.is(' ')
              .trimTrailingFrom(
                  IntStream.range(0, widths.length)
                      .mapToObj(i -> Strings.padEnd(row.get(i), widths[i], ' '))
                      .collect(joining("  ", "  ", ""))));
    }
  }

  public void flush() {
    out.flush();
  }

  private String paint(String code, String text) {
    return colour ? "\033[" + code + "m" + text + "\033[0m" : text;
  }

  private static List<String> wrap(String indent, String text) {
    List<String> lines = new ArrayList<>();
    StringBuilder line = new StringBuilder(indent);
    for (String word : Splitter.on(' ').omitEmptyStrings().split(Texts.printable(text))) {
      if (line.length() > indent.length() && line.length() + word.length() >= WIDTH) {
        lines.add(line.toString());
        line = new StringBuilder(Strings.repeat(" ", indent.length()));
      }
      line.append(line.length() > indent.length() ? " " : "").append(word);
    }
    lines.add(line.toString());
    return lines;
  }
}
