package io.github.yarncoroner.nodemanager.watch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.alert.Measures;
import io.github.yarncoroner.nodemanager.capture.LogCapture;
import io.github.yarncoroner.nodemanager.track.Change;
import io.github.yarncoroner.nodemanager.track.Intake;
import io.github.yarncoroner.nodemanager.track.LifeEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Coroner's two threads within a NodeManager, and the queue by which the NodeManager tells them of
 * containers. The intake thread secures each container's evidence, and the loop does all else.
 */
public final class Watch {
  public static final int MAX_QUEUED_EVENTS = 50_000;
  private static final Logger LOG = LoggerFactory.getLogger(Watch.class);

  /** Intake looks at the queue this often. Waking it would cost the NodeManager a system call. */
  private static final Duration INTAKE_PAUSE = Duration.ofMillis(40);

  private static final Duration LOOP_PAUSE = Duration.ofMillis(100);
  private static final Duration PAUSE_WITH_BACKLOG = Duration.ofMillis(5);

  /** At a stop, the logs that are still open are read for this long at most. */
  private static final Duration LAST_READING = Duration.ofSeconds(15);

  private static final Duration STOP_WAIT = LAST_READING.plusSeconds(5);
  private static final int CHANGES_PER_ROUND = 500;

  /** Without a lock, so that the NodeManager's thread can't be made to wait for Coroner's. */
  private final Queue<LifeEvent> events = new ConcurrentLinkedQueue<>();

  private final Queue<Change> changes = new ConcurrentLinkedQueue<>();

  /** The length of both queues together. */
  private final AtomicInteger queued = new AtomicInteger();

  private final ThreadFactory threads;
  private final Measures measures;
  private final Guard guard;
  private final ServiceClock clock;
  private volatile boolean stopping;
  private volatile boolean closed;
  private @Nullable Thread loopThread;
  private volatile @Nullable Thread intakeThread;

  public Watch(Measures measures, Guard guard, ServiceClock clock) {
    this.measures = measures;
    this.guard = guard;
    this.clock = clock;
    // The NodeManager's default handler ends the process on an Error in any thread.
    this.threads =
        new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("Coroner log reader")
            .setUncaughtExceptionHandler((thread, fault) -> guard.caught(fault))
            .build();
  }

  /** Never waits, and does no I/O. */
  public void offer(LifeEvent event) {
    if (closed) {
      return;
    }
    if (queued.incrementAndGet() <= MAX_QUEUED_EVENTS) {
      events.add(event);
    } else {
      queued.decrementAndGet();
      measures.count(Measure.EVENTS_DROPPED);
    }
  }

  /** Has the queue looked at now, for an event that the NodeManager waits on. */
  public void hurry() {
    LockSupport.unpark(intakeThread);
  }

  /** Whether it takes events, which it no longer does once it has stopped or failed to start. */
  public boolean isOpen() {
    return !closed;
  }

  /** A timer on a thread of its own, which is started now so that no callback has to. */
  public ScheduledThreadPoolExecutor newTimer() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(
            1,
            work -> {
              Thread thread = threads.newThread(work);
              thread.setName("Coroner timer");
              return thread;
            });
    timer.prestartCoreThread();
    return timer;
  }

  /** {@code source} is asked on a new thread, until the NodeManager is far enough to answer. */
  public void start(Supplier<Optional<Node>> source) {
    loopThread = startThread("Coroner", () -> run(source));
  }

  private Thread startThread(String name, Runnable work) {
    Thread thread = threads.newThread(work);
    thread.setName(name);
    // Under the isolated loader, Hadoop's clients must still find their own providers.
    thread.setContextClassLoader(Logger.class.getClassLoader());
    thread.start();
    return thread;
  }

  private void run(Supplier<Optional<Node>> source) {
    try {
      Optional<Node> node = source.get();
      while (!node.isPresent() && !stopping) {
        pause(INTAKE_PAUSE);
        node = source.get();
      }
      node.ifPresent(this::watch);
    } catch (Problem refused) {
      LOG.error(refused.line());
    } catch (Throwable fault) {
      measures.count(Measure.INTERNAL_ERRORS);
      LOG.error(
          "Coroner has stopped on an error of its own. The NodeManager goes on without it. Please"
              + " report this.",
          fault);
    } finally {
      closed = true;
      events.clear();
      discardChanges();
    }
  }

  private void watch(Node node) {
    LogCapture capture =
        new LogCapture(
            node.site().logDirs(),
            LogCapture.safeNumberOfOpenFiles(),
            Executors.newCachedThreadPool(threads),
            clock);
    Thread loopsThread = Thread.currentThread();
    Thread intake = startThread("Coroner intake", () -> takeIn(capture, loopsThread));
    intakeThread = intake;
    ServiceLoop loop = new ServiceLoop(node, capture, measures, guard, clock);
    loop.next(takeChanges(), false);
    LOG.info(
        "Coroner is watching {}. Its state is in {}.", node.name(), Settings.stateDir(node.site()));
    while (!stopping) {
      if (changes.isEmpty()) {
        pause(loop.hasBacklog() ? PAUSE_WITH_BACKLOG : LOOP_PAUSE);
      }
      loop.next(takeChanges(), false);
    }
    long stoppedAt = clock.nanos();
    Uninterruptibles.joinUninterruptibly(intake, 1, SECONDS);
    do {
      capture.keepMoving();
      loop.next(takeChanges(), true);
      pause(PAUSE_WITH_BACKLOG);
    } while ((!changes.isEmpty() || loop.hasBacklog())
        && !clock.hasPassed(LAST_READING, stoppedAt));
    loop.stop();
  }

  private void takeIn(LogCapture capture, Thread loop) {
    Intake intake = new Intake(capture);
    for (boolean last = false; !last; pause(last ? Duration.ZERO : INTAKE_PAUSE)) {
      last = stopping || closed;
      for (LifeEvent event = events.poll(); event != null; event = events.poll()) {
        try {
          changes.add(intake.accept(event));
        } catch (Throwable fault) {
          queued.decrementAndGet();
          guard.caught(fault);
        }
      }
      capture.keepMoving();
      if (closed) {
        discardChanges();
      } else if (!changes.isEmpty()) {
        LockSupport.unpark(loop);
      }
    }
  }

  private List<Change> takeChanges() {
    List<Change> taken = new ArrayList<>();
    while (taken.size() < CHANGES_PER_ROUND && !changes.isEmpty()) {
      taken.add(changes.remove());
    }
    queued.addAndGet(-taken.size());
    return taken;
  }

  private void discardChanges() {
    for (Change change = changes.poll(); change != null; change = changes.poll()) {
      change.discard();
    }
  }

  private static void pause(Duration time) {
    LockSupport.parkNanos(time.toNanos());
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
