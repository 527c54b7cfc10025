package io.github.yarncoroner.model;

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

  List<Rank> causes();

  List<Rank> applications();

  List<Rank> users();

  List<Rank> queues();

  List<Rank> nodes();

  /** Nodes with far more failures than the others. */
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

  /** One change, and the failures that it is aimed at. */
  @Value.Immutable
  interface Fix {
    /** A job's name, or a node's. */
    String target();

    Cause cause();

    long failures();

    double gibHours();

    Advice advice();
  }
}
