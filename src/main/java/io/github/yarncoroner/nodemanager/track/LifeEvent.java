package io.github.yarncoroner.nodemanager.track;

import io.github.yarncoroner.common.model.RecordedEnd;
import io.github.yarncoroner.common.time.ServiceClock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A change in a container's life, as it is handed from the NodeManager's thread to Coroner's. */
public final class LifeEvent {
  /** What happened. */
  public enum Kind {
    STARTED,
    /** It was told to stop. The status now says why; later it may be that of a signal handler. */
    STOPPING,
    /** It failed, and will be started again under the same id. */
    RELAUNCHING,
    ENDED,
    /**
     * Recovery found that it had ended before the restart, and gives a status that may be wrong.
     */
    REPLAYED
  }

  final Kind kind;
  final ContainerView container;
  final Instant time;
  private final @Nullable RecordedEnd status;

  /** The status is needed only where it is about to change. */
  public LifeEvent(
      Kind kind, ContainerView container, @Nullable RecordedEnd status, ServiceClock clock) {
    this.time = clock.now();
    this.kind = kind;
    this.container = container;
    this.status = status;
  }

  RecordedEnd status() {
    return status != null ? status : container.status();
  }
}
