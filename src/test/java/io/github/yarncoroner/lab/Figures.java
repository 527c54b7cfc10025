package io.github.yarncoroner.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A benchmark's table. It is printed whole, and only then judged. */
public final class Figures {
  private final List<String> missed = new ArrayList<>();

  public void row(String what, boolean met, String format, Object... values) {
    System.out.println(
        "| "
            + what
            + " | "
            + String.format(Locale.ROOT, format, values)
            + " | "
            + (met ? "met" : "MISSED")
            + " |");
    if (!met) {
      missed.add(what);
    }
  }

  /** For a figure's text. An aim is printed, and missing it fails nothing. */
  public static String aim(String aim, boolean reached) {
    return "The aim of " + aim + (reached ? " is reached" : " is not reached");
  }

  /** Two standard errors of the mean. */
  public static double margin(Stats values) {
    return 2 * values.sampleStandardDeviation() / Math.sqrt(values.count());
  }

  /** Whether paired measurements are no higher than their baselines, beyond the noise. */
  public static boolean isNoWorse(List<Double> measured, List<Double> baselines) {
    Stats more =
        Stats.of(
            IntStream.range(0, measured.size())
                .mapToDouble(i -> measured.get(i) - baselines.get(i)));
    return more.mean() <= margin(more);
  }

  public void assertAllMet() {
    assertThat(missed).as("missed targets").isEmpty();
  }

  /** The median of several runs of a whole process, in seconds. */
  public static double seconds(int runs, String command) throws Exception {
    List<Double> times = new ArrayList<>();
    for (int i = 0; i < runs; i++) {
      Stopwatch clock = Stopwatch.createStarted();
      Shell.sh(command);
      times.add(seconds(clock));
    }
    return Quantiles.median().compute(times);
  }

  public static double seconds(Stopwatch clock) {
    return clock.elapsed().toNanos() / 1e9;
  }
}
