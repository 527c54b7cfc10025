package io.github.yarncoroner.analysis.diagnose;

import static java.util.Arrays.asList;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.log.ThrownError;
import io.github.yarncoroner.analysis.signature.RowText;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.ImmutableAdvice;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Signature.Meaning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The summary, the quotes and the advice that follow from a signature and the error behind it. */
final class Explanation {
  private static final int ERROR_CHARS = 320;

  /** The signature that decided the cause. */
  final Sighting decided;

  /** The same, unless that says only that the program failed, and another knows its error. */
  private final Sighting found;

  final Signature row;
  private final Death death;
  private final Sightings sightings;
  private final Optional<ErrorChain> chain;
  private final Optional<Sighting> known;
  private final Optional<ThrownError> thrown;
  private final Optional<Evidence> lastLine;
  private final RowText text;

  /** In whole sentences. */
  final Optional<String> error;

  /** The summary has a place for an error, and none was found. */
  final boolean lacksError;

  Explanation(Sighting first, Death death, Sightings sightings) {
    ErrorFinder finder = new ErrorFinder(death, sightings);
    this.death = death;
    this.sightings = sightings;
    decided = first.row.isCause(Rank.REASON) ? finder.asThrown(first) : first;
    boolean errorIsBehind = decided.row.tellsError() && !decided.row.namesReason();
    chain = errorIsBehind ? finder.behind(decided) : finder.beside(decided);
    thrown = chain.flatMap(ErrorChain::error);
    known = chain.flatMap(finder::knownErrorIn);
    found = decided.row.onlySaysThatItFailed() ? known.orElse(decided) : decided;
    row = found.row;

    Sighting clean = sightings.redacted(found);
    error =
        thrown.isPresent()
            ? chain.flatMap(ErrorChain::describe)
            : clean.group("error").map(Explanation::asSentence);
    lacksError = row.tellsError() && !error.isPresent() && !row.namesReason();
    boolean ofChild = found.isBeside(other -> other.means() == Meaning.CHILD_FAILED);
    boolean byStatus = found.excerpt == null || row.rank() == Rank.STATUS;
    lastLine = lacksError && (byStatus || ofChild) ? finder.lastLine(ofChild) : Optional.empty();

    // A driver that repeats a task's error is not where that happened.
    boolean ofTask = found.isIn(Voice.TASK) && !row.isFatal() && !death.launch().is(Role.EXECUTOR);
    String who = ofTask ? "a task" : death.who();
    text = new RowText(row, death, who, group -> clean.group(group).orElse(""));
  }

  String summary() {
    return text.summary(
        lastLine.isPresent()
            ? lastLine.map(line -> "The last line that it printed: " + asSentence(line.text()))
            : error.map(sentences -> "Its error: " + sentences));
  }

  Optional<String> errorKind() {
    return thrown.flatMap(ThrownError::kind);
  }

  List<Evidence> evidence() {
    List<Evidence> quotes = new ArrayList<>();
    thrown.filter(unused -> row.tellsError()).map(Sightings::quote).ifPresent(quotes::add);
    lastLine.ifPresent(quotes::add);
    for (Sighting each : asList(found, decided)) {
      Evidence quote = sightings.quote(each);
      // A traceback's first line adds nothing to its error. Nor does a wrapper, or a second quote
      // of a line.
      boolean adds =
          quotes.isEmpty()
              || !thrown.isPresent()
              || (each.row.rank() != Rank.TRACEBACK && !each.sharesLineWithWrapper());
      if (adds && quotes.stream().noneMatch(kept -> holds(kept, quote) || holds(quote, kept))) {
        quotes.add(quote);
      }
    }
    return quotes;
  }

  private static boolean holds(Evidence whole, Evidence part) {
    return whole.source().equals(part.source())
        && whole.text().contains(CharMatcher.is('.').trimFrom(part.text()));
  }

  /** Empty if there is nothing to add to the error. */
  Optional<Advice> advice() {
    Optional<ImmutableAdvice> remedy = remedy();
    Optional<String> site =
        thrown
            .filter(unused -> row.cause().equals(Optional.of(Cause.APPLICATION_ERROR)))
            .flatMap(each -> ErrorSites.of(each, chain.get()));
    // Whoever pasted a stack trace doesn't need to be sent to it.
    Optional<String> pointer = text.whereToLook().filter(unused -> lacksError || death.witnessed());
    String words =
        Stream.of(remedy.map(Advice::text), site, pointer)
            .flatMap(Streams::stream)
            .collect(joining(" "));
    return words.isEmpty()
        ? Optional.empty()
        : Optional.of(remedy.orElse(Advice.toOwner("")).withText(words));
  }

  /** A launch can fail of an ordinary error, such as an unknown host, which has its own remedy. */
  private Optional<ImmutableAdvice> remedy() {
    boolean general =
        row.isCause(Rank.LAUNCH) && row.tellsError() && row.audience() == Advice.Audience.OWNER;
    Optional<ImmutableAdvice> ofError =
        known
            .filter(each -> general && !each.row.quotesMatch())
            .flatMap(each -> new RowText(each.row, death, group -> "").advice());
    return ofError.isPresent() ? ofError : text.advice();
  }

  private static String asSentence(String words) {
    return ErrorChain.sentence(ErrorChain.shorten(words, ERROR_CHARS));
  }
}
