package io.github.yarncoroner.analysis.diagnose;

import static java.util.Collections.singletonList;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.ImmutableVerdict;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Verdict;
import io.github.yarncoroner.common.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes a verdict from the signature that decided it, and says how sure that is. */
final class Verdicts {
  private Verdicts() {}

  static ImmutableVerdict of(Sighting found, Death death, Sightings sightings) {
    Explanation told = new Explanation(found, death, sightings);
    Signature row = told.row;
    Confidence confidence =
        Comparators.max(
            row.confidence(), confidence(told.decided, death, sightings, !told.lacksError));
    ImmutableVerdict verdict =
        Verdict.of(row.cause().orElse(Cause.UNKNOWN), confidence, told.summary())
            .withRow(row)
            .withError(told.error)
            .withErrorKind(told.errorKind())
            .withRetry(row.retry())
            .withEvidence(told.evidence())
            .withKiller(row.killer())
            .withAdvice(told.advice());
    return withCircumstances(verdict, death, sightings);
  }

  /** Only a direct record is certain. A process can catch an error, and die of something else. */
  private static Confidence confidence(
      Sighting found, Death death, Sightings sightings, boolean quotesError) {
    Signature row = found.row;
    boolean ended =
        found.isBeside(Signature::isFatal)
            || death.exitStatus().isPresent()
            || sightings.first(Rank.FAILED).isPresent();
    boolean sure = row.isReport() || found.excerpt == null || row.cause().get().isBenign();
    if (row.rank() == Rank.MEMORY) {
      sure =
          found.isIn(Voice.REPORT)
              || sightings.failedByItself()
              || sightings.with(Clue.OOM_HANDLER).isPresent()
              || (death.launch().is(Role.EXECUTOR) && !death.exitedWith(ExitStatus.SIGKILL));
    } else if (!sure) {
      sure = ended && (found.isIn(Voice.REPORT) || sightings.failedByItself());
    }
    // Without the logs, only YARN's own reason for an end is certain. A stop may follow a failure.
    sure &= !death.logsMissed() || (row.isReport() && row.rank() != Rank.STOPPED);
    sure &= quotesError || !row.tellsError();
    return sure || row.confidence() != Confidence.CERTAIN ? row.confidence() : Confidence.LIKELY;
  }

  private static ImmutableVerdict withCircumstances(
      ImmutableVerdict verdict, Death death, Sightings sightings) {
    if (verdict.cause().category() == Category.UNEXPLAINED) {
      Optional<Sighting> outlived =
          sightings
              .where(row -> row.isCause(Rank.MEMORY), Voice.OUTLIVED)
              .filter(each -> each.excerpt != null)
              .findFirst();
      List<Evidence> evidence = new ArrayList<>(verdict.evidence());
      evidence.addAll(death.ruledOut());
      outlived.map(sightings::quote).ifPresent(evidence::add);
      ImmutableVerdict noted =
          verdict
              .withEvidence(evidence)
              .withSummary(
                  verdict.summary()
                      + (outlived.isPresent()
                          ? " It had an OutOfMemoryError earlier, but kept running."
                          : ""));
      return death.limits().elastic() && death.exitedWith(ExitStatus.SIGKILL)
          ? withElasticSuspect(noted, death)
          : noted;
    }
    Optional<Sighting> frame = sightings.with(Clue.CRASH_FRAME).map(sightings::redacted);
    if (verdict.cause() == Cause.NATIVE_CRASH && frame.isPresent()) {
      return verdict
          .withSummary(
              verdict.summary()
                  + frame
                      .get()
                      .group("1")
                      .map(name -> " The crash was in " + name + ".")
                      .orElse(""))
          .withEvidence(
              Iterables.concat(verdict.evidence(), singletonList(sightings.quote(frame.get()))));
    }
    if (verdict.cause() == Cause.STOPPED_BY_RESOURCEMANAGER && !death.unfinishedTasks().isEmpty()) {
      return verdict.withUnchecked(
          "Whether the driver timed it out: it had not finished "
              + death.unfinishedTasks().get(0)
              + ". The driver's log knows.");
    }
    if (verdict.has(Clue.STOP_WITHOUT_REASON)
        && death.witnessed()
        && death.launch().task().isPresent()) {
      return verdict
          .withConfidence(Confidence.LIKELY)
          .withUnchecked(
              "Whether its master timed it out: its log doesn't show that its task finished. To"
                  + " see what the master recorded, run: coroner show "
                  + death.applicationInCommand());
    }
    boolean ownSignal =
        verdict.cause().category() == Category.MEMORY
            && death.exitedWith(ExitStatus.SIGTERM, ExitStatus.SIGKILL)
            && sightings.with(Clue.OOM_HANDLER).isPresent();
    return ownSignal
        ? verdict.withSummary(
            verdict.summary()
                + " Exit code "
                + death.statusEvidence().text()
                + " comes from the JVM stopping itself.")
        : verdict;
  }

  private static ImmutableVerdict withElasticSuspect(ImmutableVerdict verdict, Death death) {
    return verdict
        .withSummary(
            verdict.summary()
                + " It may have been YARN's elastic memory controller, which is turned on here and"
                + " kills in this way.")
        .withAdvice(
            Advice.toAdmin(
                "The controller records its kills only in the NodeManager's log. On the node, run:"
                    + " grep -h "
                    + death.containerId().orElse("")
                    + " NODEMANAGER_LOG | coroner explain"));
  }

  /** No signature fits. */
  static Verdict unexplained(Death death, Sightings sightings) {
    boolean tellsOfItsWork = death.failedTask().isPresent() || !death.dags().isEmpty();
    boolean endedWell =
        death.exitedWith(ExitStatus.SUCCESS)
            || (!death.exitStatus().isPresent() && death.excerpts().isEmpty());
    if (tellsOfItsWork && endedWell) {
      return Verdict.likely(
          Cause.STOPPED_BY_APPLICATION,
          "This " + death.noun() + " ended normally.",
          death.statusEvidence());
    }
    Evidence shown =
        death.excerpts().stream()
            .filter(each -> each.voice == Voice.REPORT)
            .reduce((first, last) -> last)
            .map(
                last ->
                    Evidence.of(
                        last.source,
                        Texts.shorten(sightings.redacted(last).text.replace('\n', ' '), 300)))
            .orElseGet(death::statusEvidence);
    return Verdict.of(
        Cause.UNKNOWN,
        Confidence.UNSURE,
        "The evidence shows that " + death.who() + " ended, but not why.",
        shown);
  }
}
