package io.github.yarncoroner.nodemanager.watch;

import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.capture.CapturedLogs;
import io.github.yarncoroner.nodemanager.capture.Tails;
import io.github.yarncoroner.nodemanager.track.EndedContainer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Reads the logs of ended containers, a few at a time, so that a burst takes little memory. */
final class Examiner {
  /** This many containers' logs are in memory at once, which is 16 MiB at most. */
  private static final int READ_AHEAD = 8;

  /** After this long the loop gets its turn again, to sample and to follow the kernel's log. */
  private static final Duration TURN = Duration.ofMillis(200);

  private final ServiceClock clock;
  private final Deque<EndedContainer> waiting = new ArrayDeque<>();

  Examiner(ServiceClock clock) {
    this.clock = clock;
  }

  void add(EndedContainer container) {
    waiting.add(container);
  }

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  long countEndedWith(int exitStatus) {
    return waiting.stream().filter(container -> container.exitedWith(exitStatus)).count();
  }

  /** Takes out the tasks whose logs show that they finished. */
  void dropFinishedTasks(Consumer<EndedContainer> finished) {
    for (Iterator<EndedContainer> each = waiting.iterator(); each.hasNext(); ) {
      EndedContainer container = each.next();
      if (container.logs().filter(CapturedLogs::showsFinishedTask).isPresent()) {
        each.remove();
        container.logs().get().discard();
        finished.accept(container);
      }
    }
  }

  /** Passes on each container whose logs have been read, and starts reading the next ones'. */
  void takeTurn(BiConsumer<EndedContainer, Tails> read) {
    long start = clock.nanos();
    int inMemory = 0;
    for (Iterator<EndedContainer> each = waiting.iterator();
        each.hasNext() && inMemory < READ_AHEAD; ) {
      EndedContainer container = each.next();
      CapturedLogs logs = container.logs().orElse(null);
      if (logs != null && (!logs.isOpen() || logs.showsFinishedTask())) {
        continue;
      }
      if (logs != null) {
        logs.startReading();
      }
      Optional<Tails> tails = logs == null ? Optional.of(new Tails()) : logs.tails();
      if (tails.isPresent() && !clock.hasPassed(TURN, start)) {
        each.remove();
        read.accept(container, tails.get());
      } else if (logs != null && logs.takesMemory()) {
        inMemory++;
      }
    }
  }

  void discardAll() {
    waiting.forEach(container -> container.logs().ifPresent(CapturedLogs::discard));
    waiting.clear();
  }
}
