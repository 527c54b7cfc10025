package io.github.yarncoroner.cli;

import io.github.yarncoroner.cli.report.FindingRows;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Query;
import io.github.yarncoroner.common.text.Texts;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Findings, newest first. */
@Command(name = "list", description = "List findings, newest first. Filters combine.")
final class ListCommand implements Runnable {
  private static final int ROWS_PER_FLUSH = 500;

  @Mixin private final Output output = new Output();
  @Mixin private final Source source = new Source();
  @Mixin private final Filters filters = new Filters();

  @Option(names = "--limit", paramLabel = "N", description = "Print only the newest N.")
  private long limit = Long.MAX_VALUE;

  @Option(names = "--csv", description = "Print CSV, with a header.")
  private boolean csv;

  private long printed;

  @Override
  public void run() {
    if (csv && output.json) {
      throw output.wrongUsage("Give --csv or --json, not both");
    }
    if (limit < 1) {
      throw output.wrongUsage("--limit must be above 0");
    }
    Query query = filters.query(output);
    Archive archive = source.open(output.commandLine());
    if (csv) {
      output.writer().println(FindingRows.csvHeader());
    }
    filters.read(archive, query, output, this::print);
    if (printed == 0 && !csv) {
      output.nothing("No finding in " + archive.name() + " matches.");
    }
  }

  /** Returns false at the limit, and once nobody reads on, as after "| head". */
  private boolean print(Finding finding) {
    output
        .writer()
        .println(
            output.json
                ? Json.write(finding)
                : csv ? FindingRows.csv(finding) : Texts.printable(FindingRows.text(finding)));
    return ++printed < limit && (printed % ROWS_PER_FLUSH != 0 || !output.writer().checkError());
  }
}
