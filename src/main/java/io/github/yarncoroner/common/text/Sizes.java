package io.github.yarncoroner.common.text;

import com.google.common.base.Ascii;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.Locale;
import java.util.Optional;

/** Sizes in the binary units that YARN, the JVM and the kernel all use. */
public final class Sizes {
  public static final long KIB = 1024;
  public static final long MIB = KIB * KIB;
  public static final long GIB = KIB * MIB;
  private static final String UNITS = "BKMGTP";
  private static final Pattern SIZE =
      Pattern.compile("(?i)(\\d{1,19}(?:[.,]\\d{1,9})?) ?(?:([KMGTP])i?B?|(B)(?:ytes)?)?");

  private Sizes() {}

  /** Reads "512m", "1.5 GB" or a bare number of {@code bareUnit}s. */
  public static Optional<Long> parse(String text, long bareUnit) {
    Matcher size = SIZE.matcher(text.trim());
    if (!size.matches()) {
      return Optional.empty();
    }
    String letter = size.group(2) != null ? size.group(2) : size.group(3);
    double unit =
        letter == null ? bareUnit : Math.pow(KIB, UNITS.indexOf(Ascii.toUpperCase(letter)));
    return Optional.of(Math.round(Double.parseDouble(size.group(1).replace(',', '.')) * unit));
  }

  /** For people: "605 MiB", "8.3 GiB". */
  public static String describe(long bytes) {
    if (bytes < MIB) {
      return (bytes + KIB - 1) / KIB + " KiB";
    }
    if (bytes < GIB) {
      return Math.round((double) bytes / MIB) + " MiB";
    }
    return String.format(Locale.ROOT, "%.1f GiB", (double) bytes / GIB).replace(".0 ", " ");
  }

  /** "8.3 GiB of 11 GiB". */
  public static String describe(long used, long limit) {
    return describe(used) + " of " + describe(limit);
  }

  public static long roundUp(long bytes, long step) {
    return (bytes + step - 1) / step * step;
  }

  /** "512m", "8g": the JVM, Spark and Flink all read these. */
  public static String withUnit(long bytes) {
    return bytes % GIB == 0 ? bytes / GIB + "g" : megabytes(bytes) + "m";
  }

  public static String megabytes(long bytes) {
    return String.valueOf((bytes + MIB - 1) / MIB);
  }
}
