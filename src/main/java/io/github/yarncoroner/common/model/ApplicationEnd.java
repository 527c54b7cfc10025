package io.github.yarncoroner.common.model;

import java.util.Optional;
import org.immutables.value.Value;

/** What the ResourceManager or Timeline says of an application as a whole. */
@Value.Immutable
public interface ApplicationEnd {
  String FAILED = "FAILED";

  Optional<String> name();

  Optional<String> user();

  /** SUCCEEDED, FAILED or KILLED. Absent while it runs. */
  Optional<String> finalStatus();

  /** The container of its last attempt's ApplicationMaster. Only the ResourceManager gives it. */
  Optional<String> lastMaster();

  /** As YARN has them, so they may hold secrets. */
  String diagnostics();

  default boolean failed() {
    return finalStatus().equals(Optional.of(FAILED));
  }
}
