package io.github.yarncoroner.nodemanager.track;

import com.google.common.collect.ImmutableSet;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.Hit;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Tells the ends that need no finding, as cheaply as it can. For MapReduce and Tez the exit status
 * can't: a task that fails exits 0, as does its master, and one that finishes is stopped.
 */
public final class CleanEnds {
  private static final Set<Integer> STATUSES_OF_FINISHED_TASKS =
      ImmutableSet.of(
          ExitStatus.SUCCESS,
          ExitStatus.KILLED_BY_APPMASTER,
          ExitStatus.KILLED_BY_RESOURCEMANAGER,
          ExitStatus.KILLED_AFTER_APPLICATION);

  private CleanEnds() {}

  public static boolean hidesFailures(Launch launch) {
    return launch.is(Framework.MAPREDUCE) || launch.is(Framework.TEZ);
  }

  static boolean mayBeFailure(Launch launch, int exitStatus) {
    return exitStatus != ExitStatus.NEVER_RAN
        && (exitStatus != ExitStatus.SUCCESS || hidesFailures(launch));
  }

  /** For a task that may have finished, a test of the end of its log. */
  static Optional<Predicate<String>> testOfFinish(Launch launch, int exitStatus) {
    return hidesFailures(launch)
            && launch.role().filter(Role::isWorker).isPresent()
            && STATUSES_OF_FINISHED_TASKS.contains(exitStatus)
        ? Optional.of(CleanEnds::showsFinish)
        : Optional.empty();
  }

  private static boolean showsFinish(String endOfLog) {
    boolean finished = false;
    for (Hit hit : Signatures.builtIn().search().in(endOfLog)) {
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
}
