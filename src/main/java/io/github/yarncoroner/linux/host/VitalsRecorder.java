package io.github.yarncoroner.linux.host;

import static java.util.Collections.emptyList;
import static java.util.Comparator.comparingLong;

import com.google.common.collect.Lists;
import com.google.common.collect.Ordering;
import io.github.yarncoroner.common.model.ImmutableVitals;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.Sample;
import io.github.yarncoroner.common.model.Vitals;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One container's measurements, in bounded memory however long it lives. One thread measures, and
 * any may ask for its vitals and its peak.
 */
public final class VitalsRecorder {
  public static final int MAX_SAMPLES = 60;
  private static final int MAX_PEAK_PROCESSES = 64;

  private final GcMeter gc = new GcMeter();
  private final Growth growth = new Growth();
  private List<Sample> curve = new ArrayList<>();
  private long secondsPerPoint = 1;
  private List<ProcessStat> peak = emptyList();
  private long peakBytes;
  private @Nullable ProcessStat jvm;
  private long jvmSeen;
  private boolean busy;
  private @Nullable Long frozenSince;

  public synchronized void record(List<ProcessStat> processes, long secondsAlive, long now) {
    if (processes.isEmpty()) {
      return;
    }
    long bytes = 0;
    ProcessStat largestJvm = null;
    for (ProcessStat process : processes) {
      bytes += process.residentBytes;
      if (process.name.equals("java")
          && (largestJvm == null || process.residentBytes > largestJvm.residentBytes)) {
        largestJvm = process;
      }
    }
    if (bytes >= peakBytes) {
      peakBytes = bytes;
      peak =
          Ordering.from(comparingLong((ProcessStat each) -> each.residentBytes))
              .greatestOf(processes, MAX_PEAK_PROCESSES);
    }
    growth.record(TimeUnit.NANOSECONDS.toMillis(now), secondsAlive, bytes, largestJvm);
    addPoint(curve, secondsAlive, bytes);
    if (curve.size() > MAX_SAMPLES) {
      secondsPerPoint *= 2;
      List<Sample> coarser = new ArrayList<>();
      curve.forEach(point -> addPoint(coarser, point.seconds(), point.bytes()));
      curve = coarser;
    }
    if (largestJvm != null) {
      busy =
          jvm != null
              && jvm.pid == largestJvm.pid
              && GcMeter.isBusy(largestJvm.cpuTicks - jvm.cpuTicks, now - jvmSeen);
      frozenSince =
          largestJvm.state != 'T' ? null : frozenSince != null ? frozenSince : Long.valueOf(now);
      jvm = largestJvm;
      jvmSeen = now;
    }
  }

  /** Each point is the highest of its stretch of time, since the peaks are what kill. */
  private void addPoint(List<Sample> points, long seconds, long bytes) {
    int last = points.size() - 1;
    if (last >= 0 && points.get(last).seconds() / secondsPerPoint >= seconds / secondsPerPoint) {
      points.set(
          last,
          Sample.of(
              Math.max(seconds, points.get(last).seconds()),
              Math.max(bytes, points.get(last).bytes())));
    } else {
      points.add(Sample.of(seconds, bytes));
    }
  }

  /** Returns how many files that took. */
  public synchronized int measureGc(Proc proc) {
    return busy && jvm != null ? gc.read(proc, jvm, jvmSeen) : 0;
  }

  public Growth growth() {
    return growth;
  }

  /**
   * Bytes a second, or 0 if its growth should end by itself. What is below its earlier peak has
   * been freed before.
   */
  public double lastingRate(Launch launch, long limitBytes) {
    return growth.recentRate() < 0 || growth.bytes() < 0.98 * peakBytes
        ? 0
        : growth.lastingRate(
            curve, jvm == null ? Optional.empty() : launch.heapBytes(), limitBytes);
  }

  /** Only what is known of its collector. */
  public Vitals collection(long now) {
    ImmutableVitals.Builder vitals = ImmutableVitals.builder();
    gc.describe(vitals, now);
    return vitals.build();
  }

  public synchronized long peakBytes() {
    return peakBytes;
  }

  public synchronized Vitals vitals(long now) {
    ImmutableVitals.Builder vitals =
        ImmutableVitals.builder().samples(curve).peak(Lists.transform(peak, ProcessStat::use));
    gc.describe(vitals, now);
    if (frozenSince != null) {
      vitals.frozenSeconds(TimeUnit.NANOSECONDS.toSeconds(jvmSeen - frozenSince));
    }
    return vitals.build();
  }
}
