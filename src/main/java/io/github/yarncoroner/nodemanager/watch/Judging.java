package io.github.yarncoroner.nodemanager.watch;

import static java.util.Collections.emptyList;

import io.github.yarncoroner.analysis.engine.Engine;
import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.capture.Tails;
import io.github.yarncoroner.nodemanager.tell.Teller;
import io.github.yarncoroner.nodemanager.track.EndedContainer;
import io.github.yarncoroner.store.journal.Journal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Takes each ended container through its logs, the kernel's kills and the engine to its finding.
 */
final class Judging {
  private static final String OWN_FAULT =
      "Everything but the exit status: Coroner hit an error of its own. Please report the one in"
          + " the NodeManager's log.";

  private final Examiner examiner;
  private final Examination examination;
  private final PendingDeaths pending;
  private final Supplier<Signatures> signatures;
  private final Records records;
  private final Teller teller;
  private final Guard guard;
  private final List<LiveRecord> closed = new ArrayList<>();

  Judging(
      Examination examination,
      PendingDeaths pending,
      Supplier<Signatures> signatures,
      Records records,
      Teller teller,
      Guard guard,
      ServiceClock clock) {
    this.examiner = new Examiner(clock);
    this.examination = examination;
    this.pending = pending;
    this.signatures = signatures;
    this.records = records;
    this.teller = teller;
    this.guard = guard;
  }

  /**
   * Loading the rules can take longer than an end may be held, so a made-up death is judged first.
   */
  void warmUp() {
    if (teller.isOn()) {
      teller.rehearse(
          Engine.judge(
              Examination.sample(signatures.get()), signatures.get(), new Redactor(emptyList())));
    }
  }

  void add(EndedContainer container) {
    examiner.add(container);
  }

  /** Whether logs wait to be read, or the NodeManager for a verdict. */
  boolean hasBacklog() {
    return !examiner.isEmpty() || (teller.holdsEnds() && !pending.isEmpty());
  }

  boolean isIdle() {
    return examiner.isEmpty() && pending.isEmpty();
  }

  /** Counts the tasks that finished, and tells {@code finished} of each. */
  void dropFinishedTasks(Consumer<LiveRecord> finished) {
    examiner.dropFinishedTasks(
        task -> {
          records.finishedTask(task);
          finished.accept(task.record());
        });
  }

  /** With {@code hurry}, no death waits for a kernel line. */
  void takeTurn(boolean hurry) {
    examiner.takeTurn(this::examine);
    pending.release(
        hurry, examiner.countEndedWith(ExitStatus.SIGKILL), this::judge, this::tellEarly);
  }

  /** The NodeManager can't wait as long as a finding does, so it gets what is known so far. */
  private void tellEarly(EndedContainer container, Death death) {
    boolean lineExpected = pending.awaitsLine();
    if (teller.isDue(death, lineExpected)) {
      guard.run(
          () -> {
            ImmutableFinding soFar = Engine.judge(death, signatures.get(), container.redactor());
            teller.tell(lineExpected ? soFar.withConfidence(Confidence.UNSURE) : soFar);
          });
    }
  }

  private void examine(EndedContainer container, Tails tails) {
    try {
      pending.add(container, examination.of(container, tails, signatures.get()));
    } catch (Throwable fault) {
      giveUp(container, fault);
    }
  }

  private void judge(EndedContainer container, Death death) {
    try {
      close(container, death, Engine.judge(death, signatures.get(), container.redactor()));
    } catch (Throwable fault) {
      giveUp(container, fault);
    }
  }

  private void giveUp(EndedContainer container, Throwable fault) {
    guard.caught(fault);
    Death death = examination.withoutLogs(container);
    close(container, death, Engine.unjudged(death, OWN_FAULT));
  }

  private void close(EndedContainer container, Death death, ImmutableFinding finding) {
    if (records.add(death, container.unseen() ? finding.withAfterRestart(true) : finding)) {
      guard.run(() -> teller.tell(finding));
    }
    closed.add(container.record());
    // While the journal can't be written, the files of older ones stay until the next start.
    closed.subList(0, Math.max(0, closed.size() - Journal.MAX_WAITING)).clear();
  }

  /** Call once the journal is on disk. Tells of each container whose finding it now holds. */
  void confirm(Consumer<LiveRecord> journalled) {
    closed.forEach(journalled);
    closed.clear();
  }

  /** What is still unread keeps its file, so the next start makes its finding. */
  void stop() {
    examiner.discardAll();
  }
}
