package io.github.yarncoroner.cli.retry;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.Collections.emptyMap;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import io.github.yarncoroner.analysis.advise.SparkOverhead;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Memory;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Sizes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Turns advice into the settings of the next run, within a largest container.
 *
 * <p>Advice may come from Timeline, so no text of it is ever passed on. Only the settings that are
 * named here can change, only by a number that is read from the advice, and no size goes down.
 */
final class Changes {
  private static final long STEP = 128 * MIB;
  private static final String ANY_ROLE = "spark\\.(?:executor|driver|yarn\\.am)\\.";
  private static final Pattern CONTAINER_SIZE =
      Pattern.compile(
          ANY_ROLE
              + "memory(?:Overhead)?|spark\\.yarn\\.(?:executor|driver)\\.memoryOverhead|spark\\.executor\\.pyspark\\.memory");

  private static final Pattern JVM_LIMIT =
      Pattern.compile(ANY_ROLE + "extraJavaOptions=-XX:Max(?:DirectMemory|Metaspace)Size");

  private static final String CORE_COUNT = "[1-9]\\d{0,3}";
  private static final String RESULT_SIZE = "spark.driver.maxResultSize";
  private static final String CORES = "spark.executor.cores";
  private static final String BROADCAST = "spark.sql.autoBroadcastJoinThreshold";

  private final SparkSettings settings;
  private final Map<String, String> changes = new LinkedHashMap<>();

  /** What each size that is to grow was. */
  private final Map<String, Long> before = new HashMap<>();

  private Changes(SparkSettings settings) {
    this.settings = settings;
  }

  /**
   * Empty if the advice changes nothing, or if the limit leaves no room for it.
   *
   * @param findings those of the containers that failed the job, whose largest advice counts
   * @throws Problem if what a setting was is not known
   */
  static Map<String, String> of(List<Finding> findings, SparkSettings settings, long maxBytes) {
    Changes next = new Changes(settings);
    for (Finding finding : findings) {
      finding.advice().stream()
          .filter(each -> each.audience() == Advice.Audience.OWNER)
          .forEach(each -> next.add(each, Optional.of(finding)));
    }
    return next.shrinkToFit(maxBytes) ? next.changes : emptyMap();
  }

  /**
   * The same for values that passed before. A JVM's limit is named by its setting and its option,
   * as in "spark.driver.extraJavaOptions=-XX:MaxMetaspaceSize".
   */
  static Map<String, String> toReach(
      Map<String, String> values, SparkSettings settings, long maxBytes) {
    Changes next = new Changes(settings);
    values.forEach(
        (name, value) -> {
          if (JVM_LIMIT.matcher(name).matches()) {
            next.raiseJvmLimit(settingOf(name), optionOf(name), Sizes.parse(value, 1).orElse(0L));
          } else {
            next.add(Advice.toOwner("").withSetting(name).withSuggested(value), Optional.empty());
          }
        });
    return next.shrinkToFit(maxBytes) ? next.changes : emptyMap();
  }

  /** Says what {@link #toReach} takes for this name, if that is not this value. */
  static Optional<String> faultIn(String name, String value) {
    if (name.equals(CORES) || name.equals(BROADCAST)) {
      return Optional.of(name.equals(CORES) ? "a number of cores" : "-1")
          .filter(unused -> !value.matches(name.equals(CORES) ? CORE_COUNT : "-1"));
    }
    return isSize(name) || JVM_LIMIT.matcher(name).matches()
        ? Optional.of("a size with its unit, such as 4g")
            .filter(unused -> !value.matches("(?i)\\d{1,7}(?:\\.\\d{1,3})? ?[mg]i?b?"))
        : Optional.of("one of the settings that retry changes");
  }

  static boolean isSize(String name) {
    return CONTAINER_SIZE.matcher(name).matches() || name.equals(RESULT_SIZE);
  }

  static String settingOf(String name) {
    return name.replaceFirst("=.*", "");
  }

  /** "" unless the name is that of a JVM's limit. */
  static String optionOf(String name) {
    return name.contains("=") ? name.replaceFirst(".*=", "") + "=" : "";
  }

  private void add(Advice advice, Optional<Finding> finding) {
    String name = advice.setting().orElse("");
    String suggested = advice.suggested().orElse("");
    if (isSize(name)) {
      raiseSize(nameThatCounts(name, settings), advice, finding);
    } else if (name.matches(ANY_ROLE + "extraJavaOptions")) {
      String option =
          finding.map(Finding::cause).equals(Optional.of(Cause.JVM_METASPACE_OOM))
              ? JavaOptions.METASPACE
              : JavaOptions.DIRECT;
      JavaOptions.last(option, suggested).ifPresent(bytes -> raiseJvmLimit(name, option, bytes));
    } else if (name.equals(CORES) && suggested.matches(CORE_COUNT)) {
      int now = settings.getIfKnown(name).map(String::trim).map(Ints::tryParse).orElse(0);
      if (Integer.parseInt(suggested) < now && Integer.parseInt(suggested) >= cpusOfATask()) {
        changes.put(name, suggested);
      }
    } else if (name.equals(BROADCAST)
        && suggested.equals("-1")
        && !settings.getIfKnown(name).equals(Optional.of("-1"))) {
      changes.put(name, "-1");
    }
  }

  private int cpusOfATask() {
    return settings.getIfKnown("spark.task.cpus").map(String::trim).map(Ints::tryParse).orElse(1);
  }

  /** An overhead under its new name overrides one under the old. */
  static String nameThatCounts(String name, SparkSettings settings) {
    if (!name.endsWith(SparkSizes.OVERHEAD)) {
      return name;
    }
    String role = SparkSizes.roleOf(name);
    return Stream.of(role, SparkOverhead.oldPrefix(role))
        .map(prefix -> prefix + SparkSizes.OVERHEAD)
        .filter(each -> settings.getIfKnown(each).isPresent())
        .findFirst()
        .orElse(name);
  }

  private void raiseSize(String name, Advice advice, Optional<Finding> finding) {
    Optional<Long> now = presentSize(name, advice, finding);
    if (!now.isPresent()) {
      return;
    }
    // Advice without a value did not know the present one.
    long more = advice.increase().flatMap(text -> Sizes.parse(text, MIB)).orElse(now.get());
    long wanted =
        advice.suggested().isPresent()
            ? Sizes.parse(advice.suggested().get(), MIB).orElse(0L)
            : Sizes.roundUp(now.get() + more, STEP);
    if (wanted > Math.max(now.get(), planned(name))) {
      before.merge(name, now.get(), Math::max);
      changes.put(name, format(name, wanted));
    }
  }

  /** By the run's settings, or else by what its node saw. Empty where there was no limit. */
  private Optional<Long> presentSize(String name, Advice advice, Optional<Finding> finding) {
    Optional<Long> seen = advice.current().flatMap(text -> Sizes.parse(text, MIB));
    if (!settings.isKnown(name) && seen.isPresent()) {
      return seen;
    }
    Optional<Long> atMost =
        name.endsWith(SparkSizes.OVERHEAD) && !advice.suggested().isPresent()
            ? finding.flatMap(its -> besideHeap(SparkSizes.roleOf(name), its))
            : Optional.empty();
    if (!settings.isKnown(name) && atMost.isPresent()) {
      return atMost;
    }
    Optional<Long> set = new SparkSizes(settings::get).of(name);
    if (set.isPresent() && seen.orElse(0L) > set.get() + MIB) {
      throw new Problem(
          "The job ran with "
              + name
              + "="
              + Sizes.withUnit(seen.get())
              + ", which spark-submit was not given, so its own code probably sets that.",
          "Change it there.");
    }
    return set.map(bytes -> Math.max(bytes, atMost.orElse(0L)));
  }

  /** YARN rounds a container up, so a raise within what it already had would change nothing. */
  private Optional<Long> besideHeap(String role, Finding finding) {
    SparkSizes known = new SparkSizes(settings::getIfKnown);
    long others = known.container(role) - known.of(role + SparkSizes.OVERHEAD).orElse(0L);
    return finding
        .memory()
        .flatMap(Memory::limitBytes)
        .filter(
            limit ->
                finding.cause() == Cause.YARN_PMEM_LIMIT
                    && settings.isKnown(role + "memory")
                    && limit > others)
        .map(limit -> limit - others);
  }

  private void raiseJvmLimit(String name, String option, long bytes) {
    String role = SparkSizes.roleOf(name);
    String options = changes.getOrDefault(name, settings.get(name).orElse(""));
    // Without an option, direct memory may be as large as the heap, and metaspace has no limit.
    long now =
        JavaOptions.limit(option, role, settings)
            .orElseGet(
                () ->
                    option.equals(JavaOptions.DIRECT)
                        ? new SparkSizes(settings::get).heap(role)
                        : Long.MAX_VALUE);
    if (bytes > Math.max(now, JavaOptions.last(option, options).orElse(0L))) {
      changes.put(name, JavaOptions.with(option, bytes, options));
    }
  }

  private long planned(String name) {
    return Sizes.parse(changes.getOrDefault(name, "0"), MIB).orElse(0L);
  }

  /** Spark before 2.3 takes its overhead as a bare number. */
  private static String format(String name, long bytes) {
    return name.matches("spark\\.yarn\\.(?:executor|driver)\\..*")
        ? Sizes.megabytes(bytes)
        : Sizes.withUnit(bytes);
  }

  /** Returns false if a container must grow, and can't. */
  private boolean shrinkToFit(long maxBytes) {
    SparkSizes next =
        new SparkSizes(
            name ->
                changes.containsKey(name)
                    ? Optional.of(changes.get(name))
                    : settings.getIfKnown(name));
    for (String name :
        ImmutableList.copyOf(
            Iterables.filter(changes.keySet(), each -> CONTAINER_SIZE.matcher(each).matches()))) {
      while (next.container(SparkSizes.roleOf(name)) > maxBytes) {
        long bytes = Math.min(planned(name) - STEP, maxBytes) / STEP * STEP;
        if (bytes <= before.getOrDefault(name, 0L)) {
          return false;
        }
        changes.put(name, format(name, bytes));
      }
    }
    return true;
  }
}
