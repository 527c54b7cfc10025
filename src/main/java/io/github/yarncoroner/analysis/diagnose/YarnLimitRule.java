package io.github.yarncoroner.analysis.diagnose;

import static java.util.Comparator.comparing;

import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.ImmutableVerdict;
import io.github.yarncoroner.common.model.ProcessUse;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Verdict;
import io.github.yarncoroner.common.text.Sizes;
import java.util.Optional;

/** The NodeManager's own decision to kill, which outranks all else. Adds the limit's figures. */
final class YarnLimitRule implements Rule {
  @Override
  public Optional<Verdict> examine(Death death, Sightings sightings) {
    // Prefers a message that says "physical" or "virtual" to the exit status or a generic one.
    return sightings
        .ofRank(Rank.KILLED)
        .min(comparing(each -> each.row.confidence()))
        .map(kill -> withFigures(Verdicts.of(kill, death, sightings), kill, death, sightings));
  }

  private static Verdict withFigures(
      ImmutableVerdict verdict, Sighting kill, Death death, Sightings sightings) {
    boolean physical = verdict.cause() == Cause.YARN_PMEM_LIMIT;
    if (!physical && verdict.cause() != Cause.YARN_VMEM_LIMIT) {
      return verdict;
    }
    // The monitor prints both pairs of figures, and both can be over. Only the named limit counts.
    Optional<Sighting> usage = sightings.with(physical ? Clue.PHYSICAL_USAGE : Clue.VIRTUAL_USAGE);
    Optional<Long> used = size(usage, "1");
    Optional<Long> limit = size(usage, "2");
    String summary = verdict.summary();
    if (used.isPresent() && limit.isPresent()) {
      summary += " It used " + Sizes.describe(used.get(), limit.get()) + ".";
    }
    long python = death.vitals().peakBytes(ProcessUse::isPython);
    if (physical && python > 0) {
      summary += " Python processes held " + Sizes.describe(python) + ".";
    }
    // YARN cuts long diagnostics from the front, which is where the sentence is.
    Sighting shown = kill.excerpt == null ? usage.orElse(kill) : kill;
    return verdict
        .withSummary(summary)
        .withEvidence(sightings.quote(shown))
        .withUsedBytes(used)
        .withLimitBytes(limit);
  }

  private static Optional<Long> size(Optional<Sighting> usage, String group) {
    return usage.flatMap(each -> each.group(group)).flatMap(text -> Sizes.parse(text, 1));
  }
}
