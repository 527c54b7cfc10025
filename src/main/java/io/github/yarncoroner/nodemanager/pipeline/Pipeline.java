package io.github.yarncoroner.nodemanager.pipeline;

import com.google.common.collect.EvictingQueue;
import io.github.yarncoroner.analysis.engine.Engine;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.capture.CapturedLogs;
import io.github.yarncoroner.nodemanager.capture.Tails;
import io.github.yarncoroner.nodemanager.health.Guard;
import io.github.yarncoroner.nodemanager.tell.HeldEnd;
import io.github.yarncoroner.nodemanager.tell.Teller;
import io.github.yarncoroner.nodemanager.track.EndedContainer;
import io.github.yarncoroner.store.journal.Journal;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Owns each death from its end until its finding is on disk. It runs on the loop's thread. A death
 * is in one of three states:
 *
 * <ol>
 *   <li><b>Capturing:</b> its logs are being opened and read.
 *   <li><b>Awaiting the kernel:</b> a line about an OOM kill may still come. Most pass straight on.
 *   <li><b>Awaiting the journal:</b> it has been judged, and its finding is not yet synced.
 * </ol>
 */
public final class Pipeline {
  /** Each holds its logs' last words. Past this many, the oldest are judged without waiting. */
  private static final int MAX_AWAITING_KERNEL = 200;

  /** After this long the loop gets its turn again, to take new ends and to do its tick. */
  private static final Duration TURN = Duration.ofMillis(20);

  /** A held end waits this long for the kernel's line, which leaves time to judge without it. */
  private static final Duration HELD_LINE_WAIT = Duration.ofMillis(500);

  private static final String OWN_FAULT =
      "Everything but the exit status: Coroner hit an error of its own. Please report the one in"
          + " the NodeManager's log.";

  private final Deque<EndedContainer> capturing = new ArrayDeque<>();
  private final List<PendingDeath> awaitingKernel = new ArrayList<>();

  /** The journal keeps no more than this many in memory either. */
  private final Queue<LiveRecord> awaitingJournal = EvictingQueue.create(Journal.MAX_WAITING);

  private final DeathAssembler assembler;
  private final KernelEvidence kernel;
  private final Supplier<Signatures> signatures;
  private final Records records;
  private final Teller teller;
  private final Guard guard;
  private final ServiceClock clock;

  public Pipeline(
      DeathAssembler assembler,
      KernelEvidence kernel,
      Supplier<Signatures> signatures,
      Records records,
      Teller teller,
      Guard guard,
      ServiceClock clock) {
    this.assembler = assembler;
    this.kernel = kernel;
    this.signatures = signatures;
    this.records = records;
    this.teller = teller;
    this.guard = guard;
    this.clock = clock;
  }

  public void add(EndedContainer container) {
    capturing.add(container);
  }

  /**
   * Moves each death on as far as it can go within one turn. Held ends go first.
   *
   * @param stopping the service is about to stop, so no death waits for a kernel line
   * @return whether the turn ran out before the work did
   */
  public boolean advance(boolean stopping) {
    long start = clock.nanos();
    boolean done = takeLogs(EndedContainer::isHeld, start) && takeLogs(any -> true, start);
    if (!awaitingKernel.isEmpty()) {
      guard.run(kernel::catchUp);
      guard.run(() -> judgeThoseReady(stopping));
    }
    return !done;
  }

  private boolean takeLogs(Predicate<EndedContainer> wanted, long start) {
    for (Iterator<EndedContainer> each = capturing.iterator(); each.hasNext(); ) {
      EndedContainer container = each.next();
      if (wanted.test(container) && takeLogs(container)) {
        each.remove();
        if (clock.hasPassed(TURN, start)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns false if it is still capturing. */
  private boolean takeLogs(EndedContainer container) {
    try {
      CapturedLogs logs = container.logs().orElse(null);
      Optional<Tails> tails = logs == null ? Optional.of(new Tails()) : logs.take();
      if (!tails.isPresent()) {
        return false;
      }
      if (tails.get().showFinishedTask()) {
        records.finishedTask(container);
        container.held().ifPresent(HeldEnd::releaseWithoutLine);
      } else {
        ImmutableDeath death = assembler.of(container, tails.get(), signatures.get());
        awaitingKernel.add(new PendingDeath(container, death, clock.nanos()));
      }
    } catch (Throwable fault) {
      giveUp(container, fault);
    }
    return true;
  }

  private void judgeThoseReady(boolean stopping) {
    List<PendingDeath> pending = new ArrayList<>(awaitingKernel);
    List<Death> joined;
    try {
      joined = kernel.join(pending);
    } catch (Throwable fault) {
      awaitingKernel.clear();
      pending.forEach(each -> giveUp(each.container, fault));
      return;
    }
    long suspects =
        capturing.stream().filter(each -> each.exitedWith(ExitStatus.SIGKILL)).count()
            + joined.stream()
                .filter(each -> each.exitedWith(ExitStatus.SIGKILL) && !each.kill().isPresent())
                .count();
    for (int i = 0; i < pending.size(); i++) {
      PendingDeath each = pending.get(i);
      if (!stopping
          && awaitingKernel.size() <= MAX_AWAITING_KERNEL
          && kernel.mustWait(each, joined.get(i))) {
        tellEarly(each, joined.get(i));
        continue;
      }
      awaitingKernel.remove(each);
      try {
        Death death = kernel.conclude(joined.get(i), each.container, suspects);
        suspects -= death.countedKill().isPresent() ? 1 : 0;
        record(each.container, death, judge(each.container, death));
      } catch (Throwable fault) {
        giveUp(each.container, fault);
      }
    }
  }

  private ImmutableFinding judge(EndedContainer container, Death death) {
    return Engine.judge(death, signatures.get(), container.redactor());
  }

  /** The NodeManager can't wait as long as a finding does, so it gets what is known so far. */
  private void tellEarly(PendingDeath pending, Death death) {
    boolean lineExpected = kernel.expectsLine();
    if (pending.container.isHeld()
        && (!lineExpected || clock.hasPassed(HELD_LINE_WAIT, pending.since))) {
      guard.run(
          () -> {
            ImmutableFinding soFar = judge(pending.container, death);
            teller.tell(
                lineExpected ? soFar.withConfidence(Confidence.UNSURE) : soFar,
                pending.container.held());
          });
    }
  }

  private void giveUp(EndedContainer container, Throwable fault) {
    guard.caught(fault);
    guard.run(
        () -> {
          container.logs().ifPresent(CapturedLogs::close);
          Death death = assembler.withoutLogs(container);
          record(container, death, Engine.unjudged(death, OWN_FAULT));
        });
  }

  private void record(EndedContainer container, Death death, ImmutableFinding finding) {
    if (records.add(death, container.unseen() ? finding.withAfterRestart(true) : finding)) {
      awaitingJournal.add(container.record());
      guard.run(() -> teller.tell(finding, container.held()));
    }
  }

  public boolean awaitsJournal() {
    return !awaitingJournal.isEmpty();
  }

  /** Call once all that the journal was given is on disk. */
  public void journalled() {
    awaitingJournal.clear();
  }

  /** The launches that the next start would have to judge if the NodeManager died now. */
  public List<LiveRecord> unfinished() {
    List<LiveRecord> launches = new ArrayList<>(awaitingJournal);
    awaitingKernel.forEach(each -> launches.add(each.container.record()));
    capturing.forEach(each -> launches.add(each.record()));
    return launches;
  }

  public int countUnjudged() {
    return capturing.size() + awaitingKernel.size();
  }

  /** Whether the NodeManager waits for a verdict. */
  public boolean hasHeldEnds() {
    return teller.isOn()
        && (capturing.stream().anyMatch(EndedContainer::isHeld)
            || awaitingKernel.stream().anyMatch(each -> each.container.isHeld()));
  }

  /** What is still unread keeps its file, so the next start makes its finding. */
  public void stop() {
    capturing.forEach(container -> container.logs().ifPresent(CapturedLogs::close));
  }
}
