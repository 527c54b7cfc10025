package io.github.yarncoroner.nodemanager.track;

import com.google.common.collect.ImmutableSet;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Dag;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.Hit;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Decides which ends are worth judging, and which verdicts are worth a finding. For MapReduce and
 * Tez the exit status can't say: a task that fails exits 0, as does its master, and one that
 * finishes is stopped. In Spark's client mode, every container of a failed job may exit 0.
 */
public final class EndPolicy {
  private static final Set<Integer> STATUSES_OF_FINISHED_TASKS =
      ImmutableSet.of(
          ExitStatus.SUCCESS,
          ExitStatus.KILLED_BY_APPMASTER,
          ExitStatus.KILLED_BY_RESOURCEMANAGER,
          ExitStatus.KILLED_AFTER_APPLICATION);

  /** What becomes of a verdict. */
  public enum Outcome {
    /** It was a clean exit after all. */
    IGNORED,
    /** It shows only in the metrics. */
    COUNTED,
    JOURNALLED
  }

  private EndPolicy() {}

  public static boolean hidesFailures(Launch launch) {
    return launch.is(Framework.MAPREDUCE) || launch.is(Framework.TEZ);
  }

  /**
   * Whether an end is judged at all. An executor that was stuck in garbage collection exits 0 once
   * its driver has given it up.
   */
  static boolean matters(Life life) {
    return !life.exitStatus().equals(Optional.of(ExitStatus.SUCCESS))
        || life.mostlyCollecting
        || hidesFailures(life.launch())
        || life.launch().mayServeAClient();
  }

  /**
   * Whether a status that recovery replays shows a failure, when nothing else is known of the
   * container. A stop that was asked for is replayed with the status of its signal.
   */
  static boolean isFailureInReplay(int exitStatus) {
    return exitStatus > ExitStatus.SUCCESS
        && exitStatus != ExitStatus.SIGKILL
        && exitStatus != ExitStatus.SIGTERM
        && exitStatus != ExitStatus.LOST;
  }

  /** For a worker that may have done its work, a test of the end of its log. */
  static Optional<Predicate<String>> testOfFinish(Life life, Signatures table) {
    if (life.launch().mayServeAClient()
        && !life.mostlyCollecting
        && life.exitStatus().equals(Optional.of(ExitStatus.SUCCESS))) {
      return Optional.of(endOfLog -> !showsFailedTask(endOfLog, table));
    }
    return hidesFailures(life.launch())
            && life.launch().role().filter(Role::isWorker).isPresent()
            && life.exitStatus().filter(STATUSES_OF_FINISHED_TASKS::contains).isPresent()
        ? Optional.of(endOfLog -> showsFinish(endOfLog, table))
        : Optional.empty();
  }

  /** Every healthy executor's log is tested, so only the lines at the level ERROR are searched. */
  private static boolean showsFailedTask(String endOfLog, Signatures table) {
    for (int at = endOfLog.indexOf("ERROR"); at >= 0; ) {
      int end = endOfLog.indexOf('\n', at);
      String line = endOfLog.substring(at, end < 0 ? endOfLog.length() : end);
      if (Excerpt.has(
          table.search().in(line), row -> row.means() == Signature.Meaning.TASK_ERROR)) {
        return true;
      }
      at = endOfLog.indexOf("ERROR", at + line.length());
    }
    return false;
  }

  private static boolean showsFinish(String endOfLog, Signatures table) {
    boolean finished = false;
    for (Hit hit : table.search().in(endOfLog)) {
      Signature row = hit.signature;
      boolean ofTask = row.role().filter(Role::isWorker).isPresent();
      if (ofTask
          && (row.means() == Signature.Meaning.SUCCEEDED
              || row.means() == Signature.Meaning.CARRIED_ON)) {
        finished = true;
      } else if (ofTask && row.isFatal()) {
        finished = false;
      }
    }
    return finished;
  }

  public static Outcome outcomeOf(Death death, Finding finding, boolean keepsBenign) {
    boolean ofTasks = hidesFailures(death.launch());
    // A master's finding is kept even if its job succeeded: only it knows that a task timed out.
    boolean tellsOfFailure =
        finding.workers().stream().anyMatch(worker -> isFailure(worker.cause()))
            || !finding.dags().stream().allMatch(Dag::passed)
            || finding.lastTaskError().isPresent();
    if (death.exitedWith(ExitStatus.SUCCESS)) {
      boolean failed =
          ofTasks
              ? isFailure(finding.cause()) || tellsOfFailure
              : finding.cause() == Cause.GC_DEATH_SPIRAL || finding.lastTaskError().isPresent();
      return failed ? Outcome.JOURNALLED : Outcome.IGNORED;
    }
    // MapReduce and Tez stop every container that they no longer need.
    boolean idle =
        ofTasks && finding.cause() == Cause.STOPPED_BY_APPLICATION && !finding.task().isPresent();
    return finding.cause().isBenign() && !tellsOfFailure && (!keepsBenign || idle)
        ? Outcome.COUNTED
        : Outcome.JOURNALLED;
  }

  private static boolean isFailure(Cause cause) {
    return !cause.isBenign() && cause != Cause.UNKNOWN;
  }
}
