package io.github.yarncoroner.model;

import java.time.Instant;
import java.util.Optional;

/** What the journal stores and Timeline is sent: a finding or an OOM kill. */
public interface Entry {
  /** The version of the JSON. Adding a field does not change it. */
  int FORMAT = 1;

  /** The id of its Timeline entity. */
  String id();

  Optional<Instant> when();

  Optional<String> applicationId();

  Optional<String> user();

  Optional<String> node();
}
