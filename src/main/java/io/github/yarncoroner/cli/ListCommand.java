package io.github.yarncoroner.cli;

import io.github.yarncoroner.analysis.engine.MastersWord;
import io.github.yarncoroner.cli.report.FindingRows;
import io.github.yarncoroner.cli.report.Repeats;
import io.github.yarncoroner.cli.report.Row;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableQuery;
import io.github.yarncoroner.common.model.Query;
import io.github.yarncoroner.common.text.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
    ImmutableQuery query = filters.query(output);
    Archive archive = source.open(output.commandLine());
    if (csv) {
      output.writer().println(FindingRows.csvHeader());
    }
    if (filters.problem().isPresent()) {
      printProblem(archive, query);
    } else {
      filters.read(archive, context(query, MastersWord.LOOK_AHEAD), query, this::print, any -> {});
    }
    filters.remarkOnWhatWasLeftOut(archive, output);
    if (printed == 0 && !csv) {
      output.nothing("No finding in " + archive.name() + " matches.");
    }
  }

  /**
   * A master's word can change a finding's cause, and its own finding is later and on another node.
   * So Timeline can't filter by those, except for a kill that a node sees for itself.
   */
  private Query context(ImmutableQuery query, Duration earlier) {
    Optional<Cause> cause =
        filters.problem().map(id -> Optional.of(id.cause)).orElse(query.cause());
    return cause.filter(Cause::isMemoryKill).isPresent()
        ? query.withCause(cause)
        : ImmutableQuery.builder()
            .applicationId(query.applicationId())
            .user(query.user())
            .since(query.since().map(time -> time.minus(earlier)))
            .build();
  }

  /**
   * Leaves out the repeats, as report does. From the first that may be one, all wait to the end.
   */
  private void printProblem(Archive archive, ImmutableQuery query) {
    Repeats repeats = new Repeats();
    List<Finding> waiting = new ArrayList<>();
    filters.read(
        archive,
        context(query, Repeats.REACH),
        query,
        finding -> {
          Row row = new Row(finding);
          repeats.add(row);
          return (waiting.isEmpty() && !Repeats.mayRepeat(row))
              ? print(finding)
              : waiting.add(finding);
        },
        hidden -> repeats.add(new Row(hidden)));
    for (Finding finding : waiting) {
      if (!repeats.isRepeat(new Row(finding)) && !print(finding)) {
        return;
      }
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
