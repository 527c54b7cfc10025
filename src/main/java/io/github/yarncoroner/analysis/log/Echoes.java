package io.github.yarncoroner.analysis.log;

import com.google.common.base.Splitter;
import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Rank;
import java.util.Optional;
import java.util.Queue;

/** Recognises a worker's error when its master logs it again, without saying whose it is. */
final class Echoes {
  private static final int MAX_REMEMBERED = 100;

  /** The exception's line and its first frames. Fewer could be those of another error. */
  private static final int LINES = 7;

  private final Queue<String> reported = EvictingQueue.create(MAX_REMEMBERED);

  void remember(Excerpt reportOnWorker) {
    traceIn(reportOnWorker).filter(trace -> !reported.contains(trace)).ifPresent(reported::add);
  }

  boolean isEcho(Excerpt said, String header) {
    if (reported.isEmpty()
        || said.has(row -> row.isCause(Rank.FAILED) || row.isCause(Rank.UNCAUGHT))) {
      return false;
    }
    // Without frames all heap errors read alike, but a master doesn't log its own as a warning.
    return traceIn(said)
        .filter(trace -> trace.contains("\n") ? !header.isEmpty() : LogLines.isWarning(header))
        .filter(reported::contains)
        .isPresent();
  }

  private static Optional<String> traceIn(Excerpt excerpt) {
    if (!excerpt.has(row -> row.cause().isPresent() && !row.isReport())) {
      return Optional.empty();
    }
    return Streams.findLast(ThrownError.in(excerpt).stream())
        .map(
            deepest ->
                String.join(
                    "\n",
                    Iterables.limit(
                        Splitter.on('\n').split(excerpt.text.substring(deepest.start)), LINES)));
  }
}
