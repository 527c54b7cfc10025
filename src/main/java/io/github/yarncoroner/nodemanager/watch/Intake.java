package io.github.yarncoroner.nodemanager.watch;

import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.time.Schedule;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.capture.LogCapture;
import io.github.yarncoroner.nodemanager.health.Guard;
import io.github.yarncoroner.nodemanager.health.Measures;
import io.github.yarncoroner.nodemanager.track.ContainerView;
import io.github.yarncoroner.nodemanager.track.LifeEvent;
import io.github.yarncoroner.nodemanager.track.Lives;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The queue by which the NodeManager tells of containers, and the thread that empties it. That
 * thread does nothing else, so an ended container's logs are opened at once, even while the loop
 * judges a backlog or waits for its disk.
 */
final class Intake {
  static final int MAX_QUEUED_EVENTS = 50_000;

  /** With this many ends waiting for the loop, events stay in their queue, where they are small. */
  private static final int MAX_WAITING_ENDS = 10_000;

  /** The queue is looked at this often. Waking the thread costs the NodeManager a system call. */
  private static final Duration PAUSE = Duration.ofMillis(100);

  /** How often the tracked containers are compared with what the NodeManager says of them. */
  private static final Duration COMPARISON = Duration.ofSeconds(5);

  /** Without a lock, so that the NodeManager's thread can't be made to wait for Coroner's. */
  private final Queue<LifeEvent> events = new ConcurrentLinkedQueue<>();

  private final AtomicInteger queued = new AtomicInteger();
  private final Schedule comparisons;
  private final Measures measures;
  private final Guard guard;
  private volatile boolean closed;
  private volatile @Nullable Thread thread;

  Intake(Measures measures, Guard guard, ServiceClock clock) {
    this.comparisons = new Schedule(COMPARISON, clock);
    this.measures = measures;
    this.guard = guard;
  }

  /** Never waits, and does no I/O. */
  void offer(LifeEvent event) {
    if (closed) {
      event.dismiss();
    } else if (queued.incrementAndGet() > MAX_QUEUED_EVENTS) {
      queued.decrementAndGet();
      measures.count(Measure.EVENTS_DROPPED);
    } else {
      events.add(event);
      if (event.isUrgent()) {
        LockSupport.unpark(thread);
      }
    }
  }

  boolean isOpen() {
    return !closed;
  }

  /** Takes events until it is closed, and then those that are left. */
  void run(Lives lives, LogCapture capture) {
    thread = Thread.currentThread();
    try {
      while (!closed) {
        takeEvents(lives);
        capture.keepMoving();
        LockSupport.parkNanos(PAUSE.toNanos());
      }
      takeEvents(lives);
    } finally {
      abandon();
    }
  }

  void takeEvents(Lives lives) {
    List<ContainerView> overdue = new ArrayList<>();
    if (comparisons.isDue()) {
      guard.run(() -> overdue.addAll(lives.overdue()));
    }
    while (lives.ended().size() < MAX_WAITING_ENDS) {
      LifeEvent event = events.poll();
      if (event == null) {
        overdue.forEach(container -> guard.run(() -> lives.endMissed(container)));
        return;
      }
      queued.decrementAndGet();
      guard.run(() -> lives.accept(event));
    }
  }

  void close() {
    closed = true;
    LockSupport.unpark(thread);
  }

  /** For a service that can't go on. */
  void abandon() {
    close();
    events.clear();
  }
}
