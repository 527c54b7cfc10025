package io.github.yarncoroner.cli.retry;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Streams;
import io.github.yarncoroner.common.text.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads and raises one limit in a setting of JVM options, and leaves the rest as it was written.
 */
final class JavaOptions {
  static final String DIRECT = "-XX:MaxDirectMemorySize=";
  static final String METASPACE = "-XX:MaxMetaspaceSize=";

  /** One option, as Spark splits them: quotes and backslashes keep spaces in it. */
  private static final Pattern OPTION =
      Pattern.compile(
          "(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'|\\\\.|[^\\s\"'\\\\]++|[\"'\\\\])++\\s*");

  private JavaOptions() {}

  /** The limit that a role's JVM had. Empty if no option set it. */
  static Optional<Long> limit(String option, String role, SparkSettings settings) {
    Optional<Long> own =
        settings.getIfKnown(role + "extraJavaOptions").flatMap(options -> last(option, options));
    // The job's own options come last. Of the others, the largest is the safe one to go by.
    return own.isPresent()
        ? own
        : settings.javaOptionLists(role).stream()
            .flatMap(text -> Streams.stream(last(option, text)))
            .max(naturalOrder());
  }

  static Optional<Long> last(String option, String options) {
    return Streams.findLast(
            split(options).stream()
                .map(JavaOptions::unquoted)
                .filter(each -> each.startsWith(option)))
        .flatMap(each -> Sizes.parse(each.substring(option.length()), 1));
  }

  static String with(String option, long bytes, String options) {
    String others =
        split(options).stream()
            .filter(each -> !unquoted(each).startsWith(option))
            .collect(joining());
    return (others.isEmpty() || others.matches("(?s).*[^\\\\]\\s") ? others : others + " ")
        + option
        + Sizes.withUnit(bytes);
  }

  /** Each keeps the spaces after it. */
  private static List<String> split(String options) {
    List<String> all = new ArrayList<>();
    for (Matcher each = OPTION.matcher(options); each.find(); ) {
      all.add(each.group());
    }
    return all;
  }

  private static String unquoted(String option) {
    return CharMatcher.anyOf("\"'").removeFrom(option).trim();
  }
}
