package io.github.yarncoroner.analysis.diagnose;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Streams;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.ImmutableVerdict;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Signature.ShowsEnd;
import io.github.yarncoroner.common.model.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A driver or ApplicationMaster gave up because its other containers died. */
final class WorkersFailedRule implements Rule {
  /** Enough to name the causes. A big application can lose thousands of workers. */
  private static final int MAX_WORKERS = 500;

  private final Function<Death, Verdict> diagnosis;

  WorkersFailedRule(Function<Death, Verdict> diagnosis) {
    this.diagnosis = diagnosis;
  }

  @Override
  public Optional<Verdict> examine(Death death, Sightings sightings) {
    // A master that has reported its failure exits 0, or is stopped by the ResourceManager.
    boolean mayHaveGivenUp =
        sightings.failedByItself()
            || death.exitedWith(ExitStatus.SUCCESS, ExitStatus.KILLED_BY_APPMASTER);
    boolean ofTaskError =
        sightings.where(Signature::isFatal, Voice.TASK).anyMatch(each -> each.excerpt != null);
    if (!mayHaveGivenUp
        || ofTaskError
        || death.launch().role().filter(Role::isWorker).isPresent()) {
      return Optional.empty();
    }
    return sightings
        .where(row -> row.isCause(Rank.WORKERS), Voice.REPORT, Voice.OWN, Voice.ABOUT_WORKERS)
        .filter(each -> each.row.showsEnd() != ShowsEnd.NEVER || each.isIn(Voice.ABOUT_WORKERS))
        .min(comparing(each -> each.row.confidence()))
        .map(gaveUp -> withTheirCauses(Verdicts.of(gaveUp, death, sightings), death, sightings));
  }

  private Verdict withTheirCauses(ImmutableVerdict verdict, Death death, Sightings sightings) {
    List<Verdict> failures =
        death.workers().stream()
            .limit(MAX_WORKERS)
            .map(diagnosis)
            .filter(each -> !each.cause().isBenign())
            .collect(toList());
    String named =
        failures.stream()
            .filter(each -> each.cause() != Cause.UNKNOWN)
            .map(Verdict::cause)
            .collect(ImmutableMultiset.toImmutableMultiset())
            .entrySet()
            .stream()
            .map(each -> each.getCount() + " of " + each.getElement())
            .collect(joining(", "));
    String quoted =
        sightings
            .where(row -> row.isCause(Rank.MEMORY), Voice.ABOUT_WORKERS)
            .filter(each -> each.excerpt != null)
            .findFirst()
            .flatMap(each -> each.row.cause())
            .map(cause -> " By the error that it quotes, they died of " + cause + ".")
            .orElse(" Its log doesn't show why: see their own findings.");
    return verdict
        .withSummary(verdict.summary() + (named.isEmpty() ? quoted : " They died: " + named + "."))
        .withConfidence(failures.isEmpty() ? Confidence.LIKELY : Confidence.CERTAIN)
        .withRetry(
            failures.stream().flatMap(each -> Streams.stream(each.retry())).max(naturalOrder()));
  }
}
