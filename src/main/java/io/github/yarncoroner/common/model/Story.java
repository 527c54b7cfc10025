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

  String applicationId();

  /** SUCCEEDED, FAILED or KILLED. Absent while it runs, and where it is not known. */
  Optional<String> finalStatus();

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

  /** Containers of one role that died of one cause. */
  @Value.Immutable
  interface Group {
    Cause cause();

    String noun();

    int containers();

    int nodes();

    /** The first few of their task attempts, with their vertices, or of their TaskManagers. */
    List<String> tasks();

    /** The first one's. */
    String summary();
  }
}
