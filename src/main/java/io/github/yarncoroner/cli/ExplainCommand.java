package io.github.yarncoroner.cli;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.github.yarncoroner.analysis.engine.Engine;
import io.github.yarncoroner.analysis.engine.Stories;
import io.github.yarncoroner.analysis.paste.Given;
import io.github.yarncoroner.analysis.paste.ImmutableGiven;
import io.github.yarncoroner.analysis.paste.PasteReader;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.render.Screen;
import io.github.yarncoroner.common.render.StoryText;
import io.github.yarncoroner.common.settings.SignatureFolder;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Findings from files, with no cluster. */
@Command(
    name = "explain",
    description =
        "Say why a job or a container failed, from pasted diagnostics, logs, 'yarn logs' output or"
            + " a folder of them.")
final class ExplainCommand implements Runnable {
  /** With more failed applications than this, each gets only a few lines. */
  private static final int WHOLE_STORIES = 3;

  @Mixin private final Output output = new Output();

  @Option(names = "--container", paramLabel = "ID", description = "Explain just this container.")
  private @Nullable String container;

  @Option(
      names = "--story",
      description =
          "Tell each application's story in full. With --json, print stories and not findings.")
  private boolean story;

  @Option(names = "--exit-status", paramLabel = "N", description = "Its exit status.")
  private @Nullable Integer exitStatus;

  @Option(names = "--allocated-mb", paramLabel = "N", description = "Its allocation.")
  private @Nullable Integer allocatedMb;

  @Option(
      names = "--pid",
      paramLabel = "N",
      description = "One of its processes, to find in a kernel log. Repeatable.")
  private List<Integer> pids = new ArrayList<>();

  @Option(
      names = "--signatures",
      paramLabel = "PATH",
      description = "Use a site's own signatures too: a YAML file, or a folder of them.")
  private @Nullable Path signatures;

  @Parameters(paramLabel = "PATH", description = "Files or folders. Standard input by default.")
  private List<String> paths = new ArrayList<>();

  @Override
  public void run() {
    if (container != null && !Ids.isContainer(container)) {
      throw output.wrongUsage(
          "'"
              + container
              + "' is not a container id, such as container_1650941597513_0076_01_000007");
    }
    if (allocatedMb != null && allocatedMb <= 0) {
      throw output.wrongUsage("--allocated-mb must be above 0");
    }
    Given given =
        ImmutableGiven.builder()
            .containerId(Optional.ofNullable(container))
            .exitStatus(Optional.ofNullable(exitStatus))
            .allocatedBytes(Optional.ofNullable(allocatedMb).map(mb -> mb * MIB))
            .pids(pids)
            .build();
    if (paths.isEmpty() && Output.isTerminal(0)) {
      output.remark("Paste the diagnostics or logs, then press Ctrl-D.");
    }
    Signatures table =
        signatures == null
            ? Signatures.builtIn()
            : Signatures.withSite(SignatureFolder.read(signatures));
    List<OomKill> kills = new ArrayList<>();
    List<ApplicationEnd> applications = new ArrayList<>();
    List<Death> deaths = read(table, given, kills, applications);
    if (deaths.isEmpty() && container != null) {
      throw new Problem(
          "The input doesn't show that " + container + " died.",
          "Check the id, or give its --exit-status.");
    }
    if (deaths.size() > 1 && (exitStatus != null || allocatedMb != null || !pids.isEmpty())) {
      output.remark(
          "The input holds "
              + deaths.size()
              + " deaths, so --exit-status, --allocated-mb and --pid were not used. Add"
              + " --container.");
    }
    if (deaths.isEmpty()) {
      sayThatNothingFailed(applications, kills);
    } else if (!story && (output.json || container != null)) {
      Engine.explain(deaths, kills, table).forEach(output::finding);
    } else {
      print(new Stories(table).ofFiles(deaths, kills, applications));
    }
  }

  /** The reader holds far more than its results, and is let go here. */
  private List<Death> read(
      Signatures table, Given given, List<OomKill> kills, List<ApplicationEnd> applications) {
    PasteReader reader = new PasteReader(table);
    Inputs.each(paths, reader::read, output::remark);
    kills.addAll(reader.kills());
    List<Death> deaths = reader.deaths(given);
    applications.addAll(reader.applications());
    return deaths;
  }

  private void sayThatNothingFailed(List<ApplicationEnd> applications, List<OomKill> kills) {
    String ofApplication =
        applications.stream()
            .filter(each -> applications.size() == 1 && each.mode().isPresent() && each.hasEnded())
            .map(StoryText::withoutFindings)
            .collect(joining());
    if (!ofApplication.isEmpty() && kills.isEmpty()) {
      output.nothing("No dead container found. " + ofApplication);
      return;
    }
    output.nothing(
        "No dead container found. Coroner looked for exit statuses, YARN's kill messages, lost"
            + " executors, failed tasks, fatal errors and OOM kills in containers' cgroups."
            + (kills.isEmpty()
                ? ""
                : " The input does hold "
                    + Texts.count(kills.size(), "OOM kill")
                    + ": coroner scan lists them."));
  }

  private void print(List<Story> stories) {
    if (output.json || story || stories.size() == 1) {
      stories.forEach(output::story);
      return;
    }
    List<Story> failed =
        stories.stream().filter(each -> !each.cause().isBenign()).collect(toList());
    Screen screen = output.screen();
    if (failed.size() <= WHOLE_STORIES) {
      failed.forEach(output::story);
    } else {
      screen.line("Containers failed in " + Texts.count(failed.size(), "application") + ".");
      failed.forEach(new StoryText(screen)::printBriefly);
    }
    if (!failed.isEmpty()) {
      screen.blank();
    }
    int quiet = stories.size() - failed.size();
    screen.paragraph(
        "",
        (quiet == 0
                ? ""
                : "In "
                    + Texts.count(quiet, "application")
                    + ", containers only stopped normally. ")
            + "--story tells each application in full, and --container ID shows one container.");
  }
}
