package io.github.yarncoroner.nodemanager.kills;

import static java.util.stream.Collectors.toList;

import com.google.common.collect.EvictingQueue;
import io.github.yarncoroner.common.model.Checkpoint;
import io.github.yarncoroner.common.model.ImmutableOomKill;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.linux.host.Proc;
import io.github.yarncoroner.linux.kernel.Follower;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;

/**
 * Checks each logged kill, since any container can forge a syslog line, and records those that
 * hold.
 */
public final class KillVerifier implements Follower.Listener {
  private static final int MAX_WAITING = 1000;
  private static final int MAX_RECENT = 1000;
  private static final int MAX_SAVED = 50;
  private static final Duration RECENT = Duration.ofMinutes(15);

  private final Proc proc;
  private final KillCounter counter;
  private final KillDescriber describer;
  private final KillRecorder records;
  private final ServiceClock clock;
  private final Instant firstStart;
  private final boolean checks;
  private final Instant bootTime;
  private final List<Claim> waiting = new ArrayList<>();
  private final Queue<OomKill> recent = EvictingQueue.create(MAX_RECENT);
  private int repeats;

  private static final class Claim {
    final ImmutableOomKill kill;
    final boolean trusted;
    final long nanos;

    Claim(ImmutableOomKill kill, boolean trusted, long nanos) {
      this.nanos = nanos;
      this.kill = kill;
      this.trusted = trusted;
    }
  }

  KillVerifier(
      Proc proc,
      KillCounter counter,
      KillDescriber describer,
      KillRecorder records,
      boolean checks,
      Checkpoint start,
      ServiceClock clock) {
    this.clock = clock;
    // Syslog's times are whole seconds.
    this.firstStart = start.firstStart().truncatedTo(ChronoUnit.SECONDS);
    this.proc = proc;
    this.counter = counter;
    this.describer = describer;
    this.records = records;
    this.checks = checks;
    this.bootTime = proc.bootTime(clock.now());
    this.recent.addAll(start.recentKills());
  }

  @Override
  public void killed(OomKill kill, boolean trusted) {
    if (waiting.size() >= MAX_WAITING) {
      review();
    }
    if (waiting.size() >= MAX_WAITING) {
      // So many victims that still live can only be a forger's.
      records.contradicted(waiting.remove(0).kill);
    }
    waiting.add(new Claim(ImmutableOomKill.copyOf(kill), trusted, clock.nanos()));
  }

  @Override
  public void repeated(OomKill kill) {
    repeats += kill.killer() == Killer.KERNEL ? 1 : 0;
  }

  @Override
  public void skipped(String log) {
    records.unreadable(
        "the end of " + log + ", which was rotated away", "OOM kills that were logged there");
  }

  /** Call after each poll of the log. The kernel counts a kill before it logs it. */
  void review() {
    counter.update(checks ? proc.killCounter() : Optional.empty());
    List<Claim> claims = new ArrayList<>(waiting);
    waiting.clear();
    claims.stream().filter(claim -> !settle(claim)).forEachOrdered(waiting::add);
    for (; repeats > 0; repeats--) {
      counter.claim();
    }
  }

  private boolean settle(Claim claim) {
    ImmutableOomKill kill = claim.kill;
    boolean thisBoot = !kill.time().orElse(Instant.MAX).isBefore(bootTime);
    boolean counted = kill.killer() == Killer.KERNEL && thisBoot && counter.hasCounter();
    if (claim.trusted) {
      if (counted) {
        counter.claim();
      }
      accept(kill.withConfirmed(true), true);
    } else if (!checks) {
      accept(kill, true);
    } else if (thisBoot && livesOn(kill)) {
      // A victim can take a while to die, and earlyoom asks before it kills.
      if (!clock.hasPassed(KillCounter.LONGEST_WAIT, claim.nanos)) {
        return false;
      }
      records.contradicted(kill);
    } else if (!counted) {
      accept(kill, describer.knowsVictim(kill));
    } else if (counter.claim()) {
      accept(kill.withConfirmed(true), true);
    } else {
      records.contradicted(kill);
    }
    return true;
  }

  private boolean livesOn(OomKill kill) {
    Instant time = kill.time().orElse(Instant.MAX);
    // A process that started after the kill has only inherited the pid.
    return kill.pid()
        .flatMap(proc::stat)
        .filter(
            stat ->
                stat.isAlive()
                    && bootTime.plusMillis(stat.startTicks * 10).minusSeconds(2).isBefore(time))
        .isPresent();
  }

  private void accept(ImmutableOomKill logged, boolean mayAlert) {
    OomKill kill = describer.describe(logged);
    records.add(kill, mayAlert && !kill.time().orElse(Instant.MAX).isBefore(firstStart));
    if (recent.stream().noneMatch(each -> isSame(each, kill))) {
      recent.add(kill);
    }
  }

  boolean isWaiting() {
    return !waiting.isEmpty();
  }

  /** Kills that a container may yet end of, and those of containers that ended unseen. */
  public List<OomKill> recent() {
    return new ArrayList<>(recent);
  }

  /** For the checkpoint. */
  List<OomKill> recentInContainers() {
    List<OomKill> kills =
        recent.stream().filter(kill -> kill.containerId().isPresent()).collect(toList());
    return kills.subList(Math.max(0, kills.size() - MAX_SAVED), kills.size());
  }

  /** A kill that was given to one container by its fit can't also be another's. */
  public void assign(OomKill kill, LiveRecord launch) {
    if (!kill.containerId().isPresent() && recent.removeIf(each -> isSame(each, kill))) {
      recent.add(
          ImmutableOomKill.copyOf(kill)
              .withContainerId(launch.containerId())
              .withRelaunch(launch.relaunch()));
    }
  }

  private static boolean isSame(OomKill one, OomKill other) {
    return one.pid().equals(other.pid()) && one.evidence().equals(other.evidence());
  }

  public void forgetOld() {
    Instant now = clock.now();
    recent.removeIf(kill -> kill.time().orElse(Instant.MIN).isBefore(now.minus(RECENT)));
  }
}
