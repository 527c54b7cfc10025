package io.github.yarncoroner.analysis.diagnose;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.log.LogLines;
import io.github.yarncoroner.analysis.log.ThrownError;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.Hit;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Signature.Meaning;
import io.github.yarncoroner.common.text.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the error behind the signature that decided a cause. */
final class ErrorFinder {
  private static final int LINE_CHARS = 300;

  private final Death death;
  private final Sightings sightings;

  ErrorFinder(Death death, Sightings sightings) {
    this.death = death;
    this.sightings = sightings;
  }

  /** A logger may tell of an error before it is thrown, and the exception says more. */
  Sighting asThrown(Sighting found) {
    return sightings
        .ofRank(found.row.rank())
        .filter(each -> each.row.id().equals(found.row.id()) && isWithinAnError(each))
        .findFirst()
        .orElse(found);
  }

  private static boolean isWithinAnError(Sighting found) {
    Hit hit = found.hit;
    return found.excerpt != null
        && hit != null
        && ThrownError.in(found.excerpt).stream()
            .anyMatch(error -> hit.start < error.end && hit.end > error.start);
  }

  /** The message that the signature matched in, without secrets. YARN's kill has no error. */
  Optional<ErrorChain> beside(Sighting found) {
    return Optional.ofNullable(found.excerpt)
        .filter(unused -> found.row.rank() != Rank.KILLED)
        .map(excerpt -> new ErrorChain(Lists.transform(messageOf(excerpt), sightings::redacted)));
  }

  /**
   * The same, unless that holds only wrappers. Then it is the last error that ended the program, or
   * failing that its last error of any kind.
   */
  Optional<ErrorChain> behind(Sighting found) {
    Optional<ErrorChain> own = beside(found).filter(ErrorFinder::holdsError);
    if (own.isPresent() && found.row.rank() != Rank.HINT) {
      return own;
    }
    List<Sighting> errors =
        sightings
            .where(
                row -> row.cause().isPresent() && row.isHint(), Voice.REPORT, Voice.OWN, Voice.TASK)
            .collect(toCollection(ArrayList::new));
    Collections.reverse(errors);
    errors.sort(comparingInt(ErrorFinder::doubt));
    Set<Long> tried = new HashSet<>();
    return errors.stream()
        .filter(each -> each.excerpt != null && tried.add(each.excerpt.message))
        .map(each -> beside(each).filter(ErrorFinder::holdsError))
        .filter(Optional::isPresent)
        .map(Optional::get)
        .findFirst();
  }

  /** Lower for an error that is more likely the one that ended the program. */
  private static int doubt(Sighting error) {
    if (error.isBeside(row -> row.isCause(Rank.TRACEBACK) || row.isFatal())) {
      return error.isBeside(row -> row.rank() == Rank.HINT && row.isFatal()) ? 1 : 0;
    }
    return error.isBeside(row -> row.means() == Meaning.AFTERMATH) ? 3 : 2;
  }

  private static boolean holdsError(ErrorChain chain) {
    return chain.error().isPresent() || chain.has(Signature::explainsError);
  }

  private List<Excerpt> messageOf(Excerpt part) {
    return death.excerpts().stream()
        .filter(each -> each.message == part.message)
        .filter(each -> each == part || each.voice != Voice.OUTLIVED)
        .collect(toList());
  }

  /** The row that knows this error. Of two, that for the deeper cause. */
  Optional<Sighting> knownErrorIn(ErrorChain chain) {
    long message = chain.excerpts.get(0).message;
    return Stream.of(Rank.COMMON_ERROR, Rank.KNOWN_ERROR, Rank.REASON)
        .flatMap(sightings::ofRank)
        .filter(each -> each.excerpt != null && each.excerpt.message == message)
        .reduce((earlier, later) -> later);
  }

  /**
   * With no error of a known shape, the last thing that the program printed is most likely the
   * reason. Spark sends a Python or R program's stderr to stdout, so a child's is looked for there.
   */
  Optional<Evidence> lastLine(boolean ofChild) {
    boolean inStdout = ofChild && death.launch().is(Framework.SPARK);
    return lastLineOf(
        source ->
            inStdout
                ? source.endsWith("stdout")
                : !source.matches("(?i).*(?:out|out\\.txt|syslog[^/]*|\\.sh|\\.info|command.*)"));
  }

  private Optional<Evidence> lastLineOf(Predicate<String> source) {
    return Streams.findLast(
            death.excerpts().stream()
                .filter(each -> each.voice == Voice.OWN && source.test(each.source))
                .filter(each -> each.source.endsWith("stdout") || !LogLines.isRoutine(each.text))
                .filter(each -> !each.means(Meaning.SURVIVED) && !each.means(Meaning.WRAPPER))
                .filter(
                    each -> !each.has(Signature::isFatal) && !LogLines.isRoutine(lastLineIn(each))))
        .map(
            last ->
                Evidence.of(
                    last.source, Texts.shorten(lastLineIn(sightings.redacted(last)), LINE_CHARS)));
  }

  private static String lastLineIn(Excerpt excerpt) {
    return excerpt.text.substring(excerpt.text.lastIndexOf('\n') + 1);
  }
}
