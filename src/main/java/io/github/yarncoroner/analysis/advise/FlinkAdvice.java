package io.github.yarncoroner.analysis.advise;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.ImmutableAdvice;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.text.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Flink's sizes nest: the heap is within flink.size, and that is within process.size. The innermost
 * one that the job sets decides, and Flink won't start unless those around it grow with it.
 */
final class FlinkAdvice implements FrameworkAdvice {
  private static final String PROCESS = "process.size";
  private static final String FLINK = "flink.size";
  private static final String MUST_GROW = "It must grow too, or Flink may refuse to start.";

  private final Launch launch;
  private final Sizing sizing;
  private final boolean master;
  private final String prefix;
  private final String heapName;

  FlinkAdvice(Launch launch, Sizing sizing) {
    this.launch = launch;
    this.sizing = sizing;
    this.master = launch.is(Role.APPLICATION_MASTER);
    this.prefix = master ? "jobmanager.memory." : "taskmanager.memory.";
    this.heapName = master ? "heap.size" : "task.heap.size";
  }

  @Override
  public List<Advice> heap() {
    if (configured(heapName).isPresent()) {
      return raise(heapName, 0, "The job sets the size of the heap itself.");
    }
    long step =
        sizing.fit(
            configured(FLINK).orElse(configured(PROCESS).orElse(sizing.container().orElse(0L))));
    return step == 0 && sizing.container().isPresent()
        ? singletonList(sizing.atMaximum())
        : totals(true, step, "Flink sizes the heap from it." + Sizing.MAY_NEED_MORE);
  }

  @Override
  public List<Advice> outsideHeap() {
    long container = sizing.container().orElse(0L);
    long now =
        part("jvm-overhead.max").orElse(Math.min(GIB, sizing.container().orElse(2 * GIB) / 10));
    long step =
        sizing.fit(
            Sizes.roundUp(
                Longs.max(now, sizing.overshoot(), 512 * MIB, Math.min(2 * GIB, container)),
                Sizing.GRAIN));
    if (step == 0) {
      return singletonList(sizing.atMaximum());
    }
    long size = Sizes.roundUp(now + step, 64 * MIB);
    List<Advice> advice =
        Lists.newArrayList(
            resized(
                "jvm-overhead.min",
                size,
                "Native memory, such as RocksDB's, must fit in the JVM's overhead."
                    + Sizing.MAY_NEED_MORE),
            resized("jvm-overhead.max", size, "")
                .withText("The maximum can't be below the minimum."));
    advice.addAll(totals(false, innerSizeDecides() ? size - now : step, MUST_GROW));
    return ImmutableList.copyOf(advice);
  }

  @Override
  public List<Advice> directMemory() {
    return raise(master ? "off-heap.size" : "task.off-heap.size", 0, "Direct memory ran out.");
  }

  @Override
  public List<Advice> metaspace() {
    return raise("jvm-metaspace.size", 256 * MIB, "The space for classes ran out.");
  }

  @Override
  public String timeoutSetting() {
    return "heartbeat.timeout";
  }

  private List<Advice> raise(String name, long byDefault, String why) {
    long now = part(name).orElse(byDefault);
    boolean withinFlink = !name.startsWith("jvm-");
    // Of what is added to a total, managed memory, network buffers and overhead take over half.
    // They take none where their own sizes are fixed.
    boolean othersFixed =
        innerSizeDecides() && (!withinFlink || master || configured("managed.size").isPresent());
    double share = othersFixed ? 1 : 0.4;
    long growth = sizing.fit((long) (Math.max(now, 256 * MIB) / share));
    long step = Math.round(growth * share) / Sizing.GRAIN * Sizing.GRAIN;
    if (step == 0) {
      return singletonList(sizing.atMaximum());
    }
    long size = Sizes.roundUp(now + step, 64 * MIB);
    List<Advice> advice = Lists.newArrayList(resized(name, size, why + Sizing.MAY_NEED_MORE));
    advice.addAll(totals(withinFlink, othersFixed ? size - now : growth, MUST_GROW));
    return ImmutableList.copyOf(advice);
  }

  private ImmutableAdvice resized(String name, long size, String why) {
    return Advice.toOwner(why + (part(name).isPresent() ? "" : " This assumes Flink's default."))
        .withSetting(prefix + name)
        .withCurrent(part(name).map(Sizes::withUnit))
        .withSuggested(Sizes.withUnit(size));
  }

  /** The totals that must grow by this much. */
  private List<Advice> totals(boolean withinFlink, long growth, String why) {
    if (!innerSizeDecides()) {
      return singletonList(process(withinFlink, growth, why));
    }
    List<Advice> advice = new ArrayList<>();
    for (String name : withinFlink ? asList(FLINK, PROCESS) : singletonList(PROCESS)) {
      configured(name)
          .ifPresent(
              now ->
                  advice.add(
                      Advice.toOwner(advice.isEmpty() ? why : MUST_GROW)
                          .withSetting(prefix + name)
                          .withCurrent(Sizes.withUnit(now))
                          .withSuggested(Sizes.withUnit(now + growth))));
    }
    return ImmutableList.copyOf(advice);
  }

  private Advice process(boolean withinFlink, long growth, String why) {
    String otherwise =
        withinFlink
            ? " If the job sets " + prefix + FLINK + ", raise that instead."
            : " Skip this one if the job sets only " + prefix + FLINK + ".";
    String text =
        why
            + (configured(PROCESS).isPresent() ? "" : otherwise)
            + (launch.role().isPresent()
                ? ""
                : " If this is the JobManager's log, use jobmanager.memory.process.size.");
    Optional<Long> now = sizing.container().isPresent() ? sizing.container() : configured(PROCESS);
    return now.isPresent()
        ? Advice.toOwner(text)
            .withSetting(prefix + PROCESS)
            .withSuggested(Sizes.withUnit(sizing.containerFor(now.get() + growth)))
        : Advice.toOwner("Raise " + prefix + PROCESS + " by half or more. " + text)
            .withSetting(prefix + PROCESS);
  }

  private boolean innerSizeDecides() {
    return configured(FLINK).isPresent() || configured(heapName).isPresent();
  }

  /** As the job set it. The command can't tell, since it holds every size that Flink derived. */
  private Optional<Long> configured(String name) {
    return Optional.ofNullable(launch.settings().get(prefix + name))
        .flatMap(value -> Sizes.parse(value, 1));
  }

  private Optional<Long> part(String name) {
    Optional<Long> derived = launch.size(prefix + name + "=");
    return derived.isPresent() ? derived : configured(name);
  }
}
