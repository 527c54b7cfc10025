package io.github.yarncoroner.linux.host;

import java.util.OptionalDouble;
import java.util.OptionalInt;

/** The last minute and a half of a figure, as pairs of milliseconds and bytes. */
public final class Trend {
  /**
   * A rise is looked for in each of these, so that a sudden one is seen soon and a slow one at all.
   */
  private static final int[] WINDOW_MILLIS = {18_000, 45_000, 90_000};

  private static final int LEAST_GAP_MILLIS = 1000;
  private static final int MAX_POINTS = 96;

  private long[] millis = {};
  private long[] bytes = {};
  private int count;

  public void add(long time, long value) {
    if (count > 0 && time - millis[(count - 1) % MAX_POINTS] < LEAST_GAP_MILLIS) {
      return;
    }
    if (count == 0) {
      // Not before now, because thousands of containers that were never measured can wait to be
      // judged.
      millis = new long[MAX_POINTS];
      bytes = new long[MAX_POINTS];
    }
    millis[count % MAX_POINTS] = time;
    bytes[count % MAX_POINTS] = value;
    count++;
  }

  /**
   * Bytes a second between two moments, each given as milliseconds ago. Empty if it doesn't go back
   * so far.
   */
  public OptionalDouble rate(long fromAgo, long toAgo) {
    int from = at(fromAgo);
    int to = at(toAgo);
    return from < 0 || from == to
        ? OptionalDouble.empty()
        : OptionalDouble.of((bytes[to] - bytes[from]) * 1000.0 / (millis[to] - millis[from]));
  }

  /** Bytes a second of late, or 0 where that is not yet known. */
  public double recentRate() {
    return rate(WINDOW_MILLIS[0], 0).orElse(rate(WINDOW_MILLIS[0] / 3, 0).orElse(0));
  }

  /**
   * The shortest window in which it rose all along, by at least {@code leastBytes}, and was not
   * levelling off.
   */
  public OptionalInt steadyRise(long leastBytes) {
    for (int window : WINDOW_MILLIS) {
      if (rate(window, 0).orElse(0) * window / 1000 >= leastBytes
          && isSteady(
              rate(window, window * 2L / 3).orElse(0),
              rate(window * 2L / 3, window / 3).orElse(0),
              rate(window / 3, 0).orElse(0))) {
        return OptionalInt.of(window);
      }
    }
    return OptionalInt.empty();
  }

  /** Takes the rates of three stretches in a row. */
  static boolean isSteady(double first, double second, double last) {
    double fastest = Math.max(first, Math.max(second, last));
    return Math.min(first, second) > fastest / 5 && last > fastest / 2;
  }

  /** The newest point that is at least so old. */
  private int at(long ago) {
    for (int i = count - 1; i >= Math.max(0, count - MAX_POINTS); i--) {
      if (millis[(count - 1) % MAX_POINTS] - millis[i % MAX_POINTS] >= ago) {
        return i % MAX_POINTS;
      }
    }
    return -1;
  }
}
