package io.github.yarncoroner.diagnose;

import com.google.common.collect.ImmutableList;
import io.github.yarncoroner.model.Cause;
import io.github.yarncoroner.model.Clue;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Evidence;
import io.github.yarncoroner.model.ExitStatus;
import io.github.yarncoroner.model.Killer;
import io.github.yarncoroner.model.Quote;
import io.github.yarncoroner.model.Role;
import io.github.yarncoroner.model.Verdict;
import java.util.List;
import java.util.Optional;

/** Stopped as unresponsive, with nothing to show why. */
final class HeartbeatRule implements Rule {
  static final List<Clue> TIMEOUTS =
      ImmutableList.of(
          Clue.of("heartbeat timed out"),
          Clue.of("with no recent heartbeats"),
          Clue.of("Timed out after", "Timed out after \\d+ secs"),
          Clue.of("heartbeat of TaskManager", "heartbeat of TaskManager.{0,200}timed out"),
          Clue.of("Heartbeat of TaskManager", "Heartbeat of TaskManager.{0,200}timed out"),
          Clue.of("failed to report status for"),
          Clue.of("failed because it appears to make no progress"),
          Clue.of("ApplicationMaster for attempt", "ApplicationMaster for attempt \\S+ timed out"));
  private static final Clue COULD_NOT_SEND = Clue.of("Exit as unable to send heartbeats");
  private static final int FROZEN_SECONDS = 5;

  @Override
  public Optional<Verdict> examine(Death death) {
    String noun = death.noun();
    Optional<Quote> timeout = Claims.reported(death, TIMEOUTS);
    if (timeout.isPresent()) {
      return Optional.of(
          Verdict.certain(
                  Cause.HEARTBEAT_TIMEOUT,
                  "This "
                      + noun
                      + " stopped answering, and its application gave up on it. The evidence"
                      + " doesn't show why it went silent.",
                  timeout.get().evidence())
              .withKiller(Killer.APPLICATION));
    }
    Optional<Quote> unsent = death.lastWords().find(COULD_NOT_SEND);
    if (unsent.isPresent()
        || (death.exitedWith(ExitStatus.SPARK_HEARTBEATS_FAILED)
            && death.launch().is(Role.EXECUTOR))) {
      return Optional.of(
          Verdict.certain(
                  Cause.HEARTBEAT_TIMEOUT,
                  "This executor could not get its heartbeats to the driver, and ended itself.",
                  unsent.map(Quote::evidence).orElseGet(death::statusEvidence))
              .withKiller(Killer.SELF));
    }
    return death
        .vitals()
        .frozenSeconds()
        .filter(
            seconds ->
                seconds >= FROZEN_SECONDS
                    && death.exitedWith(
                        ExitStatus.KILLED_BY_RESOURCEMANAGER, ExitStatus.KILLED_BY_APPMASTER))
        .map(
            seconds ->
                Verdict.likely(
                        Cause.HEARTBEAT_TIMEOUT,
                        "This "
                            + noun
                            + " was frozen by a stop signal, so it could not answer, and was then"
                            + " stopped.",
                        Evidence.of(
                            "/proc",
                            "Its JVM was in state T (stopped) for its last " + seconds + " s."),
                        death.statusEvidence())
                    .withKiller(Killer.APPLICATION));
  }
}
