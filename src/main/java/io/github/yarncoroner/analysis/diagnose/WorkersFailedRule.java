package io.github.yarncoroner.analysis.diagnose;

import static java.util.Collections.singletonList;
import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.ImmutableVerdict;
import io.github.yarncoroner.common.model.ImmutableWorker;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Signature.ShowsEnd;
import io.github.yarncoroner.common.model.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    Map<Cause, List<Verdict.Worker>> byCause = new LinkedHashMap<>();
    for (Death worker : Iterables.limit(death.workers(), MAX_WORKERS)) {
      Verdict its = diagnosis.apply(worker);
      if (!its.cause().isBenign()) {
        byCause
            .computeIfAbsent(its.cause(), unused -> new ArrayList<>())
            .add(ImmutableWorker.of(worker, its));
      }
    }
    ImmutableVerdict judged =
        verdict
            .withErrorKind(Optional.empty())
            .withConfidence(byCause.isEmpty() ? Confidence.LIKELY : Confidence.CERTAIN)
            .withRetry(
                byCause.values().stream()
                    .flatMap(List::stream)
                    .flatMap(each -> Streams.stream(each.verdict().retry()))
                    .max(naturalOrder()));
    byCause.remove(Cause.UNKNOWN);
    Optional<Verdict.Worker> commonest =
        byCause.values().stream().max(comparingInt(List::size)).map(alike -> alike.get(0));
    if (!commonest.isPresent()) {
      return byQuotedError(judged, death, sightings);
    }
    Verdict theirs = commonest.get().verdict();
    String counts = byCause.values().stream().map(WorkersFailedRule::count).collect(joining());
    Optional<String> error =
        theirs.error().filter(unused -> theirs.cause().category() != Category.MEMORY);
    return judged
        .withSummary(
            verdict.summary() + counts + error.map(text -> " The error: " + text).orElse(""))
        .withErrorKind(theirs.errorKind())
        .withWorker(commonest.get());
  }

  /** " 3 executors ran out of heap." */
  private static String count(List<Verdict.Worker> alike) {
    Verdict.Worker first = alike.get(0);
    return " " + first.verdict().cause().befell(alike.size(), first.death().noun());
  }

  /** Its log names no dead worker, but may quote one's error. */
  private static Verdict byQuotedError(ImmutableVerdict verdict, Death death, Sightings sightings) {
    Optional<Sighting> quoted =
        sightings
            .where(row -> row.isCause(Rank.MEMORY), Voice.ABOUT_WORKERS)
            .filter(each -> each.excerpt != null)
            .findFirst();
    if (!quoted.isPresent()) {
      return verdict.withSummary(verdict.summary() + " Its log doesn't show why.");
    }
    Cause cause = quoted.get().row.cause().orElse(Cause.UNKNOWN);
    Launch worker =
        ImmutableLaunch.builder()
            .framework(death.launch().framework())
            .role(death.launch().is(Framework.SPARK) ? Role.EXECUTOR : Role.TASK)
            .build();
    return verdict
        .withSummary(
            verdict.summary() + " By the error that it quotes, they " + cause.whatHappened() + ".")
        .withEvidence(
            Iterables.concat(singletonList(sightings.quote(quoted.get())), verdict.evidence()))
        .withWorker(
            ImmutableWorker.of(
                ImmutableDeath.builder().launch(worker).jobClues(death.jobClues()).build(),
                Verdict.likely(cause, "")));
  }
}
