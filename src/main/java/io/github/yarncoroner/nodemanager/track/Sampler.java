package io.github.yarncoroner.nodemanager.track;

import static java.util.Collections.emptyList;
import static java.util.Comparator.comparing;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.stream.Collectors.toList;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Streams;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.linux.host.Proc;
import io.github.yarncoroner.linux.host.ProcessStat;
import io.github.yarncoroner.linux.host.ProcessTable;
import io.github.yarncoroner.nodemanager.capture.CapturedLogs;
import io.github.yarncoroner.nodemanager.capture.LogCapture;
import io.github.yarncoroner.nodemanager.tell.HeldEnd;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Measures the running containers from /proc, on the loop's thread. It remembers the ended ones for
 * a while, because a kill's line can come after its container's end.
 */
public final class Sampler {
  /** GC threads are read for as many busy JVMs as this allows in each sample, by turns. */
  private static final int GC_FILES_PER_SAMPLE = 300;

  /** Lower than the rule's own bar: it only decides whether the logs of a clean exit are read. */
  private static final double SUSPICIOUS_GC_SHARE = 0.9;

  private static final int REMEMBERED_ENDED = 500;

  /** A container can be killed before its first sample, so its processes are looked for by then. */
  private static final Duration FIRST_LOOK = Duration.ofSeconds(1);

  /** A kill's line may be dated this long after the end of the launch that it ended. */
  private static final Duration LATE_LINE = Duration.ofSeconds(2);

  private final Lives lives;
  private final Proc proc;
  private final ProcessTable table;
  private final LogCapture capture;
  private final Duration sampleInterval;
  private final ServiceClock clock;
  private final String bootId;
  private final int ownPid;
  private final Cache<Life, Boolean> ended;
  private int gcTurn;

  public Sampler(
      Lives lives,
      Proc proc,
      ProcessTable table,
      LogCapture capture,
      Duration sampleInterval,
      ServiceClock clock) {
    this.lives = lives;
    this.proc = proc;
    this.table = table;
    this.capture = capture;
    this.sampleInterval = sampleInterval;
    this.clock = clock;
    this.bootId = proc.bootId();
    this.ownPid = proc.ownPid();
    this.ended =
        CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(REMEMBERED_ENDED)
            .expireAfterWrite(5, MINUTES)
            .ticker(clock.ticker())
            .build();
  }

  /** Whether a launch has run for a while, and no sample has looked for its processes yet. */
  public boolean hasNewcomers() {
    for (Life life : lives.running()) {
      if (!life.sampled && clock.hasPassed(FIRST_LOOK, life.beganNanos)) {
        return true;
      }
    }
    return false;
  }

  private Optional<Integer> leaderOf(Life life) {
    LiveRecord record = life.basics();
    if (!record.bootId().equals(bootId)) {
      return Optional.empty();
    }
    if (life.unseen && !record.processes().isEmpty()) {
      // After a restart, the pid in its pid file may have become another's.
      return record.processes().stream()
          .flatMap(
              member ->
                  Streams.stream(
                      proc.stat(member.pid())
                          .filter(
                              stat -> stat.isAlive() && stat.startTicks == member.startTicks())))
          .findFirst()
          .map(stat -> stat.session);
    }
    // Just after a relaunch, the pid file still names the earlier launch's process.
    return life.view()
        .flatMap(ContainerView::pid)
        .filter(pid -> proc.stat(pid).isPresent() || proc.hidesOthers());
  }

  public boolean knowsAllLeaders() {
    return lives.running().stream().allMatch(life -> life.leader != null);
  }

  /** With {@code onlyNew}, it only looks for processes that were not there before. */
  public void sample(boolean onlyNew) {
    List<Life> running = lives.established();
    Map<Integer, String> leaders = new HashMap<>();
    for (Life life : running) {
      life.sampled = true;
      if (life.leader == null) {
        life.leader = leaderOf(life).orElse(null);
        life.uid = Optional.ofNullable(life.leader).flatMap(proc::uid);
      }
      if (life.leader != null) {
        leaders.put(life.leader, life.id);
      }
    }
    ListMultimap<String, ProcessStat> members = table.sample(leaders, onlyNew);
    Instant now = clock.now();
    for (Life life : running) {
      List<ProcessStat> alive = members.get(life.id);
      if (life.unseen && (life.processes.knowsAny(alive) || life.basics().processes().isEmpty())) {
        life.unseen = alive.isEmpty();
      }
      if (life.processes.sample(alive, now)) {
        life.update(record -> record.withProcesses(life.processes.members()));
      }
      readJobSettings(life, alive);
      if (!onlyNew) {
        measure(life, alive, now);
      }
    }
    for (int i = 0, spent = 0; !onlyNew && i < running.size() && spent < GC_FILES_PER_SAMPLE; i++) {
      gcTurn = (gcTurn + 1) % running.size();
      Life life = running.get(gcTurn);
      spent += life.recorder.measureGc(proc);
      life.mostlyCollecting =
          life.recorder.collection(clock.nanos()).gcShare().orElse(0.0) >= SUSPICIOUS_GC_SHARE;
    }
  }

  private void measure(Life life, List<ProcessStat> alive, Instant now) {
    life.view()
        .map(ContainerView::allocatedBytes)
        .ifPresent(bytes -> life.update(record -> record.withAllocatedBytes(bytes)));
    long age = Duration.between(life.basics().startedAt().orElse(now), now).getSeconds();
    life.recorder.record(alive, Math.max(0, age), clock.nanos());
  }

  /** The launch script links the settings into the container's folder before it starts the JVM. */
  private void readJobSettings(Life life, List<ProcessStat> processes) {
    Launch launch = life.launch();
    if (life.jobSettings == null
        && launch.framework().isPresent()
        && !launch.is(Framework.TEZ)
        && processes.stream().anyMatch(process -> process.name.equals("java"))) {
      life.jobSettings =
          life.view()
              .flatMap(ContainerView::workDir)
              .map(
                  folder ->
                      capture.jobSettings(
                          life.id, life.basics().user(), folder, launch.framework().get()))
              .orElse(null);
    }
    life.addJobSettings();
  }

  /** Stops measuring a life that has ended. Returns what is known of it, if its end matters. */
  public Optional<EndedContainer> close(Life life) {
    life.processes.sample(emptyList(), clock.now());
    ended.put(life, true);
    if (!life.matters) {
      Optional.ofNullable(life.held).ifPresent(HeldEnd::releaseWithoutLine);
      return Optional.empty();
    }
    try {
      return Optional.of(lives.describe(life));
    } catch (RuntimeException | Error fault) {
      Optional.ofNullable(life.logs).ifPresent(CapturedLogs::close);
      throw fault;
    }
  }

  /** The running lives, and those that ended lately. */
  public List<Life> recent() {
    return ImmutableList.copyOf(
        Iterables.concat(lives.running(), lives.ended(), ended.asMap().keySet()));
  }

  /** The launch of a kill's victim: by a pid within that process's lifetime, or by its cgroup. */
  public Optional<Life> hostOf(OomKill kill) {
    Instant time = kill.time().orElseGet(clock::now);
    if (!kill.containerId().isPresent()
        && table.isOutsider(kill.pid().orElse(0), kill.name().orElse(""), ownPid)) {
      // The pid may have been a container's just before.
      return Optional.empty();
    }
    List<Life> candidates =
        recent().stream()
            .filter(life -> kill.containerId().orElse(life.id).equals(life.id))
            .collect(toList());
    Optional<Life> byPid =
        candidates.stream()
            .filter(life -> life.processes.hadVictim(kill, time, sampleInterval))
            .findFirst();
    if (byPid.isPresent() || !kill.containerId().isPresent()) {
      return byPid;
    }
    // The first of its launches that had not ended by then, or else its last.
    candidates.sort(comparing(life -> life.basics().finishedAt().orElse(Instant.MAX)));
    return candidates.stream()
        .reduce(
            (earlier, later) ->
                earlier.basics().finishedAt().orElse(time).isBefore(time.minus(LATE_LINE))
                    ? later
                    : earlier);
  }

  public static Optional<String> containerOf(List<Life> among, int pid, Instant time) {
    return among.stream()
        .filter(life -> life.processes.had(pid, time))
        .map(life -> life.id)
        .findFirst();
  }
}
