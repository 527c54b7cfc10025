package io.github.yarncoroner.nodemanager.watch;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.capture.LogCapture;
import io.github.yarncoroner.nodemanager.health.Guard;
import io.github.yarncoroner.nodemanager.health.Measures;
import io.github.yarncoroner.nodemanager.health.Threads;
import io.github.yarncoroner.nodemanager.track.LifeEvent;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts and stops the service's two main threads: the {@link Intake} and the {@link ServiceLoop}.
 */
public final class Watch {
  private static final Logger LOG = LoggerFactory.getLogger(Watch.class);

  /** At a stop, the logs that are still open are read for this long at most. */
  private static final Duration LAST_READING = Duration.ofSeconds(15);

  private static final Duration STOP_WAIT = LAST_READING.plusSeconds(5);
  private static final Duration SHORT_PAUSE = Duration.ofMillis(20);

  private final Intake intake;
  private final Threads threads;
  private final Measures measures;
  private final Guard guard;
  private final ServiceClock clock;
  private volatile boolean stopping;
  private @Nullable Thread loopThread;
  private @Nullable Thread intakeThread;

  public Watch(Measures measures, Guard guard, ServiceClock clock) {
    this.intake = new Intake(measures, guard, clock);
    this.threads = new Threads(measures, guard);
    this.measures = measures;
    this.guard = guard;
    this.clock = clock;
  }

  /** Never waits, and does no I/O. */
  public void offer(LifeEvent event) {
    intake.offer(event);
  }

  /** Whether it takes events, which it no longer does once it has stopped or failed to start. */
  public boolean isOpen() {
    return intake.isOpen();
  }

  /** {@code source} is asked on a new thread, until the NodeManager is far enough to answer. */
  public void start(Supplier<Optional<Node>> source) {
    loopThread = threads.start("Coroner", () -> run(source));
  }

  private void run(Supplier<Optional<Node>> source) {
    try {
      Optional<Node> node = source.get();
      while (!node.isPresent() && !stopping) {
        LockSupport.parkNanos(SHORT_PAUSE.toNanos());
        node = source.get();
      }
      node.ifPresent(this::watch);
    } catch (Problem refused) {
      LOG.error(refused.line());
    } finally {
      intake.abandon();
    }
  }

  private void watch(Node node) {
    Thread self = Thread.currentThread();
    Runnable wake = () -> LockSupport.unpark(self);
    LogCapture capture =
        new LogCapture(
            node.site().logDirs(),
            LogCapture.safeNumberOfOpenFiles(),
            Executors.newCachedThreadPool(threads.factory("Coroner log reader")),
            wake,
            clock);
    Tracking tracking = new Tracking(node, capture, wake, threads, guard, clock);
    intakeThread = threads.start("Coroner intake", () -> intake.run(tracking.lives, capture));
    ServiceLoop loop = new ServiceLoop(node, tracking, measures, guard, clock);
    try {
      loop.start(threads);
      if (tracking.teller.isOn()) {
        guard.run(() -> Rehearsal.run(Settings.stateDir(node.site()), tracking, clock));
      }
      LOG.info(
          "Coroner is watching {}. Its state is in {}.",
          node.name(),
          Settings.stateDir(node.site()));
      while (!stopping) {
        LockSupport.parkNanos(loop.next(false).toNanos());
      }
      finish(loop, capture);
    } finally {
      loop.stop();
    }
  }

  private void finish(ServiceLoop loop, LogCapture capture) {
    long stoppedAt = clock.nanos();
    intake.close();
    Uninterruptibles.joinUninterruptibly(requireNonNull(intakeThread), 1, SECONDS);
    do {
      capture.keepMoving();
      LockSupport.parkNanos(Comparators.min(loop.next(true), SHORT_PAUSE).toNanos());
    } while (!loop.isIdle() && !clock.hasPassed(LAST_READING, stoppedAt));
  }

  /** Waits a bounded time for the last findings to reach the journal. */
  public void stop() {
    stopping = true;
    if (loopThread != null) {
      LockSupport.unpark(loopThread);
      Uninterruptibles.joinUninterruptibly(loopThread, STOP_WAIT.toMillis(), MILLISECONDS);
    }
  }
}
