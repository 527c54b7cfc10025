package io.github.yarncoroner.analysis.advise;

import static java.util.Collections.singletonList;

import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.text.Sizes;
import java.util.List;
import java.util.Optional;

/** For a container of no known framework, whose settings have no names that Coroner knows. */
final class PlainAdvice implements FrameworkAdvice {
  private final Launch launch;
  private final Sizing sizing;

  PlainAdvice(Launch launch, Sizing sizing) {
    this.launch = launch;
    this.sizing = sizing;
  }

  @Override
  public List<Advice> heap() {
    Optional<Long> wanted = launch.heapBytes().map(Sizing::doubledHeap);
    return doubled("-Xmx", wanted, wanted.map(Sizing::containerOfHeap));
  }

  @Override
  public List<Advice> outsideHeap() {
    long now = sizing.container().orElse(0L);
    Optional<String> mistake = sizing.heapAboveContainer();
    long size =
        sizing.containerFor(
            mistake.isPresent()
                ? Sizing.containerOfHeap(launch.heapBytes().orElse(0L))
                : Math.max(2 * now, sizing.measured() * 3 / 2));
    if (now > 0 && size <= now) {
      return singletonList(sizing.atMaximum());
    }
    String ask =
        "Ask YARN for a container " + (size == 0 ? "twice the size" : "of " + Sizes.describe(size));
    return singletonList(
        Advice.toOwner(
            mistake
                .map(text -> text + " " + ask + ", or lower -Xmx.")
                .orElse(
                    ask
                        + "."
                        + Sizing.MAY_NEED_MORE
                        + (launch.heapBytes().isPresent() ? " Leave -Xmx as it is." : ""))));
  }

  @Override
  public List<Advice> directMemory() {
    return doubled("-XX:MaxDirectMemorySize=");
  }

  @Override
  public List<Advice> metaspace() {
    return doubled("-XX:MaxMetaspaceSize=");
  }

  private List<Advice> doubled(String option) {
    Optional<Long> now = launch.size(option);
    return doubled(
        option,
        now.map(bytes -> 2 * bytes),
        now.flatMap(bytes -> sizing.container().map(size -> size + bytes)));
  }

  private List<Advice> doubled(
      String option, Optional<Long> value, Optional<Long> containerNeeded) {
    Optional<Long> size = containerNeeded.map(sizing::containerFor);
    if (size.isPresent() && size.get() < containerNeeded.get()) {
      return singletonList(sizing.atMaximum());
    }
    String change =
        value
            .map(bytes -> "Start the JVM with " + option + Sizes.withUnit(bytes))
            .orElse("Double the JVM's " + option.replace("=", ""));
    String room =
        !size.isPresent()
            ? ", in a container that is as much larger."
            : containerNeeded.get() <= sizing.container().orElse(0L)
                ? ", which its container already holds."
                : ", in a container of " + Sizes.describe(size.get()) + ".";
    return singletonList(Advice.toOwner(change + room + Sizing.MAY_NEED_MORE));
  }
}
