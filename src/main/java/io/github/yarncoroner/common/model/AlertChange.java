package io.github.yarncoroner.common.model;

import java.time.Instant;
import java.util.Optional;
import org.immutables.value.Value;

/** An alert fired or resolved. It waits in the journal until the webhook has it. */
@Value.Immutable
public interface AlertChange extends Entry {
  @Value.Default
  default int format() {
    return FORMAT;
  }

  AlertState.Firing alert();

  /** False if it resolved. */
  boolean firing();

  Instant time();

  @Override
  Optional<String> node();

  /** Its node on the page, where that is served. */
  Optional<String> link();

  @Override
  default String id() {
    return alert().condition()
        + (firing() ? " firing since " : " resolved since ")
        + alert().since();
  }

  @Override
  default Optional<Instant> when() {
    return Optional.of(time());
  }

  @Override
  default Optional<String> applicationId() {
    return Optional.empty();
  }

  @Override
  default Optional<String> user() {
    return Optional.empty();
  }
}
