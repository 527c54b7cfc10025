package io.github.yarncoroner.analysis.redact;

import static java.util.Arrays.asList;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Maps;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the values that follow secrets' names, in the shapes that programs print them in. */
final class NamedValues {
  private static final int MAX_NAME = 200;
  private static final int MAX_VALUE = 4000;
  private static final CharMatcher IN_NAME =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.inRange('0', '9'))
          .or(CharMatcher.anyOf("_.-"))
          .precomputed();

  /** A quote, also escaped once or more for JSON, or for XML. */
  private static final String QUOTE = "(?:\\\\{0,7}[\"'`]|&quot;|&apos;)";

  private static final String GAP = "(?:\\s|\\\\{1,4}n){0,40}";
  private static final Pattern OPENING = Pattern.compile("(?:[ubr]|Some\\()?(" + QUOTE + ")");

  /** What stands in a method's parentheses in a stack frame or an error, in place of arguments. */
  private static final Pattern NO_ARGUMENTS =
      Pattern.compile(
          "\\w{1,200}\\.(?:java|scala|kt|py)\\b|Native Method|Unknown Source"
              // (Ljava/lang/String;I)V
              + "|(?:\\[?(?:L[\\w/$]{1,200};|[BCDFIJSZ])){1,20}\\)[\\[LVBCDFIJSZ]"
              // (java.lang.String, int), and Py4J's ([class java.lang.String])
              + "|(?:(?:[a-z]\\w{0,40}\\.){2,12}[A-Z][\\w$]{0,80}|String|Object|int|long|boolean)(?:\\[])?[,)]"
              + "|\\[class\\b");

  /** The start of a list, a map, a tuple or a constructor's arguments. */
  private static final Pattern GROUP = Pattern.compile("[\\[{]|[\\w.]{0,60}\\(");

  private static final Pattern FURTHER_COOKIES =
      Pattern.compile("(?:;\\s?[\\w.-]{1,99}=[^\\s;]*){1,99}");

  private static final Pattern NEXT_PARAMETER = Pattern.compile("(?:[&;]|&amp;)[\\w.-]{1,60}=");
  private static final Pattern SCHEME =
      Pattern.compile("(?i)(?:basic|bearer|negotiate|token|digest)\\s{1,9}");

  /** What can stand between a name and its value. The first that fits counts. */
  private enum Link {
    /** <name>password</name><value>x</value>, and <password>x</password>. */
    ELEMENT(
        "(?:</(?:name|key)>" + GAP + "<value>|>(?=[^<]{1,999}</|<!\\[CDATA\\[))(?:<!\\[CDATA\\[)?"),
    /** name="password" value="x", and {"name": "password", "value": "x"}. */
    FIELD(QUOTE + "?,?" + GAP + QUOTE + "?[Vv]alue" + QUOTE + "?" + GAP + "[:=]" + GAP),
    /** password=x, "password": "x", password -> x, and conf["password"] = "x". */
    ASSIGNMENT(
        "(?:"
            + QUOTE
            + "\\]?)?[ \\t]{0,40}(?::=|=>|->|=(?:\\n"
            + "|[ \\t]{0,40}(?![ \\t]|[\\w.-]{1,60}=\\S))|=|:(?!/|:)"
            + GAP
            + "|%3[Dd])[ \\t]{0,40}"),
    /** ('password', 'x'), [--password, x] and (password,x). */
    COMMA(QUOTE + "?," + GAP),
    /** setPassword("x"). */
    CALL("\\("),
    /** --password x, PASSWORD 'x', and secret.key x. */
    SPACE(QUOTE + "?\\s{1,40}(?:\\\\\\s{1,40})?");

    private final String regex;

    Link(String regex) {
      this.regex = regex;
    }
  }

  private static final Map<Link, Pattern> LINKS =
      Maps.toMap(asList(Link.values()), link -> Pattern.compile(link.regex));

  private final String text;
  private final int nameStart;
  private final int nameEnd;
  private final String name;

  private NamedValues(String text, int nameStart, int nameEnd) {
    this.text = text;
    this.nameStart = nameStart;
    this.nameEnd = nameEnd;
    this.name = text.substring(nameStart, nameEnd);
  }

  /**
   * Adds the place of each secret value to {@code found}. {@code lower} is the text in lower case.
   */
  static void find(String text, String lower, RangeSet<Integer> found) {
    for (String needle : SecretNames.NEEDLES) {
      for (int at = lower.indexOf(needle), end; at >= 0; at = lower.indexOf(needle, end)) {
        int start = at;
        while (start > 0 && at - start < MAX_NAME && IN_NAME.matches(text.charAt(start - 1))) {
          start--;
        }
        end = at;
        while (end < text.length()
            && end - at < MAX_NAME
            && IN_NAME.matches(text.charAt(end))
            && !text.startsWith("->", end)) {
          end++;
        }
        if (!found.contains(at)) {
          new NamedValues(text, start, end).value().ifPresent(found::add);
        }
      }
    }
  }

  private Optional<Range<Integer>> value() {
    boolean secret =
        SecretNames.isSecret(name) || (follows("?&") && SecretNames.isSecretInUrl(name));
    if (!secret
        || SecretNames.isParsersToken(text.substring(Math.max(0, nameStart - 20), nameEnd))) {
      return Optional.empty();
    }
    for (Map.Entry<Link, Pattern> link : LINKS.entrySet()) {
      Matcher between = at(link.getValue(), nameEnd);
      if (between.lookingAt()) {
        return valueAfter(link.getKey(), between.end())
            .filter(
                value ->
                    !SecretNames.isHarmless(
                        name, text.substring(value.lowerEndpoint(), value.upperEndpoint())));
      }
    }
    return Optional.empty();
  }

  private Optional<Range<Integer>> valueAfter(Link link, int start) {
    if (link == Link.ELEMENT) {
      return range(start, endOf("</", start));
    }
    if (link == Link.CALL) {
      // The secret may be any of the arguments, as in BasicAuth('user', 'x').
      return at(NO_ARGUMENTS, start).lookingAt() || text.startsWith(")", start)
          ? Optional.empty()
          : range(start, Math.max(endOfWord(start), closingBracket(start - 1)));
    }
    Matcher opening = at(OPENING, start);
    if (opening.lookingAt()) {
      return range(opening.end(), closing(opening.group(1), opening.end()));
    }
    boolean option = name.startsWith("-");
    switch (link) {
      case COMMA:
        return option
            ? range(start, endOfItem(start))
            : follows("(") ? range(start, endOfTuple(start)) : Optional.empty();
      case SPACE:
        return (option || isBareValue(start)) && !text.startsWith("--", start)
            ? range(start, endOfWord(start))
            : Optional.empty();
      default:
        return range(start, withFurtherCookies(endOfAssigned(start)));
    }
  }

  /** Whether the word after the name and a space is its value, as in a properties file. */
  private boolean isBareValue(int start) {
    return !follows("/")
        && CharMatcher.anyOf(" \t").matchesAllOf(text.substring(nameEnd, start))
        && SecretNames.isValueAfterSpace(name, text.substring(start, endOfWord(start)));
  }

  private int withFurtherCookies(int end) {
    Matcher further = at(FURTHER_COOKIES, end);
    return Ascii.toLowerCase(name).contains("cookie") && further.lookingAt() ? further.end() : end;
  }

  /** Where the bracket at {@code open} is closed outside quotes, or else the line's end. */
  private int closingBracket(int open) {
    int end = endOfLine(open);
    int depth = 0;
    for (int at = open; at < end; at++) {
      char c = text.charAt(at);
      if (c == '\'' || c == '"') {
        at = text.charAt(at - 1) == '\\' ? at : closing(String.valueOf(c), at + 1);
      } else if ("([{".indexOf(c) >= 0) {
        depth++;
      } else if (")]}".indexOf(c) >= 0 && --depth == 0) {
        return at;
      }
    }
    return end;
  }

  private int endOfAssigned(int start) {
    int before = nameStart - 1;
    if (follows("\"'")
        && text.charAt(nameEnd) != text.charAt(before)
        && text.charAt(nameEnd) != '\\') {
      // The name and the value are quoted together, as in '-Dpassword=two words'.
      return closing(text.substring(before, nameStart), start);
    }
    Matcher group = at(GROUP, start);
    if (group.lookingAt() && !text.startsWith(Redactor.MASK, start)) {
      int end = Math.min(closingBracket(group.end() - 1) + 1, endOfLine(start));
      return Math.max(end, endOfWord(start));
    }

    if (follows("?&;")) {
      Matcher next = at(NEXT_PARAMETER, start).region(start, endOfWord(start));
      return next.find() ? next.start() : endOfWord(start);
    }
    int lineStart = text.lastIndexOf('\n', nameStart) + 1;
    boolean wholeLine =
        nameStart - lineStart < MAX_NAME
            && text.substring(lineStart, nameStart).trim().isEmpty()
            && !name.startsWith("-");
    if (wholeLine && !text.substring(start, endOfLine(start)).matches(".* [\\w.-]+=.*")) {
      // A line of YAML or of a properties file.
      return endOfLine(start);
    }
    Matcher scheme = at(SCHEME, start);
    return endOfWord(scheme.lookingAt() ? scheme.end() : start);
  }

  /** A quote with more backslashes than the opening one, or a doubled one, is part of the value. */
  private int closing(String quote, int start) {
    for (int at = endOf(quote, start); text.startsWith(quote, at); at = endOf(quote, at)) {
      int after = at + quote.length();
      if (text.startsWith(quote, after)) {
        at = after + quote.length();
      } else if (at > start && text.charAt(at - 1) == '\\') {
        at = after;
      } else {
        return at;
      }
    }
    return endOfLine(start);
  }

  /** Without the quotes and brackets that close what stands around it. */
  private int endOfWord(int start) {
    int end = start;
    while (end < limit(start) && !Character.isWhitespace(text.charAt(end))) {
      end++;
    }
    while (end > start
        && ",;)]}'\"\\".indexOf(text.charAt(end - 1)) >= 0
        && !text.startsWith(Redactor.MASK, end - Redactor.MASK.length())) {
      end--;
    }
    return end;
  }

  private int endOfItem(int start) {
    int next = Math.min(endOf(", ", start), endOfLine(start));
    int bracket = CharMatcher.anyOf("])").lastIndexIn(text.substring(start, next));
    return text.startsWith("--", start)
        ? start
        : Math.max(endOfWord(start), bracket < 0 ? next : start + bracket);
  }

  private int endOfTuple(int start) {
    return text.startsWith(")", start)
        ? start
        : Math.max(endOfWord(start), Math.min(endOf(")", start), endOfLine(start)));
  }

  private int endOfLine(int start) {
    int end = text.substring(start, limit(start)).indexOf('\n');
    return end < 0 ? limit(start) : start + end;
  }

  /** Where {@code mark} is next, or else the line's end. */
  private int endOf(String mark, int start) {
    int end = text.substring(start, limit(start)).indexOf(mark);
    return end < 0 ? endOfLine(start) : start + end;
  }

  private int limit(int start) {
    return Math.min(text.length(), start + MAX_VALUE);
  }

  private boolean follows(String characters) {
    return nameStart > 0 && characters.indexOf(text.charAt(nameStart - 1)) >= 0;
  }

  private Matcher at(Pattern pattern, int start) {
    return pattern.matcher(text).region(start, limit(start));
  }

  private static Optional<Range<Integer>> range(int start, int end) {
    return end > start ? Optional.of(Range.closedOpen(start, end)) : Optional.empty();
  }
}
