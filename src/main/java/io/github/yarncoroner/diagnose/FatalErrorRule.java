package io.github.yarncoroner.diagnose;

import com.google.common.collect.ImmutableList;
import io.github.yarncoroner.model.Cause;
import io.github.yarncoroner.model.Clue;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.ExitStatus;
import io.github.yarncoroner.model.Killer;
import io.github.yarncoroner.model.Verdict;
import java.util.List;
import java.util.Optional;

/** It was stopped, but only after it had already failed. */
final class FatalErrorRule implements Rule {
  private static final List<Clue> FAILED =
      ImmutableList.of(
          Clue.of("Exception running child"),
          Clue.of("Error running child"),
          Clue.of("Failure while running task"),
          Clue.of("Error while running task"),
          Clue.of("Error: ", "(?:FAILED|_\\d+:|info=\\[) ?Error: "),
          Clue.of("- exited : "));

  @Override
  public Optional<Verdict> examine(Death death) {
    if (!death.exitedWith(ExitStatus.KILLED_BY_APPMASTER, ExitStatus.SIGTERM, ExitStatus.SIGKILL)) {
      return Optional.empty();
    }
    return death
        .lastWords()
        .find(FAILED)
        .map(
            quote ->
                Verdict.likely(
                        Cause.APPLICATION_ERROR,
                        "This "
                            + death.noun()
                            + " failed with an error of its own, and was then stopped.",
                        quote.evidence())
                    .withKiller(Killer.APPLICATION));
  }
}
