package io.github.yarncoroner.analysis.log;

import static java.util.stream.Collectors.toList;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Signature.Meaning;
import io.github.yarncoroner.common.model.Signature.ShowsEnd;
import io.github.yarncoroner.common.time.LogTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Tells the errors that ended a program from those that it outlived, or that its shutdown caused.
 */
final class LastWords {
  /** A driver can take minutes to shut down after its fatal error. */
  private static final int OUTLIVED_SECONDS = 600;

  /** A warning leads to an end at once, or not at all. */
  private static final int WARNING_SECONDS = 30;

  /** A program that logged for this long had started. */
  private static final int STARTED_SECONDS = 10;

  private static final int CLOSING_LINES = 5;

  private final List<Passage> passages;
  private final Set<Section> sections = new HashSet<>();

  /** Where it says that it finished, carried on or was told to stop. */
  private final List<Passage> turns = new ArrayList<>();

  /** Python raised another exception while it handled a failed job. */
  private final boolean raisedAgain;

  private final Set<Passage> outlived = new HashSet<>();

  /** Ask each one a single question. */
  LastWords(List<Passage> all, List<Section> logs) {
    raisedAgain =
        all.stream()
            .anyMatch(
                each ->
                    each.excerpt.voice == Voice.ABOUT_WORKERS
                        && each.excerpt.means(Meaning.CHAINED));
    passages = new ArrayList<>(all);
    passages.removeIf(each -> each.excerpt.voice == Voice.REPORT);
    passages.forEach(each -> sections.add(each.section));
    sections.addAll(logs);
    passages.removeIf(each -> each.excerpt.hits.isEmpty());
    for (Passage each : passages) {
      if (each.excerpt.voice == Voice.OWN && each.has(LastWords::isTurn)) {
        turns.add(each);
      }
    }
  }

  /** Whether an error that the program did not outlive shows a failure. */
  boolean showFailure() {
    // Most logs show none at all, which is much quicker to tell.
    if (passages.stream().noneMatch(this::showsFailure)) {
      return false;
    }
    outlived();
    return passages.stream().anyMatch(this::showsFailure);
  }

  /** The errors that are no cause. */
  Set<Passage> outlived() {
    // An error that was outlived must not hide another, so those go first.
    drop(this::wasOutlived);
    if (endedOfAnUnrelatedError()) {
      drop(error -> error.excerpt.means(Meaning.CATCHABLE));
    }
    List<Passage> fatal =
        passages.stream().filter(each -> each.has(Signature::isFatal)).collect(toList());
    drop(error -> yieldsTo(fatal, error));
    // Python may print its last exception well before the JVM has shut down.
    Streams.findLast(
            passages.stream()
                .filter(
                    each -> each.header.isEmpty() && each.has(row -> row.isCause(Rank.TRACEBACK))))
        .ifPresent(
            last -> drop(error -> isWeak(error) && isOwnWarning(error) && !precedes(last, error)));
    return outlived;
  }

  private void drop(Predicate<Passage> which) {
    outlived.addAll(passages.stream().filter(LastWords::isError).filter(which).collect(toList()));
    passages.removeAll(outlived);
  }

  private static boolean isError(Passage passage) {
    return passage.has(row -> row.cause().isPresent() && !row.isReport() && !isStop(row));
  }

  static boolean isStop(Signature row) {
    return !row.isReport() && (row.isCause(Rank.STOPPED) || row.isCause(Rank.SIGNALLED));
  }

  private static boolean isTurn(Signature row) {
    return isStop(row) || row.means() == Meaning.CARRIED_ON;
  }

  private static boolean isGrave(Signature row) {
    return row.isCause(Rank.MEMORY) || row.isCause(Rank.CRASH) || row.isCause(Rank.SITE);
  }

  private static boolean isWeak(Passage error) {
    return !error.has(row -> row.isFatal() || isGrave(row));
  }

  private static boolean isOwnWarning(Passage error) {
    return error.excerpt.voice == Voice.OWN && LogLines.isWarning(error.header);
  }

  private boolean wasOutlived(Passage error) {
    // A session goes on after such an error, but no other container can tell of it.
    if (error.has(row -> row.has(Clue.DAG_NOT_SET_UP))) {
      return false;
    }
    boolean weak = isWeak(error);
    long age = secondsLoggedAfter(error);
    boolean warning = weak && isOwnWarning(error);
    if ((weak && error.excerpt.means(Meaning.SURVIVED))
        || age > (warning ? WARNING_SECONDS : OUTLIVED_SECONDS)
        || (error.has(row -> row.isCause(Rank.LAUNCH)) && hadStarted(error, age))) {
      return true;
    }
    for (Passage other : turns) {
      boolean succeeded = other.excerpt.means(Meaning.SUCCEEDED);
      if ((succeeded && (weak || !precedes(other, error)))
          || (other.excerpt.means(Meaning.CARRIED_ON) && precedes(error, other))) {
        return true;
      }
      // What came before a stop did not end it, and what came after is the stop's doing.
      boolean aftermath = precedes(other, error) || error.excerpt.means(Meaning.AFTERMATH);
      if (other.has(LastWords::isStop)
          && !error.has(LastWords::isGrave)
          && (aftermath || (weak && precedes(error, other)))) {
        return true;
      }
    }
    return false;
  }

  /** A driver can catch the failure of a job, go on, and then die of an error of its own. */
  private boolean endedOfAnUnrelatedError() {
    List<Passage> catchable =
        passages.stream().filter(each -> each.excerpt.means(Meaning.CATCHABLE)).collect(toList());
    Optional<Passage> uncaught = passages.stream().filter(LastWords::isUncaught).findFirst();
    return !raisedAgain
        && uncaught.isPresent()
        && catchable.stream()
            .allMatch(
                each -> each.section != uncaught.get().section || precedes(each, uncaught.get()));
  }

  private static boolean isUncaught(Passage error) {
    return error.excerpt.voice == Voice.OWN
        && (error.has(row -> row.isCause(Rank.FAILED) && row.means() != Meaning.CHILD_FAILED)
            || (error.has(row -> row.isCause(Rank.TRACEBACK)) && closesItsLog(error)));
  }

  private boolean hadStarted(Passage launchError, long age) {
    boolean onlyOfLaunch = !launchError.has(row -> row.isFatal() && row.rank() != Rank.LAUNCH);
    return onlyOfLaunch
        && (age > STARTED_SECONDS
            || sections.stream().anyMatch(log -> log.isWhole && log.seconds() > STARTED_SECONDS));
  }

  /** An error that need not be fatal counts beside one that is only if it may have led to it. */
  private static boolean yieldsTo(List<Passage> fatalErrors, Passage error) {
    boolean leadsToOthers =
        error.has(row -> row.isCause(Rank.RESOURCE))
            || (error.has(row -> row.isCause(Rank.TRACEBACK) || row.isCause(Rank.CHILD_KILLED))
                && closesItsLog(error));
    return isWeak(error)
        && fatalErrors.stream().noneMatch(fatal -> fatal.excerpt.message == error.excerpt.message)
        && fatalErrors.stream()
            .anyMatch(
                fatal ->
                    LogLines.isWarning(error.header)
                        || (!leadsToOthers && !pointsElsewhere(fatal.excerpt))
                        || secondsBetween(error.time(), fatal.time()) > 2 * WARNING_SECONDS);
  }

  private static boolean pointsElsewhere(Excerpt fatal) {
    return fatal.means(Meaning.CHILD_FAILED) || ThrownError.onlyWrappersIn(fatal);
  }

  private boolean showsFailure(Passage passage) {
    if (passage.excerpt.voice == Voice.ABOUT_WORKERS) {
      return passage.has(row -> row.isCause(Rank.WORKERS));
    }
    if (passage.has(row -> !row.isReport() && row.showsEnd() == ShowsEnd.ALWAYS)) {
      return true;
    }
    // Someone chose a paste for its error. A whole log may be that of a container that lived.
    if (!passage.section.isWhole) {
      return passage.has(row -> !row.isReport() && row.showsEnd() == ShowsEnd.IN_CONTEXT);
    }
    return passage.excerpt.voice == Voice.OWN
        && passage.has(
            row -> !row.isReport() && row.showsEnd() == ShowsEnd.IN_CONTEXT && !row.isHint())
        && (!LogLines.isWarning(passage.header) || passage.has(LastWords::isGrave))
        && closesItsLog(passage)
        && turns.stream().noneMatch(other -> other.has(LastWords::isStop));
  }

  private static boolean closesItsLog(Passage passage) {
    int end = passage.excerpt.hits.stream().mapToInt(hit -> hit.end).max().orElse(0);
    long after =
        Splitter.on('\n')
            .splitToStream(passage.excerpt.text.substring(end))
            .skip(1)
            .filter(line -> !LogLines.isFrame(line))
            .count();
    return after + passage.section.lines - passage.line <= CLOSING_LINES;
  }

  private long secondsLoggedAfter(Passage error) {
    Optional<LogTime> time = error.time();
    return sections.stream()
        .filter(log -> log == error.section || (log.isWhole && error.section.isWhole))
        .mapToLong(log -> secondsBetween(time, log.end()))
        .max()
        .orElse(0);
  }

  private static boolean precedes(Passage one, Passage other) {
    return one.section == other.section
        ? one.line < other.line
        : secondsBetween(one.time(), other.time()) > 0;
  }

  /** 0 where either time is unknown. */
  static long secondsBetween(Optional<LogTime> from, Optional<LogTime> to) {
    return from.isPresent() && to.isPresent() ? to.get().secondsAfter(from.get()) : 0;
  }
}
