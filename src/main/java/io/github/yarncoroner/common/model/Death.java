package io.github.yarncoroner.common.model;

import com.google.common.primitives.Ints;
import io.github.yarncoroner.common.time.LogTime;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.immutables.value.Value;

/** Everything known about one container's end, before any of it is judged. */
@Value.Immutable
public abstract class Death {
  public abstract Optional<String> containerId();

  /** The one application that its text names, for a container whose id is not known. */
  public abstract Optional<String> namedApplication();

  public abstract Optional<Integer> relaunch();

  public abstract Optional<String> node();

  public abstract Optional<String> user();

  public abstract Optional<Long> uid();

  public abstract Optional<Instant> startedAt();

  public abstract Optional<Instant> finishedAt();

  /** Its end by the clock of the logs, where only logs tell of it. */
  public abstract Optional<LogTime> loggedEnd();

  /** When it last logged, or was reported dead. It puts the deaths of a paste in order. */
  public abstract Optional<LogTime> lastSeen();

  public abstract Optional<Integer> exitStatus();

  /**
   * True if the status is the NodeManager's own. Text that claims a kill by YARN then counts only
   * where the status agrees, because a container can print anything.
   */
  @Value.Default
  public boolean witnessed() {
    return false;
  }

  /** A log that may hold the cause could not be read. */
  @Value.Default
  public boolean logsMissed() {
    return false;
  }

  /** The input holds its application's logs, so fetching those would add nothing. */
  @Value.Default
  public boolean applicationLogsRead() {
    return false;
  }

  /** Why no end was seen, for a container that vanished while the NodeManager was down. */
  public abstract Optional<Evidence> vanished();

  public abstract Optional<Long> allocatedBytes();

  public abstract Set<Integer> pids();

  @Value.Default
  public Launch launch() {
    return Launch.unknown();
  }

  @Value.Default
  public Vitals vitals() {
    return Vitals.none();
  }

  @Value.Default
  public ClusterLimits limits() {
    return ClusterLimits.unknown();
  }

  public abstract List<Excerpt> excerpts();

  public abstract List<String> unfinishedTasks();

  public abstract List<String> stagesWithFinishedTasks();

  public abstract Optional<FailedTask> failedTask();

  public abstract List<Dag> dags();

  public abstract Optional<PostMortem> postMortem();

  /** What its own logs, and those that tell of it, show of its job. */
  public abstract Set<Clue> jobClues();

  /** The deaths that this container's own log tells of. */
  public abstract List<Death> workers();

  public abstract Optional<KillMatch> kill();

  /** Kills of its processes that it outlived. */
  public abstract List<OomKill> survivedKills();

  /** The kernel's counter shows a kill at its end, and no readable log names the victim. */
  public abstract Optional<Evidence> countedKill();

  /** What was looked for and not found. */
  public abstract List<Evidence> ruledOut();

  public abstract List<String> unchecked();

  /** As much of a death as its finding still tells, to make a signature's sentences again. */
  public static Death toldBy(Finding finding) {
    return ImmutableDeath.builder()
        .containerId(finding.containerId())
        .exitStatus(finding.exitStatus())
        .launch(
            ImmutableLaunch.builder().framework(finding.framework()).role(finding.role()).build())
        .build();
  }

  public boolean exitedWith(int... statuses) {
    return exitStatus().isPresent() && Ints.contains(statuses, exitStatus().get());
  }

  /** Whether it may have ended by its own doing: it was not signalled, stopped or successful. */
  public boolean mayHaveFailedByItself() {
    return exitStatus().orElse(1) > 0
        && !vanished().isPresent()
        && !exitedWith(ExitStatus.SIGKILL, ExitStatus.SIGTERM, ExitStatus.LOST);
  }

  public Evidence statusEvidence() {
    return Evidence.of("exit status", exitStatus().map(String::valueOf).orElse("not known"));
  }

  public String noun() {
    return Role.noun(launch().framework(), launch().role());
  }

  /** "executor 2", or "this map task". */
  public String who() {
    return launch().executorId().map(id -> "executor " + id).orElse("this " + noun());
  }

  public Optional<String> applicationId() {
    return containerId().isPresent()
        ? containerId().flatMap(Ids::applicationOf)
        : namedApplication();
  }

  /** Its application's id, or a word for the reader to replace. */
  public String applicationInCommand() {
    return applicationId().orElse("APPLICATION_ID");
  }

  /** The command that tells its application's story. Empty if that has just been run. */
  public Optional<String> storyCommand() {
    return witnessed()
        ? Optional.of("coroner show " + applicationInCommand())
        : Optional.of("yarn logs -applicationId " + applicationInCommand() + " | coroner explain")
            .filter(unused -> !applicationLogsRead());
  }

  /** Where a signature with this clue matched, in any of its text. */
  public Optional<Hit> hit(Clue clue) {
    return excerpts().stream()
        .flatMap(each -> each.hits.stream())
        .filter(hit -> hit.signature.has(clue))
        .findFirst();
  }

  /** Spark and Flink may use Hive's classes too. */
  public boolean runsUnderHive() {
    return shows(Clue.HIVE) && (launch().is(Framework.TEZ) || launch().is(Framework.MAPREDUCE));
  }

  /** A vertex's name only suggests Hive. A task's own log would show it. */
  public boolean mayRunUnderHive() {
    return shows(Clue.HIVE)
        || (shows(Clue.HIVE_VERTEX_NAME)
            && !witnessed()
            && excerpts().stream().noneMatch(each -> each.voice == Excerpt.Voice.OWN));
  }

  public boolean shows(Clue clue) {
    return jobClues().contains(clue) || hit(clue).isPresent();
  }
}
