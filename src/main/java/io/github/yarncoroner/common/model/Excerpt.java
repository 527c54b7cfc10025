package io.github.yarncoroner.common.model;

import io.github.yarncoroner.common.model.Signature.Meaning;
import java.util.List;
import java.util.function.Predicate;

/** A passage of text that concerns one container, with the signatures that match in it. */
public final class Excerpt {
  /** Whose words these are, which decides what they can prove. */
  public enum Voice {
    /** YARN, a driver or a client tells how the container ended. */
    REPORT,
    /** The container's own output. */
    OWN,
    /** An error in its output that it outlived, or that its shutdown caused. */
    OUTLIVED,
    /** A driver repeats an error of a task, which did not end the task's executor. */
    TASK,
    /** A driver tells of its other containers' deaths. The errors in it are theirs. */
    ABOUT_WORKERS
  }

  public final String source;
  public final Voice voice;

  /** Trimmed lines with single spaces, and no blank lines. */
  public final String text;

  /** In the order of the text. */
  public final List<Hit> hits;

  /** The same for all passages of one log message, such as those of a long stack trace. */
  public final long message;

  public Excerpt(String source, long message, Voice voice, String text, List<Hit> hits) {
    this.message = message;
    this.source = source;
    this.voice = voice;
    this.text = text;
    this.hits = hits;
  }

  public Excerpt withVoice(Voice other) {
    return new Excerpt(source, message, other, text, hits);
  }

  public Excerpt withText(String other, List<Hit> itsHits) {
    return new Excerpt(source, message, voice, other, itsHits);
  }

  public boolean has(Predicate<Signature> which) {
    return has(hits, which);
  }

  public boolean means(Meaning meaning) {
    return has(row -> row.means() == meaning);
  }

  public static boolean has(List<Hit> hits, Predicate<Signature> which) {
    for (Hit hit : hits) {
      if (which.test(hit.signature)) {
        return true;
      }
    }
    return false;
  }
}
