package io.github.yarncoroner.common.model;

import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** A rule's answer. */
@Value.Immutable
public interface Verdict {
  Cause cause();

  /** The signature that decided it. */
  Optional<Signature> row();

  /** The error behind it, in whole sentences. */
  Optional<String> error();

  Optional<String> errorKind();

  /** For a master that gave up: one of the workers that died of the commonest cause. */
  Optional<Worker> worker();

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

  /** A death with its verdict. */
  @Value.Immutable(builder = false)
  interface Worker {
    @Value.Parameter
    Death death();

    @Value.Parameter
    Verdict verdict();
  }

  default Optional<String> signature() {
    return row().map(Signature::id);
  }

  /** Whether the signature that decided it has this clue. */
  default boolean has(Clue clue) {
    return row().filter(its -> its.has(clue)).isPresent();
  }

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
