package io.github.yarncoroner.common.model;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** What the ResourceManager, Timeline or its master's log says of an application as a whole. */
@Value.Immutable
public interface ApplicationEnd {
  String SUCCEEDED = "SUCCEEDED";
  String FAILED = "FAILED";

  static ImmutableApplicationEnd unknown(Optional<String> id) {
    return ImmutableApplicationEnd.builder().id(id).build();
  }

  /** Absent for pasted text that names no application. */
  Optional<String> id();

  Optional<String> name();

  Optional<String> user();

  Optional<Instant> startedAt();

  /** SUCCEEDED, FAILED or KILLED. Absent while it runs. */
  Optional<String> finalStatus();

  /** The container of its last attempt's ApplicationMaster. Only the ResourceManager gives it. */
  Optional<String> lastMaster();

  /** As YARN has them, so they may hold secrets. */
  @Value.Default
  default String diagnostics() {
    return "";
  }

  Optional<RunMode> mode();

  /** Only its master's log gives them. */
  List<Dag> dags();

  /** Its final status, unless that is a SUCCEEDED which says nothing of its work. */
  default Optional<String> outcome() {
    return finalStatus().filter(status -> !mode().isPresent() || !status.equals(SUCCEEDED));
  }

  /** Whether it, or any of its DAGs, is known to be over. */
  default boolean hasEnded() {
    return finalStatus().isPresent() || !dags().isEmpty();
  }

  default boolean failed() {
    return finalStatus().equals(Optional.of(FAILED));
  }
}
