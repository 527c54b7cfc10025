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

  /** A short number within a word is part of the name, as in s3 or v2. */
  private static final Pattern VARYING =
      Pattern.compile(
          "(?i)(?<![a-z0-9])(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?=[a-f]{0,39}[0-9])[0-9a-f]{12,40}(?![a-z0-9])|"
              + MONTH
              + "(?=[-_ ]?[0-9]))"
              + "|(?:(?<![a-z0-9])|(?<=run))[0-9]+(?:[-_ ]?"
              + MONTH
              + "(?![a-z])[0-9]*)?(?:T[0-9]+)?(?:Z(?![a-z]))?|[0-9]{4,}(?:T[0-9]+Z?)?");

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
