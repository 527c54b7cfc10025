package io.github.yarncoroner.analysis.advise;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static io.github.yarncoroner.common.text.Sizes.MIB;

import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.MemoryShape;
import io.github.yarncoroner.common.model.ProcessUse;
import io.github.yarncoroner.common.text.Sizes;
import java.util.Optional;

/** How large a step to take. A dead container shows only a lower bound on its need. */
final class Sizing {
  static final String MAY_NEED_MORE = " It may need more than this.";
  static final long GRAIN = 128 * MIB;

  /** Twice a small limit is still small, and another failed run costs more than this. */
  private static final long LEAST_JVM_LIMIT = 512 * MIB;

  /** A JVM whose heap is this much of its container can't fit. */
  private static final double FULL_SHARE = 0.95;

  private final Death death;
  private final Optional<Long> used;
  private final Optional<Long> limit;

  Sizing(Death death, Optional<Long> used, Optional<Long> limit) {
    this.death = death;
    this.used = used;
    this.limit = limit;
  }

  Optional<Long> container() {
    return death.allocatedBytes().isPresent() ? death.allocatedBytes() : limit;
  }

  /** The most that it was seen to use, or 0. */
  long measured() {
    return Math.max(used.orElse(0L), death.vitals().peakBytes().orElse(0L));
  }

  /** What to add to the memory outside the heap, of which there is {@code base} now. */
  long outsideHeapStep(long base) {
    long beyondHeap =
        death
            .launch()
            .heapBytes()
            .map(heap -> measured() - heap)
            .orElse(container().orElse(0L) / 4);
    long step =
        Math.max(base, Math.max(beyondHeap, death.vitals().peakBytes(ProcessUse::isPython)));
    return fit(Sizes.roundUp(Math.max(hadLevelledOff() ? step / 2 : step, overshoot()), GRAIN));
  }

  /** What it must grow by to hold what was measured, with a quarter to spare. */
  long overshoot() {
    return container()
        .filter(now -> measured() > now)
        .map(now -> measured() * 5 / 4 - now)
        .orElse(0L);
  }

  /** It had nearly all that it needed. */
  boolean hadLevelledOff() {
    return MemoryShape.of(death.vitals().samples(), container())
        .equals(Optional.of(MemoryShape.PLATEAU));
  }

  /** What to add to the JVM's limit on direct memory or metaspace. */
  long stepAbove(long limit) {
    return fit(Sizes.roundUp(Math.max(limit, LEAST_JVM_LIMIT - limit), GRAIN));
  }

  /**
   * As much of this growth of the container as the cluster's largest allocation leaves room for.
   */
  long fit(long growth) {
    long room =
        largest().flatMap(most -> container().map(now -> most - now)).orElse(Long.MAX_VALUE);
    return growth <= room ? growth : room / GRAIN * GRAIN;
  }

  /**
   * The container to ask for: at least this, within the cluster's maximum, and as the scheduler
   * rounds it.
   */
  long containerFor(long bytes) {
    long wanted = Math.max(bytes, container().orElse(0L) + overshoot());
    return Math.min(
        Sizes.roundUp(Sizes.roundUp(wanted, GRAIN), schedulerStep()),
        largest().orElse(Long.MAX_VALUE));
  }

  /** Where the setting is not known, the present size is a multiple of it. */
  private long schedulerStep() {
    return death
        .limits()
        .stepBytes()
        .orElse(
            container()
                .map(now -> Math.max(GRAIN, Math.min(GIB, Long.lowestOneBit(now))))
                .orElse(GRAIN));
  }

  /** A larger container proves that this node's setting is not the ResourceManager's. */
  private Optional<Long> largest() {
    return death.limits().maxAllocationBytes().filter(most -> most >= container().orElse(0L));
  }

  /** The usual mistake behind a kill for memory, if the figures show it. */
  Optional<String> heapAboveContainer() {
    return death
        .launch()
        .heapBytes()
        .flatMap(heap -> container().filter(now -> heap >= FULL_SHARE * now))
        .map(
            now ->
                "-Xmx"
                    + death.launch().option("-Xmx").orElse("")
                    + " leaves no room for the rest of the JVM in a container of "
                    + Sizes.describe(now)
                    + ".");
  }

  Advice atMaximum() {
    return Advice.toOwner(
        "The container is already as large as this cluster allows"
            + largest().map(bytes -> " (" + Sizes.describe(bytes) + ")").orElse("")
            + ". Give each task less data, or ask the admin for a higher"
            + " yarn.scheduler.maximum-allocation-mb.");
  }

  /** Small heaps go up further, since doubling them would not do. */
  static long doubledHeap(long heap) {
    return Math.max(2 * heap, 256 * MIB);
  }

  /** A JVM needs a quarter of its heap again for itself, and never less than this. */
  static long containerOfHeap(long heap) {
    return heap + Math.max(heap / 4, 192 * MIB);
  }
}
