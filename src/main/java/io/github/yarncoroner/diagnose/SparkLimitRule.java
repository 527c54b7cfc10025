package io.github.yarncoroner.diagnose;

import com.google.common.collect.ImmutableList;
import io.github.yarncoroner.model.Cause;
import io.github.yarncoroner.model.Clue;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Excerpt.Voice;
import io.github.yarncoroner.model.Killer;
import io.github.yarncoroner.model.Passages;
import io.github.yarncoroner.model.Quote;
import io.github.yarncoroner.model.Verdict;
import java.util.List;
import java.util.Optional;

/** Limits of Spark's own, one of which it words as an OutOfMemoryError. */
final class SparkLimitRule implements Rule {
  private static final List<Clue> BROADCAST =
      ImmutableList.of(
          Clue.of("Not enough memory to build and broadcast"),
          Clue.of("Size of broadcasted table far exceeds"),
          Clue.of("Cannot broadcast the table"));
  private static final Clue RESULTS =
      Clue.of("is bigger than", "is bigger than (?:spark\\.driver\\.)?maxResultSize");

  @Override
  public Optional<Verdict> examine(Death death) {
    if (!death.mayHaveFailedByItself()) {
      return Optional.empty();
    }
    Passages text = death.text(Voice.REPORT, Voice.OWN, Voice.TASK);
    Optional<Quote> broadcast = text.find(BROADCAST);
    if (broadcast.isPresent()) {
      return Optional.of(
          Verdict.certain(
                  Cause.BROADCAST_TOO_LARGE,
                  "Spark could not build or send a broadcast table, because it is too large.",
                  broadcast.get().evidence())
              .withKiller(Killer.SELF));
    }
    return text.find(RESULTS)
        .map(
            quote ->
                Verdict.certain(
                        Cause.RESULT_SIZE_LIMIT,
                        "The tasks' results passed spark.driver.maxResultSize, so Spark aborted the"
                            + " job.",
                        quote.evidence())
                    .withKiller(Killer.SELF));
  }
}
