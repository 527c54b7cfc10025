package io.github.yarncoroner.analysis.log;

import com.google.common.base.Suppliers;
import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.time.LogTime;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** An excerpt, with where and when it was written. */
final class Passage {
  final Section section;

  /** How many lines of the section had been read at its end. Stack frames don't count. */
  final long line;

  /** The logger's line that it stands under, or empty for a process's bare output. */
  final String header;

  final Excerpt excerpt;
  private final Supplier<Optional<LogTime>> time;

  Passage(Section section, String header, Excerpt excerpt) {
    this.section = section;
    this.line = section.lines;
    this.header = header;
    // Bare output is dated by the logger's line before it, or failing that by the first after it.
    String dating = header.isEmpty() ? section.lastHeader : header;
    this.time =
        Suppliers.memoize(() -> LogTime.in(dating.isEmpty() ? section.firstHeader : dating));
    this.excerpt = excerpt;
  }

  private Passage(Passage original, Excerpt excerpt) {
    this.section = original.section;
    this.line = original.line;
    this.header = original.header;
    this.time = original.time;
    this.excerpt = excerpt;
  }

  Passage withVoice(Voice voice) {
    return new Passage(this, excerpt.withVoice(voice));
  }

  Optional<LogTime> time() {
    return time.get();
  }

  boolean has(Predicate<Signature> which) {
    return excerpt.has(which);
  }
}
