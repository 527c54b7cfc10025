package io.github.yarncoroner.timeline;

import io.github.yarncoroner.model.Entry;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** One version of Timeline, for writing. Sending an entry again does no harm. */
public interface Sink extends Closeable {
  String address();

  /** Returns the entries that it will never take, with the reason. Throws if a retry might help. */
  Map<Entry, String> send(List<Entry> entries) throws IOException;

  /** Called several times a second, from another thread than the sender's. It must not wait. */
  default void refresh() {}

  @Override
  void close();
}
