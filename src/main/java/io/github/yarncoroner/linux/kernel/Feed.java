package io.github.yarncoroner.linux.kernel;

import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;

/** A kernel log that is still being written. */
interface Feed extends Closeable {
  /** As it is quoted in evidence. */
  String name();

  /** Whether a container could have written a kernel's line in it. */
  boolean canBeForged();

  /** Passes on a bounded amount of what is new, without waiting. Returns whether there was any. */
  boolean poll(KernelLogParser parser) throws IOException;

  /** Whether text was lost to rotation since this was last asked. */
  default boolean takeGap() {
    return false;
  }

  /** Where to read on after a restart. */
  String cursor();

  /** Whether a poll that finds nothing shows that there is nothing, which a stream's does not. */
  default boolean answersAtOnce() {
    return false;
  }

  /** For a log whose lines carry no time of day. */
  default Optional<Instant> timeOfLastLine() {
    return Optional.empty();
  }

  @Override
  default void close() {}
}
