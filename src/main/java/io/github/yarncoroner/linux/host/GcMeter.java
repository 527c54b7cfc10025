package io.github.yarncoroner.linux.host;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import io.github.yarncoroner.common.model.ImmutableVitals;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Measures what share of a JVM's CPU time its collector takes, from its threads' own counts. */
public final class GcMeter {
  private static final long WINDOW_NANOS = SECONDS.toNanos(10);
  private static final long STALE_NANOS = SECONDS.toNanos(15);

  /** An idle JVM gives wild ratios. Ticks are hundredths of a second. */
  private static final double BUSY_TICKS_PER_SECOND = 15;

  /** How the names of collectors' threads begin. The kernel keeps 15 characters of a name. */
  private static final List<String> COLLECTORS =
      ImmutableList.of(
          "VM Thread",
          "GC Thread",
          "GC task thread",
          "ParGC Thread",
          "Gang worker",
          "G1 ",
          "CMS ",
          "Concurrent Mark",
          "ZWorker",
          "ZDriver",
          "XWorker",
          "XDriver",
          "Shenandoah");

  private final Map<Integer, Boolean> collects = new HashMap<>();
  private final Deque<Reading> readings = new ArrayDeque<>();
  private int pid;

  private static final class Reading {
    final long nanos;
    final long gcTicks;
    final long allTicks;

    Reading(long nanos, long gcTicks, long allTicks) {
      this.nanos = nanos;
      this.gcTicks = gcTicks;
      this.allTicks = allTicks;
    }
  }

  public static boolean isBusy(long ticks, long nanos) {
    return nanos > 0 && ticks * 1e9 / nanos >= BUSY_TICKS_PER_SECOND;
  }

  /** Returns how many files that took. */
  public int read(Proc proc, ProcessStat jvm, long now) {
    if (jvm.pid != pid) {
      pid = jvm.pid;
      collects.clear();
      readings.clear();
    }
    int[] threads = proc.threads(pid);
    collects.keySet().retainAll(new HashSet<>(Ints.asList(threads)));
    int files = 1 + threads.length / 20;
    long gcTicks = 0;
    for (int thread : threads) {
      if (collects.getOrDefault(thread, true)) {
        files++;
        Optional<ProcessStat> stat =
            proc.threadStat(pid, thread).filter(each -> isCollector(each.name));
        collects.put(thread, stat.isPresent());
        gcTicks += stat.map(each -> each.cpuTicks).orElse(0L);
      }
    }
    // The threads of a JVM that is ending vanish, and take their counts with them.
    if (readings.isEmpty() || gcTicks >= readings.getLast().gcTicks) {
      readings.add(new Reading(now, gcTicks, jvm.cpuTicks));
    }
    while (readings.size() > 2
        && now - requireNonNull(Iterables.get(readings, 1)).nanos >= WINDOW_NANOS) {
      readings.remove();
    }
    return files;
  }

  static boolean isCollector(String thread) {
    return COLLECTORS.stream().anyMatch(thread::startsWith);
  }

  public void describe(ImmutableVitals.Builder vitals, long now) {
    if (readings.size() < 2 || now - readings.getLast().nanos > STALE_NANOS) {
      return;
    }
    Reading first = readings.getFirst();
    Reading last = readings.getLast();
    long all = last.allTicks - first.allTicks;
    if (isBusy(all, last.nanos - first.nanos)) {
      vitals
          .gcShare(Math.min(1, (double) (last.gcTicks - first.gcTicks) / all))
          .gcSeconds(TimeUnit.NANOSECONDS.toSeconds(last.nanos - first.nanos));
    }
  }
}
