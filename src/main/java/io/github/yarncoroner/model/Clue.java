package io.github.yarncoroner.model;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A wording to look for in containers' text. */
public final class Clue {
  /** How far a match may reach before and after its needle. */
  private static final int REACH = 400;

  private final String needle;
  private final Supplier<Pattern> pattern;

  private Clue(String needle, String regex) {
    this.needle = needle;
    this.pattern = Suppliers.memoize(() -> Pattern.compile(regex));
  }

  public static Clue of(String phrase) {
    return new Clue(phrase, Pattern.quote(phrase));
  }

  /**
   * A pattern whose every match holds {@code needle}. The pattern is compiled and run only near the
   * needle, which the JDK finds far faster.
   */
  public static Clue of(String needle, String regex) {
    return new Clue(needle, regex);
  }

  public boolean isIn(String text) {
    return find(text, 0).isPresent();
  }

  public Optional<Match> find(String text) {
    return find(text, 0);
  }

  private Optional<Match> find(String text, int from) {
    for (int at = text.indexOf(needle, from); at >= 0; at = text.indexOf(needle, at + 1)) {
      int start = Math.max(from, at - REACH);
      String near = text.substring(start, Math.min(text.length(), at + needle.length() + REACH));
      Matcher matcher = pattern.get().matcher(near);
      // A match that begins after this needle is the next needle's, which sees it whole.
      if (matcher.find() && start + matcher.start() <= at) {
        return Optional.of(new Match(matcher, start));
      }
      from = Math.max(from, at - REACH / 8);
    }
    return Optional.empty();
  }

  public List<Match> findAll(String text) {
    List<Match> matches = new ArrayList<>();
    for (Optional<Match> next = find(text, 0);
        next.isPresent();
        next = find(text, next.get().end())) {
      matches.add(next.get());
    }
    return matches;
  }

  public static boolean anyIn(List<Clue> clues, String text) {
    return clues.stream().anyMatch(clue -> clue.isIn(text));
  }

  /** Where a clue was found, and its groups. */
  public static final class Match {
    private final Matcher matcher;
    private final int offset;

    private Match(Matcher matcher, int offset) {
      this.matcher = matcher;
      this.offset = offset;
    }

    public int start() {
      return offset + matcher.start();
    }

    public int end() {
      return offset + matcher.end();
    }

    /** Empty for a group that took no part. */
    public String group(int index) {
      return Strings.nullToEmpty(matcher.group(index));
    }
  }
}
