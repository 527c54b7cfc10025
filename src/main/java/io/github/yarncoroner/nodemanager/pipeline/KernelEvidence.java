package io.github.yarncoroner.nodemanager.pipeline;

import static java.util.stream.Collectors.toList;

import io.github.yarncoroner.analysis.correlate.Correlator;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Texts;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.kills.KillCounter;
import io.github.yarncoroner.nodemanager.kills.KillTracker;
import io.github.yarncoroner.nodemanager.track.EndPolicy;
import io.github.yarncoroner.nodemanager.track.EndedContainer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Gives deaths their OOM kills, and says how long each must wait for a line about one. */
public final class KernelEvidence {
  private final KillTracker kills;
  private final Duration lineWait;
  private final ServiceClock clock;

  public KernelEvidence(KillTracker kills, Duration lineWait, ServiceClock clock) {
    this.kills = kills;
    this.lineWait = lineWait;
    this.clock = clock;
  }

  /** Reads what the kernel has logged by now. */
  void catchUp() {
    kills.poll();
  }

  /** Returns each death with its kill, if it has one. */
  List<Death> join(List<PendingDeath> pending) {
    List<OomKill> recent = kills.verifier().recent();
    return Correlator.join(
        pending.stream().map(each -> dated(each, recent)).collect(toList()), recent);
  }

  /** A container that died while the NodeManager was down ended when its process was killed. */
  private static Death dated(PendingDeath pending, List<OomKill> kills) {
    ImmutableDeath death = pending.death;
    if (!pending.container.unseen()
        || (death.exitStatus().isPresent()
            && !death.exitedWith(ExitStatus.SIGKILL, ExitStatus.LOST))) {
      return death;
    }
    return kills.stream()
        .filter(kill -> kill.containerId().equals(death.containerId()))
        .reduce((first, last) -> last)
        .flatMap(OomKill::time)
        .filter(unused -> pending.container.undated())
        .map(death::withFinishedAt)
        .orElse(death);
  }

  /** Whether the kernel has counted a kill that its log has yet to show. */
  boolean expectsLine() {
    return kills.awaitsLine();
  }

  boolean mustWait(PendingDeath pending, Death joined) {
    if (pending.container.unseen() && kills.isCatchingUp()) {
      return true;
    }
    if (!mayHaveLostAProcess(joined)
        || joined.kill().filter(match -> match.confidence() == Confidence.CERTAIN).isPresent()) {
      return false;
    }
    if (kills.awaitsLine()) {
      return !clock.hasPassed(KillCounter.LONGEST_WAIT, pending.since);
    }
    return joined.exitedWith(ExitStatus.SIGKILL, ExitStatus.SIGTERM)
        && !clock.hasPassed(lineWait, pending.since);
  }

  /** A MapReduce or Tez task whose child was killed exits 0, or is stopped by its master. */
  private static boolean mayHaveLostAProcess(Death death) {
    return death.exitStatus().orElse(1) > 0
        || (EndPolicy.hidesFailures(death.launch())
            && death.exitedWith(ExitStatus.SUCCESS, ExitStatus.KILLED_BY_APPMASTER));
  }

  /**
   * For a death that waits no longer. Says what could not be checked, and uses the kernel's counter
   * where no log names a victim.
   *
   * @param suspects how many containers got SIGKILL and have no kill yet
   */
  Death conclude(Death death, EndedContainer container, long suspects) {
    death.kill().ifPresent(match -> kills.verifier().assign(match.kill(), container.record()));
    if (death.kill().isPresent() || !mayHaveLostAProcess(death)) {
      return death;
    }
    ImmutableDeath.Builder noted = ImmutableDeath.builder().from(death);
    Instant end = death.finishedAt().orElseGet(clock::now);
    // A kill from the outage was counted when the service started.
    long counted = kills.counter().unexplainedAround(container.unseen() ? clock.now() : end);
    Optional<Problem> blind = kills.blindness();
    if (container.unseen() && kills.hasLostPlace()) {
      noted.addUnchecked(
          "The kernel's log from while the NodeManager was down: Coroner's place in it was damaged,"
              + " or it now reads another log. Search it with coroner scan.");
    } else if (counted > 0) {
      noted.addUnchecked(
          "The kernel counted "
              + Texts.count(counted, "OOM kill")
              + " at about this time that no readable log explains. "
              + blind
                  .map(Problem::line)
                  .orElse(
                      "Check that "
                          + Settings.KERNEL_LOG.name()
                          + " names a log that the kernel's messages reach."));
      if (death.exitedWith(ExitStatus.SIGKILL) && !container.unseen()) {
        noted.countedKill(kills.counter().blame(end, suspects));
      }
    } else if (blind.isPresent() && death.exitedWith(ExitStatus.SIGKILL, ExitStatus.SIGTERM)) {
      noted.addUnchecked(blind.get().line());
    } else if (!blind.isPresent()) {
      noted.addRuledOut(
          Evidence.of(
              "Coroner",
              "The kernel's log shows no OOM kill that is known to be of this container."));
    }
    return noted.build();
  }
}
