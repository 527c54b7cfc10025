package io.github.yarncoroner.analysis.advise;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;

import com.google.common.collect.ImmutableList;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.ImmutableAdvice;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.text.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * MapReduce, Tez and Hive: one setting sizes the container, and another holds the JVM's options.
 * Where those have no -Xmx, the heap is 80% of the container.
 */
final class HadoopTaskAdvice implements FrameworkAdvice {
  private static final double HEAP_SHARE = 0.8;

  private static final String HIVE_SIZE = "hive.tez.container.size";

  private final Death death;
  private final Launch launch;
  private final Sizing sizing;
  private final String sizeSetting;
  private final String optionsSetting;

  /** Names the other settings, where the evidence doesn't show which apply. */
  private final String hint;

  HadoopTaskAdvice(Death death, Sizing sizing) {
    this.death = death;
    this.launch = death.launch();
    this.sizing = sizing;
    boolean master = launch.is(Role.APPLICATION_MASTER);
    if (launch.is(Framework.MAPREDUCE)) {
      String task = launch.is(Role.REDUCE) ? "mapreduce.reduce." : "mapreduce.map.";
      sizeSetting = master ? "yarn.app.mapreduce.am.resource.mb" : task + "memory.mb";
      optionsSetting = master ? "yarn.app.mapreduce.am.command-opts" : task + "java.opts";
      hint =
          master || launch.is(Role.MAP) || launch.is(Role.REDUCE)
              ? ""
              : " For a reduce task, use mapreduce.reduce.memory.mb and mapreduce.reduce.java.opts"
                  + " instead.";
    } else if (!master && death.mayRunUnderHive()) {
      sizeSetting = HIVE_SIZE;
      optionsSetting = "hive.tez.java.opts";
      hint =
          death.shows(Clue.HIVE)
              ? ""
              : " Without Hive, set tez.task.resource.memory.mb and tez.task.launch.cmd-opts"
                  + " instead.";
    } else {
      String task = master ? "tez.am." : "tez.task.";
      sizeSetting = task + "resource.memory.mb";
      optionsSetting = task + "launch.cmd-opts";
      hint =
          master
              ? ""
              : " Hive ignores these: under Hive, set hive.tez.container.size and"
                  + " hive.tez.java.opts instead.";
    }
  }

  @Override
  public List<Advice> heap() {
    if (death.shows(Clue.SORT_BUFFER)) {
      return singletonList(smallerSortBuffer());
    }
    return largerHeap();
  }

  private List<Advice> largerHeap() {
    String why = "-Xmx is the size of the heap.";
    if (!launch.heapBytes().isPresent()) {
      return singletonList(
          container(
              2 * sizing.container().orElse(0L),
              "If " + optionsSetting + " has -Xmx, double that too."));
    }
    long heap = launch.heapBytes().get();
    if (!isHeapDerived()) {
      long size = sizing.containerFor(Sizing.containerOfHeap(Sizing.doubledHeap(heap)));
      long fitting =
          Math.min(
              Sizing.doubledHeap(heap), (long) (size * HEAP_SHARE) / Sizing.GRAIN * Sizing.GRAIN);
      long wanted =
          size >= Sizing.containerOfHeap(Sizing.doubledHeap(heap))
              ? Sizing.doubledHeap(heap)
              : fitting;
      return wanted <= heap
          ? singletonList(sizing.atMaximum())
          : withRoom("-Xmx", wanted, why, Math.min(size, Sizing.containerOfHeap(wanted)));
    }
    long asked = Math.round(heap / HEAP_SHARE / (64 * MIB)) * 64 * MIB;
    long size = sizing.containerFor(2 * asked);
    return singletonList(
        size <= asked
            ? sizing.atMaximum()
            : Advice.toOwner("The heap is 80% of this setting." + Sizing.MAY_NEED_MORE + hint)
                .withSetting(sizeSetting)
                .withCurrent(Sizes.megabytes(asked))
                .withSuggested(Sizes.megabytes(size)));
  }

  private Advice smallerSortBuffer() {
    String name = launch.is(Framework.TEZ) ? "tez.runtime.io.sort.mb" : "mapreduce.task.io.sort.mb";
    return Advice.toOwner(
            "The heap ran out as the task set up its sort buffer. Lower "
                + name
                + " to a third of the heap, or raise "
                + sizeSetting
                + " and the -Xmx in "
                + optionsSetting
                + ".")
        .withSetting(name)
        .withSuggested(
            launch
                .heapBytes()
                .map(
                    heap ->
                        String.valueOf(
                            Math.min(1024, Long.highestOneBit(Math.max(1, heap / 3 / MIB))))));
  }

  /** Without the job's own settings, a derived heap is known by its place or its odd size. */
  private boolean isHeapDerived() {
    String own = launch.settings().get(optionsSetting);
    if (own != null || !launch.heapBytes().isPresent()) {
      return own != null && !own.contains("-Xmx") && !launch.is(Role.APPLICATION_MASTER);
    }
    long megabytes = launch.heapBytes().get() / MIB;
    long asked = Math.round(megabytes / HEAP_SHARE / 64) * 64;
    if (launch.is(Framework.TEZ)) {
      // Tez puts its own -Xmx before all other options.
      return megabytes == (long) (asked * HEAP_SHARE)
          && launch.words().stream()
              .filter(word -> word.startsWith("-") && !word.startsWith("-Djava.io.tmpdir"))
              .findFirst()
              .equals(Optional.of("-Xmx" + megabytes + "m"));
    }
    return !launch.is(Role.APPLICATION_MASTER)
        && megabytes % 128 != 0
        && megabytes == (long) Math.ceil(asked * HEAP_SHARE);
  }

  @Override
  public List<Advice> outsideHeap() {
    long now = sizing.container().orElse(0L);
    Optional<String> mistake = sizing.heapAboveContainer();
    if (mistake.isPresent()) {
      return singletonList(
          container(
              Sizing.containerOfHeap(launch.heapBytes().orElse(0L)),
              mistake.get()
                  + " This size makes room. If the job needs less heap, lower -Xmx in "
                  + optionsSetting
                  + " instead."));
    }
    if (mayHaveFilledHeap(now)) {
      List<Advice> larger = new ArrayList<>(largerHeap());
      larger.set(
          0,
          ImmutableAdvice.copyOf(larger.get(0))
              .withText(
                  "Its heap may have been full, which leaves little room for the rest of the JVM. "
                      + larger.get(0).text()));
      return ImmutableList.copyOf(larger);
    }
    String why =
        "The "
            + death.noun()
            + "'s container"
            + sizing.container().map(size -> " of " + Sizes.describe(size)).orElse("")
            + " must hold both its heap and the memory outside it.";
    Advice larger =
        container(
            now + sizing.outsideHeapStep(now),
            why
                + Sizing.MAY_NEED_MORE
                + (launch.heapBytes().isPresent()
                    ? ""
                    : " Without -Xmx in "
                        + optionsSetting
                        + ", the heap takes 80% of what you add."));
    return larger.suggested().isPresent() && isHeapDerived()
        ? asList(larger, pinnedHeap())
        : singletonList(larger);
  }

  /**
   * A JVM whose heap is full comes close to the limit of a container that just holds that heap, so
   * YARN's kill may come before the OutOfMemoryError. Memory that other processes held rules it
   * out.
   */
  private boolean mayHaveFilledHeap(long container) {
    long jvm = sizing.measured() - death.vitals().peakBytes(each -> !each.name().equals("java"));
    return launch
        .heapBytes()
        .filter(heap -> jvm >= heap && container <= Sizing.containerOfHeap(heap) + Sizing.GRAIN)
        .isPresent();
  }

  private Advice pinnedHeap() {
    return new JvmOptions(launch, optionsSetting)
        .set(
            "-Xmx",
            Sizes.withUnit(launch.heapBytes().orElse(0L)),
            "This keeps the heap as it is. Otherwise it would take 80% of the larger container.");
  }

  @Override
  public List<Advice> directMemory() {
    String option = "-XX:MaxDirectMemorySize=";
    return raise(
        option,
        launch.size(option).isPresent() ? launch.size(option) : launch.heapBytes(),
        "Direct memory ran out.");
  }

  @Override
  public List<Advice> metaspace() {
    String option = "-XX:MaxMetaspaceSize=";
    return raise(option, launch.size(option), "The space for classes ran out.");
  }

  @Override
  public String timeoutSetting() {
    return launch.is(Framework.TEZ) ? "tez.task.timeout-ms" : "mapreduce.task.timeout";
  }

  private List<Advice> raise(String option, Optional<Long> limit, String why) {
    if (!limit.isPresent()) {
      return singletonList(
          Advice.toOwner(
                  "Double "
                      + option.replace("=", "")
                      + " in "
                      + optionsSetting
                      + ", and add as much to "
                      + sizeSetting
                      + "."
                      + hint)
              .withSetting(Optional.of(optionsSetting).filter(unused -> !mayBeReduce())));
    }
    long step = sizing.stepAbove(limit.get());
    return step == 0
        ? singletonList(sizing.atMaximum())
        : withRoom(option, limit.get() + step, why, sizing.container().orElse(0L) + step);
  }

  /** The option, and a larger container only if the present one can't hold it. */
  private List<Advice> withRoom(String option, long value, String why, long containerNeeded) {
    Advice raised =
        new JvmOptions(launch, optionsSetting)
            .set(option, Sizes.withUnit(value), why + Sizing.MAY_NEED_MORE);
    if (!sizing.container().isPresent()) {
      // A size to paste could be lower than the job's own.
      return asList(
          raised,
          Advice.toOwner(
                  "The container must hold that too. Make sure that "
                      + sizeSetting
                      + " is set, and to "
                      + Sizes.megabytes(Sizes.roundUp(containerNeeded, Sizing.GRAIN))
                      + (option.equals("-Xmx") ? " or more." : " more than now.")
                      + hint)
              .withSetting(Optional.of(sizeSetting).filter(unused -> !mayBeReduce())));
    }
    long now = sizing.container().get();
    if (containerNeeded > now) {
      return asList(raised, container(containerNeeded, "The container must grow with it."));
    }
    return sizeSetting.equals(HIVE_SIZE)
        ? asList(
            raised,
            Advice.toOwner("Hive ignores " + optionsSetting + " unless this is set too.")
                .withSetting(HIVE_SIZE)
                .withSuggested(Sizes.megabytes(now)))
        : singletonList(raised);
  }

  /** Nothing shows whether a MapReduce task was a map or a reduce. */
  private boolean mayBeReduce() {
    return launch.is(Framework.MAPREDUCE) && !hint.isEmpty();
  }

  private Advice container(long bytes, String why) {
    ImmutableAdvice advice = Advice.toOwner(why + hint).withSetting(sizeSetting);
    if (!sizing.container().isPresent()) {
      return advice
          .withText("Double " + sizeSetting + ". " + advice.text())
          .withSetting(advice.setting().filter(unused -> !mayBeReduce()));
    }
    long size = sizing.containerFor(bytes);
    if (size <= sizing.container().orElse(0L)) {
      return sizing.atMaximum();
    }
    return mayBeReduce()
        ? Advice.toOwner(
            "Set " + sizeSetting + " to " + Sizes.megabytes(size) + ". " + advice.text())
        : advice
            .withCurrent(sizing.container().map(Sizes::megabytes))
            .withSuggested(Sizes.megabytes(size));
  }
}
