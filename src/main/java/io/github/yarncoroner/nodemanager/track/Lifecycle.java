package io.github.yarncoroner.nodemanager.track;

import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.RecordedEnd;
import io.github.yarncoroner.common.text.Texts;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.capture.CapturedLogs;
import io.github.yarncoroner.nodemanager.capture.LogCapture;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows each container's changes, and passes on those whose end may be worth a finding. */
public final class Lifecycle {
  private static final int MAX_DIAGNOSTICS = 16 * 1024;

  /** Lower than the rule's own bar: it only decides whether the logs of a clean exit are read. */
  private static final double SUSPICIOUS_GC_SHARE = 0.9;

  private final TrackedContainers tracked;
  private final LogCapture capture;
  private final ServiceClock clock;
  private final Consumer<EndedContainer> ended;

  /** Those whose ends the last run had already seen. Recovery plays them again. */
  private final Set<String> endedBeforeRestart = new HashSet<>();

  public Lifecycle(
      TrackedContainers tracked,
      LogCapture capture,
      ServiceClock clock,
      Consumer<EndedContainer> ended) {
    this.tracked = tracked;
    this.capture = capture;
    this.clock = clock;
    this.ended = ended;
  }

  /** Takes up the last run's containers. {@code recovered} are those that YARN still has. */
  public void restore(Set<String> recovered) {
    for (TrackedContainer container : tracked.restore(recovered)) {
      if (!tracked.isRunning(container.id())) {
        endedBeforeRestart.add(container.id());
      }
      pass(
          container,
          null,
          !container.record.exitStatus().equals(Optional.of(ExitStatus.NEVER_RAN)));
    }
  }

  public void accept(Change change) {
    LifeEvent event = change.event;
    String id = event.container.id();
    if (endedBeforeRestart.contains(id)
        || (event.kind == LifeEvent.Kind.REPLAYED && !tracked.isRunning(id))) {
      change.discard();
      return;
    }
    TrackedContainer container = tracked.track(event.container, change.life);
    RecordedEnd status = change.status;
    if (status == null) {
      return;
    }
    // The first reason counts: a SIGTERM handler turns a kill into exit 0, and the application's
    // end follows.
    int exitStatus = container.record.exitStatus().orElse(status.exitStatus());
    String diagnostics =
        event.kind == LifeEvent.Kind.REPLAYED
            ? container.record.diagnostics().orElse(status.diagnostics())
            : status.diagnostics();
    // YARN's diagnostics quote the end of stderr.
    String quotable = container.hasLostSecrets() ? "" : ofThisLife(container, diagnostics);
    container.update(
        container
            .record
            .withExitStatus(exitStatus)
            .withDiagnostics(container.redactor.clean(quotable)));
    if (event.kind == LifeEvent.Kind.STOPPING) {
      return;
    }
    container.update(
        container
            .record
            .withFinishedAt(event.time.truncatedTo(ChronoUnit.MILLIS))
            .withAllocatedBytes(event.container.allocatedBytes()));
    tracked.end(container);
    if (CleanEnds.mayBeFailure(container.record.launch(), exitStatus)
        || exitStatus == ExitStatus.NEVER_RAN
        || container.vitals(clock.nanos()).gcShare().orElse(0.0) >= SUSPICIOUS_GC_SHARE) {
      pass(
          container,
          change.logs,
          exitStatus != ExitStatus.NEVER_RAN && (change.ran || container.unseen));
    } else {
      change.discard();
      tracked.forget(container.record);
    }
    if (event.kind == LifeEvent.Kind.RELAUNCHING) {
      tracked.relaunch(container, event.container, change.life);
    }
  }

  /** Captures the logs now if intake could not know that they would be needed. */
  private void pass(TrackedContainer container, @Nullable CapturedLogs captured, boolean ran) {
    LiveRecord record = container.record;
    boolean lostSecrets = container.hasLostSecrets();
    if (lostSecrets && captured != null) {
      captured.discard();
    }
    CapturedLogs logs = lostSecrets ? null : captured;
    if (logs == null && ran && !lostSecrets) {
      logs =
          capture.capture(
              container.id(),
              record.user(),
              Optional.empty(),
              record
                  .exitStatus()
                  .flatMap(status -> CleanEnds.testOfFinish(record.launch(), status)));
    }
    ended.accept(
        ImmutableEndedContainer.builder()
            .record(record)
            .vitals(tracked.vitalsAmongSiblings(container))
            .uid(container.uid)
            .redactor(container.redactor)
            .logs(Optional.ofNullable(logs))
            .unseen(container.unseen)
            .damaged(container.damaged)
            .lostSecrets(lostSecrets)
            .build());
  }

  /** YARN adds each life's diagnostics to those before. */
  private static String ofThisLife(TrackedContainer container, String diagnostics) {
    int start =
        container.record.relaunch().isPresent()
            ? diagnostics.lastIndexOf("Diagnostic message from attempt")
            : -1;
    return Texts.shorten(diagnostics.substring(Math.max(0, start)), MAX_DIAGNOSTICS);
  }
}
