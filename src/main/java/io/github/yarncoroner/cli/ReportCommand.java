package io.github.yarncoroner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.yarncoroner.cli.report.ReportText;
import io.github.yarncoroner.cli.report.SavedPage;
import io.github.yarncoroner.cli.report.Tally;
import io.github.yarncoroner.common.model.Archive;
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
    Instant until = query.until().orElseGet(Instant::now).truncatedTo(ChronoUnit.MILLIS);
    Tally tally = new Tally(query.since(), until);
    Query withPeriodBefore = query.withSince(tally.needsSince());
    if (html == null) {
      filters.read(archive, withPeriodBefore, output, finding -> count(finding, tally));
    } else {
      writePage(
          html,
          page -> {
            filters.read(
                archive,
                withPeriodBefore,
                output,
                finding -> {
                  page.add(finding);
                  return count(finding, tally);
                });
            page.finish(query.since(), until, tally.needsSince(), filters.asOptions());
          });
    }
    print(tally.report(), archive, query);
    if (html != null) {
      output.remark("Wrote " + html.toAbsolutePath());
    }
    return 0;
  }

  private boolean count(Finding finding, Tally tally) {
    tally.add(finding);
    if (++read % FINDINGS_PER_REMARK == 0) {
      output.remark("Read " + Texts.count(read, "finding") + "...");
    }
    return true;
  }

  private void print(Report report, Archive archive, Query query) {
    if (output.json) {
      output.json(report);
    } else if (read == 0) {
      output.nothing(
          "There is no finding in "
              + archive.name()
              + (filters.asOptions().isEmpty() ? "" : " for " + filters.asOptions())
              + query.since().map(time -> " since " + Screen.time(time)).orElse("")
              + ".");
    } else {
      new ReportText(
              output.screen(),
              "coroner list"
                  + source.asOptions()
                  + query
                      .since()
                      .map(time -> " --since " + time.truncatedTo(ChronoUnit.SECONDS))
                      .orElse("")
                  + query.until().map(time -> " --until " + time).orElse(""))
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
