package io.github.yarncoroner.analysis.redact;

import static java.util.Arrays.asList;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds secrets that have no name, by their own form or by what stands around them. */
final class SecretShapes {
  /**
   * Each pattern's group is the secret. Its needles are in lower case, and one must be in the text.
   */
  private static final List<Shape> SHAPES =
      ImmutableList.of(
          new Shape(
              "-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----((?s:.*?))(?:-----END [A-Z ]{0,40}-----|$)",
              "private key"),
          new Shape(
              "(?i)bearer\\s{1,9}(?!authentication|authorization|credentials)([\\w.~+/=-]{8,})",
              "bearer"),
          // Base64, and not a word such as in "Basic authentication failed".
          new Shape(
              "\\b(?:Basic|Negotiate|NTLM)"
                  + " {1,9}(?![A-Z]?[a-z]{1,40}\\b)([A-Za-z0-9+/]{8,}={0,2})(?![\\w-])",
              "basic ",
              "negotiate ",
              "ntlm "),
          // HTTP clients quote a header's value that they refuse, without the header's name.
          new Shape(
              "(?i)(?:header|authorization) value:?"
                  + " {1,9}b?['\"]?(?:basic|bearer|negotiate|token|digest)"
                  + " {1,9}([^\\s'\"]{1,4000})",
              "header value",
              "authorization value"),
          // A token in the place of a URL's user.
          new Shape("(?i)\\bhttps?://([^\\s/:@?#'\",]{1,300})(?::|:x-oauth-basic)?@", "http"),

          // A password in a URL can hold a slash or an at sign. Digits before a slash are a port.
          new Shape("://[^\\s/:]{0,200}:(?!\\d{1,5}[/,;?'\"])([^\\s\"]{1,300})@", "://"),
          new Shape(
              "(?i)(?:jdbc:oracle:\\w{1,9}:|sqlplus\\s(?:-\\w{1,9}\\s)?)[^\\s/@]{1,99}/(\"[^\"]{1,300}\"|\\S{1,300})@",
              "jdbc:oracle",
              "sqlplus"),
          new Shape(
              "(?i)identified\\s(?:with\\s\\w{1,40}\\s)?by\\s{1,9}('(?:[^'\\n"
                  + "]|''){1,300}'|\"[^\"\\n"
                  + "]{1,300}\"|\\S{1,300})",
              "identified "),
          new Shape(
              "\\b(?:mysql\\w{0,9}|sshpass|beeline)\\b.{0,300}?[\\s'\"]-p(?:['\"]?,\\s?|\\s)?['\"]?+"
                  + "((?<=')[^'\\v]{1,300}|(?<=\")[^\"\\v]{1,300}|\\S{1,300})",
              "mysql",
              "sshpass",
              "beeline"),
          new Shape(
              "\\bcurl\\b[^\\n"
                  + "]{0,300}?[\\s'\"]-[a-zA-Z]{0,5}[uU]['\",\\s]{0,4}[^\\s:]{1,99}:(\\S{1,300})",
              "curl"),
          // Two numbers are a user's and a group's id.
          new Shape(
              "(?i)(?:--(?:proxy-)?user|user[._-]?info)['\",\\s=:]{1,5}[^\\s:/]{1,99}:(?!\\d{1,10}(?![^\\s'\",])|//)(\\S{1,300})",
              "-user",
              "userinfo",
              "user.info",
              "user_info",
              "user-info"),
          // A key of an Azure storage account.
          new Shape("(?<![A-Za-z0-9+/-])([A-Za-z0-9+/]{86}==)", "=="),
          new Shape("\\b((?:AKIA|ASIA)[A-Z0-9]{16})\\b", "akia", "asia"),
          new Shape("(?<![\\w-])(eyJ[\\w-]{8,}+\\.[\\w-]{8,}+\\.[\\w-]*)", "eyj"),
          new Shape(
              "\\b((?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AIza)[\\w-]{20,})",
              "ghp_",
              "gho_",
              "ghu_",
              "ghs_",
              "ghr_",
              "github_pat_",
              "glpat-",
              "xox",
              "aiza"),
          // Names of files and tables also begin like this, but have no long run of letters and
          // digits.
          new Shape(
              "(?<![\\w/.-])((?:sk-|hf_|dapi)(?=[\\w-]{0,99}?[A-Za-z0-9]{16})[\\w-]{20,})",
              "sk-",
              "hf_",
              "dapi"),
          new Shape("hooks\\.slack\\.com/services/([\\w/]{1,99})", "hooks.slack"));

  private static final class Shape {
    final Supplier<Pattern> pattern;
    final List<String> needles;

    Shape(String regex, String... needles) {
      this.pattern = Suppliers.memoize(() -> Pattern.compile(regex));
      this.needles = asList(needles);
    }
  }

  private SecretShapes() {}

  /** Adds the place of each secret to {@code found}. {@code lower} is the text in lower case. */
  static void find(String text, String lower, RangeSet<Integer> found) {
    for (Shape shape : SHAPES) {
      if (shape.needles.stream().anyMatch(lower::contains)) {
        for (Matcher secret = shape.pattern.get().matcher(text); secret.find(); ) {
          found.add(Range.closedOpen(secret.start(1), secret.end(1)));
        }
      }
    }
  }
}
