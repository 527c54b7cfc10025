package io.github.yarncoroner.analysis.diagnose;

import com.google.common.collect.ImmutableList;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Names a death's cause. Pure: no I/O and no clock. */
public final class Diagnosis {
  private final Signatures table;
  private final UnaryOperator<String> redactor;

  /** Direct records come before inference, and what went wrong first before the last signal. */
  private final List<Rule> rules =
      ImmutableList.of(
          new YarnLimitRule(),
          new OomKillRule(),
          new SignatureRule(Rank.SITE, Rank.CRASH),
          new GcSpiralRule(),
          new SignatureRule(Rank.TAKEN, Rank.TIMEOUT),
          new UnseenEndRule(),
          new SignatureRule(Rank.DISMISSED, Rank.DISMISSED),
          new WorkersFailedRule(this::of),
          new SignatureRule(Rank.RESOURCE, Rank.COMMON_ERROR));

  /** No text of a container's is quoted before it has passed through {@code redactor}. */
  public Diagnosis(Signatures table, UnaryOperator<String> redactor) {
    this.table = table;
    this.redactor = redactor;
  }

  public Verdict of(Death death) {
    Verdict own = byRules(death);
    return death.postMortem().map(file -> PostMortems.weigh(own, file, death, table)).orElse(own);
  }

  private Verdict byRules(Death death) {
    Sightings sightings = new Sightings(death, table, redactor);
    for (Rule rule : rules) {
      Optional<Verdict> verdict = rule.examine(death, sightings);
      if (verdict.isPresent()) {
        return verdict.get();
      }
    }
    return Verdicts.unexplained(death, sightings);
  }
}
