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
    Optional<Finding> finding =
        entry instanceof Finding ? Optional.of((Finding) entry) : Optional.empty();
    return (allowsCause(finding.map(Finding::cause))
            || allowsCause(finding.map(Finding::countedCause)))
        && allows(applicationId(), entry.applicationId())
        && allows(user(), entry.user())
        && allows(node(), entry.node())
        && until().map(end -> entry.when().orElse(Instant.MIN).isBefore(end)).orElse(true)
        && since().map(start -> !entry.when().orElse(Instant.MIN).isBefore(start)).orElse(true);
  }

  default boolean allowsCause(Optional<Cause> its) {
    return allows(cause(), its) && allows(category(), its.map(Cause::category));
  }

  static <T> boolean allows(Optional<T> wanted, Optional<T> actual) {
    return !wanted.isPresent() || wanted.equals(actual);
  }
}
