package io.github.yarncoroner.nodemanager.watch;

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
import io.github.yarncoroner.nodemanager.track.CleanEnds;
import io.github.yarncoroner.nodemanager.track.EndedContainer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Holds each death until a kernel line about it has had time to come, and passes it on once. */
final class PendingDeaths {
  /** Each holds its logs' last words. Past this many, the oldest are passed on without waiting. */
  static final int MAX_WAITING = 200;

  private final KillTracker kills;
  private final Duration lineWait;
  private final ServiceClock clock;
  private final List<Pending> pending = new ArrayList<>();

  private static final class Pending {
    final EndedContainer container;
    final ImmutableDeath death;
    final long since;

    Pending(EndedContainer container, ImmutableDeath death, long since) {
      this.container = container;
      this.death = death;
      this.since = since;
    }
  }

  PendingDeaths(KillTracker kills, Duration lineWait, ServiceClock clock) {
    this.kills = kills;
    this.lineWait = lineWait;
    this.clock = clock;
  }

  void add(EndedContainer container, ImmutableDeath death) {
    pending.add(new Pending(container, death, clock.nanos()));
  }

  /** Whether the kernel has counted a kill that its log has yet to show. */
  boolean awaitsLine() {
    return kills.awaitsLine();
  }

  boolean isEmpty() {
    return pending.isEmpty();
  }

  /**
   * Passes on those that need wait no longer, or all, each with its kill if it has one.
   *
   * @param otherSigkills how many more containers got SIGKILL, and are not here yet
   */
  void release(
      boolean all,
      long otherSigkills,
      BiConsumer<EndedContainer, Death> judge,
      BiConsumer<EndedContainer, Death> stillWaiting) {
    if (pending.isEmpty()) {
      return;
    }
    List<OomKill> recent = kills.verifier().recent();
    List<Pending> present = new ArrayList<>(pending);
    List<Death> joined =
        Correlator.join(
            present.stream().map(each -> dated(each, recent)).collect(toList()), recent);
    long suspects =
        otherSigkills
            + joined.stream()
                .filter(each -> each.exitedWith(ExitStatus.SIGKILL) && !each.kill().isPresent())
                .count();
    for (int i = 0; i < present.size(); i++) {
      Pending each = present.get(i);
      if (all || pending.size() > MAX_WAITING || !mustWait(each, joined.get(i))) {
        pending.remove(each);
        Death death = withCounter(joined.get(i), suspects, each.container.unseen());
        suspects -= death.countedKill().isPresent() ? 1 : 0;
        death.kill().ifPresent(match -> kills.verifier().assign(match.kill(), each.container.id()));
        judge.accept(each.container, death);
      } else {
        stillWaiting.accept(each.container, joined.get(i));
      }
    }
  }

  /** A container that died while the NodeManager was down ended when its process was killed. */
  private static Death dated(Pending pending, List<OomKill> kills) {
    ImmutableDeath death = pending.death;
    if (!pending.container.unseen()
        || (death.exitStatus().isPresent()
            && !death.exitedWith(ExitStatus.SIGKILL, ExitStatus.LOST))) {
      return death;
    }
    return kills.stream()
        .filter(kill -> kill.containerId().equals(death.containerId()))
        .reduce((first, last) -> last)
        .map(kill -> death.withFinishedAt(kill.time()))
        .orElse(death);
  }

  private boolean mustWait(Pending pending, Death death) {
    if (pending.container.unseen() && kills.isCatchingUp()) {
      return true;
    }
    if (!mayHaveLostAProcess(death)
        || death.kill().filter(match -> match.confidence() == Confidence.CERTAIN).isPresent()) {
      return false;
    }
    if (kills.awaitsLine()) {
      return !clock.hasPassed(KillCounter.LONGEST_WAIT, pending.since);
    }
    return death.exitedWith(ExitStatus.SIGKILL, ExitStatus.SIGTERM)
        && !clock.hasPassed(lineWait, pending.since);
  }

  /** A MapReduce or Tez task whose child was killed exits 0, or is stopped by its master. */
  private static boolean mayHaveLostAProcess(Death death) {
    return death.exitStatus().orElse(1) > 0
        || (CleanEnds.hidesFailures(death.launch())
            && death.exitedWith(ExitStatus.SUCCESS, ExitStatus.KILLED_BY_APPMASTER));
  }

  /** Says what could not be checked, and lets the kernel's counter speak where no log does. */
  private Death withCounter(Death death, long suspects, boolean unseen) {
    if (death.kill().isPresent() || !mayHaveLostAProcess(death)) {
      return death;
    }
    ImmutableDeath.Builder noted = ImmutableDeath.builder().from(death);
    Instant end = death.finishedAt().orElseGet(clock::now);
    long counted = kills.counter().unexplainedAround(end);
    Optional<Problem> blind = kills.blindness();
    if (counted > 0) {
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
      if (death.exitedWith(ExitStatus.SIGKILL) && !unseen) {
        noted.countedKill(kills.counter().blame(end, suspects));
      }
    } else if (unseen && kills.hasLostPlace()) {
      noted.addUnchecked(
          "The kernel's log from while the NodeManager was down: Coroner's place in it was damaged."
              + " Search it with coroner scan.");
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
