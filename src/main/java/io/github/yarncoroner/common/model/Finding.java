package io.github.yarncoroner.common.model;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** Why one container died, who killed it, how we know, and what to change. */
@Value.Immutable
public interface Finding extends Entry {
  /** The name of its text in a container's log folder. */
  String FILE = "coroner.txt";

  @Value.Default
  default int format() {
    return FORMAT;
  }

  Optional<String> containerId();

  /** How many times the container had already died and been relaunched. */
  Optional<Integer> relaunch();

  @Override
  Optional<String> applicationId();

  /** The NodeManager knows neither the name nor the queue. The commands look them up. */
  Optional<String> applicationName();

  Optional<String> queue();

  @Override
  Optional<String> node();

  @Override
  Optional<String> user();

  Optional<Instant> startedAt();

  Optional<Instant> finishedAt();

  Optional<Integer> exitStatus();

  Optional<Framework> framework();

  Optional<Role> role();

  Optional<String> executorId();

  /** The MapReduce or Tez task attempt that it ran. */
  Optional<String> task();

  /** The Tez vertex or Flink operator that it ran. */
  Optional<String> vertex();

  /** True if it ran under Hive, which takes settings in its own way. */
  Optional<Boolean> underHive();

  @Value.Default
  default Cause cause() {
    return Cause.UNKNOWN;
  }

  @Value.Derived
  default Category category() {
    return cause().category();
  }

  /** The id of the signature that decided the cause. */
  Optional<String> signature();

  /** The error's class or error code, without its message: what two runs of one mistake share. */
  Optional<String> errorKind();

  Optional<Retry> retry();

  Optional<Killer> killer();

  Confidence confidence();

  String summary();

  Optional<Memory> memory();

  Optional<NodeMemory> nodeMemory();

  List<Evidence> evidence();

  List<Advice> advice();

  /** True if it was made after a restart, when a better one may already have been published. */
  Optional<Boolean> afterRestart();

  /** What could not be checked, and how to allow it. */
  List<String> unchecked();

  /** The Spark tasks that it had started and not finished, such as "task 0 in stage 1". */
  List<String> unfinishedTasks();

  /** The last few Spark stages in which it saw a task finish, such as "stage 1". */
  List<String> stagesWithFinishedTasks();

  /** What a driver's or ApplicationMaster's own log says of its other containers. */
  List<WorkerEnd> workers();

  /** What a Tez master's own log says of its DAGs. */
  List<Dag> dags();

  /**
   * For a Spark executor that did not fail itself: how its last task failed for good. The
   * signature, the error's kind, the evidence and the advice are then that error's.
   */
  Optional<String> lastTaskError();

  /** The cause of {@link #lastTaskError}. */
  Optional<Cause> lastTaskCause();

  /** The cause under which it counts in a report. */
  default Cause countedCause() {
    return lastTaskCause().orElse(cause());
  }

  @Override
  default String id() {
    return containerId().orElse("unknown") + relaunch().map(n -> "-" + n).orElse("");
  }

  @Override
  default Optional<Instant> when() {
    return finishedAt();
  }

  default boolean isMaster() {
    return role()
        .map(Role::leadsApplication)
        .orElse(containerId().filter(Ids::isFirstContainer).isPresent());
  }

  /** In client mode, spark-sql tells its ApplicationMaster that it has failed, but not why. */
  default boolean onlyRelaysItsDriver() {
    return framework().equals(Optional.of(Framework.SPARK))
        && role().equals(Optional.of(Role.APPLICATION_MASTER))
        && cause() == Cause.APPLICATION_ERROR
        && !errorKind().isPresent();
  }

  /** The number of the Tez DAG that its task belonged to. */
  default Optional<Integer> dag() {
    return task().flatMap(Ids::dagOf);
  }

  default String noun() {
    return Role.noun(framework(), role());
  }
}
