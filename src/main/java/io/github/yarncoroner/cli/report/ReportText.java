package io.github.yarncoroner.cli.report;

import static java.util.Arrays.asList;
import static java.util.Collections.singleton;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Report;
import io.github.yarncoroner.common.render.FindingText;
import io.github.yarncoroner.common.render.Screen;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.common.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The cluster report for a terminal. */
public final class ReportText {
  private static final int BAR_WIDTH = 30;
  private static final int LAST_PERIODS = 31;
  private static final int NAME_WIDTH = 40;

  /** With more jobs than this, their runs would bury the rest. */
  private static final int JOBS_WITH_RUNS = 3;

  private final Screen screen;
  private final String listCommand;

  /** {@code listCommand} lists the report's own findings. */
  public ReportText(Screen screen, String listCommand) {
    this.screen = screen;
    this.listCommand = listCommand;
  }

  public void print(Report report) {
    screen.headline(
        Texts.count(report.failures(), "container")
            + " failed, which cost "
            + gibHours(report.gibHours())
            + " GiB-hours. "
            + Texts.count(report.benign(), "other stop")
            + (report.benign() == 1 ? " was" : " were")
            + " no fault.",
        report.failures() == 0);
    report
        .firstDeath()
        .ifPresent(
            from ->
                screen.line(
                    "  "
                        + Screen.time(from)
                        + " to "
                        + Screen.time(report.lastDeath().orElse(from))));
    screen.line(
        "  A GiB-hour is 1 GiB of memory, held for an hour by a container that then failed.");
    if (!report.fixFirst().isEmpty()) {
      screen.heading("Fix first");
    }
    report.fixFirst().forEach(this::fix);
    more(
        report.problems() - report.fixFirst().size(),
        "more, which a filter such as --user brings up.");
    if (!report.healed().isEmpty()) {
      screen.heading("Healed, going by their later runs");
    }
    Iterables.limit(report.healed(), Problems.SHOWN).forEach(this::healed);
    more(report.healed().size() - Problems.SHOWN, "more. --json has them all.");
    report.changes().ifPresent(this::changes);
    sickNodes(report);
    ranking("Causes", report.causes(), false);
    jobs(report.jobs());
    ranking("Users", report.users(), true);
    ranking("Queues", report.queues(), true);
    ranking("Nodes", report.nodes(), true);
    if (report.overTime().size() > 1) {
      overTime(report);
    }
  }

  private static String gibHours(double value) {
    return value < 0.01
        ? "under 0.01"
        : String.format(Locale.ROOT, value < 1 ? "%.2f" : "%,.1f", value);
  }

  private static String whose(String target, Optional<String> user) {
    return target + user.filter(name -> !name.isEmpty()).map(name -> " (" + name + ")").orElse("");
  }

  private static String whose(Report.OfProblem problem) {
    return whose(problem.target(), problem.user())
        + problem.role().map(role -> ", " + role.noun()).orElse("");
  }

  private void more(long count, String what) {
    if (count > 0) {
      screen.line(String.format(Locale.ROOT, "  and %,d %s", count, what));
    }
  }

  private void fix(Report.Fix fix) {
    screen.paragraph(
        "  - ",
        whose(fix)
            + ": "
            + fix.words()
            + ". "
            + Texts.count(fix.failures(), "failure")
            + " of "
            + fix.cause()
            + ", "
            + gibHours(fix.gibHours())
            + " GiB-hours.");
    if (fix.error().isPresent() && !fix.summary().equals(fix.advice().text())) {
      screen.paragraph("    ", fix.summary());
    }
    // The text of an advice with a value is about its setting, and so follows it.
    for (Advice each : Sets.union(singleton(fix.advice()), new LinkedHashSet<>(fix.settings()))) {
      boolean valued = each.suggested().isPresent();
      if (valued) {
        screen.line("      " + FindingText.setting(each));
      }
      // An admin's settings are alternatives, so each needs its own reason.
      if (each.equals(fix.advice()) || (valued && each.audience() == Advice.Audience.ADMIN)) {
        screen.paragraph(valued ? "        " : "    ", each.sentence());
      }
    }
    screen.line("    " + listCommand + " --problem " + Texts.forShell(fix.problem()));
  }

  private void healed(Report.Fix problem) {
    screen.paragraph(
        "  - ",
        whose(problem)
            + ": "
            + Texts.count(problem.failures(), "failure")
            + " of "
            + problem.cause()
            + ", and then "
            + Texts.count(problem.passedRuns().orElse(0), "run")
            + " that passed.");
    screen.line("    " + listCommand + " --problem " + Texts.forShell(problem.problem()));
  }

  private void changes(Report.Changes changes) {
    screen.heading("What changed since " + Screen.time(changes.since()));
    screen.paragraph(
        "  ",
        Texts.count(changes.failures(), "failure")
            + ", against "
            + changes.failuresBefore()
            + " in the period before."
            + (changes.failuresBefore() == 0
                ? " If that period's findings have expired, these problems may not be new."
                : ""));
    Map<String, List<Report.Change>> kinds =
        ImmutableMap.of(
            "new", changes.started(), "worse", changes.worse(), "ended", changes.ended());
    List<List<String>> rows = new ArrayList<>();
    rows.add(asList("", "", "before", "in this period", "last failure", "--problem", ""));
    kinds.forEach(
        (kind, list) -> {
          for (Report.Change each : Iterables.limit(list, Problems.SHOWN)) {
            rows.add(
                asList(
                    kind,
                    Texts.shortenMiddle(whose(each), NAME_WIDTH),
                    String.valueOf(each.failuresBefore()),
                    String.valueOf(each.failures()),
                    Screen.time(each.lastFailure()),
                    each.problem(),
                    each.error().orElse("")));
          }
        });
    if (rows.size() > 1) {
      screen.table(rows);
    }
    kinds.forEach(
        (kind, list) ->
            more(list.size() - Problems.SHOWN, "more " + kind + " ones. --json has them all."));
  }

  private void sickNodes(Report report) {
    ranking("Sick nodes, by the deaths that they caused", report.outlierNodes(), true);
    List<String> hidden = new ArrayList<>(report.sickNodes());
    report.outlierNodes().forEach(rank -> hidden.remove(rank.name()));
    if (!hidden.isEmpty()) {
      screen.heading("Sick nodes whose deaths these filters hide");
      screen.paragraph("  ", String.join(", ", hidden));
    }
  }

  private void ranking(String title, List<Report.Rank> ranks, boolean withCause) {
    table(
        title,
        asList("", "failures", "GiB-hours", withCause ? "mostly" : ""),
        ranks,
        rank ->
            asList(
                rank.name(),
                String.valueOf(rank.failures()),
                gibHours(rank.gibHours()),
                withCause ? rank.mainCause().name() : CauseFacts.words(rank.mainCause())));
  }

  private void jobs(List<Report.Job> jobs) {
    table(
        "Jobs",
        asList("", "user", "failed runs", "failures", "GiB-hours", "mostly"),
        jobs,
        job ->
            asList(
                Texts.shorten(job.name(), NAME_WIDTH),
                job.user(),
                String.valueOf(job.failedRuns()),
                String.valueOf(job.failures()),
                gibHours(job.gibHours()),
                job.mainCause().name()));
    if (jobs.size() > JOBS_WITH_RUNS) {
      screen.line("  --name JOB shows a job's failed runs.");
      return;
    }
    for (Report.Job job : jobs) {
      table(
          "The last failed runs of " + whose(job.name(), Optional.of(job.user())),
          asList("", "", "failures", "size", "first signature"),
          job.runs(),
          run ->
              asList(
                  Screen.time(run.finishedAt()),
                  run.applicationId(),
                  String.valueOf(run.failures()),
                  run.allocatedBytes().map(Sizes::describe).orElse("-"),
                  run.signature().orElse(run.cause().name())));
    }
  }

  private <T> void table(
      String title, List<String> header, List<T> items, Function<T, List<String>> cells) {
    if (!items.isEmpty()) {
      screen.heading(title);
      screen.table(Stream.concat(Stream.of(header), items.stream().map(cells)).collect(toList()));
    }
  }

  private static long total(Report.Interval interval) {
    return interval.failures().values().stream().mapToLong(Long::longValue).sum();
  }

  private void overTime(Report report) {
    List<Report.Interval> shown =
        report
            .overTime()
            .subList(
                Math.max(0, report.overTime().size() - LAST_PERIODS), report.overTime().size());
    long most = Math.max(1, shown.stream().mapToLong(ReportText::total).max().orElse(0));
    screen.heading(
        "The last " + shown.size() + " periods of " + Texts.count(report.periodHours(), "hour"));
    screen.table(
        shown.stream()
            .map(
                each ->
                    asList(
                        Screen.time(each.start()),
                        String.valueOf(total(each)),
                        Strings.repeat("#", (int) (total(each) * BAR_WIDTH / most)),
                        each.failures().entrySet().stream()
                            .max(Map.Entry.comparingByValue())
                            .map(cause -> "mostly " + cause.getKey())
                            .orElse("")))
            .collect(toList()));
  }
}
