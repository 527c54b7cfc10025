package io.github.yarncoroner.linux.host;

import static io.github.yarncoroner.common.text.Sizes.MIB;

import io.github.yarncoroner.common.model.MemoryShape;
import io.github.yarncoroner.common.model.Sample;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Tells growth that will go on from a JVM that fills its heap, and from a process that levels off.
 */
public final class Growth {
  /** A JVM's start maps threads and libraries, which would look like a leak outside its heap. */
  private static final int JVM_START_SECONDS = 20;

  /** With more than this beside its whole heap, a JVM is not just filling the heap. */
  private static final long USUAL_BESIDE_HEAP = 512 * MIB;

  private final Trend resident = new Trend();

  /**
   * A JVM reserves its heap at the start, so its virtual size grows only with what lies outside
   * that.
   */
  private final Trend outsideHeap = new Trend();

  private long bytes;
  private long jvmBytes;

  void record(long millis, long secondsAlive, long residentBytes, @Nullable ProcessStat jvm) {
    bytes = residentBytes;
    jvmBytes = jvm == null ? 0 : jvm.residentBytes;
    resident.add(millis, bytes);
    if (jvm != null && secondsAlive >= JVM_START_SECONDS) {
      outsideHeap.add(millis, bytes - jvmBytes + jvm.virtualBytes);
    }
  }

  public long bytes() {
    return bytes;
  }

  public double recentRate() {
    return resident.recentRate();
  }

  /** Bytes a second, or 0 if its growth should end by itself. {@code curve} is its whole life. */
  double lastingRate(List<Sample> curve, Optional<Long> heapBytes, long limitBytes) {
    boolean mayBeFillingHeap =
        jvmBytes > 0
            && heapBytes
                .filter(heap -> heap < limitBytes && jvmBytes < heap + USUAL_BESIDE_HEAP)
                .isPresent();
    long least = Math.max(4 * MIB, limitBytes / 100);
    OptionalInt window = resident.steadyRise(least);
    if (!window.isPresent()) {
      return mayBeFillingHeap ? 0 : slowRate(curve, least);
    }
    double rate = resident.rate(window.getAsInt(), 0).orElse(0);
    return mayBeFillingHeap && outsideHeap.rate(window.getAsInt(), 0).orElse(0) < 0.75 * rate
        ? 0
        : rate;
  }

  /** A leak of hours shows only in the later half of the whole curve. */
  private double slowRate(List<Sample> curve, long leastBytes) {
    int third = curve.size() / 6;
    int last = curve.size() - 1;
    if (third == 0
        || MemoryShape.seconds(curve) < 300
        || resident.rate(90_000, 0).orElse(0) <= 0
        || curve.get(last).bytes() - curve.get(last - (3 * third)).bytes() < leastBytes) {
      return 0;
    }
    double[] rates = new double[3];
    Arrays.setAll(
        rates, i -> rate(curve.get(last - ((3 - i) * third)), curve.get(last - ((2 - i) * third))));
    return Trend.isSteady(rates[0], rates[1], rates[2]) ? rates[2] : 0;
  }

  private static double rate(Sample from, Sample to) {
    return (double) (to.bytes() - from.bytes()) / Math.max(1, to.seconds() - from.seconds());
  }
}
