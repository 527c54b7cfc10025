package io.github.yarncoroner.common.model;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One point of a container's memory curve. In JSON it is a pair of numbers. */
public final class Sample {
  private final long seconds;
  private final long bytes;

  private Sample(long seconds, long bytes) {
    this.seconds = seconds;
    this.bytes = bytes;
  }

  public static Sample of(long seconds, long bytes) {
    return new Sample(seconds, bytes);
  }

  /** Since the container started. */
  public long seconds() {
    return seconds;
  }

  /** The resident memory of all its processes. */
  public long bytes() {
    return bytes;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Sample
        && ((Sample) other).seconds == seconds
        && ((Sample) other).bytes == bytes;
  }

  @Override
  public int hashCode() {
    return Objects.hash(seconds, bytes);
  }

  @Override
  public String toString() {
    return bytes + " bytes at " + seconds + " s";
  }
}
