package io.github.yarncoroner.analysis.advise;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static java.util.Arrays.asList;

import com.google.common.collect.Lists;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Verdict;
import io.github.yarncoroner.common.text.Sizes;
import java.util.List;
import java.util.Optional;

/** What to change in a Spark job, where the evidence points to the job rather than to a size. */
public final class SparkQueryAdvice {
  private SparkQueryAdvice() {}

  /** The driver tells of it, but the memory that was short is an executor's. */
  static Optional<List<Advice>> executionMemory(Death death, Verdict verdict) {
    if (death.launch().is(Role.EXECUTOR) || !verdict.has(Clue.EXECUTION_MEMORY)) {
      return Optional.empty();
    }
    String name = "spark.executor.memory";
    return Optional.of(
        asList(
            Advice.toOwner(
                    "Double "
                        + name
                        + ", or halve spark.executor.cores: an executor's tasks share its"
                        + " execution memory.")
                .withSetting(name)
                .withCurrent(Optional.ofNullable(death.launch().settings().get(name))),
            Advice.toOwner(
                "Or give each task less data, with more partitions: raise"
                    + " spark.sql.shuffle.partitions.")));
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
        && death.shows(Clue.BROADCAST_FILLED_HEAP)) {
      advice.add(framework.heap().get(0));
    }
    return advice;
  }

  static List<Advice> resultSize(Death death) {
    Optional<Long> limit =
        death
            .hit(Clue.RESULT_LIMIT)
            .flatMap(hit -> hit.group("1"))
            .flatMap(size -> Sizes.parse(size, 1));
    return asList(
        Advice.toOwner(
                "Raise spark.driver.maxResultSize. Spark stopped counting at the limit, so it may"
                    + " need more than this. The results must also fit in spark.driver.memory.")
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
        "The data may be skewed: "
            + executors
            + " executors died running "
            + task
            + ", while other tasks of that stage finished. Look for a key with far more rows than"
            + " the rest, and split it or filter it out.");
  }

  public static Advice fetchesAfterScaleDown() {
    return Advice.toOwner(
            "Fetches failed after idle executors were released, so their shuffle files may have"
                + " gone with them. The external shuffle service keeps those files, if the admin"
                + " runs it. A higher spark.dynamicAllocation.minExecutors also helps.")
        .withSetting("spark.shuffle.service.enabled")
        .withSuggested("true");
  }
}
