package io.github.yarncoroner.common.model;

import java.time.Instant;
import java.util.Optional;
import org.immutables.value.Value;

/** Which findings to read. Every part that is present must hold. */
@Value.Immutable
public interface Query {
  Optional<Cause> cause();

  Optional<Category> category();

  Optional<String> applicationId();

  Optional<String> user();

  Optional<String> node();

  Optional<Instant> since();

  /** The first moment that is too late. */
  Optional<Instant> until();

  default boolean matches(Entry entry) {
    Optional<Cause> its =
        entry instanceof Finding ? Optional.of(((Finding) entry).cause()) : Optional.empty();
    return allows(cause(), its)
        && allows(category(), its.map(Cause::category))
        && allows(applicationId(), entry.applicationId())
        && allows(user(), entry.user())
        && allows(node(), entry.node())
        && until().map(end -> entry.when().orElse(Instant.MIN).isBefore(end)).orElse(true)
        && since().map(start -> !entry.when().orElse(Instant.MIN).isBefore(start)).orElse(true);
  }

  static <T> boolean allows(Optional<T> wanted, Optional<T> actual) {
    return !wanted.isPresent() || wanted.equals(actual);
  }
}
