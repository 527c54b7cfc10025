package io.github.yarncoroner.nodemanager.pipeline;

import io.github.yarncoroner.analysis.engine.Engine;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.nodemanager.capture.Tails;
import io.github.yarncoroner.nodemanager.tell.Teller;
import io.github.yarncoroner.nodemanager.track.EndedContainer;
import io.github.yarncoroner.nodemanager.track.Lives;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Gives each held end a line to fall back on, in case the pipeline's verdict doesn't come in time.
 *
 * <p>On an overloaded node a thread gets a few milliseconds of CPU at a time, with long waits in
 * between, so the loop's one thread can't judge a burst within a second. These verdicts are made on
 * many threads, as soon as the logs have been read. They don't have the kernel's log, which only
 * the loop reads, so they are never certain of a cause that a kill could overturn.
 */
public final class ProvisionalVerdicts implements Lives.HeldEndListener {
  public static final int THREADS = 32;

  private final DeathAssembler assembler;
  private final Supplier<Signatures> signatures;
  private final Teller teller;
  private final Executor threads;

  public ProvisionalVerdicts(
      DeathAssembler assembler, Supplier<Signatures> signatures, Teller teller, Executor threads) {
    this.assembler = assembler;
    this.signatures = signatures;
    this.teller = teller;
    this.threads = threads;
  }

  @Override
  public void logsRead(Supplier<EndedContainer> container, Tails tails) {
    threads.execute(() -> judge(container.get(), tails));
  }

  private void judge(EndedContainer container, Tails tails) {
    if (!container.isHeld()) {
      return;
    }
    Death death = assembler.of(container, tails, signatures.get());
    ImmutableFinding finding = Engine.judge(death, signatures.get(), container.redactor());
    if (finding.category() == Category.UNEXPLAINED) {
      // The kernel's log may well explain it.
      return;
    }
    if (death.exitStatus().orElse(0) > 0 && finding.confidence() == Confidence.CERTAIN) {
      finding = finding.withConfidence(Confidence.LIKELY);
    }
    teller.tellProvisionally(finding, container.held());
  }
}
