package io.github.yarncoroner.ingest;

import static java.util.Arrays.asList;
import static java.util.stream.Collectors.toList;

import io.github.yarncoroner.model.Excerpt;
import io.github.yarncoroner.model.Excerpt.Voice;
import io.github.yarncoroner.model.LogTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A container's excerpts in bounded memory: the first reports, the gravest errors, the last words.
 */
final class Notes {
  private static final int FIRST_CHARS = 48 * 1024;
  private static final int LAST_CHARS = 40 * 1024;
  private static final int EARLIER_SECONDS = 600;

  private final List<Note> first = new ArrayList<>();
  private final Deque<Note> last = new ArrayDeque<>();
  private int firstChars;
  private int lastChars;

  private static final class Note {
    final Excerpt excerpt;
    final String header;

    Note(Excerpt excerpt, String header) {
      this.excerpt = excerpt;
      this.header = header;
    }
  }

  /** The header is the line that dates the excerpt, or empty. */
  void add(Excerpt excerpt, String header) {
    String text = excerpt.text();
    boolean lasting = excerpt.voice() == Voice.REPORT || Wordings.has(text, Wordings.GRAVE);
    if (lasting && firstChars + text.length() <= FIRST_CHARS) {
      first.add(new Note(excerpt, header));
      firstChars += text.length();
      return;
    }
    last.add(new Note(excerpt, header));
    lastChars += text.length();
    keepLast(LAST_CHARS);
  }

  void keepLast(int chars) {
    while (lastChars > chars && last.size() > 1) {
      lastChars -= last.remove().excerpt.text().length();
    }
  }

  void addAll(Notes other) {
    other.first.forEach(note -> add(note.excerpt, note.header));
    other.last.forEach(note -> add(note.excerpt, note.header));
  }

  /** An error that the process outlived by many minutes is not its last word. */
  void age(String lastHeader) {
    Optional<LogTime> end = LogTime.in(lastHeader);
    revoice(
        note ->
            note.excerpt.voice() == Voice.OWN
                && end.isPresent()
                && LogTime.in(note.header)
                    .filter(time -> end.get().secondsAfter(time) > EARLIER_SECONDS)
                    .isPresent(),
        Voice.EARLIER);
  }

  /** All so far turns out to have been a quote. */
  void disown(Voice voice) {
    revoice(note -> note.excerpt.voice() == Voice.OWN, voice);
  }

  /**
   * A cut can leave a "Caused by" without its beginning. In the log of a job that failed in a task,
   * that is the task's error, which the driver repeats several times.
   */
  void disownCutCauses() {
    List<String> failedJob = asList("Job aborted", "Driver stacktrace");
    if (holds(Voice.ABOUT_WORKERS, failedJob) || holds(Voice.TASK, failedJob)) {
      revoice(
          note ->
              note.excerpt.voice() == Voice.OWN
                  && note.header.isEmpty()
                  && isCutCause(note.excerpt.text()),
          Voice.ABOUT_WORKERS);
    }
  }

  private static boolean isCutCause(String text) {
    return text.contains("Caused by:")
        && !text.startsWith("Exception in thread")
        && !text.contains("Traceback");
  }

  private void revoice(Predicate<Note> which, Voice voice) {
    UnaryOperator<Note> change =
        note ->
            which.test(note)
                ? new Note(
                    Excerpt.of(note.excerpt.source(), voice, note.excerpt.text()), note.header)
                : note;
    first.replaceAll(change);
    for (int i = last.size(); i > 0; i--) {
      last.add(change.apply(last.remove()));
    }
  }

  boolean holds(Voice voice, List<String> phrases) {
    return excerpts().stream()
        .anyMatch(
            each -> each.voice() == voice && Wordings.has(each.text().replace('\n', ' '), phrases));
  }

  int chars() {
    return firstChars + lastChars;
  }

  List<Excerpt> excerpts() {
    return Stream.concat(first.stream(), last.stream()).map(note -> note.excerpt).collect(toList());
  }
}
