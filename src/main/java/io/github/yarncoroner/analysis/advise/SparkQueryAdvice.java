package io.github.yarncoroner.analysis.advise;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import com.google.common.collect.Lists;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Verdict;
import io.github.yarncoroner.common.text.Sizes;
import java.util.List;
import java.util.Optional;

/** What to change in a Spark job, where the evidence points to the job rather than to a size. */
public final class SparkQueryAdvice {
  private SparkQueryAdvice() {}

  static List<Advice> fullHeap(Death death) {
    if (death.launch().is(Role.DRIVER) && death.shows("spark-collecting")) {
      return singletonList(
          Advice.toOwner(
              "The driver was gathering tasks' results, as for collect(). Writing them out needs no"
                  + " driver memory, and a lower spark.driver.maxResultSize fails sooner and more"
                  + " clearly."));
    }
    if (death.shows("spark-caching")) {
      return singletonList(
          Advice.toOwner(
                  "Cached data is a suspicion: the log shows caching in a full heap. Persist with"
                      + " MEMORY_AND_DISK_SER or DISK_ONLY, for which Kryo is more compact.")
              .withSetting("spark.serializer")
              .withSuggested("org.apache.spark.serializer.KryoSerializer"));
    }
    return emptyList();
  }

  /** The driver tells of it, but the memory that was short is an executor's. */
  static Optional<List<Advice>> executionMemory(Death death, Verdict verdict) {
    if (death.launch().is(Role.EXECUTOR)
        || !verdict.signature().equals(Optional.of("spark-execution-memory"))) {
      return Optional.empty();
    }
    String name = "spark.executor.memory";
    return Optional.of(
        asList(
            Advice.toOwner(
                    "Double it, or halve spark.executor.cores: an executor's tasks share its"
                        + " execution memory.")
                .withSetting(name)
                .withCurrent(Optional.ofNullable(death.launch().settings().get(name))),
            Advice.toOwner("Or give each task less data, with more partitions.")));
  }

  static List<Advice> broadcast(Death death, FrameworkAdvice framework) {
    String name = "spark.sql.autoBroadcastJoinThreshold";
    List<Advice> advice =
        Lists.newArrayList(
            Advice.toOwner(
                    "Spark then joins by shuffling. Also remove any broadcast() hint on that"
                        + " table.")
                .withSetting(name)
                .withCurrent(Optional.ofNullable(death.launch().settings().get(name)))
                .withSuggested("-1"));
    if (death.launch().is(Role.DRIVER)
        && death.launch().heapBytes().isPresent()
        && death.shows("spark-broadcast-no-memory")) {
      advice.add(framework.heap().get(0));
    }
    return advice;
  }

  static List<Advice> resultSize(Death death) {
    Optional<Long> limit =
        death
            .hit("spark-result-size")
            .flatMap(hit -> hit.group("1"))
            .flatMap(size -> Sizes.parse(size, 1));
    return asList(
        Advice.toOwner(
                "Spark stopped counting at the limit, so this is a step. The driver's heap must"
                    + " hold the results too.")
            .withSetting("spark.driver.maxResultSize")
            .withCurrent(limit.map(Sizes::withUnit))
            .withSuggested(
                limit.map(
                    bytes ->
                        Sizes.withUnit(
                            Math.max(
                                2 * bytes,
                                Math.min(GIB, death.launch().heapBytes().orElse(0L) / 2))))),
        Advice.toOwner(
            "Better, bring less to the driver: write the result out rather than collect() it."));
  }

  public static Advice skew(String task, int executors) {
    return Advice.toOwner(
        "Skew is a suspicion: "
            + executors
            + " executors died in the same "
            + task
            + ". Split that partition: use more partitions, salt the hot key, or from Spark 3 on"
            + " let adaptive execution split it (spark.sql.adaptive.skewJoin.enabled).");
  }

  public static Advice fetchesAfterScaleDown() {
    return Advice.toOwner(
            "Fetches failed after a scale-down, so lost shuffle files are a suspicion. The external"
                + " shuffle service keeps them, if the admin runs it. A higher"
                + " spark.dynamicAllocation.minExecutors also helps.")
        .withSetting("spark.shuffle.service.enabled")
        .withSuggested("true");
  }
}
