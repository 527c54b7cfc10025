package io.github.yarncoroner.analysis.advise;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;

import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.ImmutableAdvice;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.text.Sizes;
import java.util.List;
import java.util.Optional;

/** Flink derives each part from the process size, so a part grows only if the whole does. */
final class FlinkAdvice implements FrameworkAdvice {
  private final Launch launch;
  private final Sizing sizing;
  private final String prefix;

  FlinkAdvice(Launch launch, Sizing sizing) {
    this.launch = launch;
    this.sizing = sizing;
    this.prefix = launch.is(Role.APPLICATION_MASTER) ? "jobmanager.memory." : "taskmanager.memory.";
  }

  @Override
  public List<Advice> heap() {
    return singletonList(
        process(
            sizing.fit(sizing.container().orElse(0L)),
            Sizing.fullHeap(launch, Role.noun(launch.framework(), launch.role()))
                + " Flink derives it from this setting."
                + Sizing.A_STEP));
  }

  @Override
  public List<Advice> outsideHeap() {
    long now =
        part("jvm-overhead.max").orElse(Math.min(GIB, sizing.container().orElse(2 * GIB) / 10));
    long step =
        sizing.fit(
            Sizes.roundUp(
                Math.max(
                    Math.max(now, sizing.overshoot()),
                    Math.max(512 * MIB, Math.min(2 * GIB, sizing.container().orElse(0L)))),
                Sizing.GRAIN));
    if (step == 0) {
      return singletonList(sizing.atMaximum());
    }
    return asList(
        grown(
            "jvm-overhead.min",
            now,
            step,
            "Native memory, such as RocksDB's, must fit in the overhead." + Sizing.A_STEP),
        grown("jvm-overhead.max", now, step, "It can't be below the minimum."),
        process(
            step,
            "Set all three. Otherwise the overhead is taken from the heap, and Flink may refuse to"
                + " start."));
  }

  @Override
  public List<Advice> directMemory() {
    return raise(
        launch.is(Role.APPLICATION_MASTER) ? "off-heap.size" : "task.off-heap.size",
        0,
        "Direct memory ran out.");
  }

  @Override
  public List<Advice> metaspace() {
    return raise("jvm-metaspace.size", 256 * MIB, "The space for classes ran out.");
  }

  private List<Advice> raise(String name, long byDefault, String why) {
    long now = part(name).orElse(byDefault);
    // Of what is added to the process, managed memory, network buffers and overhead take over half.
    long growth = sizing.fit(Math.max(now, 256 * MIB) * 5 / 2);
    long step = growth * 2 / 5 / Sizing.GRAIN * Sizing.GRAIN;
    return step == 0
        ? singletonList(sizing.atMaximum())
        : asList(
            grown(name, now, step, why + Sizing.A_STEP),
            process(
                growth,
                "Set both. Otherwise that is taken from the heap, and Flink may refuse to start."));
  }

  @Override
  public String timeoutSetting() {
    return "heartbeat.timeout";
  }

  private Advice grown(String name, long now, long step, String why) {
    return Advice.toOwner(why + (part(name).isPresent() ? "" : " It assumes Flink's default."))
        .withSetting(prefix + name)
        .withCurrent(part(name).map(Sizes::withUnit))
        .withSuggested(Sizes.withUnit(Sizes.roundUp(now + step, 64 * MIB)));
  }

  private Advice process(long step, String why) {
    ImmutableAdvice advice = Advice.toOwner(why).withSetting(prefix + "process.size");
    if (!sizing.container().isPresent()) {
      return advice.withText(why + " Raise this setting, by half or more.");
    }
    return step == 0
        ? sizing.atMaximum()
        : advice.withSuggested(
            Sizes.withUnit(sizing.containerFor(sizing.container().get() + step)));
  }

  private Optional<Long> part(String name) {
    return launch.size(prefix + name + "=");
  }
}
