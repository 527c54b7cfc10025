package io.github.yarncoroner.common.settings;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Range;
import com.google.common.primitives.Ints;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Sizes;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A setting's name, type, default, range and meaning, which also feed the docs and doctor. */
public final class Setting<T> {
  public static final String PREFIX = "yarn.nodemanager.coroner.";
  private static final Pattern DURATION = Pattern.compile("(?i)(\\d{1,9}) ?(ms|s|m|h|d)");
  private static final Map<String, Long> UNIT_MILLIS =
      ImmutableMap.of("ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

  private final String name;
  private final String byDefault;
  private final String allowed;
  private final String meaning;
  private final Function<String, Optional<T>> parser;

  private Setting(
      String name,
      String byDefault,
      String allowed,
      String meaning,
      Function<String, Optional<T>> parser) {
    this.name = PREFIX + name;
    this.byDefault = byDefault;
    this.allowed = allowed;
    this.meaning = meaning;
    this.parser = parser;
  }

  static Setting<String> text(
      String name, String byDefault, String regex, String allowed, String meaning) {
    return new Setting<>(
        name,
        byDefault,
        allowed,
        meaning,
        text -> Optional.of(text).filter(value -> value.isEmpty() || value.matches(regex)));
  }

  static Setting<Boolean> flag(String name, boolean byDefault, String meaning) {
    return new Setting<>(
        name,
        String.valueOf(byDefault),
        "true or false",
        meaning,
        text ->
            Optional.of(text)
                .filter(value -> value.matches("(?i)true|false"))
                .map(Boolean::valueOf));
  }

  static Setting<Integer> count(String name, int byDefault, int least, int most, String meaning) {
    return ranged(
        name,
        String.valueOf(byDefault),
        String.valueOf(least),
        String.valueOf(most),
        meaning,
        text -> Optional.ofNullable(Ints.tryParse(text)));
  }

  static Setting<Duration> duration(
      String name, String byDefault, String least, String most, String meaning) {
    return ranged(name, byDefault, least, most, meaning, Setting::parseDuration);
  }

  static Setting<Long> size(
      String name, String byDefault, String least, String most, String meaning) {
    return ranged(name, byDefault, least, most, meaning, text -> Sizes.parse(text, 1));
  }

  private static <T extends Comparable<T>> Setting<T> ranged(
      String name,
      String byDefault,
      String least,
      String most,
      String meaning,
      Function<String, Optional<T>> parser) {
    Range<T> range = Range.closed(parser.apply(least).get(), parser.apply(most).get());
    return new Setting<>(
        name, byDefault, least + " to " + most, meaning, text -> parser.apply(text).filter(range));
  }

  /** "500ms", "5s", "15m", "2h", "7d". */
  public static Optional<Duration> parseDuration(String text) {
    Matcher match = DURATION.matcher(text);
    return match.matches()
        ? Optional.of(
            Duration.ofMillis(
                Long.parseLong(match.group(1))
                    * UNIT_MILLIS.getOrDefault(Ascii.toLowerCase(match.group(2)), 0L)))
        : Optional.empty();
  }

  /** The configured value, or the default in place of a wrong one. */
  public T in(Site site) {
    return site.get(name).flatMap(parser).orElseGet(() -> parser.apply(byDefault).get());
  }

  Optional<Problem> check(Site site) {
    // A URL can hold a secret, so the wrong value is shown only if it is none.
    return site.get(name)
        .filter(value -> !parser.apply(value).isPresent())
        .map(
            value ->
                new Problem(
                    name
                        + " has a wrong value"
                        + (name.endsWith("url") ? "" : ", '" + value + "'")
                        + ", so Coroner uses the default.",
                    "Set it to " + allowed + "."));
  }

  public String name() {
    return name;
  }

  public String byDefault() {
    return byDefault;
  }

  public String allowed() {
    return allowed;
  }

  public String meaning() {
    return meaning;
  }
}
