package io.github.yarncoroner.common.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/** What kills containers on a cluster, what it costs, and what to fix first. */
@Value.Immutable
public interface Report {
  @Value.Default
  default int format() {
    return Entry.FORMAT;
  }

  Optional<Instant> firstDeath();

  Optional<Instant> lastDeath();

  long failures();

  /** Stops that were no fault. They are in no other figure. */
  long benign();

  /** Allocation times lifetime, of the containers that failed. */
  double gibHours();

  /** How many problems are left to fix, of which {@link #fixFirst} has the first few. */
  long problems();

  List<Fix> fixFirst();

  /** The problems of jobs whose later runs passed. They are not counted in {@link #problems}. */
  List<Fix> healed();

  /** Absent where there is nothing to compare. */
  Optional<Changes> changes();

  List<Rank> causes();

  List<Job> jobs();

  List<Rank> applications();

  List<Rank> users();

  List<Rank> queues();

  List<Rank> nodes();

  /** Nodes that caused far more deaths than the others, whatever the filters. */
  List<String> sickNodes();

  /** The sick nodes' figures, which count those of their deaths that the filters leave. */
  List<Rank> outlierNodes();

  long periodHours();

  List<Interval> overTime();

  /** One cause, application, user, queue or node. */
  @Value.Immutable
  interface Rank {
    String name();

    Optional<String> label();

    long failures();

    double gibHours();

    Cause mainCause();
  }

  /** The failures of one period, by cause. */
  @Value.Immutable
  interface Interval {
    Instant start();

    Map<String, Long> failures();
  }

  /** The failures that one change would end. */
  interface OfProblem {
    /** Its id, which the filter by problem takes. */
    String problem();

    /** A job's name, a node's, or a count of nodes. */
    String target();

    /** Present for a job's problem. */
    Optional<String> user();

    Optional<Role> role();

    Cause cause();

    /** For a job's own error: its kind, or else its signature. */
    Optional<String> error();

    long failures();
  }

  /** One problem, and what would end it. */
  @Value.Immutable
  interface Fix extends OfProblem {
    /** Present for one node's problem. */
    Optional<String> node();

    /** The cause in words. */
    String words();

    double gibHours();

    /** The id of the finding whose summary and advice these are. */
    String example();

    String summary();

    Advice advice();

    /** All of the advice that names a setting. */
    List<Advice> settings();

    /** For a healed job: its runs that have passed since its last failure. */
    Optional<Integer> passedRuns();
  }

  /** A period against as long a one before it. */
  @Value.Immutable
  interface Changes {
    Instant since();

    Instant until();

    long failures();

    long failuresBefore();

    List<Change> started();

    List<Change> worse();

    List<Change> ended();
  }

  /** One problem's failures in both periods. */
  @Value.Immutable
  interface Change extends OfProblem {
    long failuresBefore();

    Instant lastFailure();
  }

  /** A user and an application's name, without its dates and run numbers. */
  @Value.Immutable
  interface Job {
    String user();

    String name();

    long failures();

    double gibHours();

    Cause mainCause();

    /** Its applications in which a container failed. */
    long failedRuns();

    /** The newest of those. */
    List<Run> runs();
  }

  /**
   * An application in which containers failed. The cause, signature and size are the first one's.
   */
  @Value.Immutable
  interface Run {
    String applicationId();

    Instant finishedAt();

    long failures();

    Cause cause();

    Optional<String> signature();

    Optional<Long> allocatedBytes();
  }
}
