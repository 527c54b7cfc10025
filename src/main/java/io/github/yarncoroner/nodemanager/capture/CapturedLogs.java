package io.github.yarncoroner.nodemanager.capture;

import io.github.yarncoroner.common.time.ServiceClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * One ended container's logs, on their way from being opened to being read. No method waits, and
 * only one thread at a time may call them.
 */
public final class CapturedLogs {
  /** How long a disk gets to open the logs, and again to read them. */
  public static final Duration PATIENCE = Duration.ofSeconds(5);

  private final LogRequest request;
  private final Runnable onProgress;
  private final ServiceClock clock;
  private final List<OnDisk> disks = new ArrayList<>();

  /** The logs on one disk, and that disk's latest job on them. */
  private final class OnDisk {
    final DiskQueue disk;
    final OpenLogs logs;
    CompletableFuture<?> job;
    long since;

    OnDisk(DiskQueue disk, OpenLogs logs) {
      this.disk = disk;
      this.logs = logs;
      this.job = submit(logs::open);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    CompletableFuture<?> submit(Runnable work) {
      since = clock.nanos();
      CompletableFuture<?> submitted = disk.submit(request.user(), work);
      submitted.thenRun(
          () -> {
            // A task that finished can wait for the next tick.
            if (!logs.tails().finishedTask) {
              onProgress.run();
            }
          });
      return submitted;
    }

    boolean hasAnswered() {
      return job.isDone() && !job.isCompletedExceptionally();
    }

    /** Whether there is no more to wait for. Has the files read once there is memory for them. */
    boolean isSettled() {
      if (hasAnswered() && logs.holdsFiles() && logs.reserveMemory()) {
        job = submit(logs::read);
      }
      return job.isDone() ? !hasAnswered() || !logs.holdsFiles() : clock.hasPassed(PATIENCE, since);
    }
  }

  /** {@code onProgress} is run, on a disk's thread, whenever {@link #take} may have more to do. */
  CapturedLogs(LogRequest request, Runnable onProgress, ServiceClock clock) {
    this.request = request;
    this.onProgress = onProgress;
    this.clock = clock;
  }

  void open(DiskQueue disk, OpenLogs logs) {
    disks.add(new OnDisk(disk, logs));
  }

  /**
   * Runs {@code then}, on any thread, if all the files could be read as soon as they were opened.
   * Call it before {@link #take}, which it leaves as it is.
   */
  @SuppressWarnings("FutureReturnValueIgnored")
  public void whenReadAtOnce(Consumer<Tails> then) {
    List<OnDisk> all = new ArrayList<>(disks);
    CompletableFuture.allOf(all.stream().map(each -> each.job).toArray(CompletableFuture<?>[]::new))
        .thenRun(
            () -> {
              if (all.stream().allMatch(each -> each.logs.wasReadAtOnce())) {
                then.accept(join(all));
              }
            });
  }

  /**
   * Empty until the logs have been read, or the disks have had their time. Then they are closed.
   */
  public Optional<Tails> take() {
    boolean settled = true;
    for (OnDisk each : disks) {
      settled &= each.isSettled();
    }
    if (!settled) {
      return Optional.empty();
    }
    Tails tails = join(disks);
    close();
    return Optional.of(tails);
  }

  private static Tails join(List<OnDisk> disks) {
    Tails tails = new Tails();
    boolean found = false;
    for (OnDisk each : disks) {
      if (each.hasAnswered()) {
        tails.add(each.logs.tails());
        found |= each.logs.wasFound();
      } else {
        tails.miss(
            "logs",
            "a disk gave no answer within " + PATIENCE.getSeconds() + " s. Check the log disks.");
      }
    }
    if (!tails.missed() && !found) {
      tails.miss(
          "logs",
          "they were no longer on this node. Log aggregation may have them: try yarn logs.");
    }
    return tails;
  }

  /** Gives back their files and their memory, as soon as each disk has done with them. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public void close() {
    for (OnDisk each : disks) {
      each.job.whenComplete(
          (done, failure) -> {
            each.logs.releaseMemory();
            if (each.logs.holdsFiles()) {
              each.disk.close(each.logs);
            }
          });
    }
    disks.clear();
  }
}
