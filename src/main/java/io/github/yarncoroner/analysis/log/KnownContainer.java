package io.github.yarncoroner.analysis.log;

import static java.util.stream.Collectors.toList;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.github.yarncoroner.common.model.Dag;
import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.FailedTask;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.ImmutableVitals;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.PostMortem;
import io.github.yarncoroner.common.model.ProcessUse;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.RunMode;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.time.LogTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What has been gathered on one container. Two merge when they prove to be the same. */
public final class KnownContainer {
  private static final int MAX_TASKS = 64;
  private static final int MAX_STAGES = 8;
  private static final int MAX_PIDS = 1000;
  private static final int MAX_DAGS = 100;

  final Passages passages = new Passages();
  public final List<Section> logs = new ArrayList<>();
  public final Set<Integer> pids = new TreeSet<>();
  final Map<Integer, ProcessUse> processes = new TreeMap<>();
  final Set<String> unfinishedTasks = new LinkedHashSet<>();

  /** The last few, as in "stage 1.0". */
  private final Deque<String> stagesWithFinishedTasks = new ArrayDeque<>(0);

  public final TaskFailures taskFailures = new TaskFailures();

  /** The last few, by their numbers. */
  public final NavigableMap<Integer, Dag> dags = new TreeMap<>();

  /** The containers that this one's log tells of. */
  public final Set<KnownContainer> workers = new LinkedHashSet<>();

  public @Nullable String containerId;
  public @Nullable String node;
  public @Nullable Integer exitStatus;
  public @Nullable Long allocatedBytes;
  @Nullable LogTime end;
  public @Nullable PostMortem postMortem;
  public ImmutableLaunch launch = ImmutableLaunch.copyOf(Launch.unknown());

  /** Someone reported its end. */
  public boolean reportedDead;

  /** Its own log ends in a failure. */
  public boolean failed;

  /** Its log is that of a driver, an ApplicationMaster or a client. */
  public boolean watcher;

  /** It is known only by an error that its master repeats. */
  public boolean relayed;

  /** No text gives its id, which was made from that of the attempt that it led. */
  public boolean idIsInferred;

  private @Nullable KnownContainer mergedInto;

  /** The one that now stands for this. */
  public KnownContainer current() {
    KnownContainer current = this;
    while (current.mergedInto != null) {
      current = current.mergedInto;
    }
    return current;
  }

  public boolean isDead() {
    return reportedDead || failed;
  }

  public boolean leads() {
    return launch
        .role()
        .map(Role::leadsApplication)
        .orElse(containerId != null && Ids.isFirstContainer(containerId));
  }

  public Optional<String> applicationId() {
    return Optional.ofNullable(containerId).flatMap(Ids::applicationOf);
  }

  /** Whether a log of its own was read, and not only a paste or a quoted tail. */
  public boolean hasOwnLog() {
    return logs.stream().anyMatch(log -> log.isWhole);
  }

  /** For a master. */
  public Optional<RunMode> runMode() {
    return new Identity(this).runMode();
  }

  public Optional<FailedTask> failedTask() {
    return taskFailures.forGood(launch);
  }

  public boolean mayBe(KnownContainer other) {
    return agree(Optional.ofNullable(containerId), Optional.ofNullable(other.containerId))
        && agree(launch.executorId(), other.launch.executorId());
  }

  /** Whether one is known to be a master, and the other a worker. */
  public boolean hasOtherRoleThan(KnownContainer other) {
    return hasRole() && other.hasRole() && leads() != other.leads();
  }

  /** A later container than the first is sometimes a master too. */
  private boolean hasRole() {
    return launch.role().isPresent() || leads();
  }

  private static boolean agree(Optional<String> one, Optional<String> other) {
    return !one.isPresent() || !other.isPresent() || one.equals(other);
  }

  /** YARN's own status outranks the process's, and otherwise the first counts. */
  void sawStatus(int status) {
    if (exitStatus == null || (exitStatus >= 0 && status < 0)) {
      exitStatus = status;
    }
  }

  /** The status that the NodeManager or the user gives yields only to one of YARN's own. */
  public void takeStatus(int given) {
    if (exitStatus == null || exitStatus >= 0 || given < 0) {
      exitStatus = given;
    }
  }

  /** Sets {@link #failed} by the passages that it has so far. */
  public void judgeOwnLogs() {
    failed = new Voices(this).showFailure();
  }

  public List<Excerpt> excerpts() {
    return new Voices(this).excerpts();
  }

  /** Whether its own words hold such a signature, leaving out the errors that it outlived. */
  public boolean says(Predicate<Signature> which) {
    return excerpts().stream().anyMatch(each -> each.voice == Voice.OWN && each.has(which));
  }

  /** A command outranks what is inferred from loggers and ids, and otherwise the first counts. */
  void sawLaunch(Launch seen) {
    boolean better =
        (!seen.words().isEmpty()
                && (launch.words().isEmpty()
                    || (!launch.framework().isPresent() && seen.framework().isPresent())))
            || (launch.is(Role.TASK) && (seen.is(Role.MAP) || seen.is(Role.REDUCE)));
    Launch best = better ? seen : launch;
    Launch rest = better ? launch : seen;
    List<String> words = best.words().isEmpty() ? rest.words() : best.words();
    // A Tez container runs one task after another, and it is the last that it ends with.
    ImmutableLaunch.Builder merged = ImmutableLaunch.builder().from(rest).from(best).words(words);
    seen.task().ifPresent(merged::task);
    seen.vertex().ifPresent(merged::vertex);
    launch = merged.build();
  }

  void sawPid(int pid) {
    if (pids.size() < MAX_PIDS) {
      pids.add(pid);
    }
  }

  void sawDag(Dag dag) {
    dags.merge(dag.number(), dag, (known, seen) -> seen.name().isPresent() ? seen : known);
    if (dags.size() > MAX_DAGS) {
      dags.pollFirstEntry();
    }
  }

  void startedTask(String task) {
    unfinishedTasks.add(task);
    if (unfinishedTasks.size() > MAX_TASKS) {
      unfinishedTasks.remove(unfinishedTasks.iterator().next());
    }
  }

  /** Takes "0.2 in stage 1.0". */
  void finishedTask(String task) {
    unfinishedTasks.remove(task);
    String last = stagesWithFinishedTasks.peekLast();
    if (last == null || !task.endsWith(last)) {
      finishedTaskIn(task.substring(Math.max(0, task.indexOf("stage "))));
    }
  }

  private void finishedTaskIn(String stage) {
    stagesWithFinishedTasks.remove(stage);
    stagesWithFinishedTasks.add(stage);
    if (stagesWithFinishedTasks.size() > MAX_STAGES) {
      stagesWithFinishedTasks.remove();
    }
  }

  public void absorb(KnownContainer same) {
    KnownContainer other = same.current();
    if (other == this) {
      return;
    }
    other.mergedInto = this;
    passages.addAll(other.passages);
    logs.addAll(other.logs);
    pids.addAll(other.pids);
    processes.putAll(other.processes);
    other.unfinishedTasks.forEach(this::startedTask);
    other.stagesWithFinishedTasks.forEach(this::finishedTaskIn);
    taskFailures.absorb(other.taskFailures);
    other.dags.values().forEach(this::sawDag);
    workers.addAll(other.workers);
    postMortem = postMortem != null ? postMortem : other.postMortem;
    containerId = containerId != null ? containerId : other.containerId;
    node = node != null ? node : other.node;
    allocatedBytes = allocatedBytes != null ? allocatedBytes : other.allocatedBytes;
    end = end != null ? end : other.end;
    Optional.ofNullable(other.exitStatus).ifPresent(this::sawStatus);
    sawLaunch(other.launch);
    reportedDead |= other.reportedDead;
    failed |= other.failed;
    watcher |= other.watcher;
  }

  public List<KnownContainer> deadWorkers() {
    return workers.stream()
        .map(KnownContainer::current)
        .filter(each -> each != this && each.isDead())
        .distinct()
        .collect(toList());
  }

  ImmutableDeath toDeath(Optional<String> namedApplication) {
    return alone(namedApplication)
        .withWorkers(Lists.transform(deadWorkers(), each -> each.alone(namedApplication)));
  }

  /** Each attempt has its own number: "0.2 in stage 1.0" is task 0 in stage 1. */
  private static List<String> withoutAttempts(String prefix, Collection<String> names) {
    return names.stream()
        .map(name -> prefix + name.replaceAll("\\.\\d+", ""))
        .distinct()
        .collect(toList());
  }

  /** A master reports a death some seconds late, so the container's own logs come first. */
  private Optional<LogTime> lastSeen() {
    Optional<LogTime> own =
        logs.stream()
            .flatMap(log -> Streams.stream(log.end()))
            .reduce((one, other) -> other.secondsAfter(one) > 0 ? other : one);
    return own.isPresent() ? own : Optional.ofNullable(end);
  }

  private ImmutableDeath alone(Optional<String> namedApplication) {
    Identity identity = new Identity(this);
    return ImmutableDeath.builder()
        .namedApplication(namedApplication)
        .containerId(Optional.ofNullable(containerId))
        .node(Optional.ofNullable(node))
        .exitStatus(Optional.ofNullable(exitStatus))
        .allocatedBytes(Optional.ofNullable(allocatedBytes))
        .loggedEnd(Optional.ofNullable(end))
        .lastSeen(lastSeen())
        .failedTask(failedTask())
        .dags(dags.values())
        .postMortem(Optional.ofNullable(postMortem))
        .pids(pids)
        .launch(identity.launch())
        .jobClues(identity.jobClues())
        .vitals(ImmutableVitals.builder().peak(processes.values()).build())
        .excerpts(excerpts())
        .unfinishedTasks(withoutAttempts("task ", unfinishedTasks))
        .stagesWithFinishedTasks(withoutAttempts("", stagesWithFinishedTasks))
        .build();
  }
}
