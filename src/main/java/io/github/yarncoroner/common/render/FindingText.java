package io.github.yarncoroner.common.render;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.Memory;
import io.github.yarncoroner.common.model.NodeMemory;
import io.github.yarncoroner.common.model.Sample;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.common.text.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A post-mortem for a person at 3 a.m.: the cause in a sentence, then evidence, then what to do.
 */
public final class FindingText {
  private static final int NAMED_REPEATS = 5;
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

  public void print(Story story) {
    boolean failed =
        !story.cause().isBenign() || story.finalStatus().equals(Optional.of(ApplicationEnd.FAILED));
    screen.line(
        story.applicationId()
            + story.first().applicationName().map(name -> " (" + name + ")").orElse("")
            + story.finalStatus().map(status -> " ended as " + status).orElse("")
            + ": "
            + (failed ? "the first thing that went wrong" : "no container failed."));
    screen.blank();
    describe(story.first());
    if (!story.then().isEmpty() || !story.oomKills().isEmpty()) {
      screen.heading("Then");
    }
    for (Story.Group group : story.then()) {
      boolean same = group.cause() == story.cause();
      screen.paragraph(
          "  - ",
          Texts.count(group.containers(), group.noun())
              + ", "
              + (same ? "the same cause" : group.cause())
              + (group.nodes() > 0 ? ", " + Texts.count(group.nodes(), "node") : "")
              + "."
              + (same ? "" : " " + group.summary()));
      group.tasks().forEach(task -> screen.line("      " + task));
    }
    story.oomKills().stream()
        .collect(
            groupingBy(
                kill -> kill.name().orElse("a process") + ", " + kill.cause(),
                LinkedHashMap::new,
                counting()))
        .forEach(
            (what, count) ->
                screen.paragraph(
                    "  - ",
                    Texts.count(count, "OOM kill")
                        + " of "
                        + what
                        + ", in containers that lived on."));
    advise(story.advice());
    if (!story.conf().isEmpty()) {
      screen.heading("To paste");
      String flag =
          story.first().framework().equals(Optional.of(Framework.SPARK))
                  || story.conf().get(0).startsWith("spark.")
              ? "--conf "
              : "-D";
      story.conf().forEach(line -> screen.line("  " + flag + Texts.forShell(line)));
    }
  }

  /** The other containers that failed as this one did. An id is empty where it is not known. */
  public void repeats(Finding first, List<String> ids) {
    if (!ids.isEmpty()) {
      screen.heading(Texts.count(ids.size(), "more " + first.noun()) + " failed in the same way");
      ids.stream()
          .filter(id -> !id.isEmpty())
          .limit(NAMED_REPEATS)
          .forEach(id -> screen.line("  " + id));
      screen.line("  --json lists each.");
    }
  }

  /** Stops that were no fault, with those that read alike on one line. */
  public void count(List<Finding> stops, boolean nothingFailed) {
    if (stops.isEmpty()) {
      return;
    }
    String heading = Texts.count(stops.size(), "container") + " ended without failing";
    if (nothingFailed) {
      screen.headline(
          "No container failed. " + Texts.count(stops.size(), "container") + " ended normally.",
          true);
    } else {
      screen.heading(heading);
    }
    stops.stream()
        .collect(
            groupingBy(
                each -> each.cause().name() + ": " + each.summary(), TreeMap::new, counting()))
        .forEach((words, count) -> screen.paragraph("  - ", count + " " + words));
    screen.line("  --json lists each, and --container ID shows one.");
  }

  private void describe(Finding finding) {
    screen.headline(finding.summary(), finding.cause().isBenign());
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
    String about =
        Stream.of(
                finding
                    .role()
                    .map(
                        role ->
                            finding.noun() + finding.executorId().map(id -> " " + id).orElse("")),
                finding.containerId(),
                finding.task(),
                finding.vertex().map(name -> "vertex " + name),
                finding.node().map(node -> "on " + node),
                finding.user().map(user -> "user " + user),
                finding.queue().map(queue -> "queue " + queue),
                finding.finishedAt().map(Screen::time))
            .filter(Optional::isPresent)
            .map(Optional::get)
            .collect(joining(", "));
    if (!about.isEmpty()) {
      screen.paragraph("  ", about);
    }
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

  private void advise(List<Advice> advice) {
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

  /** "name=new (now old)". */
  public static String setting(Advice advice) {
    return advice.assignment().orElse("")
        + advice.current().map(now -> " (now " + now + ")").orElse("");
  }

  private static String lower(Enum<?> value) {
    return Ascii.toLowerCase(value.name());
  }
}
