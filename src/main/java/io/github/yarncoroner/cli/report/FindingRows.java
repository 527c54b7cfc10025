package io.github.yarncoroner.cli.report;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Memory;
import io.github.yarncoroner.common.render.Screen;
import io.github.yarncoroner.common.text.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.csv.CSVFormat;

/** Findings one to a row, for a terminal or a spreadsheet. */
public final class FindingRows {
  private static final int SUMMARY_WIDTH = 140;
  private static final ImmutableMap<String, Function<Finding, Optional<?>>> COLUMNS =
      ImmutableMap.<String, Function<Finding, Optional<?>>>builder()
          .put("finishedAt", Finding::finishedAt)
          .put("containerId", Finding::containerId)
          .put("applicationId", Finding::applicationId)
          .put("applicationName", Finding::applicationName)
          .put("user", Finding::user)
          .put("queue", Finding::queue)
          .put("node", Finding::node)
          .put("exitStatus", Finding::exitStatus)
          .put("cause", finding -> Optional.of(finding.cause().name()))
          .put("category", finding -> Optional.of(finding.category()))
          .put("confidence", finding -> Optional.of(finding.confidence()))
          .put("usedBytes", finding -> finding.memory().flatMap(Memory::usedBytes))
          .put("limitBytes", finding -> finding.memory().flatMap(Memory::limitBytes))
          .put("summary", finding -> Optional.of(finding.summary()))
          .put("advice", FindingRows::advice)
          .buildOrThrow();

  private FindingRows() {}

  public static String csvHeader() {
    return CSVFormat.RFC4180.format(COLUMNS.keySet().toArray());
  }

  public static String csv(Finding finding) {
    return CSVFormat.RFC4180.format(
        COLUMNS.values().stream()
            .map(column -> column.apply(finding).map(FindingRows::cell).orElse(""))
            .toArray());
  }

  /** A spreadsheet runs a cell that begins like a formula, even in quotes. */
  private static String cell(Object value) {
    String text = Texts.printable(value.toString());
    return value instanceof String && text.matches(" *[=+@-].*") ? "'" + text : text;
  }

  public static String text(Finding finding) {
    return String.format(
        Locale.ROOT,
        "%s  %s  %-26s %-7s  %s  %s  %s  %s",
        finding.finishedAt().map(Screen::time).orElse("-"),
        finding.id(),
        finding.countedCause().name(),
        Ascii.toLowerCase(finding.confidence().name()),
        finding.node().orElse("-"),
        finding.user().orElse("-"),
        finding.applicationName().orElse("-"),
        Texts.shorten(summary(finding), SUMMARY_WIDTH));
  }

  /** Of the failure that it counts as. */
  static String summary(Finding finding) {
    return finding.lastTaskError().orElse(finding.summary());
  }

  private static Optional<String> advice(Finding finding) {
    List<String> conf = Advice.conf(finding.advice());
    return conf.isEmpty()
        ? finding.advice().stream()
            .findFirst()
            .map(advice -> advice.assignment().orElse(advice.text()))
        : Optional.of(String.join("; ", conf));
  }
}
