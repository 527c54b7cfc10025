package io.github.yarncoroner.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import com.google.common.math.Quantiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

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
