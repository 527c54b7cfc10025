package io.github.yarncoroner.analysis.log;

import static java.util.stream.Collectors.toList;

import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.Rank;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides whose words each of a container's passages holds. A passage is read with the voice that
 * its own message shows. This class is the one place where what came after it can change that.
 */
final class Voices {
  private final List<Passage> passages;
  private final LastWords lastWords;

  Voices(KnownContainer container) {
    passages = container.passages.all();
    passages.replaceAll(Voices::withinCutQuote);
    // A cut can leave a "Caused by" without its beginning. In the log of a job that failed in a
    // task, that is the task's error, which the driver repeats several times.
    if (passages.stream().anyMatch(Voices::tellsOfFailedTask)) {
      passages.replaceAll(each -> isCutCause(each) ? each.withVoice(Voice.ABOUT_WORKERS) : each);
    }
    lastWords = new LastWords(passages, container.logs);
  }

  /** Whether the container's own logs end in a failure. */
  boolean showFailure() {
    return lastWords.showFailure();
  }

  /** In the order in which they were read. */
  List<Excerpt> excerpts() {
    Set<Passage> outlived = lastWords.outlived();
    return passages.stream()
        .map(
            each -> outlived.contains(each) ? each.excerpt.withVoice(Voice.OUTLIVED) : each.excerpt)
        .collect(toList());
  }

  private static Passage withinCutQuote(Passage passage) {
    Map.Entry<Long, Voice> quote = passage.section.endsOfCutQuotes.ceilingEntry(passage.line);
    return quote != null && passage.excerpt.voice == Voice.OWN
        ? passage.withVoice(quote.getValue())
        : passage;
  }

  private static boolean tellsOfFailedTask(Passage passage) {
    return (passage.excerpt.voice == Voice.ABOUT_WORKERS || passage.excerpt.voice == Voice.TASK)
        && passage.has(row -> row.isFatal() || row.isCause(Rank.WORKERS));
  }

  private static boolean isCutCause(Passage passage) {
    String text = passage.excerpt.text;
    return passage.excerpt.voice == Voice.OWN
        && passage.header.isEmpty()
        && text.contains("Caused by:")
        && !LogLines.isOutburst(text);
  }
}
