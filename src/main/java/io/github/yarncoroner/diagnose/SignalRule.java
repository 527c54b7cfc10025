package io.github.yarncoroner.diagnose;

import com.google.common.collect.Lists;
import io.github.yarncoroner.model.Cause;
import io.github.yarncoroner.model.Clue;
import io.github.yarncoroner.model.Confidence;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Evidence;
import io.github.yarncoroner.model.Excerpt.Voice;
import io.github.yarncoroner.model.ExitStatus;
import io.github.yarncoroner.model.Quote;
import io.github.yarncoroner.model.Verdict;
import java.util.List;
import java.util.Optional;

/** A signal from no known sender. 137 or 143 alone never proves a memory cause. */
final class SignalRule implements Rule {
  private static final Clue PYTHON_DRIVER =
      Clue.of("User application exited with", "User application exited with (?:status )?(137|143)");
  private static final Clue STREAMING =
      Clue.of("subprocess failed with code", "subprocess failed with code (137|143)");
  private static final Clue GOT_TERM = Clue.of("RECEIVED SIGNAL", "RECEIVED SIGNAL (?:TERM|15)");

  @Override
  public Optional<Verdict> examine(Death death) {
    Optional<Quote> child = death.lastWords().find(PYTHON_DRIVER, STREAMING);
    Optional<Quote> term = death.text(Voice.OWN).find(GOT_TERM);
    int status =
        child
            .map(quote -> Integer.parseInt(quote.group(1)))
            .orElse(death.exitStatus().orElse(term.isPresent() ? ExitStatus.SIGTERM : 0));
    if (status != ExitStatus.SIGKILL && status != ExitStatus.SIGTERM) {
      return Optional.empty();
    }
    Optional<Verdict> earlier = JvmMemoryRule.firstError(death, death.text(Voice.EARLIER));
    boolean killed = status == ExitStatus.SIGKILL;
    String summary =
        (child.isPresent()
                ? (death.lastWords().has(PYTHON_DRIVER)
                    ? "The driver's Python process"
                    : "This task's streaming command")
                : "This " + death.noun())
            + " got "
            + (killed ? "SIGKILL" : "SIGTERM")
            + ", and nothing shows who sent it."
            + (earlier.isPresent()
                ? " It had outlived an OutOfMemoryError by more than ten minutes."
                : "");
    List<Evidence> evidence =
        Lists.newArrayList(
            (child.isPresent() || death.exitStatus().isPresent() ? child : term)
                .map(Quote::evidence)
                .orElseGet(death::statusEvidence));
    evidence.addAll(death.ruledOut());
    earlier.ifPresent(verdict -> evidence.addAll(verdict.evidence()));
    return Optional.of(
        Verdict.of(
                killed ? Cause.UNEXPLAINED_SIGKILL : Cause.UNEXPLAINED_SIGTERM,
                Confidence.UNSURE,
                summary)
            .withEvidence(evidence));
  }
}
