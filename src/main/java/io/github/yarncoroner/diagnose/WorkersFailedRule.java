package io.github.yarncoroner.diagnose;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMultiset;
import io.github.yarncoroner.model.Category;
import io.github.yarncoroner.model.Cause;
import io.github.yarncoroner.model.Clue;
import io.github.yarncoroner.model.Confidence;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Evidence;
import io.github.yarncoroner.model.Excerpt.Voice;
import io.github.yarncoroner.model.ExitStatus;
import io.github.yarncoroner.model.Framework;
import io.github.yarncoroner.model.Killer;
import io.github.yarncoroner.model.Quote;
import io.github.yarncoroner.model.Verdict;
import java.util.List;
import java.util.Optional;

/** A driver or ApplicationMaster gave up because its other containers died. */
final class WorkersFailedRule implements Rule {
  private static final List<Clue> GAVE_UP =
      ImmutableList.of(
          Clue.of("Max number of executor failures"),
          Clue.of(
              "Job aborted",
              "Job aborted.{0,380}(?:ExecutorLostFailure|FetchFailed|OutOfMemoryError)"),
          Clue.of("has failed the maximum allowable number of times"),
          Clue.of("Job failed as tasks failed"),
          Clue.of("Vertex failed"));
  private static final Clue QUOTED_DEATH = Clue.of("Driver stacktrace");

  @Override
  public Optional<Verdict> examine(Death death) {
    boolean worker = death.launch().role().filter(role -> !role.leadsApplication()).isPresent();
    if (!death.mayHaveFailedByItself() || worker) {
      return Optional.empty();
    }
    List<Cause> causes =
        death.workers().stream()
            .map(each -> Diagnosis.of(each).cause())
            .filter(cause -> !cause.isBenign())
            .collect(toList());
    Optional<Evidence> evidence =
        death.text(Voice.REPORT, Voice.OWN, Voice.ABOUT_WORKERS).find(GAVE_UP).map(Quote::evidence);
    if (!evidence.isPresent()
        && death.exitedWith(ExitStatus.SPARK_TOO_MANY_FAILURES)
        && death.launch().is(Framework.SPARK)) {
      evidence = Optional.of(death.statusEvidence());
    }
    if (!evidence.isPresent()) {
      // The tail that YARN quotes may begin after the sentence that says so.
      evidence = death.text(Voice.ABOUT_WORKERS).find(QUOTED_DEATH).map(Quote::evidence);
    }
    boolean identified = death.containerId().isPresent() || death.exitStatus().isPresent();
    boolean laterTaskError = death.text(Voice.TASK).has(Clue.of("Job aborted"));
    if (!evidence.isPresent() || (!identified && causes.isEmpty()) || laterTaskError) {
      return Optional.empty();
    }
    String summary =
        "This "
            + death.noun()
            + " gave up because its other containers died"
            + theirCause(death, causes)
            + ".";
    return Optional.of(
        Verdict.of(
                Cause.WORKERS_FAILED,
                causes.isEmpty() ? Confidence.LIKELY : Confidence.CERTAIN,
                summary,
                evidence.get())
            .withKiller(Killer.SELF));
  }

  private static String theirCause(Death death, List<Cause> causes) {
    List<Cause> named =
        causes.stream().filter(cause -> cause.category() != Category.UNEXPLAINED).collect(toList());
    if (named.isEmpty()) {
      return JvmMemoryRule.firstError(death, death.text(Voice.ABOUT_WORKERS))
          .map(quoted -> ", of " + quoted.cause() + " by the error that it quotes")
          .orElse(". Its log doesn't show why: see their own findings");
    }
    return ": "
        + ImmutableMultiset.copyOf(named).entrySet().stream()
            .map(each -> each.getCount() + " of " + each.getElement())
            .collect(joining(", "));
  }
}
