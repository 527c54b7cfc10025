package io.github.yarncoroner.common.text;

import java.util.Locale;

/** Small things that sentences need. */
public final class Texts {
  private Texts() {}

  /** "1 node", "4 nodes". */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  public static String shorten(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    int end = length - 3;
    return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + "...";
  }

  /**
   * Keeps two thirds of {@code length} from the start and a third from the end, in whole words if
   * it can.
   */
  public static String shortenMiddle(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    int head = length - length / 3;
    int tail = text.length() - length / 3;
    int headsLastSpace = text.lastIndexOf(' ', head - 5);
    int tailsFirstSpace = text.indexOf(' ', tail);
    if (headsLastSpace > head / 2 && tailsFirstSpace >= 0 && tailsFirstSpace < tail + length / 6) {
      return text.substring(0, headsLastSpace) + " ..." + text.substring(tailsFirstSpace);
    }
    return shorten(text, head)
        + text.substring(Character.isLowSurrogate(text.charAt(tail)) ? tail + 1 : tail);
  }

  public static String capitalise(String text) {
    return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  /**
   * Spells out what a terminal or a log would act on: escape codes, line breaks, text direction.
   */
  public static String printable(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isActive(c)) {
        shown.append(String.format("\\u%04x", (int) c));
      } else {
        shown.append(c);
      }
    }
    return shown.toString();
  }

  private static boolean isActive(char c) {
    if (c >= ' ' && c <= '~') {
      return false;
    }
    int type = Character.getType(c);
    return type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }

  /** As one word of a shell's command. */
  public static String forShell(String word) {
    return word.matches("[\\w.=:/+,@-]*") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
