package io.github.yarncoroner.analysis.diagnose;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.log.ThrownError;
import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Signature.Meaning;
import io.github.yarncoroner.common.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The exceptions of one log message, from the outermost to the deepest cause. */
final class ErrorChain {
  private static final int ERROR_CHARS = 320;
  private static final int CONTEXT_CHARS = 160;

  /** A longer word is a path or an id, whose middle matters least. */
  private static final int WORD_CHARS = 120;

  final List<Excerpt> excerpts;
  private final List<ThrownError> errors = new ArrayList<>();

  /** Takes the passages of one message, in their order. */
  ErrorChain(List<Excerpt> excerpts) {
    this.excerpts = excerpts;
    int place = 0;
    for (Excerpt excerpt : excerpts) {
      List<ThrownError> own = ThrownError.in(excerpt);
      own.removeIf(ThrownError::isWrapper);
      errors.addAll(place, own);
      // Python prints a cause before the exception that it led to.
      place = excerpt.means(Meaning.CHAINED) ? 0 : place + own.size();
    }
  }

  boolean has(Predicate<Signature> which) {
    return excerpts.stream().anyMatch(each -> each.has(which));
  }

  /**
   * The deepest exception that says what went wrong. Where one above it repeats that message and
   * adds to it, as "Call to host:8020 failed: Connection refused" does, it is that one.
   */
  Optional<ThrownError> error() {
    Optional<ThrownError> deepest =
        Streams.findLast(errors.stream().filter(ThrownError::isSpecific));
    if (!deepest.isPresent()) {
      return Streams.findLast(errors.stream());
    }
    String message = deepest.get().message();
    return errors.stream()
        .filter(each -> each.isSpecific() && each.message().contains(message))
        .filter(each -> each.equals(deepest.get()) || each.kind().isPresent())
        .filter(each -> each.message().length() <= Math.max(ERROR_CHARS, message.length()))
        .findFirst();
  }

  /** The error, with its bare cause and with the exception that it led to, where they add to it. */
  Optional<String> describe() {
    return error()
        .map(
            error -> {
              int place = errors.indexOf(error);
              Predicate<ThrownError> adds = other -> !repeats(error, other);
              Optional<ThrownError> cause =
                  Streams.findLast(errors.stream().skip(place + 1L).filter(adds));
              Optional<ThrownError> effect =
                  Streams.findLast(
                      errors.stream().limit(place).filter(ThrownError::isSpecific).filter(adds));
              return sentence(
                      text(error, ERROR_CHARS)
                          + cause
                              .filter(each -> !each.isSpecific())
                              .map(each -> " (caused by " + text(each, CONTEXT_CHARS) + ")")
                              .orElse(""))
                  + effect
                      .map(each -> " That led to " + sentence(text(each, CONTEXT_CHARS)))
                      .orElse("");
            });
  }

  private static boolean repeats(ThrownError error, ThrownError other) {
    return other.message().isEmpty()
        ? text(error, ERROR_CHARS).contains(other.simpleName())
        : error.message().contains(other.message()) || other.message().contains(error.message());
  }

  private static String text(ThrownError error, int length) {
    String message = shorten(error.message(), length);
    return !error.kind().isPresent()
        ? message
        : error.simpleName() + (message.isEmpty() ? "" : ": " + message);
  }

  /** A message's point is as often at its end as at its start, so both are kept. */
  static String shorten(String message, int length) {
    return message.length() <= length
        ? message
        : Texts.shortenMiddle(
            Splitter.on(' ')
                .splitToStream(message)
                .map(word -> Texts.shortenMiddle(word, WORD_CHARS))
                .collect(joining(" ")),
            length);
  }

  static String sentence(String text) {
    String trimmed = CharMatcher.anyOf(";:, ").trimTrailingFrom(text);
    return trimmed.endsWith(".") || trimmed.endsWith("!") || trimmed.endsWith("?")
        ? trimmed
        : trimmed + ".";
  }
}
