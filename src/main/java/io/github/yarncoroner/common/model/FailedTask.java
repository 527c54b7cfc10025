package io.github.yarncoroner.common.model;

import java.util.List;
import org.immutables.value.Value;

/** A Spark task that failed its last allowed attempt, and left its executor alive. */
@Value.Immutable
public interface FailedTask {
  /** As in "task 0 in stage 1". */
  String name();

  int attempts();

  /** The message in which its executor logged the error. */
  List<Excerpt> excerpts();
}
