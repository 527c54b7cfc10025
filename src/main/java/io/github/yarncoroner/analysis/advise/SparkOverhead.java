package io.github.yarncoroner.analysis.advise;

import static io.github.yarncoroner.common.text.Sizes.MIB;

import com.google.common.collect.Streams;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Spark's rule for the memory that a container holds beside its heap. */
public final class SparkOverhead {
  public static final long LEAST = 384 * MIB;
  public static final double DEFAULT_FACTOR = 0.1;

  private final String prefix;
  private final Function<String, Optional<String>> settings;
  private final Function<String, Optional<Long>> sizes;

  /**
   * @param prefix that of the role's settings, such as "spark.executor."
   * @param sizes gives a setting's value in bytes
   */
  public SparkOverhead(
      String prefix,
      Function<String, Optional<String>> settings,
      Function<String, Optional<Long>> sizes) {
    this.prefix = prefix;
    this.settings = settings;
    this.sizes = sizes;
  }

  /** The prefix that a role's settings had before Spark 2.3. */
  public static String oldPrefix(String prefix) {
    return prefix.startsWith("spark.yarn.") ? prefix : prefix.replace("spark.", "spark.yarn.");
  }

  /** Present if the job has set it, under either name. */
  Optional<Long> explicitBytes() {
    Optional<Long> set = sizes.apply(prefix + "memoryOverhead");
    return set.isPresent() ? set : sizes.apply(oldPrefix(prefix) + "memoryOverhead");
  }

  /** Amazon EMR has the factor under the old prefix. */
  double factor() {
    return Stream.of(prefix, oldPrefix(prefix))
        .map(each -> settings.apply(each + "memoryOverheadFactor").map(String::trim))
        .flatMap(text -> Streams.stream(text.map(Doubles::tryParse)))
        .reduce(Math::max)
        .orElse(DEFAULT_FACTOR);
  }

  public long bytes(long heap) {
    // Releases before Spark 4 ignore the minimum's setting, so the larger of the two is safe.
    return explicitBytes()
        .orElseGet(
            () ->
                Longs.max(
                    LEAST,
                    sizes.apply(prefix + "minMemoryOverhead").orElse(0L),
                    (long) (factor() * heap) / MIB * MIB));
  }
}
