package io.github.yarncoroner.store.publish;

import static java.util.Collections.emptyMap;
import static java.util.stream.Collectors.toList;

import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Trouble;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.store.journal.Cursor;
import io.github.yarncoroner.store.journal.Journal;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Sends the journal to one destination, for as long as that takes, and counts the answers. */
public final class Publisher implements Runnable {
  private static final Duration IDLE_WAIT = Duration.ofSeconds(5);
  private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
  private static final Duration SLOWEST_RETRY = Duration.ofSeconds(30);

  private final Destination destination;
  private final Cursor cursor;
  private final ServiceClock clock;
  private final Consumer<String> log;
  private final Trouble outage;

  /** Entries that need no more sending, but stand behind one that does. */
  private final Set<Entry> settled = new HashSet<>();

  private final AtomicLong taken = new AtomicLong();
  private final AtomicLong refused = new AtomicLong();
  private volatile long lastTakenMillis;
  private volatile boolean finishing;
  private int failures;
  private String lastRefusal = "";

  public Publisher(
      Destination destination, Journal journal, ServiceClock clock, Consumer<String> log) {
    this.destination = destination;
    this.cursor = journal.cursor(destination.name, destination.types);
    this.clock = clock;
    this.log = log;
    this.outage = new Trouble(log, "Coroner can publish to " + destination.title + " again.");
  }

  /** Returns when it is interrupted, or has been told to finish and has sent all. */
  @Override
  public void run() {
    try {
      while (!finishing || cursor.hasWaiting()) {
        cursor.await(IDLE_WAIT);
        Thread.sleep(sendNext().toMillis());
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException | Error fault) {
      outage.raise(
          new Problem(
              "Coroner stopped publishing to "
                  + destination.title
                  + " ("
                  + Problem.reason(fault)
                  + "). Entries wait in the journal.",
              "Restart the NodeManager."));
      throw fault;
    } finally {
      destination.sink.close();
    }
  }

  public void finish() {
    finishing = true;
    cursor.wake();
  }

  /** Sends one batch. Returns how long to wait before the next. */
  public Duration sendNext() {
    List<Entry> batch = cursor.next(destination.batch + settled.size());
    List<Entry> unsettled =
        batch.stream()
            .filter(each -> !settled.contains(each))
            .limit(destination.batch)
            .collect(toList());
    Map<Entry, Answer> answers;
    try {
      answers = send(unsettled);
    } catch (IOException | RuntimeException | LinkageError failure) {
      cannotPublish(Problem.reason(failure));
      return backoff();
    }
    failures = 0;
    unsettled.forEach(entry -> count(entry, answers.getOrDefault(entry, Answer.TAKEN)));
    if (!settled.containsAll(batch)) {
      return settled.containsAll(unsettled) ? Duration.ZERO : FIRST_RETRY;
    }
    outage.clear();
    cursor.done();
    settled.clear();
    return Duration.ZERO;
  }

  private Map<Entry, Answer> send(List<Entry> entries) throws IOException {
    if (entries.isEmpty()) {
      if (!finishing) {
        destination.sink.whileIdle();
      }
      return emptyMap();
    }
    boolean suspectsAnEntry = entries.size() > 1 && failures >= 2 && failures % 2 == 0;
    return suspectsAnEntry
        ? OneByOne.send(destination.sink, entries)
        : destination.sink.send(entries);
  }

  /** The jitter keeps a cluster's nodes from all returning at once after an outage. */
  private Duration backoff() {
    double millis =
        Math.min(
            (double) SLOWEST_RETRY.toMillis(), FIRST_RETRY.toMillis() * Math.pow(2, failures++));
    return Duration.ofMillis(Math.round(millis * ThreadLocalRandom.current().nextDouble(0.5, 1.5)));
  }

  private void count(Entry entry, Answer answer) {
    if (answer.kind == Answer.Kind.TRY_AGAIN) {
      cannotPublish(answer.reason);
      return;
    }
    settled.add(entry);
    if (answer.kind == Answer.Kind.TAKEN) {
      taken.incrementAndGet();
      lastTakenMillis = clock.now().toEpochMilli();
      return;
    }
    refused.incrementAndGet();
    if (!answer.reason.equals(lastRefusal)) {
      log.accept(
          "Coroner could not publish "
              + entry.id()
              + " to "
              + destination.title
              + ": "
              + answer.reason
              + ". It stays in the journal. More like it are only counted.");
    }
    lastRefusal = answer.reason;
  }

  private void cannotPublish(String reason) {
    outage.raise(
        new Problem(
            "Coroner can't publish to "
                + destination.title
                + " ("
                + reason
                + "). Entries wait in the journal, and it keeps trying.",
            destination.fix));
  }

  /** Empty until the first try has had its answer. */
  public Optional<Boolean> isFailing() {
    boolean failing = outage.current().isPresent();
    return !failing && backlog() > 0 && lastTakenMillis == 0
        ? Optional.empty()
        : Optional.of(failing);
  }

  public long backlog() {
    return cursor.backlog();
  }

  public long taken() {
    return taken.get();
  }

  public long refused() {
    return refused.get();
  }

  /** Entries that left the journal before they were sent. */
  public long lost() {
    return cursor.lost();
  }

  /** Zero before the first. */
  public long lastTakenMillis() {
    return lastTakenMillis;
  }
}
