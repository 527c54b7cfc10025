package io.github.yarncoroner.common.model;

import java.time.Instant;
import java.util.Optional;

/** What the journal stores: a finding, an OOM kill or the change of an alert. */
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
