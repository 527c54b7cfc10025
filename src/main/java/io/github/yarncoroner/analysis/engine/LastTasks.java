package io.github.yarncoroner.analysis.engine;

import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.FailedTask;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Vitals;
import java.util.Optional;

/** The error of an executor's last task, as a part of its finding and as its job's failure. */
final class LastTasks {
  private LastTasks() {}

  /** The task, to be judged as if it had been a container. */
  static Death asDeath(FailedTask task, Death executor) {
    return ImmutableDeath.copyOf(executor)
        .withLaunch(
            ImmutableLaunch.copyOf(executor.launch())
                .withRole(Role.TASK)
                .withExecutorId(Optional.empty()))
        .withExcerpts(task.excerpts())
        .withExitStatus(Optional.empty())
        .withFailedTask(Optional.empty())
        .withPostMortem(Optional.empty())
        .withVitals(Vitals.none())
        .withKill(Optional.empty())
        .withCountedKill(Optional.empty())
        .withVanished(Optional.empty())
        .withSurvivedKills()
        .withWorkers();
  }

  /** {@code error} is the finding for the task's own death. */
  static ImmutableFinding withError(ImmutableFinding executor, FailedTask task, Finding error) {
    boolean named = error.cause().category() != Category.UNEXPLAINED && !error.cause().isBenign();
    String text =
        (named ? error.summary() : "A task failed.")
            + " That was attempt "
            + task.attempts()
            + " at "
            + task.name()
            + ", and the last.";
    return executor
        .withSummary(
            "This executor did not fail itself, but its last task did, and most likely its job too."
                + " "
                + text)
        .withLastTaskError(text)
        .withLastTaskCause(named ? error.cause() : Cause.APPLICATION_ERROR)
        .withSignature(error.signature())
        .withErrorKind(error.errorKind())
        .withRetry(error.retry())
        .withEvidence(error.evidence())
        .withAdvice(error.advice());
  }

  /** Any other finding stays as it is. */
  static Finding asFailure(Finding finding) {
    return !finding.lastTaskError().isPresent()
        ? finding
        : ImmutableFinding.copyOf(finding)
            .withCause(finding.countedCause())
            .withConfidence(Confidence.LIKELY)
            .withSummary(finding.lastTaskError().get())
            .withKiller(Optional.empty())
            .withExitStatus(Optional.empty())
            .withUnchecked(
                "Whether the job's own code caught this error. Only its driver's output shows"
                    + " that.");
  }
}
