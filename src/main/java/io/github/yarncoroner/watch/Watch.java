package io.github.yarncoroner.watch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import io.github.yarncoroner.alert.Measure;
import io.github.yarncoroner.alert.Measures;
import io.github.yarncoroner.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Coroner's thread within a NodeManager, and the queue by which the NodeManager tells it of
 * containers.
 */
public final class Watch {
  public static final int MAX_QUEUED_EVENTS = 50_000;
  private static final Logger LOG = LoggerFactory.getLogger(Watch.class);

  /**
   * The thread looks at the queue this often. Waking it would cost the NodeManager a system call.
   */
  private static final int PAUSE_MILLIS = 50;

  private static final int STOP_SECONDS = 8;

  private static final int EVENTS_PER_ROUND = 100;

  /** Without a lock, so that the NodeManager's thread can't be made to wait for Coroner's. */
  private final Queue<LifeEvent> events = new ConcurrentLinkedQueue<>();

  private final AtomicInteger queued = new AtomicInteger();
  private final CountDownLatch stopping = new CountDownLatch(1);
  private final Measures measures;
  private final Guard guard;
  private @Nullable Thread thread;

  public Watch(Measures measures, Guard guard) {
    this.measures = measures;
    this.guard = guard;
  }

  /** Never waits, and does no I/O. */
  public void offer(LifeEvent event) {
    if (queued.incrementAndGet() <= MAX_QUEUED_EVENTS) {
      events.add(event);
    } else {
      queued.decrementAndGet();
      measures.count(Measure.EVENTS_DROPPED);
    }
  }

  private List<LifeEvent> take() {
    List<LifeEvent> taken = new ArrayList<>();
    while (taken.size() < EVENTS_PER_ROUND && !events.isEmpty()) {
      taken.add(events.remove());
    }
    queued.addAndGet(-taken.size());
    return taken;
  }

  /** {@code node} is asked on the new thread, until the NodeManager is far enough to answer. */
  public void start(Supplier<Optional<Node>> node) {
    thread = new Thread(() -> guard.run(() -> run(node)), "Coroner");
    thread.setDaemon(true);
    // Under the isolated loader, Hadoop's clients must still find their own providers.
    thread.setContextClassLoader(Logger.class.getClassLoader());
    thread.start();
  }

  private void run(Supplier<Optional<Node>> source) {
    Optional<Node> node = source.get();
    while (!node.isPresent()) {
      if (pause()) {
        return;
      }
      node = source.get();
    }
    Rounds rounds = new Rounds(node.get(), measures, guard);
    rounds.next(take(), false);
    LOG.info(
        "Coroner is watching {}. Its state is in {}.",
        node.get().name(),
        Settings.stateDir(node.get().site()));
    while (!events.isEmpty() || !pause()) {
      rounds.next(take(), false);
    }
    do {
      rounds.next(take(), true);
    } while (!events.isEmpty());
    rounds.stop();
  }

  /** Returns whether it is time to stop. */
  private boolean pause() {
    return Uninterruptibles.awaitUninterruptibly(stopping, PAUSE_MILLIS, MILLISECONDS);
  }

  /** Waits a few seconds at most, for the last findings to reach the journal. */
  public void stop() {
    stopping.countDown();
    if (thread != null) {
      Uninterruptibles.joinUninterruptibly(thread, STOP_SECONDS, SECONDS);
    }
  }
}
