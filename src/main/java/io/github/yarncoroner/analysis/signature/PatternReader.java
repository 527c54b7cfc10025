package io.github.yarncoroner.analysis.signature;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads an RE2 pattern for its shape. It runs before RE2 does, which would build a pattern of any
 * size, so it accepts wrong syntax too and leaves the complaint to RE2.
 */
final class PatternReader {
  private static final Pattern GROUP_START =
      Pattern.compile("\\((?:\\?(?:P?<\\w+>|([a-zA-Z-]*)(?::|(?=\\)))))?");
  private static final Pattern CLASS =
      Pattern.compile(
          "\\[\\^?]?(?:\\[:\\^?\\w+:]|\\\\.|[^]\\\\])*+]|\\.|\\\\(?:[pPx]\\{[^}]*}|[pP].|x..|\\d{1,3}|[a-zA-Z])");
  private static final Pattern ANCHOR = Pattern.compile("[$^]|\\\\[bBAz]");
  private static final Pattern QUOTED = Pattern.compile("\\\\Q(.*?)(?:\\\\E|$)");
  private static final Pattern SPACES = Pattern.compile("(?:\\\\? )+");
  private static final Pattern CHARACTER = Pattern.compile("(?s)\\\\?(.)");
  private static final Pattern REPEAT =
      Pattern.compile("(?:([*+?])|\\{(\\d{1,6})(?:(,)(\\d{1,6})?)?})\\??");

  final PatternShape shape;
  boolean ignoresCase;

  /** The same pattern, in which a space also matches the line break of a wrapped paste. */
  final StringBuilder wrapping = new StringBuilder();

  private final String pattern;
  private int at;
  private boolean capturesOrAnchors;

  PatternReader(String pattern) {
    this.pattern = pattern;
    this.shape = alternatives();
    wrapping.append(pattern, at, pattern.length());
  }

  /** Whether it is nothing but a choice of fixed texts. */
  boolean isPlain() {
    return shape.exact && !capturesOrAnchors;
  }

  private PatternShape alternatives() {
    PatternShape all = sequence();
    while (take('|')) {
      all = all.or(sequence());
    }
    return all;
  }

  private PatternShape sequence() {
    List<PatternShape> parts = new ArrayList<>();
    while (at < pattern.length() && pattern.charAt(at) != '|' && pattern.charAt(at) != ')') {
      PatternShape atom = atom();
      parts.add(take(REPEAT).map(repeat -> repeated(atom, repeat)).orElse(atom));
    }
    return PatternShape.sequence(parts);
  }

  private static PatternShape repeated(PatternShape atom, Matcher repeat) {
    String sign = repeat.group(1);
    if (sign != null) {
      return atom.repeated(sign.equals("+") ? 1 : 0, sign.equals("?") ? 1 : PatternShape.UNBOUNDED);
    }
    int least = Integer.parseInt(repeat.group(2));
    int open = repeat.group(3) == null ? least : PatternShape.UNBOUNDED;
    return atom.repeated(least, repeat.group(4) == null ? open : Integer.parseInt(repeat.group(4)));
  }

  private PatternShape atom() {
    Optional<Matcher> group = take(GROUP_START);
    if (group.isPresent()) {
      ignoresCase |= Strings.nullToEmpty(group.get().group(1)).contains("i");
      capturesOrAnchors |= group.get().group(1) == null || ignoresCase;
      PatternShape inside = alternatives();
      take(')');
      return inside;
    }
    Optional<Matcher> spaces = peek(SPACES);
    if (spaces.isPresent()) {
      at = spaces.get().end();
      wrapping.append("\\s");
      return PatternShape.literal(" ");
    }
    if (take(ANCHOR).isPresent()) {
      capturesOrAnchors = true;
      return PatternShape.literal("");
    }
    Optional<Matcher> quoted = take(QUOTED);
    if (!quoted.isPresent() && take(CLASS).isPresent()) {
      return PatternShape.anyCharacter();
    }
    return PatternShape.literal(quoted.orElseGet(() -> take(CHARACTER).get()).group(1));
  }

  private Optional<Matcher> peek(Pattern token) {
    return Optional.of(token.matcher(pattern).region(at, pattern.length()))
        .filter(Matcher::lookingAt);
  }

  private Optional<Matcher> take(Pattern token) {
    Optional<Matcher> taken = peek(token);
    taken.ifPresent(
        match -> {
          wrapping.append(match.group());
          at = match.end();
        });
    return taken;
  }

  private boolean take(char wanted) {
    boolean there = at < pattern.length() && pattern.charAt(at) == wanted;
    if (there) {
      wrapping.append(pattern.charAt(at++));
    }
    return there;
  }
}
