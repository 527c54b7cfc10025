package io.github.yarncoroner.model;

import java.util.Optional;
import org.immutables.value.Value;

/** A passage of text that concerns one container. */
@Value.Immutable(builder = false)
public abstract class Excerpt {
  private static final int QUOTE_BEFORE = 120;
  private static final int QUOTE_LENGTH = 360;

  /** Whose words these are, which decides what they can prove. */
  public enum Voice {
    /** YARN, a driver or a client tells how the container ended. */
    REPORT,
    /** The container's own output. */
    OWN,
    /** Its own output, from long before its end. */
    EARLIER,
    /** A driver repeats an error of a task, which did not end the task's executor. */
    TASK,
    /** A driver tells of its other containers' deaths. The errors in it are theirs. */
    ABOUT_WORKERS
  }

  @Value.Parameter
  public abstract String source();

  @Value.Parameter
  public abstract Voice voice();

  /** Trimmed lines with single spaces, and no blank lines. */
  @Value.Parameter
  public abstract String text();

  public static Excerpt of(String source, Voice voice, String text) {
    return ImmutableExcerpt.of(source, voice, text);
  }

  /** The text on one line and at the same offsets, so that wrapping can't hide a phrase. */
  @Value.Lazy
  public String flat() {
    return text().replace('\n', ' ');
  }

  public Optional<Quote> quote(Clue clue) {
    return clue.find(flat()).map(match -> new Quote(match, around(match)));
  }

  /** The lines that hold the match, cut to a readable length. */
  private Evidence around(Clue.Match match) {
    int lineStart = text().lastIndexOf('\n', match.start()) + 1;
    int start = lineStart;
    if (match.start() - lineStart > QUOTE_BEFORE) {
      // Begin at the match itself, since a cut word could be the rest of a secret.
      start = Math.max(lineStart, flat().lastIndexOf(' ', match.start()) + 1);
    }
    int lineEnd = text().indexOf('\n', Math.max(match.start(), match.end() - 1));
    String quote = flat().substring(start, lineEnd < 0 ? text().length() : lineEnd);
    return Evidence.of(
        source(), (start > lineStart ? "..." : "") + Texts.shorten(quote, QUOTE_LENGTH));
  }
}
