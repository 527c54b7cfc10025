package io.github.yarncoroner.model;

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

  String text();

  static ImmutableAdvice toOwner(String text) {
    return ImmutableAdvice.builder().audience(Audience.OWNER).text(text).build();
  }

  static ImmutableAdvice toAdmin(String text) {
    return ImmutableAdvice.builder().audience(Audience.ADMIN).text(text).build();
  }

  default Optional<String> assignment() {
    return setting().flatMap(name -> suggested().map(value -> name + "=" + value));
  }
}
