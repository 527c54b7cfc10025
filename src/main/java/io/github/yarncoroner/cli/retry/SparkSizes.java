package io.github.yarncoroner.cli.retry;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static io.github.yarncoroner.common.text.Sizes.MIB;

import io.github.yarncoroner.analysis.advise.SparkOverhead;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Sizes;
import java.util.Optional;
import java.util.function.Function;

/** The sizes that follow from a run's settings and Spark's defaults. */
final class SparkSizes {
  static final String EXECUTOR = "spark.executor.";
  static final String DRIVER = "spark.driver.";
  static final String MASTER = "spark.yarn.am.";
  static final String OVERHEAD = "memoryOverhead";

  private final Function<String, Optional<String>> settings;

  SparkSizes(Function<String, Optional<String>> settings) {
    this.settings = settings;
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
    return new SparkOverhead(role, settings, name -> read(name, MIB)).bytes(heap(role));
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
                                    + " was, because its value is not a plain size.",
                                "Give it as one, such as 4g.")));
  }
}
