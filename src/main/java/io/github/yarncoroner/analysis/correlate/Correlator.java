package io.github.yarncoroner.analysis.correlate;

import static io.github.yarncoroner.common.text.Sizes.KIB;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.ImmutableKillMatch;
import io.github.yarncoroner.common.model.KillMatch;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.time.LogTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Decides which OOM kill belongs to which container. */
public final class Correlator {
  /** A kill is the cause only if the container ended within this long after it. */
  private static final int SOON_SECONDS = 30;

  /** With Docker, an end is dated when dockerd answers. A busy one has taken over a minute. */
  private static final int SOON_WITH_DOCKER_SECONDS = 300;

  /** Docker names a container's own cgroup by a hash, within YARN's or within its own. */
  private static final Pattern DOCKER_CGROUP = Pattern.compile("[/-][0-9a-f]{64}\\b");

  /** A log's line can come this long after the death that it tells of. */
  private static final int LATE_LINE_SECONDS = 15;

  private static final int AT_ONCE_SECONDS = 5;

  /** Time zones differ by whole quarters of an hour. */
  private static final int ZONE_STEP_SECONDS = 900;

  private static final int MAX_ZONE_SECONDS = 14 * 3600;
  private static final int DMESG_DRIFT_SECONDS = 1800;

  private Correlator() {}

  /** The same deaths, each with the kill that ended it and those that it outlived. */
  public static List<Death> join(List<Death> deaths, List<OomKill> kills) {
    ListMultimap<Object, OomKill> byVictim = ArrayListMultimap.create();
    for (OomKill kill : kills) {
      byVictim.put(
          kill.containerId().isPresent() ? kill.containerId().get() : kill.pid().orElse(-1), kill);
    }
    Set<OomKill> claimed = Sets.newIdentityHashSet();
    List<Death> joined = new ArrayList<>();
    for (Death death : deaths) {
      List<OomKill> own = new ArrayList<>(byVictim.get(death.containerId().orElse("")));
      if (death.witnessed()) {
        // The service has already given each kill to one launch of its container.
        own.removeIf(kill -> !kill.relaunch().equals(death.relaunch()));
      } else {
        death.pids().forEach(pid -> own.addAll(byVictim.get(pid)));
      }
      if (!death.containerId().isPresent()) {
        kills.stream()
            .filter(
                kill ->
                    kill.containerId().isPresent() && death.pids().contains(kill.pid().orElse(-1)))
            .forEach(own::add);
      }
      claimed.addAll(own);
      joined.add(own.isEmpty() ? death : withOwn(death, own));
    }
    List<OomKill> unclaimed =
        kills.stream().filter(kill -> !claimed.contains(kill)).collect(toList());
    List<Death> waiting =
        joined.stream()
            .filter(death -> !death.kill().isPresent() && wasSignalled(death))
            .collect(toList());
    return joined.stream()
        .map(
            death ->
                wasSignalled(death) && !death.kill().isPresent()
                    ? withUnclaimed(death, waiting, unclaimed)
                    : death)
        .collect(toList());
  }

  private static Death withOwn(Death death, List<OomKill> own) {
    ImmutableDeath.Builder joined = ImmutableDeath.builder().from(death);
    List<KillMatch> causes = new ArrayList<>();
    for (OomKill kill : own) {
      Optional<Confidence> confidence = asCause(death, kill);
      confidence.ifPresent(sure -> causes.add(match(death, kill, sure, basis(kill))));
      if (!confidence.isPresent() && gap(death, kill).orElse(0L) > 0) {
        joined.addSurvivedKills(kill);
      }
    }
    return joined
        .kill(
            causes.stream()
                .min(
                    comparing(KillMatch::confidence)
                        .thenComparing(match -> -match.kill().anonRssKb().orElse(0L))))
        .build();
  }

  private static KillMatch match(Death death, OomKill kill, Confidence confidence, String basis) {
    return ImmutableKillMatch.of(
        kill.inContainerOf(death.allocatedBytes().orElse(0L)), confidence, basis);
  }

  private static String basis(OomKill kill) {
    return kill.cgroup().flatMap(Ids::containerIn).isPresent()
        ? "The victim was in this container's cgroup."
        : "Pid " + kill.pid().orElse(0) + " was one of this container's processes.";
  }

  private static Optional<Confidence> asCause(Death death, OomKill kill) {
    Optional<Long> gap = gap(death, kill);
    boolean signalled = wasSignalled(death) || !death.exitStatus().isPresent();
    if (!gap.isPresent()) {
      return Optional.of(signalled ? Confidence.CERTAIN : Confidence.LIKELY);
    }
    if (isSoon(gap.get())) {
      return Optional.of(
          signalled || gap.get() <= AT_ONCE_SECONDS ? Confidence.CERTAIN : Confidence.LIKELY);
    }
    boolean reportedLate =
        death.exitedWith(ExitStatus.SIGKILL)
            && (wasInDocker(kill) || death.shows(Clue.DOCKER))
            && isSoonWithDocker(gap.get());
    return reportedLate || clocksMayDiffer(death, kill, gap.get())
        ? Optional.of(Confidence.LIKELY)
        : Optional.empty();
  }

  /** Two logs may be in different zones, and {@code dmesg -T} drifts. */
  private static boolean clocksMayDiffer(Death death, OomKill kill, long gap) {
    if (death.witnessed()) {
      return false;
    }
    boolean drifted =
        kill.logTime().filter(LogTime::drifts).isPresent() && Math.abs(gap) <= DMESG_DRIFT_SECONDS;
    long withinStep =
        Math.floorMod(gap + LATE_LINE_SECONDS, (long) ZONE_STEP_SECONDS) - LATE_LINE_SECONDS;
    return wasSignalled(death)
        && (drifted || (Math.abs(gap) <= MAX_ZONE_SECONDS && isSoon(withinStep)));
  }

  /** A single unclaimed kill that fits a single signalled container is probably its own. */
  private static Death withUnclaimed(Death death, List<Death> waiting, List<OomKill> unclaimed) {
    List<OomKill> fitting =
        unclaimed.stream().filter(kill -> fits(death, kill)).limit(2).collect(toList());
    if (fitting.size() != 1
        || waiting.stream().filter(each -> fits(each, fitting.get(0))).count() != 1) {
      return death;
    }
    OomKill kill = fitting.get(0);
    boolean timed = gap(death, kill).isPresent();
    String basis =
        "The victim is not known as one of this container's processes, but it is the only kill that"
            + " fits"
            + (timed ? " by time and size." : ", and there are no times to compare.");
    return ImmutableDeath.copyOf(death)
        .withKill(match(death, kill, timed ? Confidence.LIKELY : Confidence.UNSURE, basis));
  }

  private static boolean fits(Death death, OomKill kill) {
    boolean signal = death.exitedWith(ExitStatus.SIGKILL) || kill.killer() == Killer.EARLYOOM;
    boolean elsewhere =
        kill.outsideYarn().orElse(false)
            || (kill.containerId().isPresent() && death.containerId().isPresent());
    boolean user =
        !kill.uid().isPresent() || !death.uid().isPresent() || kill.uid().equals(death.uid());
    long bytes = kill.anonRssKb().orElse(0L) * KIB;
    boolean size =
        death
            .allocatedBytes()
            .map(allocated -> death.witnessed() || bytes <= 2 * allocated)
            .orElse(true);
    // Given the whole tree, a pid outside it is another's. Given only its root, a child has a later
    // pid.
    boolean pid =
        death.witnessed()
            || death.pids().isEmpty()
            || (death.pids().size() == 1 && kill.pid().orElse(0) > death.pids().iterator().next());
    return signal
        && !elsewhere
        && user
        && size
        && pid
        && kill.pid().isPresent()
        && gap(death, kill).map(seconds -> isSoon(kill, death.exitStatus(), seconds)).orElse(true);
  }

  private static boolean wasSignalled(Death death) {
    return death.exitedWith(ExitStatus.SIGKILL, ExitStatus.SIGTERM);
  }

  /** Whether an end so many seconds after a kill may be its doing. */
  public static boolean isSoon(OomKill kill, Optional<Integer> exitStatus, long gap) {
    boolean mayBeLate = wasInDocker(kill) && exitStatus.equals(Optional.of(ExitStatus.SIGKILL));
    return mayBeLate ? isSoonWithDocker(gap) : isSoon(gap);
  }

  private static boolean wasInDocker(OomKill kill) {
    return kill.cgroup().filter(path -> DOCKER_CGROUP.matcher(path).find()).isPresent();
  }

  private static boolean isSoonWithDocker(long gap) {
    return gap >= -LATE_LINE_SECONDS && gap <= SOON_WITH_DOCKER_SECONDS;
  }

  private static boolean isSoon(long gap) {
    return gap >= -LATE_LINE_SECONDS && gap <= SOON_SECONDS;
  }

  /** Seconds from the kill to the container's end. */
  private static Optional<Long> gap(Death death, OomKill kill) {
    if (death.finishedAt().isPresent() && kill.time().isPresent()) {
      return Optional.of(
          death.finishedAt().get().getEpochSecond() - kill.time().get().getEpochSecond());
    }
    return death.loggedEnd().flatMap(end -> kill.logTime().map(end::secondsAfter));
  }
}
