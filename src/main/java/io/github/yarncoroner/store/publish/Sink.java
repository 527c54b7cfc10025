package io.github.yarncoroner.store.publish;

import io.github.yarncoroner.common.model.Entry;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes entries to one place. A {@link Publisher} does the retrying and the counting. */
public interface Sink extends Closeable {
  /**
   * Returns an answer for each entry. One that is left out was taken.
   *
   * @throws IOException if all of them should be tried again
   */
  Map<Entry, Answer> send(List<Entry> entries) throws IOException;

  /** Called several times a second, from another thread than the sender's. It must not wait. */
  default void refresh() {}

  /** Called every few seconds while nothing waits, from the sender's thread. */
  default void whileIdle() {}

  /**
   * What an admin must be told of entries that another user blocks or could forge. A single event
   * is returned once. Called from another thread than the sender's, and must not wait.
   */
  default Optional<String> takeWarning() {
    return Optional.empty();
  }

  @Override
  default void close() {}
}
