package io.github.yarncoroner.diagnose;

import io.github.yarncoroner.model.Cause;
import io.github.yarncoroner.model.Clue;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Excerpt.Voice;
import io.github.yarncoroner.model.Killer;
import io.github.yarncoroner.model.Quote;
import io.github.yarncoroner.model.Verdict;
import java.util.Optional;

/** A Python process raised MemoryError. */
final class PythonMemoryRule implements Rule {
  private static final Clue ERROR =
      Clue.of("MemoryError", "(?:^|[ :])(?:[\\w.]+\\.)?(?:_?Array|Arrow)?MemoryError\\b");

  @Override
  public Optional<Verdict> examine(Death death) {
    if (!death.mayHaveFailedByItself()) {
      return Optional.empty();
    }
    Optional<Quote> inTask = death.text(Voice.TASK).find(ERROR);
    String summary =
        inTask.isPresent()
            ? "A task's Python worker raised MemoryError, and that failed the job."
            : "A Python process of this " + death.noun() + " raised MemoryError.";
    return (inTask.isPresent() ? inTask : death.lastWords().find(ERROR))
        .map(
            quote ->
                Verdict.certain(Cause.PYTHON_MEMORY_ERROR, summary, quote.evidence())
                    .withKiller(Killer.SELF));
  }
}
