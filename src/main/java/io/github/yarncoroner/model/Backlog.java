package io.github.yarncoroner.model;

import java.time.Duration;
import java.util.List;

/** Entries that wait to be published. */
public interface Backlog {
  /**
   * The oldest that wait, or none after {@code patience}. The same come again until {@link #done}.
   */
  List<Entry> next(int most, Duration patience) throws InterruptedException;

  /** What {@link #next} last returned needs no more sending. */
  void done();
}
