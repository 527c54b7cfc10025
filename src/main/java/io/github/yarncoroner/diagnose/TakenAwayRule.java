package io.github.yarncoroner.diagnose;

import com.google.common.collect.ImmutableList;
import io.github.yarncoroner.model.Cause;
import io.github.yarncoroner.model.Clue;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Evidence;
import io.github.yarncoroner.model.ExitStatus;
import io.github.yarncoroner.model.Killer;
import io.github.yarncoroner.model.Quote;
import io.github.yarncoroner.model.Verdict;
import java.util.List;
import java.util.Optional;

/** The cluster took the container away: preemption, a lost node, failed disks. */
final class TakenAwayRule implements Rule {
  private static final List<Clue> NODE_GONE =
      ImmutableList.of(
          Clue.of("released on a *lost* node"),
          Clue.of("released on a lost node"),
          Clue.of("Application killed on shutdown"),
          Clue.of("Executor decommission"),
          Clue.of("node is decommission"),
          Clue.of("on an unhealthy node"),
          Clue.of("ran on unusable node"),
          Clue.of("killed on resync"),
          Clue.of("Node failed"));

  @Override
  public Optional<Verdict> examine(Death death) {
    String noun = death.noun();
    Optional<Evidence> preempted =
        Claims.reportOrStatus(
            death,
            ExitStatus.PREEMPTED,
            Clue.of("preempted by scheduler"),
            Clue.of(" was preempted"),
            Clue.of("Container preempted"));
    if (preempted.isPresent()) {
      return Optional.of(
          Verdict.certain(
                  Cause.PREEMPTED,
                  "The scheduler took this " + noun + " back for another queue.",
                  preempted.get())
              .withKiller(Killer.RESOURCEMANAGER));
    }
    Optional<Evidence> displaced =
        Claims.reportOrStatus(
            death,
            ExitStatus.KILLED_BY_CONTAINER_SCHEDULER,
            Clue.of("to make room for Guaranteed"));
    if (displaced.isPresent()) {
      return Optional.of(
          Verdict.certain(
                  Cause.PREEMPTED,
                  "The NodeManager stopped this opportunistic "
                      + noun
                      + " to make room for a guaranteed one.",
                  displaced.get())
              .withKiller(Killer.NODEMANAGER));
    }
    Optional<Quote> gone =
        Claims.reported(
            death, NODE_GONE, ExitStatus.KILLED_AFTER_APP_COMPLETION, ExitStatus.ABORTED);
    if (gone.isPresent()) {
      boolean shutdown = gone.get().evidence().text().contains("on shutdown");
      return Optional.of(
          shutdown
              ? Verdict.certain(
                      Cause.NODE_LOST,
                      "The NodeManager shut down, and killed this " + noun + " as it went.",
                      gone.get().evidence())
                  .withKiller(Killer.NODEMANAGER)
              : Verdict.certain(
                  Cause.NODE_LOST,
                  "This "
                      + noun
                      + "'s node was lost, restarted, decommissioned or marked unhealthy.",
                  gone.get().evidence()));
    }
    if (death.vanished().isPresent()) {
      return Optional.of(
          Verdict.likely(
              Cause.NODE_LOST,
              "The NodeManager went down while this " + noun + " ran, and YARN lost it.",
              death.vanished().get()));
    }
    return death.exitedWith(ExitStatus.DISKS_FAILED)
        ? Optional.of(
            Verdict.certain(
                    Cause.DISK_FAILURE,
                    "Too many of the node's disks had failed or were full to run this "
                        + noun
                        + ".",
                    death.statusEvidence())
                .withKiller(Killer.NODEMANAGER))
        : Optional.empty();
  }
}
