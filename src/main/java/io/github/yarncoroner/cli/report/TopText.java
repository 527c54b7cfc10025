package io.github.yarncoroner.cli.report;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.Arrays.asList;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Ascii;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.NodeNow;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.RunningContainer;
import io.github.yarncoroner.common.render.Screen;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.common.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A node's running containers for a terminal. */
public final class TopText {
  /** Those at risk come first, and then the fullest. */
  public static final Comparator<RunningContainer> ORDER =
      comparing((RunningContainer each) -> !each.atRisk())
          .thenComparingDouble(each -> -share(each));

  private TopText() {}

  public static void print(NodeNow now, int mostRows, Screen screen) {
    long atRisk = now.containers().stream().filter(RunningContainer::atRisk).count();
    screen.headline(
        now.node()
            + ", "
            + Screen.time(now.time())
            + ": "
            + Texts.count(now.containers().size(), "container")
            + ", "
            + atRisk
            + " at risk.",
        atRisk == 0 && !now.pressure().isPresent());
    screen.line(
        now.availableBytes()
                .flatMap(
                    free ->
                        now.totalBytes().map(total -> Sizes.describe(free, total) + " available."))
                .orElse("The available memory is not known.")
            + now.stalledPercent()
                .map(
                    percent ->
                        String.format(
                            Locale.ROOT, " Pressure: stalled %.1f%% of the time.", percent))
                .orElse(" This kernel doesn't measure pressure.")
            + (now.limitsEnforced() ? "" : " No limit is enforced."));
    now.pressure().ifPresent(text -> screen.paragraph("", "MEMORY_PRESSURE: " + text));
    if (now.containers().isEmpty()) {
      return;
    }
    screen.blank();
    screen.table(
        Stream.concat(
                Stream.of(
                    asList(
                        "CONTAINER",
                        "USER",
                        "ROLE",
                        "USED",
                        "LIMIT",
                        "",
                        "TREND",
                        "LEFT",
                        "GC",
                        "")),
                now.containers().stream().sorted(ORDER).limit(mostRows).map(TopText::row))
            .collect(toList()));
    if (now.containers().size() > mostRows) {
      screen.line(
          "  " + (now.containers().size() - mostRows) + " more. In a pipe, all are printed.");
    }
  }

  private static double share(RunningContainer container) {
    return (double) container.usedBytes() / Math.max(1, container.limitBytes());
  }

  private static List<String> row(RunningContainer each) {
    long perMinute = each.bytesPerSecond() * 60;
    return asList(
        each.containerId(),
        Texts.shorten(each.user(), 16),
        Ascii.toLowerCase(
            each.framework().map(Framework::name).orElse("-")
                + each.role()
                    .map(role -> " " + (role == Role.APPLICATION_MASTER ? "master" : role))
                    .orElse("")),
        Sizes.describe(each.usedBytes()),
        Sizes.describe(each.limitBytes()),
        Math.round(100 * share(each)) + "%",
        Math.abs(perMinute) < MIB
            ? "level"
            : (perMinute > 0 ? "+" : "-") + Sizes.describe(Math.abs(perMinute)) + "/min",
        each.secondsLeft()
            .map(seconds -> seconds < 120 ? seconds + " s" : (seconds / 60) + " min")
            .orElse("-"),
        each.gcShare().map(gc -> Math.round(100 * gc) + "%").orElse("-"),
        each.atRisk() ? "AT RISK" : "");
  }
}
