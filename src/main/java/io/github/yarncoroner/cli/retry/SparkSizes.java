package io.github.yarncoroner.cli.retry;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.Arrays.asList;

import com.google.common.collect.Streams;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Sizes;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The sizes that follow from a run's settings and Spark's defaults. */
final class SparkSizes {
  static final String EXECUTOR = "spark.executor.";
  static final String DRIVER = "spark.driver.";
  static final String MASTER = "spark.yarn.am.";
  static final String OVERHEAD = "memoryOverhead";

  private static final long LEAST_OVERHEAD = 384 * MIB;
  private static final double OVERHEAD_FACTOR = 0.1;

  private final Function<String, Optional<String>> settings;

  SparkSizes(Function<String, Optional<String>> settings) {
    this.settings = settings;
  }

  /** The prefix of that role's settings before Spark 2.3. */
  static String oldPrefix(String role) {
    return role.equals(MASTER) ? role : role.replace("spark.", "spark.yarn.");
  }

  /** The prefix that today's names have, for a setting under either name. */
  static String roleOf(String name) {
    return name.contains(".executor.") ? EXECUTOR : name.contains(".driver.") ? DRIVER : MASTER;
  }

  /** Empty where Spark then sets no limit. */
  Optional<Long> of(String name) {
    if (name.endsWith(OVERHEAD)) {
      return Optional.of(overhead(roleOf(name)));
    }
    if (name.endsWith("maxResultSize")) {
      return Optional.of(read(name, 1).orElse(GIB)).filter(bytes -> bytes > 0);
    }
    return name.contains("pyspark")
        ? read(name, MIB).filter(bytes -> bytes > 0)
        : Optional.of(heap(roleOf(name)));
  }

  long heap(String role) {
    return read(role + "memory", MIB).orElse(role.equals(MASTER) ? 512 * MIB : GIB);
  }

  private long overhead(String role) {
    for (String prefix : asList(role, oldPrefix(role))) {
      Optional<Long> set = read(prefix + OVERHEAD, MIB);
      if (set.isPresent()) {
        return set.get();
      }
    }
    // Amazon EMR has the factor under the old prefix.
    double factor =
        Stream.of(role, oldPrefix(role))
            .flatMap(
                prefix ->
                    Streams.stream(
                        settings
                            .apply(prefix + OVERHEAD + "Factor")
                            .map(String::trim)
                            .map(Doubles::tryParse)))
            .reduce(Math::max)
            .orElse(OVERHEAD_FACTOR);
    // Releases before Spark 4 ignore the minimum's setting, so the larger of the two is safe.
    return Longs.max(
        LEAST_OVERHEAD,
        read(role + "minMemoryOverhead", MIB).orElse(0L),
        (long) (factor * heap(role)) / MIB * MIB);
  }

  long container(String role) {
    long bytes = heap(role) + overhead(role);
    if (!role.equals(EXECUTOR)) {
      return bytes;
    }
    boolean offHeap =
        settings
            .apply("spark.memory.offHeap.enabled")
            .map(String::trim)
            .map(Boolean::valueOf)
            .orElse(false);
    return bytes
        + read(role + "pyspark.memory", MIB).orElse(0L)
        + (offHeap ? read("spark.memory.offHeap.size", 1).orElse(0L) : 0);
  }

  private Optional<Long> read(String name, long bareUnit) {
    return settings
        .apply(name)
        .map(
            text ->
                Sizes.parse(text, bareUnit)
                    .orElseThrow(
                        () ->
                            new Problem(
                                "It is not known what "
                                    + name
                                    + " was, because its value is no plain size.",
                                "Give it as one, such as 4g.")));
  }
}
