package io.github.yarncoroner.common.render;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Dag;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.RunMode;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.text.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/** An application's story for its owner: how it ended, why, what followed, and what to change. */
public final class StoryText {
  private static final int PASSED_DAGS_SHOWN = 10;
  private static final int FAILURE_CHARS = 200;
  private static final String CONSOLE =
      "An error in the driver itself is only in its own output. To explain that, run: coroner"
          + " explain DRIVER_OUTPUT_FILE";

  private final Screen screen;

  public StoryText(Screen screen) {
    this.screen = screen;
  }

  public void print(Story story) {
    FindingText findingText = new FindingText(screen);
    if (story.applicationId().isPresent()) {
      screen.paragraph("", opening(story));
      listDags(story.dags(), story.underHive() ? "Query" : "DAG");
      screen.heading(headingOfFirst(story));
    }
    findingText.describe(story.first());
    if (!story.then().isEmpty() || !story.oomKills().isEmpty()) {
      screen.heading("Other containers");
    }
    story.then().forEach(this::print);
    countKills(story.oomKills());
    findingText.advise(story.advice());
    if (!story.conf().isEmpty()) {
      screen.heading("To paste");
      PasteLines.of(story).forEach(line -> screen.line("  " + line));
    }
  }

  /** A few lines, for one application among many. */
  public void printBriefly(Story story) {
    long failures = story.findings().stream().filter(each -> !each.cause().isBenign()).count();
    screen.heading(
        story.applicationId().orElse("An application that is not named")
            + ": "
            + story.cause()
            + (failures > 0 ? ", " + Texts.count(failures, "failed container") : ""));
    screen.paragraph("  ", story.summary());
    story.first().containerId().ifPresent(id -> screen.line("  The first was " + id + "."));
    if (story.conf().isEmpty()) {
      story.advice().stream().limit(1).forEach(each -> screen.paragraph("  ", each.sentence()));
    } else {
      screen.line("  Try: " + String.join(" ", PasteLines.of(story)));
    }
  }

  /** For an application that has no finding. */
  public static String withoutFindings(ApplicationEnd end) {
    String subject = subject(end.id(), end.name());
    if (!end.outcome().isPresent() && end.mode().isPresent() && end.hasEnded()) {
      String results =
          end.dags().stream()
              .filter(dag -> !dag.passed())
              .map(dag -> " DAG " + dag.number() + " " + resultOf(dag) + ".")
              .collect(joining());
      return results.isEmpty() && !end.dags().isEmpty()
          ? subject + " is a Tez session, and all of its DAGs passed."
          : subject + describe(end.mode().get(), false) + results + nothingFailed(end.mode());
    }
    if (!end.finalStatus().isPresent()) {
      return subject + " is still running, and none of its containers has a finding so far.";
    }
    return subject
        + " ended as "
        + end.finalStatus().get()
        + (end.failed()
            ? ", but no node has published a finding for it."
            : ", and none of its containers has a finding.");
  }

  private static String subject(Optional<String> id, Optional<String> name) {
    return id.orElse("The application") + name.map(its -> " (" + its + ")").orElse("");
  }

  private static String opening(Story story) {
    String subject = subject(story.applicationId(), story.first().applicationName());
    String end =
        story.finalStatus().isPresent()
            ? " ended as " + story.finalStatus().get() + "."
            : story.mode().map(mode -> describe(mode, story.underHive())).orElse("");
    boolean quiet = story.cause().isBenign() && !hasFailed(story) && !end.isEmpty();
    return subject + end + (quiet ? nothingFailed(story.mode()) : "");
  }

  private static boolean hasFailed(Story story) {
    return story.finalStatus().equals(Optional.of(ApplicationEnd.FAILED))
        || story.dags().stream().anyMatch(Dag::failed);
  }

  private static String headingOfFirst(Story story) {
    if (story.cause().isBenign()
        && !story.finalStatus().equals(Optional.of(ApplicationEnd.FAILED))) {
      return "No container failed. This was the first to stop";
    }
    if (story.first().lastTaskError().isPresent()) {
      return "No container failed, but a task did. This is the likely cause";
    }
    boolean passed =
        story.finalStatus().equals(Optional.of(ApplicationEnd.SUCCEEDED))
            || (!story.dags().isEmpty() && story.dags().stream().allMatch(Dag::passed));
    return passed ? "A failure that it survived" : "What went wrong";
  }

  private static String describe(RunMode mode, boolean hive) {
    if (mode == RunMode.CLIENT) {
      return " ran in client mode. Its driver ran outside YARN, which doesn't know how the job"
          + " ended.";
    }
    if (mode == RunMode.CLIENT_OR_CLUSTER) {
      return " may have run in client mode, where the driver is outside YARN, which then doesn't"
          + " know how the job ended.";
    }
    return hive
        ? " is a Hive session, in which each query has its own result."
        : " is a Tez session, in which each DAG or query has its own result.";
  }

  private static String nothingFailed(Optional<RunMode> mode) {
    return " No container or task is known to have failed."
        + (mode.filter(its -> its != RunMode.SESSION).isPresent() ? " " + CONSOLE : "");
  }

  /** A long session's passed DAGs are left out but for the last few. */
  private void listDags(List<Dag> dags, String noun) {
    long hidden = dags.stream().filter(Dag::passed).count() - PASSED_DAGS_SHOWN;
    if (hidden > 0) {
      screen.line("  The first " + hidden + " that passed are left out here, and --json has them.");
    }
    for (Dag dag : dags) {
      if (dag.passed() && hidden-- > 0) {
        continue;
      }
      screen.line(
          "  "
              + noun
              + " "
              + dag.number()
              + " "
              + resultOf(dag)
              + dag.name().map(name -> ": " + name).orElse("."));
      dag.firstFailure()
          .filter(unused -> dags.size() > 1)
          .ifPresent(text -> screen.paragraph("    ", Texts.shortenMiddle(text, FAILURE_CHARS)));
    }
  }

  private static String resultOf(Dag dag) {
    if (!dag.state().isPresent()) {
      return "had a task that failed, and its own result is not known";
    }
    if (dag.passed()) {
      return dag.firstFailure().isPresent() ? "passed, after a task's retry" : "passed";
    }
    return dag.failed() ? "failed" : "was cancelled";
  }

  private void print(Story.Group group) {
    String who = Texts.count(group.containers(), group.noun());
    String where = group.nodes() > 1 ? ", on " + group.nodes() + " nodes" : "";
    screen.paragraph(
        "  - ",
        group.likeFirst()
            ? who
                + (group.cause().isBenign() ? " ended" : " failed")
                + " in the same way"
                + where
                + "."
            : who + where + " (" + group.cause() + "): " + group.summary());
    if (!group.cause().isBenign()) {
      (group.tasks().isEmpty() ? group.containerIds() : group.tasks())
          .forEach(name -> screen.line("      " + name));
    }
    group.advice().ifPresent(its -> screen.paragraph("    ", FindingText.inOneSentence(its)));
  }

  private void countKills(List<OomKill> kills) {
    kills.stream()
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
  }
}
