package io.github.yarncoroner.common.time;

import com.google.common.base.Ticker;
import java.time.Duration;
import java.time.Instant;

/** The service's only source of time, so that a test can move it instead of waiting. */
public interface ServiceClock {
  ServiceClock SYSTEM =
      new ServiceClock() {
        @Override
        public Instant now() {
          return Instant.now();
        }

        @Override
        public long nanos() {
          return System.nanoTime();
        }
      };

  Instant now();

  /** For measuring waits. Setting the time of day doesn't move it. */
  long nanos();

  /** Whether that much time has passed since a reading of {@link #nanos}. */
  default boolean hasPassed(Duration wait, long sinceNanos) {
    return nanos() - sinceNanos >= wait.toNanos();
  }

  /** For Guava's caches. */
  default Ticker ticker() {
    return new Ticker() {
      @Override
      public long read() {
        return nanos();
      }
    };
  }
}
