package io.github.yarncoroner.common.render;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.Streams;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.Memory;
import io.github.yarncoroner.common.model.NodeMemory;
import io.github.yarncoroner.common.model.Sample;
import io.github.yarncoroner.common.text.Sizes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A post-mortem for a person at 3 a.m.: the cause in a sentence, then evidence, then what to do.
 */
public final class FindingText {

  private static final int CURVE_ROWS = 5;
  private static final int CURVE_COLUMNS = 48;

  private final Screen screen;

  public FindingText(Screen screen) {
    this.screen = screen;
  }

  public void print(Finding finding) {
    describe(finding);
    advise(finding.advice());
  }

  void describe(Finding finding) {
    screen.headline(finding.summary(), finding.countedCause().isBenign());
    screen.line(
        "  "
            + finding.cause().name()
            + ", "
            + lower(finding.confidence())
            + finding
                .killer()
                .filter(killer -> killer != Killer.SELF)
                .map(killer -> ", ended by " + lower(killer))
                .orElse("")
            + finding.exitStatus().map(status -> ", exit status " + status).orElse("")
            + finding.signature().map(id -> " [" + id + "]").orElse(""));
    list(
        finding
            .role()
            .map(role -> finding.noun() + finding.executorId().map(id -> " " + id).orElse("")),
        finding.containerId(),
        finding.node().map(node -> "on " + node));
    list(finding.task(), finding.vertex().map(name -> "vertex " + name));
    list(
        finding.user().map(user -> "user " + user),
        finding.queue().map(queue -> "queue " + queue),
        finding.finishedAt().map(Screen::time));
    screen.heading("Evidence");
    finding.evidence().forEach(each -> screen.line("  " + each.source() + ": " + each.text()));
    finding
        .memory()
        .filter(memory -> memory.samples().size() > 2 && finding.cause().mayBeOfMemory())
        .ifPresent(this::curve);
    finding.nodeMemory().filter(memory -> !memory.holders().isEmpty()).ifPresent(this::holders);
    if (!finding.unchecked().isEmpty()) {
      screen.heading("Not checked");
      finding.unchecked().forEach(each -> screen.paragraph("  - ", each));
    }
  }

  /** Those that are known, on one line. */
  private void list(Optional<?>... facts) {
    String line =
        Stream.of(facts).flatMap(Streams::stream).map(Object::toString).collect(joining(", "));
    if (!line.isEmpty()) {
      screen.line("  " + line);
    }
  }

  private void holders(NodeMemory memory) {
    screen.heading(
        "Who held the memory"
            + memory
                .totalBytes()
                .map(
                    total ->
                        " ("
                            + Sizes.describe(total)
                            + " of RAM"
                            + memory
                                .swapTotalBytes()
                                .map(
                                    swap ->
                                        swap == 0
                                            ? ", no swap"
                                            : ", swap "
                                                + Sizes.describe(
                                                    swap - memory.swapFreeBytes().orElse(swap),
                                                    swap))
                                .orElse("")
                            + ")")
                .orElse(""));
    memory.holders().forEach(holder -> screen.line("  " + holder.describe()));
  }

  private void curve(Memory memory) {
    List<Sample> samples = memory.samples();
    long limit = memory.allocatedBytes().orElse(0L);
    long top =
        Math.max(
            1,
            Math.max(limit, samples.stream().mapToLong(sample -> sample.bytes()).max().orElse(0)));
    long seconds = samples.get(samples.size() - 1).seconds();
    screen.heading(
        "Resident memory over "
            + seconds
            + " s"
            + (limit > 0 ? " (--- is the allocation, " + Sizes.describe(limit) + ")" : ""));
    for (int row = CURVE_ROWS; row > 0; row--) {
      StringBuilder line =
          new StringBuilder(
              Strings.padStart(Sizes.describe(top * row / CURVE_ROWS), 11, ' ') + " |");
      boolean atLimit =
          limit > 0 && Math.max(1, Math.round((double) limit * CURVE_ROWS / top)) == row;
      for (int column = 0, at = 0; column < CURVE_COLUMNS; column++) {
        while (at + 1 < samples.size()
            && samples.get(at + 1).seconds() * CURVE_COLUMNS <= seconds * (column + 1)) {
          at++;
        }
        boolean filled = Math.round((double) samples.get(at).bytes() * CURVE_ROWS / top) >= row;
        line.append(filled ? '#' : atLimit ? '-' : ' ');
      }
      screen.line(CharMatcher.is(' ').trimTrailingFrom(line));
    }
  }

  void advise(List<Advice> advice) {
    if (!advice.isEmpty()) {
      screen.heading("What to do");
    }
    for (Advice each : advice) {
      String who = each.audience() == Advice.Audience.ADMIN ? "Admin: " : "Job owner: ";
      if (each.assignment().isPresent()) {
        screen.line("  - " + who + setting(each));
        screen.paragraph("    ", each.text());
      } else {
        screen.paragraph("  - ", who + each.sentence());
      }
    }
  }

  static String inOneSentence(Advice advice) {
    return advice.assignment().isPresent() ? "Try " + setting(advice) + "." : advice.sentence();
  }

  /** "name=new (now old)". */
  public static String setting(Advice advice) {
    return advice.assignment().orElse("")
        + advice.current().map(now -> " (now " + now + ")").orElse("");
  }

  private static String lower(Enum<?> value) {
    return Ascii.toLowerCase(value.name());
  }
}
