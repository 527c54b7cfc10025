package io.github.yarncoroner.nodemanager.track;

import io.github.yarncoroner.common.model.RecordedEnd;
import io.github.yarncoroner.nodemanager.capture.CapturedLogs;
import org.jspecify.annotations.Nullable;

/** An event, with what {@link Intake} secured when it came. */
public final class Change {
  final LifeEvent event;
  final Intake.Life life;

  /** Absent at a start. */
  final @Nullable RecordedEnd status;

  /** Present at an end that may be a failure. */
  final @Nullable CapturedLogs logs;

  final boolean ran;

  Change(
      LifeEvent event,
      Intake.Life life,
      @Nullable RecordedEnd status,
      @Nullable CapturedLogs logs,
      boolean ran) {
    this.event = event;
    this.life = life;
    this.status = status;
    this.logs = logs;
    this.ran = ran;
  }

  /** For a change that nothing will follow up. */
  public void discard() {
    if (logs != null) {
      logs.discard();
    }
  }
}
