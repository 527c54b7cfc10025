package io.github.yarncoroner.nodemanager.capture;

import io.github.yarncoroner.common.time.ServiceClock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the reads of one disk, so that no caller ever waits for it. A read can hang for good: a disk
 * fails, or a container turns its log into a FIFO between the check and the open. One thread does
 * the work, and another starts only when every running read has stalled.
 */
final class DiskQueue {
  static final Duration STALL = Duration.ofMillis(100);
  static final int MAX_THREADS = 64;

  /** One user's stalled reads can take only half of the threads, so others' logs are still read. */
  static final int MAX_THREADS_OF_USER = MAX_THREADS / 2;

  /** The bytes of this disk's logs that may still be read into memory. */
  final Semaphore memory;

  private final Executor threads;
  private final ServiceClock clock;
  private final Deque<Job> waiting = new ArrayDeque<>();
  private final List<Job> running = new ArrayList<>();

  private static final class Job {
    final String user;
    final Runnable work;
    final Runnable refusal;
    long startedAt;

    Job(String user, Runnable work, Runnable refusal) {
      this.user = user;
      this.work = work;
      this.refusal = refusal;
    }
  }

  DiskQueue(int memoryBytes, Executor threads, ServiceClock clock) {
    this.memory = new Semaphore(memoryBytes);
    this.threads = threads;
    this.clock = clock;
  }

  CompletableFuture<?> submit(String user, Runnable work) {
    return submit(
        user,
        () -> {
          work.run();
          return true;
        });
  }

  /** The future fails if too many reads hang for this one to be tried. */
  <T> CompletableFuture<T> submit(String user, Supplier<T> read) {
    CompletableFuture<T> result = new CompletableFuture<>();
    Runnable work =
        () -> {
          try {
            result.complete(read.get());
          } catch (Throwable fault) {
            result.completeExceptionally(fault);
          }
        };
    synchronized (this) {
      waiting.add(new Job(user, work, () -> result.cancel(false)));
    }
    keepMoving();
    return result;
  }

  /** Closing a file can hang too. It is never refused, and waits for as long as it must. */
  void close(OpenLogs logs) {
    synchronized (this) {
      waiting.addFirst(new Job("", logs::close, () -> {}));
    }
    keepMoving();
  }

  /** Starts a thread if work waits and none is making progress. */
  void keepMoving() {
    Job job = next(null);
    if (job != null) {
      start(job);
    }
  }

  private void start(Job job) {
    try {
      threads.execute(() -> workFrom(job));
    } catch (RejectedExecutionException | OutOfMemoryError noThread) {
      synchronized (this) {
        running.remove(job);
        waiting.addFirst(job);
      }
    }
  }

  private void workFrom(Job first) {
    for (Job job = first; job != null; job = next(job)) {
      job.work.run();
    }
  }

  /**
   * Takes the next job that may run, and refuses those before it that may not.
   *
   * @param finished the job that this thread has just run. Without one, the caller would have to
   *     start a thread, so it gets a job only if every running one has stalled.
   */
  private @Nullable Job next(@Nullable Job finished) {
    List<Job> refused = new ArrayList<>();
    Job taken = null;
    synchronized (this) {
      running.remove(finished);
      if (waiting.isEmpty()
          || (finished == null
              && running.stream().anyMatch(each -> !clock.hasPassed(STALL, each.startedAt)))) {
        return null;
      }
      for (Iterator<Job> each = waiting.iterator(); taken == null && each.hasNext(); ) {
        Job job = each.next();
        if (hasThreadFor(job.user)) {
          each.remove();
          job.startedAt = clock.nanos();
          running.add(job);
          taken = job;
        } else if (!job.user.isEmpty()) {
          each.remove();
          refused.add(job);
        }
      }
    }
    // A refusal runs the caller's code, which may add to this queue.
    refused.forEach(job -> job.refusal.run());
    return taken;
  }

  private boolean hasThreadFor(String user) {
    return running.size() < MAX_THREADS
        && running.stream().filter(other -> other.user.equals(user)).count() < MAX_THREADS_OF_USER;
  }
}
