package io.github.yarncoroner.common.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Where published findings are read from: Timeline, or a node's journal. */
public interface Archive {
  /** For messages. */
  String name();

  /** Passes on the matching entries, newest first, for as long as {@code reader} returns true. */
  void read(EntryType type, Query query, Predicate<Entry> reader);

  /** What the reader should know of entries that {@link #read} has left out so far. */
  default Optional<String> remark() {
    return Optional.empty();
  }

  /** Adds the application's name and queue, where they can be looked up. */
  default Finding withApplication(Finding finding) {
    return finding;
  }

  /** The cluster's record of an application, which it has with or without findings. */
  default Optional<ApplicationEnd> application(String id) {
    return Optional.empty();
  }

  /** Passes on the cluster's record of each application that started at that time or later. */
  default void readApplications(Instant since, Consumer<ApplicationEnd> reader) {}

  default Access accessTo(String owner) {
    return Access.ALLOWED;
  }

  default Optional<RecordedEnd> recordedEnd(String containerId) {
    return Optional.empty();
  }

  default <T extends Entry> List<T> all(EntryType type, Class<T> kind, Query query) {
    List<T> entries = new ArrayList<>();
    read(type, query, entry -> entries.add(kind.cast(entry)));
    return entries;
  }
}
