package io.github.yarncoroner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.yarncoroner.cli.report.Period;
import io.github.yarncoroner.cli.report.Repeats;
import io.github.yarncoroner.cli.report.ReportText;
import io.github.yarncoroner.cli.report.Row;
import io.github.yarncoroner.cli.report.SavedPage;
import io.github.yarncoroner.cli.report.Tally;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableQuery;
import io.github.yarncoroner.common.model.Query;
import io.github.yarncoroner.common.model.Report;
import io.github.yarncoroner.common.render.Screen;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Texts;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The cluster report. */
@Command(
    name = "report",
    description =
        "Say what to fix first, what changed, which node is sick, and how each job is doing."
            + " Filters combine.")
final class ReportCommand implements Callable<Integer> {
  private static final int FINDINGS_PER_REMARK = 10_000;

  @Mixin private final Output output = new Output();
  @Mixin private final Source source = new Source();
  @Mixin private final Filters filters = new Filters();

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Also write the page as one file, with these findings inside.")
  private @Nullable Path html;

  private long read;

  @Override
  public Integer call() {
    ImmutableQuery query = filters.query(output);
    if (html != null
        && (Files.isDirectory(html)
            || !Files.isWritable(Files.exists(html) ? html : html.toAbsolutePath().getParent()))) {
      throw new Problem(
          "Can't write " + html + ".", "Name a file in a folder that exists and is yours.");
    }
    Archive archive = source.open(output.commandLine());
    Period period = new Period(query.since(), query.until(), Instant.now());
    Tally tally = new Tally(period, filters.problem());
    Query withPeriodBefore = query.withSince(period.needsSince());
    if (html == null) {
      read(archive, withPeriodBefore, tally, finding -> {});
    } else {
      writePage(
          html,
          page -> {
            read(archive, withPeriodBefore, tally, page::add);
            page.finish(tally, filters.inWords());
          });
    }
    print(tally, archive, query);
    if (html != null) {
      output.remark("Wrote " + html.toAbsolutePath());
    }
    return 0;
  }

  /** It reads what the filters hide too, since nodes and repeats are judged by all findings. */
  private void read(Archive archive, Query query, Tally tally, Consumer<Finding> page) {
    ImmutableQuery context =
        ImmutableQuery.builder()
            .since(query.since().map(time -> time.minus(Repeats.REACH)))
            .build();
    filters.read(
        archive,
        context.withApplicationId(query.applicationId()),
        query,
        finding -> {
          tally.add(finding);
          page.accept(finding);
          showProgress();
          return true;
        },
        hidden -> {
          tally.judgeBy(new Row(hidden));
          showProgress();
        });
    if (query.applicationId().isPresent()) {
      judgeByOtherApplications(archive, context, query.applicationId(), tally);
    }
    tally.readRuns(archive);
    filters.remarkOnWhatWasLeftOut(archive, output);
  }

  /** They are read apart, since Timeline v2 may have one application and be unable to list all. */
  private void judgeByOtherApplications(
      Archive archive, Query context, Optional<String> application, Tally tally) {
    try {
      archive.read(
          EntryType.CORONER_FINDING,
          context,
          entry -> {
            if (!entry.applicationId().equals(application)) {
              tally.judgeBy(new Row((Finding) entry));
              showProgress();
            }
            return true;
          });
    } catch (Problem cannotList) {
      output.remark("Other applications can't be listed, so the nodes are judged by this one.");
    }
  }

  private void showProgress() {
    if (++read % FINDINGS_PER_REMARK == 0) {
      output.remark("Read " + Texts.count(read, "finding") + "...");
    }
  }

  private void print(Tally tally, Archive archive, Query query) {
    Report report = tally.report();
    if (output.json) {
      output.json(report);
    } else if (tally.isEmpty()) {
      output.nothing(
          "There is no finding in "
              + archive.name()
              + (filters.inWords().isEmpty() ? "" : " for " + filters.inWords())
              + query.since().map(time -> " since " + Screen.time(time)).orElse("")
              + ".");
    } else {
      // With an end, the command still lists the same findings when more have come.
      Optional<Instant> until =
          query.until().isPresent()
              ? query.until()
              : report.lastDeath().map(time -> time.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1));
      new ReportText(
              output.screen(),
              "coroner list"
                  + source.asOptions()
                  + filters.asOptions()
                  + query.since().map(time -> " --since " + time).orElse("")
                  + until.map(time -> " --until " + time).orElse(""))
          .print(report);
    }
  }

  /**
   * It goes to a temporary file first, so that a failure to read leaves the last page as it was.
   */
  static void writePage(Path file, Consumer<SavedPage> fill) {
    try {
      Path draft = Files.createTempFile("coroner-page-", ".part");
      try {
        try (Writer out =
            new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(draft), UTF_8))) {
          fill.accept(new SavedPage(out));
        }
        try (OutputStream out = Files.newOutputStream(file)) {
          Files.copy(draft, out);
        }
      } finally {
        Files.delete(draft);
      }
    } catch (IOException | UncheckedIOException failure) {
      throw new Problem(
          "Can't write " + file + ": " + Problem.reason(failure) + ".",
          "Name another file, or make room in the temporary folder.");
    }
  }
}
