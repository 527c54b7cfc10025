package io.github.yarncoroner.common.model;

import org.immutables.value.Value;

/** A quote, and where it is from. */
@Value.Immutable
public interface Evidence {
  @Value.Parameter
  String source();

  @Value.Parameter
  String text();

  static Evidence of(String source, String text) {
    return ImmutableEvidence.of(source, text);
  }
}
