package io.github.yarncoroner.diagnose;

import com.google.common.collect.ImmutableList;
import io.github.yarncoroner.model.Cause;
import io.github.yarncoroner.model.Clue;
import io.github.yarncoroner.model.Confidence;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Excerpt.Voice;
import io.github.yarncoroner.model.ImmutableVerdict;
import io.github.yarncoroner.model.Killer;
import io.github.yarncoroner.model.Passages;
import io.github.yarncoroner.model.Quote;
import io.github.yarncoroner.model.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** It failed by itself, for no memory reason. */
final class ApplicationErrorRule implements Rule {
  /** In the order of how surely each is the error that ended the process. */
  private static final List<Clue> FATAL =
      ImmutableList.of(
          Clue.of("User class threw exception", "User class threw exception: ?\\S+"),
          Clue.of("Executor self-exiting"),
          Clue.of("Exception in thread \"main\""),
          Clue.of("running child"),
          Clue.of("while running task"),
          Clue.of("Uncaught exception"));

  private static final Clue THROWN = Clue.of("Exception", "[\\w.]*\\wException(?::| at |$)");
  private static final Clue RAISED = Clue.of("Error", "(?:^| )[\\w.]*Error: ");
  private static final Clue PYTHON_WORKER_GONE = Clue.of("Python worker exited unexpectedly");
  private static final Clue ONLY_A_SYMPTOM = Clue.of("ExecutorLostFailure");

  @Override
  public Optional<Verdict> examine(Death death) {
    if (!death.mayHaveFailedByItself()) {
      return Optional.empty();
    }
    Passages own = death.text(Voice.OWN, Voice.TASK);
    Optional<Quote> worker = own.find(PYTHON_WORKER_GONE);
    if (worker.isPresent()) {
      return Optional.of(
          Verdict.likely(
                  Cause.APPLICATION_ERROR,
                  "A task's Python worker ended without a word, and that failed the job. This log"
                      + " doesn't show whether it crashed or was killed.",
                  worker.get().evidence())
              .withKiller(Killer.SELF));
    }
    Optional<Quote> error =
        Stream.of(
                own.find(FATAL),
                lastPythonError(own),
                own.lastFirst().find(THROWN, RAISED),
                reportedError(death))
            .filter(Optional::isPresent)
            .map(Optional::get)
            .findFirst();
    if (!death.exitStatus().isPresent() && !error.isPresent()) {
      return Optional.empty();
    }
    Optional<Verdict> earlier = JvmMemoryRule.firstError(death, death.text(Voice.EARLIER));
    if (earlier.isPresent() && !own.find(FATAL).isPresent()) {
      return Optional.of(
          ImmutableVerdict.copyOf(earlier.get())
              .withConfidence(Confidence.UNSURE)
              .withSummary(
                  earlier.get().summary() + " That was more than ten minutes before its end."));
    }
    String summary =
        "This "
            + death.noun()
            + " failed by itself"
            + death.exitStatus().map(status -> ", with exit status " + status).orElse("")
            + (error.isPresent() ? "." : ". The evidence doesn't hold its error.");
    return Optional.of(
        Verdict.of(
                Cause.APPLICATION_ERROR,
                error.isPresent() && death.exitStatus().isPresent()
                    ? Confidence.CERTAIN
                    : Confidence.LIKELY,
                summary,
                error.map(Quote::evidence).orElseGet(death::statusEvidence))
            .withKiller(Killer.SELF));
  }

  /** Py4J wraps the error that matters in one of its own. */
  private static Optional<Quote> lastPythonError(Passages own) {
    return own.has(Clue.of("Traceback (most recent"))
        ? own.lastFirst().find(Clue.of("Error: ", "(?:^| )[A-Z][A-Za-z]*Error: "))
        : Optional.empty();
  }

  private static Optional<Quote> reportedError(Death death) {
    return death.reports().has(ONLY_A_SYMPTOM) && !death.exitStatus().isPresent()
        ? Optional.empty()
        : death
            .reports()
            .find(THROWN, RAISED)
            .filter(quote -> !quote.evidence().text().contains("ExitCodeException"));
  }
}
