package io.github.yarncoroner.common.model;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** How a container's memory came to its end. */
public enum MemoryShape {
  /** It grew all its life, which suggests a leak. */
  STEADY_GROWTH,
  /** It was level, and then shot up, which suggests one task or partition. */
  SPIKE,
  /** It stayed just under its limit, which means that the container was too small. */
  PLATEAU;

  /** In a shorter life, a program's start can look like any of these. */
  private static final int LEAST_SECONDS = 20;

  private static final int LEAST_POINTS = 8;

  /** Empty where the samples show none of the three. */
  public static Optional<MemoryShape> of(List<Sample> samples, Optional<Long> limit) {
    if (samples.size() < LEAST_POINTS || seconds(samples) < LEAST_SECONDS) {
      return Optional.empty();
    }
    double late = shareAt(samples, 0.8);
    long peak = peakUntil(samples, 1);
    if (late <= 0.7 && late - shareAt(samples, 0.4) <= 0.08) {
      return Optional.of(SPIKE);
    }
    // A leak stops showing once it has filled the heap, while the JVM lives on for a time.
    double filled = partOfLifeUntil(samples, 0.95 * peak);
    if (roseEvenlyUntil(samples, 1) || (filled >= 0.7 && roseEvenlyUntil(samples, filled))) {
      return Optional.of(STEADY_GROWTH);
    }
    boolean stayed =
        samples.subList(samples.size() * 2 / 3, samples.size() - 1).stream()
            .allMatch(point -> point.bytes() >= 0.9 * peak);
    return stayed
            && shareAt(samples, 0.6) >= 0.93
            && limit.filter(bytes -> peak >= 0.85 * bytes).isPresent()
        ? Optional.of(PLATEAU)
        : Optional.empty();
  }

  /** How long the samples span. */
  public static long seconds(List<Sample> samples) {
    return samples.isEmpty()
        ? 0
        : samples.get(samples.size() - 1).seconds() - samples.get(0).seconds();
  }

  /** The first quarter is left out, since a program's start rises at a rate of its own. */
  private static boolean roseEvenlyUntil(List<Sample> samples, double partOfLife) {
    DoubleSummaryStatistics rises =
        DoubleStream.of(0.25, 0.5, 0.75)
            .map(
                from ->
                    shareAt(samples, (from + 0.25) * partOfLife)
                        - shareAt(samples, from * partOfLife))
            .summaryStatistics();
    return rises.getMin() >= 0.05 && rises.getMin() * 2.5 >= rises.getMax();
  }

  /** The highest use so far, as a share of the peak. Collection makes the use itself jagged. */
  private static double shareAt(List<Sample> samples, double partOfLife) {
    return (double) peakUntil(samples, partOfLife) / Math.max(1, peakUntil(samples, 1));
  }

  private static double partOfLifeUntil(List<Sample> samples, double bytes) {
    return samples.stream()
        .filter(point -> point.bytes() >= bytes)
        .mapToDouble(
            point -> (double) (point.seconds() - samples.get(0).seconds()) / seconds(samples))
        .findFirst()
        .orElse(1);
  }

  private static long peakUntil(List<Sample> samples, double partOfLife) {
    double end = samples.get(0).seconds() + partOfLife * seconds(samples);
    return samples.stream()
        .filter(point -> point.seconds() <= end)
        .mapToLong(point -> point.bytes())
        .max()
        .orElse(0);
  }
}
