package io.github.yarncoroner.nodemanager.capture;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.github.yarncoroner.common.time.ServiceClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/**
 * One ended container's logs, on their way from being opened to being read. No method waits, and
 * only one thread at a time may call them.
 */
public final class CapturedLogs {
  public static final Duration PATIENCE = Duration.ofSeconds(5);

  private final String user;
  private final ServiceClock clock;
  private final Map<DiskQueue, CompletableFuture<OpenLogs>> opened;
  private final long capturedAt;
  private final List<CompletableFuture<Tails>> reads = new ArrayList<>();
  private boolean reading;
  private long readingSince;

  CapturedLogs(
      String user, Map<DiskQueue, CompletableFuture<OpenLogs>> opened, ServiceClock clock) {
    this.user = user;
    this.opened = opened;
    this.clock = clock;
    this.capturedAt = clock.nanos();
  }

  /** Whether every disk has answered, or has had its time. */
  public boolean isOpen() {
    return opened.values().stream().allMatch(Future::isDone)
        || clock.hasPassed(PATIENCE, capturedAt);
  }

  public boolean showsFinishedTask() {
    return opened.values().stream()
        .anyMatch(each -> resultOf(each).filter(OpenLogs::showsFinishedTask).isPresent());
  }

  /** Whether their text is in memory, or soon will be. A read that has stalled doesn't count. */
  public boolean takesMemory() {
    return reading && (isRead() || !clock.hasPassed(DiskQueue.STALL, readingSince));
  }

  /** Does nothing if reading has begun. */
  public void startReading() {
    if (reading) {
      return;
    }
    reading = true;
    readingSince = clock.nanos();
    opened.forEach((disk, logs) -> reads.add(read(disk, logs)));
  }

  private CompletableFuture<Tails> read(DiskQueue disk, CompletableFuture<OpenLogs> opening) {
    OpenLogs logs = resultOf(opening).orElse(null);
    if (logs == null) {
      closeOnceOpen(disk, opening);
      return completedFuture(hung());
    }
    if (!logs.holdsFiles()) {
      return completedFuture(logs.read());
    }
    return disk.submit(user, logs::read)
        .exceptionally(
            refused -> {
              disk.close(logs);
              return hung();
            });
  }

  /** Empty until they have been read, or the disks have had their time. */
  public Optional<Tails> tails() {
    if (!reading || (!isRead() && !clock.hasPassed(PATIENCE, readingSince))) {
      return Optional.empty();
    }
    Tails tails = new Tails();
    reads.forEach(read -> tails.add(resultOf(read).orElseGet(CapturedLogs::hung)));
    if (!tails.missed()
        && opened.values().stream()
            .noneMatch(each -> resultOf(each).filter(OpenLogs::wasFound).isPresent())) {
      tails.miss(
          "logs",
          "they were no longer on this node. Log aggregation may have them: try yarn logs.");
    }
    return Optional.of(tails);
  }

  /** For logs that will not be read. */
  public void discard() {
    if (!reading) {
      reading = true;
      opened.forEach(CapturedLogs::closeOnceOpen);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private static void closeOnceOpen(DiskQueue disk, CompletableFuture<OpenLogs> opening) {
    opening.thenAccept(
        logs -> {
          if (logs.holdsFiles()) {
            disk.close(logs);
          }
        });
  }

  private boolean isRead() {
    return reads.stream().allMatch(Future::isDone);
  }

  private static Tails hung() {
    Tails none = new Tails();
    none.miss(
        "logs",
        "a disk gave no answer within " + PATIENCE.getSeconds() + " s. Check the log disks.");
    return none;
  }

  private static <T> Optional<T> resultOf(CompletableFuture<T> future) {
    return future.isDone() && !future.isCompletedExceptionally()
        ? Optional.of(future.join())
        : Optional.empty();
  }
}
