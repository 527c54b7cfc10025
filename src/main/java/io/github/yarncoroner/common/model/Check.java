package io.github.yarncoroner.common.model;

import io.github.yarncoroner.common.text.Problem;
import java.util.Optional;
import org.immutables.value.Value;

/** One of doctor's results. */
@Value.Immutable
public interface Check {
  /** A problem keeps Coroner from its job or harms the node. Advice is worth following. */
  enum Result {
    OK,
    ADVICE,
    PROBLEM
  }

  String name();

  Result result();

  String text();

  Optional<String> fix();

  static Check ok(String name, String text) {
    return ImmutableCheck.builder().name(name).result(Result.OK).text(text).build();
  }

  static Check advice(String name, String text, String fix) {
    return ImmutableCheck.builder().name(name).result(Result.ADVICE).text(text).fix(fix).build();
  }

  static Check problem(String name, String text, String fix) {
    return ImmutableCheck.builder().name(name).result(Result.PROBLEM).text(text).fix(fix).build();
  }

  static Check of(String name, Problem problem) {
    return problem(name, problem.what(), problem.fix());
  }
}
