package io.github.yarncoroner.analysis.diagnose;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.log.ThrownError;
import io.github.yarncoroner.analysis.signature.RowText;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.ImmutableAdvice;
import io.github.yarncoroner.common.model.ImmutableVerdict;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Signature.Meaning;
import io.github.yarncoroner.common.model.Verdict;
import io.github.yarncoroner.common.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Words a verdict from the signature that decided it, and from the error behind that. */
final class Verdicts {
  private static final int ERROR_CHARS = 320;

  private Verdicts() {}

  static ImmutableVerdict of(Sighting first, Death death, Sightings sightings) {
    ErrorFinder finder = new ErrorFinder(death, sightings);
    Sighting decided = first.row.isCause(Rank.REASON) ? finder.asThrown(first) : first;
    Optional<ErrorChain> chain =
        decided.row.tellsError() && !decided.row.namesReason()
            ? finder.behind(decided)
            : finder.beside(decided);
    Optional<Sighting> known = chain.flatMap(finder::knownErrorIn);
    // A row that says only that the program failed gives way to one that knows its error.
    Sighting found = known.filter(unused -> decided.row.onlySaysThatItFailed()).orElse(decided);
    Signature row = found.row;
    Sighting clean = sightings.redacted(found);
    Optional<ThrownError> thrown = chain.flatMap(ErrorChain::error);
    Optional<String> error = chain.flatMap(ErrorChain::describe);
    if (!error.isPresent()) {
      error = clean.group("error").map(Verdicts::asSentence);
    }
    boolean lacksError = row.tellsError() && !error.isPresent() && !row.namesReason();
    boolean ofChild = found.isBeside(other -> other.means() == Meaning.CHILD_FAILED);
    Optional<Evidence> lastLine =
        lacksError && (found.excerpt == null || row.rank() == Rank.STATUS || ofChild)
            ? finder.lastLine(ofChild)
            : Optional.empty();
    Optional<String> told =
        lastLine.isPresent()
            ? lastLine.map(line -> "The last line that it printed: " + asSentence(line.text()))
            : error.filter(unused -> row.tellsError()).map(text -> "Its error: " + text);

    Set<Evidence> evidence = new LinkedHashSet<>();
    thrown.filter(unused -> row.tellsError()).map(Sightings::quote).ifPresent(evidence::add);
    lastLine.ifPresent(evidence::add);
    // A traceback's first line adds nothing to its error.
    Stream.of(found, decided)
        .filter(each -> !thrown.isPresent() || each.row.rank() != Rank.TRACEBACK)
        .forEach(each -> evidence.add(sightings.quote(each)));

    // A driver that repeats a task's error is not where that happened.
    boolean ofTask = found.isIn(Voice.TASK) && !row.isFatal() && !death.launch().is(Role.EXECUTOR);
    RowText text =
        new RowText(
            row, death, ofTask ? "a task" : death.who(), group -> clean.group(group).orElse(""));
    // A launch can fail of an ordinary error, such as an unknown host, which has its own remedy.
    Optional<ImmutableAdvice> remedy =
        known
            .filter(
                each ->
                    row.isCause(Rank.LAUNCH)
                        && row.tellsError()
                        && row.audience() == Advice.Audience.OWNER)
            .filter(each -> !each.row.quotesMatch())
            .flatMap(each -> new RowText(each.row, death, group -> "").advice())
            .map(Optional::of)
            .orElseGet(text::advice);
    Confidence confidence =
        Comparators.max(row.confidence(), confidence(decided, death, sightings, !lacksError));
    Optional<String> site =
        thrown
            .filter(unused -> row.cause().equals(Optional.of(Cause.APPLICATION_ERROR)))
            .flatMap(each -> ErrorSites.of(each, chain.get()));
    // Whoever pasted a stack trace doesn't need to be sent to it.
    Optional<String> pointer = text.whereToLook().filter(unused -> lacksError || death.witnessed());
    ImmutableVerdict verdict =
        Verdict.of(row.cause().orElse(Cause.UNKNOWN), confidence, text.summary(told))
            .withRow(row)
            .withError(error)
            .withErrorKind(thrown.flatMap(ThrownError::kind))
            .withRetry(row.retry())
            .withEvidence(withoutRepeats(evidence))
            .withKiller(row.killer())
            .withAdvice(advice(remedy, site, pointer));
    return withCircumstances(verdict, death, sightings);
  }

  private static String asSentence(String text) {
    return ErrorChain.sentence(ErrorChain.shorten(text, ERROR_CHARS));
  }

  /** Two quotes of one long line differ in where they begin. */
  private static List<Evidence> withoutRepeats(Set<Evidence> quotes) {
    List<Evidence> kept = new ArrayList<>();
    for (Evidence quote : quotes) {
      if (kept.stream().noneMatch(earlier -> holds(earlier, quote) || holds(quote, earlier))) {
        kept.add(quote);
      }
    }
    return kept;
  }

  private static boolean holds(Evidence whole, Evidence part) {
    return whole.source().equals(part.source())
        && whole.text().contains(CharMatcher.is('.').trimFrom(part.text()));
  }

  private static Optional<Advice> advice(
      Optional<ImmutableAdvice> remedy, Optional<String> site, Optional<String> pointer) {
    String text =
        Stream.of(remedy.map(Advice::text), site, pointer)
            .flatMap(Streams::stream)
            .collect(joining(" "));
    return text.isEmpty()
        ? Optional.empty()
        : Optional.of(remedy.orElse(Advice.toOwner("")).withText(text));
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
