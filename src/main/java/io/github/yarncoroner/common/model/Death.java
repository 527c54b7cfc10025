package io.github.yarncoroner.common.model;

import com.google.common.primitives.Ints;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.common.time.LogTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.immutables.value.Value;

/** Everything known about one container's end, before any of it is judged. */
@Value.Immutable
public abstract class Death {
  public abstract Optional<String> containerId();

  public abstract Optional<Integer> relaunch();

  public abstract Optional<String> node();

  public abstract Optional<String> user();

  public abstract Optional<Long> uid();

  public abstract Optional<Instant> startedAt();

  public abstract Optional<Instant> finishedAt();

  /** Its end by the clock of the logs, where only logs tell of it. */
  public abstract Optional<LogTime> loggedEnd();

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

  /** What a signature's summary and advice may ask for, as in "{noun}". */
  public Map<String, String> placeholders() {
    String application = containerId().flatMap(Ids::applicationOf).orElse("APPLICATION_ID");
    Map<String, String> values = new HashMap<>();
    values.put("noun", noun());
    values.put("status", statusEvidence().text());
    values.put(
        "heap", launch().heapBytes().map(size -> " (" + Sizes.describe(size) + ")").orElse(""));
    values.put("container", containerId().orElse("the container's id"));
    values.put("application", application);
    values.put(
        "logs",
        "yarn logs -applicationId "
            + application
            + containerId().map(id -> " -containerId " + id).orElse(""));
    return values;
  }

  /** Where a signature with this id matched, in any of its text. */
  public Optional<Hit> hit(String signatureId) {
    return excerpts().stream()
        .flatMap(each -> each.hits.stream())
        .filter(hit -> hit.signature.id().equals(signatureId))
        .findFirst();
  }

  public boolean shows(String signatureId) {
    return hit(signatureId).isPresent();
  }
}
