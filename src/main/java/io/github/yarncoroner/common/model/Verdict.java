package io.github.yarncoroner.common.model;

import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** A rule's answer. */
@Value.Immutable
public interface Verdict {
  Cause cause();

  /** The id of the signature that decided it. */
  Optional<String> signature();

  Optional<Retry> retry();

  /** The signature's own advice. */
  Optional<Advice> advice();

  Confidence confidence();

  Optional<Killer> killer();

  String summary();

  List<Evidence> evidence();

  Optional<Long> usedBytes();

  Optional<Long> limitBytes();

  List<String> unchecked();

  static ImmutableVerdict of(
      Cause cause, Confidence confidence, String summary, Evidence... evidence) {
    return ImmutableVerdict.builder()
        .cause(cause)
        .confidence(confidence)
        .summary(summary)
        .addEvidence(evidence)
        .build();
  }

  static ImmutableVerdict certain(Cause cause, String summary, Evidence... evidence) {
    return of(cause, Confidence.CERTAIN, summary, evidence);
  }

  static ImmutableVerdict likely(Cause cause, String summary, Evidence... evidence) {
    return of(cause, Confidence.LIKELY, summary, evidence);
  }
}
