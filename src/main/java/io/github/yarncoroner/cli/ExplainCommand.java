package io.github.yarncoroner.cli;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.Arrays.asList;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.github.yarncoroner.analysis.engine.Engine;
import io.github.yarncoroner.analysis.paste.Given;
import io.github.yarncoroner.analysis.paste.ImmutableGiven;
import io.github.yarncoroner.analysis.paste.PasteReader;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.render.FindingText;
import io.github.yarncoroner.common.settings.SignatureFolder;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
        "Explain each dead container in pasted diagnostics, logs, 'yarn logs' output or a folder of"
            + " them.")
final class ExplainCommand implements Runnable {
  @Mixin private final Output output = new Output();

  @Option(names = "--container", paramLabel = "ID", description = "Explain just this container.")
  private @Nullable String container;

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
    List<Death> deaths = read(table, given, kills);
    List<Finding> findings = Engine.explain(deaths, kills, table);
    if (findings.isEmpty() && container != null) {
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
    if (findings.isEmpty()) {
      output.nothing(
          "No dead container found. Coroner looked for exit statuses, YARN's kill messages, lost"
              + " executors, failed tasks, fatal errors and OOM kills in containers' cgroups."
              + (kills.isEmpty()
                  ? ""
                  : " The input does hold "
                      + Texts.count(kills.size(), "OOM kill")
                      + ": coroner scan lists them."));
    }
    print(findings);
  }

  /** The reader holds far more than its results, and is let go here. */
  private List<Death> read(Signatures table, Given given, List<OomKill> kills) {
    PasteReader reader = new PasteReader(table);
    Inputs.each(paths, reader::read, output::remark);
    kills.addAll(reader.kills());
    return reader.deaths(given);
  }

  /** In text, a failure that repeats is printed once, and normal stops are only counted. */
  private void print(List<Finding> findings) {
    if (output.json || findings.size() <= 1) {
      findings.forEach(output::finding);
      return;
    }
    List<Finding> stops = new ArrayList<>();
    Map<List<?>, Finding> firstOfKind = new LinkedHashMap<>();
    ListMultimap<List<?>, String> repeats = ArrayListMultimap.create();
    for (Finding each : findings) {
      if (each.cause().isBenign()) {
        stops.add(each);
      } else if (firstOfKind.putIfAbsent(kindOf(each), each) != null) {
        repeats.put(kindOf(each), each.containerId().orElse(each.task().orElse("")));
      }
    }
    firstOfKind.forEach(
        (kind, first) -> {
          output.finding(first);
          new FindingText(output.screen()).repeats(first, repeats.get(kind));
        });
    new FindingText(output.screen()).count(stops, stops.size() == findings.size());
  }

  private static List<?> kindOf(Finding finding) {
    return asList(
        finding.applicationId(),
        finding.role(),
        finding.cause(),
        finding.signature(),
        finding.errorKind(),
        Advice.conf(finding.advice()));
  }
}
