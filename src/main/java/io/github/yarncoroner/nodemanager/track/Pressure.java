package io.github.yarncoroner.nodemanager.track;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.github.yarncoroner.common.model.NodeNow;
import io.github.yarncoroner.common.model.RunningContainer;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.linux.host.Trend;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * Tells when the node is about to run out. MemAvailable counts the page cache as free, so a full
 * cache is no pressure.
 */
final class Pressure {
  private static final int SOON_SECONDS = 120;

  /** With more than this share left, any fall may still end in time. */
  private static final double FALLING_SHARE = 0.4;

  private static final double STALLING_SHARE = 0.1;
  private static final double STALLED_PERCENT = 10;
  private static final double LAST_SHARE = 0.02;
  private static final int NAMED = 3;

  /** What is in use, so that a fall of the rest is a rise. */
  private final Trend taken = new Trend();

  /** {@code freeSwap} counts as room, since the kernel fills it before it kills. */
  Optional<String> of(NodeNow now, long freeSwap, long millis) {
    if (!now.totalBytes().isPresent() || !now.availableBytes().isPresent()) {
      return Optional.empty();
    }
    long total = now.totalBytes().get();
    long available = now.availableBytes().get();
    long room = available + freeSwap;
    taken.add(millis, -room);
    OptionalInt window = taken.steadyRise(total / 200);
    double rate =
        window.isPresent()
            ? taken.rate(window.getAsInt(), 0).orElse(0) - boundedGrowth(now, room)
            : 0;
    String left = "The node has " + Sizes.describe(available, total) + " available";
    if (room < FALLING_SHARE * total && room < rate * SOON_SECONDS) {
      return Optional.of(
          left
              + ", and at this rate runs out in about "
              + Math.round(room / rate)
              + " s."
              + suspects(now));
    }
    if (available < STALLING_SHARE * total && now.stalledPercent().orElse(0.0) >= STALLED_PERCENT) {
      return Optional.of(
          left
              + ", and all its tasks wait for memory "
              + Math.round(now.stalledPercent().get())
              + "% of the time."
              + suspects(now));
    }
    return room < Math.min(LAST_SHARE * total, GIB)
        ? Optional.of(left + "." + suspects(now))
        : Optional.empty();
  }

  /** Containers that grow are no danger to the node if their limits will stop them first. */
  private static double boundedGrowth(NodeNow now, long room) {
    List<RunningContainer> growing =
        now.containers().stream().filter(each -> each.bytesPerSecond() > 0).collect(toList());
    long mayTake =
        growing.stream().mapToLong(each -> Math.max(0, each.limitBytes() - each.usedBytes())).sum();
    return now.limitsEnforced() && mayTake < room
        ? growing.stream().mapToLong(RunningContainer::bytesPerSecond).sum()
        : 0;
  }

  private static String suspects(NodeNow now) {
    String growing =
        named(
            now,
            "Growing",
            RunningContainer::bytesPerSecond,
            MIB / 10,
            each -> "+" + Sizes.describe(each.bytesPerSecond()) + "/s, ");
    String over =
        named(
            now,
            "Over their allocation",
            each -> each.usedBytes() - each.limitBytes(),
            1,
            each -> "");
    return growing.isEmpty() && over.isEmpty()
        ? " No container is growing or over its allocation."
        : growing + over;
  }

  private static String named(
      NodeNow now,
      String title,
      ToLongFunction<RunningContainer> measure,
      long least,
      Function<RunningContainer, String> detail) {
    String list =
        now.containers().stream()
            .filter(each -> measure.applyAsLong(each) >= least)
            .sorted(comparingLong(measure).reversed())
            .limit(NAMED)
            .map(
                each ->
                    each.containerId()
                        + " ("
                        + detail.apply(each)
                        + Sizes.describe(each.usedBytes(), each.limitBytes())
                        + ")")
            .collect(joining(", "));
    return list.isEmpty() ? "" : " " + title + ": " + list + ".";
  }
}
