package io.github.yarncoroner.common.model;

import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** An application's deaths: the first real cause, and what followed from it. */
@Value.Immutable
public interface Story {
  @Value.Default
  default int format() {
    return Entry.FORMAT;
  }

  /** Absent for pasted text that names no application. */
  Optional<String> applicationId();

  /**
   * SUCCEEDED, FAILED or KILLED. Absent while it runs, where it is not known, and where its {@link
   * #mode} makes YARN's SUCCEEDED meaningless.
   */
  Optional<String> finalStatus();

  Optional<RunMode> mode();

  /** Of a Tez application. */
  List<Dag> dags();

  /** Of the first real failure, or of the first stop if nothing failed. */
  Cause cause();

  Confidence confidence();

  String summary();

  Finding first();

  /** The rest, with repeats folded. */
  List<Group> then();

  List<Advice> advice();

  /** Each "setting=value" that the job's owner can pass. */
  List<String> conf();

  List<Finding> findings();

  List<OomKill> oomKills();

  default boolean underHive() {
    return findings().stream().anyMatch(each -> each.underHive().orElse(false));
  }

  /** Containers of one role that died in the same way. */
  @Value.Immutable
  interface Group {
    Cause cause();

    String noun();

    int containers();

    int nodes();

    /** Whether they died as the story's first did. */
    boolean likeFirst();

    /** The first few of their ids. */
    List<String> containerIds();

    /** The first few of their task attempts, with their vertices, or of their TaskManagers. */
    List<String> tasks();

    /** The first one's. */
    String summary();

    /** For a failure of its own kind: its first advice, unless the story's advice has that. */
    Optional<Advice> advice();
  }
}
