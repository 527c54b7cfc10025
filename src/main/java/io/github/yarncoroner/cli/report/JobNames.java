package io.github.yarncoroner.cli.report;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;

/**
 * The runs of a job share a name, but for dates and run numbers. The page's job-names.js does the
 * same.
 */
public final class JobNames {
  private static final String MONTH =
      "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?";

  public static final String RANDOM_ID =
      "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?=[a-f]{0,39}\\d)[0-9a-f]{12,40}(?![a-z0-9])";

  /** How a date, a time or a counter begins. A shorter number alone is part of the name. */
  private static final String START =
      String.join(
          "|",
          "\\d\\d?[-_ ]?" + MONTH + "(?![a-z])",
          MONTH + "[-_ ]?\\d",
          "\\d{4}(?:[-/.]\\d\\d?){2}",
          "\\d\\d?(?::\\d\\d|[-_/.]\\d\\d?[-_/.]\\d{4}(?![-_/.]\\d)|[-_/]\\d\\d[-_/]\\d\\d(?!\\d))",
          "\\d{3}");

  private static final Pattern VARYING =
      Pattern.compile(
          "(?i)(?<![a-z0-9])(?:"
              + RANDOM_ID
              + ")|(?:(?<![a-z0-9])(?<!(?:step|stage|phase|part)[-_ ])(?:"
              + START
              + ")|(?<=(?:run|attempt|retry|#)[-_ ]?)\\d|\\d{4})"
              + "\\d*(?:[-_ :.,/+T]{1,2}\\d{2,}){0,9}(?:Z(?![a-z]))?");

  private static final String GAP = "\0";
  private static final Pattern GAPS =
      Pattern.compile("[-_ :.,/#@+=\0]{0,99}(?:[(\\[][-_ :.,/#+\0]{1,99}[)\\]]|\0)");
  private static final CharMatcher EDGE = CharMatcher.anyOf("-_ :.,/");

  private JobNames() {}

  public static String of(String applicationName) {
    String name =
        EDGE.trimFrom(
            GAPS.matcher(VARYING.matcher(applicationName).replaceAll(GAP)).replaceAll(""));
    return name.isEmpty() ? applicationName : name;
  }
}
