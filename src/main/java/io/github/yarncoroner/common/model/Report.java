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

  List<Fix> fixFirst();

  /** Absent where there is nothing to compare. */
  Optional<Changes> changes();

  List<Rank> causes();

  List<Job> jobs();

  List<Rank> applications();

  List<Rank> users();

  List<Rank> queues();

  List<Rank> nodes();

  /** Nodes that caused far more deaths than the others. Their figures count only those deaths. */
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

  /** One problem, and what would end it. */
  @Value.Immutable
  interface Fix {
    /** A job's name, a node's, or a count of nodes. */
    String target();

    /** Present for a job's problem. */
    Optional<String> user();

    /** Present for one node's problem. */
    Optional<String> node();

    Cause cause();

    /** The cause in words. */
    String words();

    long failures();

    double gibHours();

    /** The id of its newest finding, whose advice this is. */
    String example();

    Advice advice();

    /** All of the advice that names a setting. */
    List<Advice> settings();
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
  interface Change {
    /** A job's name, or a node's. */
    String target();

    /** Present for a job. */
    Optional<String> user();

    Cause cause();

    long failures();

    long failuresBefore();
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
