package io.github.yarncoroner.common.model;

import java.util.Optional;
import org.immutables.value.Value;

/** One DAG that a Tez ApplicationMaster ran. Under Hive, that is usually one query. */
@Value.Immutable
public interface Dag {
  String SUCCEEDED = "SUCCEEDED";
  String KILLED = "KILLED";

  /** Its place in its session, from 1. */
  int number();

  /** Hive names it after its query. */
  Optional<String> name();

  /** SUCCEEDED, FAILED, KILLED or ERROR. Absent where its master's word on it is not at hand. */
  Optional<String> state();

  /** In a story: the summary of the first of its tasks that failed. */
  Optional<String> firstFailure();

  default boolean failed() {
    return state().filter(its -> !its.equals(SUCCEEDED) && !its.equals(KILLED)).isPresent();
  }

  default boolean passed() {
    return state().equals(Optional.of(SUCCEEDED));
  }
}
