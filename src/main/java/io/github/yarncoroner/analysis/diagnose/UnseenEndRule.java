package io.github.yarncoroner.analysis.diagnose;

import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.Retry;
import io.github.yarncoroner.common.model.Verdict;
import io.github.yarncoroner.common.text.Texts;
import java.util.Optional;

/** What only the service can see: a JVM that was frozen, or a container that YARN lost. */
final class UnseenEndRule implements Rule {
  private static final int FROZEN_SECONDS = 5;

  @Override
  public Optional<Verdict> examine(Death death, Sightings sightings) {
    if (death.vanished().isPresent()) {
      return Optional.of(
          Verdict.likely(
                  Cause.NODE_LOST,
                  "The NodeManager went down while this "
                      + death.noun()
                      + " ran, and YARN lost it.",
                  death.vanished().get())
              .withRetry(Retry.SAME));
    }
    long seconds = death.vitals().frozenSeconds().orElse(0L);
    if (seconds < FROZEN_SECONDS
        || !death.exitedWith(
            ExitStatus.KILLED_BY_RESOURCEMANAGER, ExitStatus.KILLED_BY_APPMASTER)) {
      return Optional.empty();
    }
    return Optional.of(
        Verdict.likely(
                Cause.HEARTBEAT_TIMEOUT,
                Texts.capitalise(death.who())
                    + " was frozen by SIGSTOP, so it could not answer, and was then killed.",
                Evidence.of(
                    "/proc", "Its JVM was in state T (stopped) for its last " + seconds + " s."),
                death.statusEvidence())
            .withKiller(Killer.APPLICATION)
            .withRetry(Retry.SAME));
  }
}
