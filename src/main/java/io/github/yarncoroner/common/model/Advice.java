package io.github.yarncoroner.common.model;

import static java.util.stream.Collectors.toList;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** One thing to change, and why. */
@Value.Immutable
public interface Advice {
  /** Who can make the change. */
  enum Audience {
    OWNER,
    ADMIN
  }

  Audience audience();

  Optional<String> setting();

  /** Present only if it was read, or follows from what was read. */
  Optional<String> current();

  /** Can be pasted after "setting=". */
  Optional<String> suggested();

  /** What to add to a size whose current value is not known, such as "512m". */
  Optional<String> increase();

  String text();

  static ImmutableAdvice toOwner(String text) {
    return ImmutableAdvice.builder().audience(Audience.OWNER).text(text).build();
  }

  static ImmutableAdvice toAdmin(String text) {
    return ImmutableAdvice.builder().audience(Audience.ADMIN).text(text).build();
  }

  /** Its text, with its setting's name where there is no value to print beside that. */
  default String sentence() {
    return text()
        + setting()
            .filter(name -> !suggested().isPresent() && !text().contains(name))
            .map(name -> " The setting is " + name + ".")
            .orElse("");
  }

  default Optional<String> assignment() {
    return setting().flatMap(name -> suggested().map(value -> name + "=" + value));
  }

  /**
   * Each "setting=value" for the job's owner. They belong together: a job may not start with only
   * some.
   */
  static List<String> conf(List<Advice> advice) {
    return advice.stream()
        .filter(each -> each.audience() == Audience.OWNER)
        .flatMap(each -> Streams.stream(each.assignment()))
        .collect(toList());
  }
}
