package io.github.yarncoroner.analysis.advise;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.Collections.singletonList;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.ImmutableAdvice;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.ProcessUse;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.text.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;

/** Spark's memory settings. More overhead never fixes a heap error, nor more heap a native one. */
final class SparkAdvice implements FrameworkAdvice {

  private static final double LARGEST_FACTOR = 0.4;
  private static final long TASK_HEAP = GIB;
  private static final String DIRECT = "-XX:MaxDirectMemorySize=";
  private static final String METASPACE = "-XX:MaxMetaspaceSize=";

  private final Death death;
  private final Launch launch;
  private final Sizing sizing;
  private final String prefix;
  private final SparkOverhead rule;

  SparkAdvice(Death death, Sizing sizing) {
    this.death = death;
    this.launch = death.launch();
    this.sizing = sizing;
    this.prefix =
        launch.is(Role.DRIVER)
            ? "spark.driver."
            : !launch.is(Role.APPLICATION_MASTER)
                ? "spark.executor."
                : isOfClientMode() ? "spark.yarn.am." : "spark.driver.";
    this.rule =
        new SparkOverhead(
            prefix, this::setting, name -> setting(name).flatMap(value -> Sizes.parse(value, MIB)));
  }

  private boolean isOfClientMode() {
    return !launch.words().isEmpty() || death.shows(Clue.SPARK_CLIENT_MODE);
  }

  /** Names the other setting, where the evidence doesn't show which of two applies. */
  private String ifOtherRole(String name) {
    if (!launch.role().isPresent()) {
      return " If this is the driver's log, use spark.driver." + name + " instead.";
    }
    return launch.is(Role.APPLICATION_MASTER) && !isOfClientMode()
        ? " In client mode, use spark.yarn.am." + name + " instead."
        : "";
  }

  @Override
  public List<Advice> heap() {
    List<Advice> advice = new ArrayList<>();
    String name = prefix + "memory";
    String why = "Raising the overhead won't help." + ifOtherRole("memory");
    Optional<Long> heap =
        launch.heapBytes().isPresent()
            ? launch.heapBytes()
            : setting(name).flatMap(value -> Sizes.parse(value, MIB));
    long step = heap.map(this::heapStep).orElse(0L);
    if (!heap.isPresent()) {
      advice.add(Advice.toOwner("Double " + name + ". " + why).withSetting(name));
    } else if (step == 0) {
      advice.add(sizing.atMaximum());
    } else {
      advice.add(
          Advice.toOwner("This is the size of the heap. " + why + Sizing.MAY_NEED_MORE)
              .withSetting(name)
              .withCurrent(Sizes.withUnit(heap.get()))
              .withSuggested(Sizes.withUnit(heap.get() + step)));
    }
    fewerCores(heap.isPresent() && step == 0).ifPresent(advice::add);
    return advice;
  }

  /** The overhead grows with the heap, and both must fit the cluster's largest container. */
  private long heapStep(long heap) {
    // A job has one driver, so a generous step costs little there.
    long wanted =
        Sizes.roundUp(launch.is(Role.DRIVER) ? Math.max(2 * heap, 2 * GIB) : 2 * heap, Sizing.GRAIN)
            - heap;
    double grows = 1 + overheadFactor(heap);
    long room = sizing.fit((long) Math.ceil(wanted * grows));
    return room >= wanted * grows
        ? wanted
        : Math.max(0, (heap + (long) (room / grows)) / Sizing.GRAIN * Sizing.GRAIN - heap);
  }

  /**
   * If the NodeManager's user can't read the job's settings, the factor is at most the share that
   * the container holds beside the heap.
   */
  private double overheadFactor(long heap) {
    double shown = sizing.container().map(size -> (double) (size - heap) / heap).orElse(0.0);
    return launch.settings().isEmpty()
        ? Math.max(SparkOverhead.DEFAULT_FACTOR, Math.min(LARGEST_FACTOR, shown))
        : rule.factor();
  }

  private Optional<Advice> fewerCores(boolean cannotGrow) {
    int cores = launch.argument("--cores").map(Ints::tryParse).orElse(1);
    long heap = launch.heapBytes().orElse(Long.MAX_VALUE);
    if (cores < 2
        || !launch.heapBytes().isPresent()
        || (heap / cores >= TASK_HEAP && !cannotGrow)) {
      return Optional.empty();
    }
    return Optional.of(
        Advice.toOwner(
                cores
                    + " tasks share this executor, with "
                    + Sizes.describe(heap / cores)
                    + " of heap each. Half as many get twice as much memory.")
            .withSetting("spark.executor.cores")
            .withCurrent(String.valueOf(cores))
            .withSuggested(String.valueOf(cores / 2)));
  }

  @Override
  public List<Advice> outsideHeap() {
    long python = death.vitals().peakBytes(ProcessUse::isPython);
    String why =
        python > 0
            ? "Python held "
                + Sizes.describe(python)
                + ", which counts against the overhead and not the heap."
            : "The overhead is the " + death.noun() + "'s room for memory outside its heap.";
    Optional<String> offHeap =
        setting("spark.memory.offHeap.size").filter(size -> launch.is(Role.EXECUTOR));
    why +=
        offHeap
            .map(
                size ->
                    " Before Spark 3, the overhead must also cover spark.memory.offHeap.size ("
                        + size
                        + ").")
            .orElse("");
    long step =
        overhead()
            .map(sizing::outsideHeapStep)
            .orElseGet(
                () ->
                    sizing.fit(
                        Sizes.roundUp(
                            Longs.max(
                                SparkOverhead.LEAST,
                                python,
                                sizing.overshoot(),
                                sizing.container().orElse(0L) / 8),
                            Sizing.GRAIN)));
    List<Advice> advice = Lists.newArrayList(moreOverhead(step, why + Sizing.MAY_NEED_MORE));
    fewerCores(step == 0).filter(cores -> python > 0 || step == 0).ifPresent(advice::add);
    return advice;
  }

  private Advice moreOverhead(long step, String why) {
    if (step == 0) {
      return sizing.atMaximum();
    }
    String oldName = SparkOverhead.oldPrefix(prefix) + "memoryOverhead";
    String newName = prefix + "memoryOverhead";
    // Before 2.3 the name differs, and takes a bare number of MiB. Later the new one overrides it.
    boolean seemsOld =
        death.shows(Clue.SPARK_OLD_OVERHEAD_NAME) && !death.shows(Clue.SPARK_SINCE_2_3);
    boolean old = !setting(newName).isPresent() && (setting(oldName).isPresent() || seemsOld);
    LongFunction<String> format = old ? Sizes::megabytes : Sizes::withUnit;
    String name = old ? oldName : newName;
    String caveats =
        ifOtherRole("memoryOverhead")
            + (old && launch.settings().isEmpty()
                ? " From Spark 2.3 on, use " + newName + ", which overrides this name."
                : "");
    ImmutableAdvice advice = Advice.toOwner(why + caveats).withSetting(name);
    if (!overhead().isPresent()) {
      return advice
          .withIncrease(Sizes.withUnit(step))
          .withText(
              "Add "
                  + Sizes.describe(step)
                  + " to "
                  + name
                  + ", which by default is a tenth of the heap, and at least 384 MiB. "
                  + advice.text());
    }
    return advice
        .withCurrent(readOverhead().map(format::apply))
        .withSuggested(format.apply(Sizes.roundUp(overhead().get() + step, Sizing.GRAIN)));
  }

  private Optional<Long> readOverhead() {
    return rule.explicitBytes().isPresent() || launch.settings().isEmpty()
        ? rule.explicitBytes()
        : launch.heapBytes().map(rule::bytes);
  }

  /**
   * Allocation less heap may also hold off-heap and PySpark memory. It is taken for the overhead
   * only where the default and the scheduler's rounding would explain it.
   */
  private Optional<Long> overhead() {
    return readOverhead().isPresent()
        ? readOverhead()
        : launch
            .heapBytes()
            .flatMap(
                heap ->
                    sizing
                        .container()
                        .map(size -> Math.max(SparkOverhead.LEAST, size - heap))
                        .filter(rest -> rest <= rule.bytes(heap) + GIB));
  }

  @Override
  public List<Advice> directMemory() {
    // Without the option, the JVM allows as much direct memory as heap.
    Optional<Long> limit =
        launch.size(DIRECT).isPresent() ? launch.size(DIRECT) : launch.heapBytes();
    List<Advice> advice = raiseJvmLimit(DIRECT, limit, "direct memory");
    if (death.shows(Clue.SHUFFLE_FETCH)) {
      advice.add(
          Advice.toOwner(
                  "The error came during a shuffle fetch, so large blocks may be the reason. This"
                      + " writes them to disk.")
              .withSetting(
                  isSpark3()
                      ? "spark.network.maxRemoteBlockSizeFetchToMem"
                      : "spark.maxRemoteBlockSizeFetchToMem")
              .withSuggested("64m"));
    }
    return advice;
  }

  /** Spark 3 still takes the older names, so they are used wherever the release is in doubt. */
  private boolean isSpark3() {
    return launch.words().stream()
        .anyMatch(word -> word.endsWith(".YarnCoarseGrainedExecutorBackend"));
  }

  @Override
  public List<Advice> metaspace() {
    return raiseJvmLimit(METASPACE, launch.size(METASPACE), "metaspace");
  }

  private List<Advice> raiseJvmLimit(String option, Optional<Long> limit, String what) {
    String setting = prefix + "extraJavaOptions";
    if (!limit.isPresent()) {
      return Lists.newArrayList(
          Advice.toOwner(
                  "Double the JVM's limit on "
                      + what
                      + " with "
                      + option
                      + "SIZE in "
                      + setting
                      + ", and add as much to "
                      + prefix
                      + "memoryOverhead.")
              .withSetting(setting));
    }
    long step = sizing.stepAbove(limit.get());
    if (step == 0) {
      return Lists.newArrayList(sizing.atMaximum());
    }
    return Lists.newArrayList(
        new JvmOptions(launch, setting)
            .set(
                option,
                Sizes.withUnit(limit.get() + step),
                "The JVM's limit on "
                    + what
                    + " was "
                    + Sizes.describe(limit.get())
                    + "."
                    + Sizing.MAY_NEED_MORE),
        moreOverhead(step, "The container must hold that much more, outside the heap."));
  }

  @Override
  public List<Advice> python() {
    String name = "spark.executor.pyspark.memory";
    Optional<Long> cap = setting(name).flatMap(value -> Sizes.parse(value, MIB));
    boolean inTask =
        launch.is(Role.EXECUTOR)
            || death.excerpts().stream().anyMatch(each -> each.voice == Voice.TASK);
    if (!inTask) {
      return singletonList(
          Advice.toOwner(
              "Bring less data to the driver's Python: write the result out rather than"
                  + " collect() or toPandas()."));
    }
    ImmutableAdvice advice =
        Advice.toOwner(
                "If the job sets "
                    + name
                    + ", which caps the Python workers, double it. Otherwise give each task less"
                    + " data, with more partitions.")
            .withSetting(name);
    long step = cap.map(bytes -> sizing.fit(Math.max(GIB, bytes))).orElse(0L);
    return singletonList(
        step == 0
            ? advice
            : advice
                .withCurrent(Sizes.withUnit(cap.get()))
                .withSuggested(Sizes.withUnit(cap.get() + step))
                .withText(
                    "This caps an executor's Python workers, which share it."
                        + Sizing.MAY_NEED_MORE));
  }

  @Override
  public String timeoutSetting() {
    return "spark.network.timeout";
  }

  private Optional<String> setting(String name) {
    return Optional.ofNullable(launch.settings().get(name));
  }
}
