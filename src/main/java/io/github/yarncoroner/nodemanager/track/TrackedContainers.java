package io.github.yarncoroner.nodemanager.track;

import static java.util.concurrent.TimeUnit.MINUTES;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.primitives.Longs;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableLiveRecord;
import io.github.yarncoroner.common.model.ImmutableVitals;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Vitals;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.linux.host.Proc;
import io.github.yarncoroner.linux.host.ProcessStat;
import io.github.yarncoroner.linux.host.ProcessTable;
import io.github.yarncoroner.nodemanager.capture.LogCapture;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The containers under watch, with their processes and their memory. */
public final class TrackedContainers {
  /** GC threads are read for as many busy JVMs as this allows on each tick, by turns. */
  private static final int GC_FILES_PER_TICK = 300;

  private static final int REMEMBERED_ENDED = 500;

  private final LiveFiles files;
  private final Proc proc;
  private final ProcessTable table;
  private final LogCapture capture;
  private final Duration sampleInterval;
  private final ServiceClock clock;
  private final String bootId;
  private final int ownPid;
  private final Map<String, TrackedContainer> live = new LinkedHashMap<>();

  /** Ended containers whose files don't say so yet, by the file's name. */
  private final Map<String, TrackedContainer> unsaved = new LinkedHashMap<>();

  /** A kill's line can come after its container's end. */
  private final Cache<String, TrackedContainer> ended;

  private int gcTurn;

  public TrackedContainers(
      LiveFiles files,
      Proc proc,
      ProcessTable table,
      LogCapture capture,
      Duration sampleInterval,
      ServiceClock clock) {
    this.files = files;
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

  /**
   * Takes up the last run's files. Returns the containers that have ended, or that YARN has
   * forgotten.
   */
  List<TrackedContainer> restore(Set<String> recovered) {
    List<TrackedContainer> over = new ArrayList<>();
    for (TrackedContainer container : files.restore(clock.now())) {
      LiveRecord record = container.record;
      if (record.finishedAt().isPresent() || !recovered.contains(container.id())) {
        ended.put(container.id(), container);
        over.add(container);
      } else {
        container.leader =
            record.processes().stream()
                .filter(this::isStillRunning)
                .map(LiveRecord.Member::pid)
                .findFirst()
                .filter(pid -> record.bootId().equals(bootId))
                .flatMap(proc::stat)
                .map(stat -> stat.session)
                .orElse(null);
        live.put(container.id(), container);
      }
    }
    return over;
  }

  private boolean isStillRunning(LiveRecord.Member member) {
    return proc.stat(member.pid())
        .filter(stat -> stat.isAlive() && stat.startTicks == member.startTicks())
        .isPresent();
  }

  boolean isRunning(String id) {
    return live.containsKey(id);
  }

  /** Begins to track a container, unless it is known already. */
  TrackedContainer track(ContainerView view, Intake.Life life) {
    TrackedContainer container = live.get(view.id());
    if (container == null || container.damaged) {
      container =
          new TrackedContainer(
              ImmutableLiveRecord.builder()
                  .containerId(view.id())
                  .relaunch(container == null ? Optional.empty() : container.record.relaunch())
                  .user(view.user())
                  .allocatedBytes(view.allocatedBytes())
                  .startedAt(view.startedAt())
                  .launch(Launch.unknown())
                  .hadSecrets(false)
                  .bootId(bootId)
                  .build());
      live.put(view.id(), container);
    }
    if (container.view == null || !container.redactor.equals(life.redactor)) {
      container.view = view;
      container.redactor = life.redactor;
      container.changed = true;
      if (!life.launch.words().isEmpty()) {
        container.update(container.record.withLaunch(life.launch).withHadSecrets(life.hadSecrets));
      }
      if (life.hasLaterSecrets) {
        container.update(container.record.withHadLaterSecrets(true));
      }
    }
    return container;
  }

  void end(TrackedContainer container) {
    container.takeSettings();
    live.remove(container.id());
    ended.put(container.id(), container);
    unsaved.put(LiveFiles.fileOf(container.record), container);
  }

  /** The same container begins a new life, whose finding needs an id of its own. */
  void relaunch(TrackedContainer former, ContainerView view, Intake.Life life) {
    TrackedContainer container = track(view, life);
    container.update(
        container
            .record
            .withRelaunch(former.record.relaunch().orElse(0) + 1)
            .withStartedAt(clock.now()));
  }

  /** Its finding is in the journal, or it needs none. */
  public void forget(LiveRecord record) {
    unsaved.remove(LiveFiles.fileOf(record));
    files.delete(record);
  }

  /** Brings the files up to date. An end that can't be saved now is left to the journal. */
  public void save() {
    for (TrackedContainer container : Iterables.concat(unsaved.values(), live.values())) {
      container.changed = container.changed && !files.save(container.record);
    }
    unsaved.clear();
  }

  /** Returns whether a container's first process has just become known. */
  public boolean findLeaders() {
    boolean found = false;
    for (TrackedContainer container : live.values()) {
      if (container.leader == null
          && container.view != null
          && (!container.unseen || mayTrustPidFile(container.record))) {
        container.leader = container.view.pid().orElse(null);
        container.uid = Optional.ofNullable(container.leader).flatMap(proc::uid);
        found |= container.leader != null;
      }
    }
    return found;
  }

  /**
   * After a restart its pid may be another's. That is unlikely only for one that had just started.
   */
  private boolean mayTrustPidFile(LiveRecord record) {
    return record.processes().isEmpty() && record.bootId().equals(bootId);
  }

  public boolean knowsAllLeaders() {
    return live.values().stream().allMatch(container -> container.leader != null);
  }

  public void sample(boolean onlyNew) {
    Map<Integer, String> leaders = new HashMap<>();
    live.values().stream()
        .filter(container -> container.leader != null)
        .forEach(container -> leaders.put(container.leader, container.id()));
    ListMultimap<String, ProcessStat> members = table.sample(leaders, onlyNew);
    Instant now = clock.now();
    long nanos = clock.nanos();
    List<TrackedContainer> containers = new ArrayList<>(live.values());
    for (TrackedContainer container : containers) {
      container.saw(members.get(container.id()), now);
      readJobSettings(container, members.get(container.id()));
      if (!onlyNew) {
        if (container.view != null) {
          container.update(container.record.withAllocatedBytes(container.view.allocatedBytes()));
        }
        container.recorder.record(
            members.get(container.id()),
            Math.max(
                0, Duration.between(container.record.startedAt().orElse(now), now).getSeconds()),
            nanos);
      }
    }
    for (int i = 0, spent = 0;
        !onlyNew && i < containers.size() && spent < GC_FILES_PER_TICK;
        i++) {
      gcTurn = (gcTurn + 1) % containers.size();
      spent += containers.get(gcTurn).recorder.measureGc(proc);
    }
  }

  /**
   * The launch script links them into the container's folder, so they are there only once its JVM
   * is.
   */
  private void readJobSettings(TrackedContainer container, List<ProcessStat> processes) {
    Launch launch = container.record.launch();
    if (container.settings == null
        && container.view != null
        && (launch.is(Framework.SPARK) || launch.is(Framework.MAPREDUCE))
        && processes.stream().anyMatch(process -> process.name.equals("java"))) {
      container.settings =
          container
              .view
              .workDir()
              .map(
                  folder ->
                      capture.jobSettings(
                          container.id(),
                          container.record.user(),
                          folder,
                          launch.framework().get()))
              .orElse(null);
    }
    container.takeSettings();
  }

  /**
   * Its measurements, with the peak of the others of its application that do the same work here.
   */
  Vitals vitalsAmongSiblings(TrackedContainer container) {
    Optional<Role> role = container.record.launch().role().filter(Role.EXECUTOR::equals);
    long[] peaks =
        live.values().stream()
            .filter(
                other ->
                    role.isPresent()
                        && other.record.launch().role().equals(role)
                        && Ids.applicationOf(other.id()).equals(Ids.applicationOf(container.id()))
                        && !other
                            .record
                            .startedAt()
                            .orElse(Instant.MAX)
                            .isAfter(
                                container.record.startedAt().orElse(Instant.MIN).plusSeconds(10)))
            .mapToLong(other -> other.recorder.peakBytes())
            .filter(bytes -> bytes > 0)
            .toArray();
    Vitals own = container.vitals(clock.nanos());
    return peaks.length < 2 ? own : ImmutableVitals.copyOf(own).withSiblingBytes(Longs.max(peaks));
  }

  Collection<TrackedContainer> running() {
    return live.values();
  }

  public Collection<TrackedContainer> all() {
    return ImmutableList.copyOf(Iterables.concat(live.values(), ended.asMap().values()));
  }

  /**
   * The container of a kill's victim: by its cgroup, or by a pid within that process's lifetime.
   */
  public Optional<TrackedContainer> hostOf(OomKill kill) {
    if (kill.containerId().isPresent()) {
      return all().stream()
          .filter(container -> container.id().equals(kill.containerId().get()))
          .findFirst();
    }
    if (table.isOutsider(kill.pid().orElse(0), kill.name().orElse(""), ownPid)) {
      // The pid may have been a container's just before.
      return Optional.empty();
    }
    Instant time = kill.time().orElseGet(clock::now);
    return all().stream()
        .filter(
            container ->
                container.mayHaveBeen(kill)
                    && container.had(kill.pid().orElse(0), time, sampleInterval))
        .findFirst();
  }

  public Optional<String> containerOf(Collection<TrackedContainer> among, int pid, Instant time) {
    return among.stream()
        .filter(container -> container.had(pid, time, sampleInterval))
        .map(TrackedContainer::id)
        .findFirst();
  }

  public int size() {
    return live.size();
  }
}
