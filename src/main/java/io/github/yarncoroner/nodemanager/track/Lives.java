package io.github.yarncoroner.nodemanager.track;

import static java.util.stream.Collectors.toList;

import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.ImmutableLiveRecord;
import io.github.yarncoroner.common.model.ImmutableVitals;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Vitals;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.capture.CapturedLogs;
import io.github.yarncoroner.nodemanager.capture.ImmutableLogRequest;
import io.github.yarncoroner.nodemanager.capture.LogCapture;
import io.github.yarncoroner.nodemanager.capture.Tails;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;

/**
 * Applies the NodeManager's events, on the intake thread. An event changes only memory. For an end
 * that matters, the logs are also opened at once, whatever else waits to be judged.
 */
public final class Lives {
  /** A first launch is neither saved nor measured until it is this old. */
  private static final Duration LEAST_AGE = Duration.ofMillis(500);

  /** The next launch takes longer than this to write to a log. */
  private static final Duration LEAST_LAUNCH_TIME = Duration.ofMillis(5);

  private final Map<String, Life> running = new ConcurrentHashMap<>();

  /** Those that have ended, until the loop takes them. */
  private final BlockingQueue<Life> ended = new LinkedBlockingQueue<>();

  /** Containers whose ends the last run had already seen. Recovery plays them again. */
  private final Set<String> endedBeforeRestart = new HashSet<>();

  private final String bootId;
  private final Recovery recovery;
  private final LogCapture capture;
  private final Supplier<Signatures> signatures;
  private final HeldEndListener heldEnds;
  private final Runnable wakeLoop;
  private final ServiceClock clock;

  /** Is told of each held end whose logs could be read at once, on any thread. */
  public interface HeldEndListener {
    void logsRead(Supplier<EndedContainer> container, Tails tails);
  }

  public Lives(
      String bootId,
      Recovery recovery,
      LogCapture capture,
      Supplier<Signatures> signatures,
      HeldEndListener heldEnds,
      Runnable wakeLoop,
      ServiceClock clock) {
    this.heldEnds = heldEnds;
    this.bootId = bootId;
    this.recovery = recovery;
    this.capture = capture;
    this.signatures = signatures;
    this.wakeLoop = wakeLoop;
    this.clock = clock;
  }

  /** Takes up the last run's containers, and ends those that have ended or that YARN has lost. */
  public void restore(List<LiveRecord> records) {
    for (LiveRecord record : records) {
      Life life = Life.restored(record, signatures);
      if (!record.finishedAt().isPresent() && recovery.hasRecovered(life.id)) {
        running.put(life.id, life);
      } else {
        endedBeforeRestart.add(life.id);
        end(life, clock.now(), Optional.empty());
      }
    }
    endedBeforeRestart.removeAll(running.keySet());
  }

  public void accept(LifeEvent event) {
    ContainerView view = event.container;
    Life life = running.get(view.id());
    boolean replayed = event.kind == LifeEvent.Kind.REPLAYED;
    if (endedBeforeRestart.contains(view.id())
        || (replayed
            && life == null
            && !EndPolicy.isFailureInReplay(event.status().exitStatus()))) {
      event.dismiss();
      return;
    }
    if (life == null || life.damaged) {
      life = begin(event, life == null ? Optional.empty() : life.basics().relaunch());
      life.unseen = replayed || recovery.exitTime(life.id).isPresent();
      running.put(life.id, life);
    } else if (!life.view().isPresent() || (event.kind == LifeEvent.Kind.STARTED && !life.ran)) {
      life.attach(view);
    }
    switch (event.kind) {
      case STARTED:
        life.ran = true;
        break;
      case STOPPING:
        life.noteStatus(event.status(), false);
        break;
      case REINITIALIZED:
        restart(life, event);
        break;
      case FAILED_AND_RESTARTS:
        life.noteStatus(event.status(), false);
        end(life, event.time, Optional.of(event.time.plus(LEAST_LAUNCH_TIME)));
        restart(life, event);
        break;
      default:
        life.noteStatus(event.status(), replayed);
        life.held = event.held;
        end(life, event.time, Optional.empty());
        running.remove(life.id);
    }
  }

  private Life begin(LifeEvent event, Optional<Integer> relaunch) {
    ContainerView view = event.container;
    Life life =
        new Life(
            ImmutableLiveRecord.builder()
                .containerId(view.id())
                .relaunch(relaunch)
                .user(view.user())
                .allocatedBytes(view.allocatedBytes())
                .startedAt(view.startedAt())
                .launch(Launch.unknown())
                .hadSecrets(false)
                .bootId(bootId)
                .build(),
            signatures);
    life.attach(view);
    life.beganNanos = event.nanos;
    return life;
  }

  private void restart(Life earlier, LifeEvent event) {
    Life next = begin(event, Optional.empty());
    next.follow(
        earlier,
        event.time.truncatedTo(ChronoUnit.MILLIS),
        event.kind == LifeEvent.Kind.FAILED_AND_RESTARTS);
    running.put(next.id, next);
  }

  private void end(Life life, Instant reportedAt, Optional<Instant> nextLaunch) {
    date(life, reportedAt);
    life.matters = EndPolicy.matters(life);
    // A container that was stopped before it ran has no logs. One that ended by itself has run.
    int status = life.exitStatus().orElse(ExitStatus.LOST);
    boolean hasLogs = status != ExitStatus.NEVER_RAN && (life.ran || status >= ExitStatus.SUCCESS);
    if (life.matters && hasLogs && !life.hasLostSecrets()) {
      CapturedLogs logs =
          capture.capture(
              ImmutableLogRequest.builder()
                  .containerId(life.id)
                  .user(life.basics().user())
                  .logDir(life.view().flatMap(ContainerView::logDir))
                  .ofExecutor(life.launch().is(Role.EXECUTOR))
                  .showsFinish(EndPolicy.testOfFinish(life, signatures.get()))
                  .previousLaunchEnded(life.previousLaunchEnded())
                  .nextLaunchBegan(nextLaunch)
                  .build());
      life.logs = logs;
      if (life.held != null) {
        logs.whenReadAtOnce(tails -> heldEnds.logsRead(() -> describe(life), tails));
      }
    }
    ended.add(life);
    // Any other end can wait for the next tick.
    if (status != ExitStatus.SUCCESS || life.basics().relaunch().isPresent()) {
      wakeLoop.run();
    }
  }

  private void date(Life life, Instant reportedAt) {
    Optional<Instant> recorded = life.basics().finishedAt();
    if (!recorded.isPresent() && life.unseen) {
      recorded =
          recovery
              .exitTime(life.id)
              .filter(life.basics().startedAt().orElse(Instant.MIN)::isBefore);
      life.undated = !recorded.isPresent();
    }
    Instant time = recorded.orElse(reportedAt).truncatedTo(ChronoUnit.MILLIS);
    long bytes =
        life.view().map(ContainerView::allocatedBytes).orElse(life.basics().allocatedBytes());
    life.update(record -> record.withFinishedAt(time).withAllocatedBytes(bytes));
  }

  /** All that is known of a life that has ended. Any thread may ask. */
  EndedContainer describe(Life life) {
    life.addJobSettings();
    return ImmutableEndedContainer.builder()
        .record(life.record())
        .vitals(vitalsAmongSiblings(life))
        .uid(life.uid)
        .redactor(life.redactor())
        .logs(Optional.ofNullable(life.logs))
        .held(Optional.ofNullable(life.held))
        .unseen(life.unseen)
        .undated(life.undated)
        .damaged(life.damaged)
        .lostSecrets(life.hasLostSecrets())
        .build();
  }

  /** An executor's measurements, with the peak of its application's other executors here. */
  private Vitals vitalsAmongSiblings(Life life) {
    Vitals own = life.vitals(clock.nanos());
    if (!life.launch().is(Role.EXECUTOR) || own.peak().isEmpty()) {
      return own;
    }
    // One that started much later has not had the time to grow.
    Instant latestStart = life.basics().startedAt().orElse(Instant.MIN).plusSeconds(10);
    String attempt = life.id.substring(0, life.id.lastIndexOf('_') + 1);
    LongSummaryStatistics peaks =
        running.values().stream()
            .filter(
                other ->
                    other.id.startsWith(attempt)
                        && !other.id.equals(life.id)
                        && other.launch().is(Role.EXECUTOR)
                        && !other.basics().startedAt().orElse(Instant.MAX).isAfter(latestStart))
            .mapToLong(other -> other.recorder.peakBytes())
            .filter(bytes -> bytes > 0)
            .summaryStatistics();
    return peaks.getCount() < 2
        ? own
        : ImmutableVitals.copyOf(own).withSiblingBytes(peaks.getMax());
  }

  /**
   * The containers that the NodeManager says have ended, and that are still tracked as running.
   * Pass them to {@link #endMissed} once every event that has come by now has been accepted.
   */
  public List<ContainerView> overdue() {
    return running.values().stream()
        .flatMap(life -> Streams.stream(life.view()))
        .filter(ContainerView::hasEnded)
        .collect(toList());
  }

  /** Ends a container whose last event was lost, to a full queue or to an error. */
  public void endMissed(ContainerView container) {
    if (running.containsKey(container.id())) {
      accept(new LifeEvent(LifeEvent.Kind.ENDED, container, null, null, clock));
    }
  }

  /**
   * The running lives that are worth measuring and saving. Many containers end within moments of
   * their launch, and those cost nothing more.
   */
  public List<Life> established() {
    List<Life> lives = new ArrayList<>(running.values());
    lives.removeIf(
        life ->
            !clock.hasPassed(LEAST_AGE, life.beganNanos)
                && !life.unseen
                && !life.previousLaunchEnded().isPresent());
    return lives;
  }

  /** Any thread may read it. */
  public Collection<Life> running() {
    return running.values();
  }

  /** The loop takes from it. A life is here before it leaves {@link #running}. */
  public BlockingQueue<Life> ended() {
    return ended;
  }
}
