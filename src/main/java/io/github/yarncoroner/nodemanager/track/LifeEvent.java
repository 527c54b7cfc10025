package io.github.yarncoroner.nodemanager.track;

import io.github.yarncoroner.common.model.RecordedEnd;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.tell.HeldEnd;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A change in a container's life, as it is handed from the NodeManager's thread to Coroner's. */
public final class LifeEvent {
  /** What happened. */
  public enum Kind {
    STARTED,
    /** It was told to stop. The status now says why; later it may be that of a signal handler. */
    STOPPING,
    /** It failed, and will be relaunched or rolled back under the same id. */
    FAILED_AND_RESTARTS,
    /** It was stopped so that it can start again with a new command, which is no death. */
    REINITIALIZED,
    ENDED,
    /**
     * Recovery found that it had ended before the restart, and gives a status that may be wrong.
     */
    REPLAYED
  }

  final Kind kind;
  final ContainerView container;
  final Instant time;
  final long nanos;
  final @Nullable HeldEnd held;
  private final @Nullable RecordedEnd status;

  /**
   * @param status is needed only where it is about to change
   * @param held is given with an end that the NodeManager waits to report
   */
  public LifeEvent(
      Kind kind,
      ContainerView container,
      @Nullable RecordedEnd status,
      @Nullable HeldEnd held,
      ServiceClock clock) {
    this.time = clock.now();
    this.nanos = clock.nanos();
    this.kind = kind;
    this.container = container;
    this.status = status;
    this.held = held;
  }

  RecordedEnd status() {
    return status != null ? status : container.status();
  }

  /** Whether its logs must be read without delay, for the owner or before the next launch. */
  public boolean isUrgent() {
    return held != null || kind == Kind.FAILED_AND_RESTARTS;
  }

  /** For an event that will lead to no finding. */
  public void dismiss() {
    if (held != null) {
      held.releaseWithoutLine();
    }
  }
}
