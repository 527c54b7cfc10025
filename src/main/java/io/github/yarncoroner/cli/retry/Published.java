package io.github.yarncoroner.cli.retry;

import io.github.yarncoroner.analysis.engine.Stories;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableQuery;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Query;
import io.github.yarncoroner.common.model.Story;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;

/** Waits for the nodes to publish an ended application's findings. */
final class Published {
  /** A node waits some seconds for the kernel's log before it publishes a death by signal. */
  private static final int LEAST_SECONDS = 8;

  private static final int MOST_SECONDS = 30;
  private static final Duration CLOCK_DIFFERENCE = Duration.ofMinutes(5);

  private Published() {}

  /** Returns once {@code complete} holds and nothing more has come, or when the time is up. */
  static Optional<Story> await(
      Archive archive,
      String application,
      Instant submitted,
      Predicate<Optional<Story>> complete,
      Signals signals,
      Signatures table)
      throws InterruptedException {
    Query query =
        ImmutableQuery.builder()
            .applicationId(application)
            .since(submitted.minus(CLOCK_DIFFERENCE))
            .build();
    Optional<Story> story = Optional.empty();
    for (int second = 0; second < MOST_SECONDS && !signals.anyReceived(); second++) {
      Thread.sleep(1000);
      Optional<Story> earlier = story;
      story =
          new Stories(table)
              .tell(
                  ApplicationEnd.unknown(Optional.of(application)),
                  archive.all(EntryType.CORONER_FINDING, Finding.class, query),
                  archive.all(EntryType.CORONER_OOM_KILL, OomKill.class, query));
      boolean clear =
          story
              .filter(
                  told ->
                      told.confidence() == Confidence.CERTAIN
                          && told.cause().category() == Category.MEMORY)
              .isPresent();
      if (story.equals(earlier) && complete.test(story) && (clear || second >= LEAST_SECONDS)) {
        break;
      }
    }
    return story;
  }
}
