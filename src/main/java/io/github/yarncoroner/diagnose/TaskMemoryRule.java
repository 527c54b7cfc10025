package io.github.yarncoroner.diagnose;

import io.github.yarncoroner.model.Cause;
import io.github.yarncoroner.model.Clue;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Excerpt.Voice;
import io.github.yarncoroner.model.Killer;
import io.github.yarncoroner.model.Passages;
import io.github.yarncoroner.model.Quote;
import io.github.yarncoroner.model.Verdict;
import java.util.Optional;

/** A shortage that fails Spark's tasks and leaves their executor alive. */
final class TaskMemoryRule implements Rule {
  private static final String REFUSED = "Unable to acquire \\d+ bytes of memory";
  private static final Clue EXECUTION = Clue.of("Unable to acquire", REFUSED);
  private static final Clue FAILED_THE_JOB =
      Clue.of("Unable to acquire", "most recent failure.{0,380}" + REFUSED);
  private static final Clue FETCH =
      Clue.of(
          "FetchFailedException: ",
          "FetchFailedException: (?:failed to allocate \\d+ byte\\(s\\) of direct memory|Direct"
              + " buffer memory|Cannot reserve \\d+ bytes of direct)");

  @Override
  public Optional<Verdict> examine(Death death) {
    if (!death.mayHaveFailedByItself()) {
      return Optional.empty();
    }
    // A process that is known to have ended may have outlived an earlier task's failure.
    boolean ended = death.exitStatus().isPresent();
    Passages tasks = death.text(Voice.REPORT, Voice.OWN, Voice.TASK);
    Optional<Quote> execution = tasks.find(ended ? FAILED_THE_JOB : EXECUTION);
    if (execution.isPresent()) {
      return Optional.of(
          Verdict.likely(
                  Cause.JVM_HEAP_OOM,
                  "A task could not get execution memory within its executor's heap, and failed.",
                  execution.get().evidence())
              .withKiller(Killer.SELF));
    }
    return death
        .text(Voice.ABOUT_WORKERS)
        .find(FETCH)
        .filter(quote -> !ended)
        .map(
            quote ->
                Verdict.likely(
                    Cause.JVM_DIRECT_MEMORY_OOM,
                    "A shuffle fetch failed because the executor that fetched ran out of direct"
                        + " memory.",
                    quote.evidence()));
  }
}
