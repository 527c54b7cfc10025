package io.github.yarncoroner.cli;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import io.github.yarncoroner.cli.story.PublishedApplication;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.text.Problem;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** One post-mortem, or an application's story. */
@Command(
    name = "show",
    description =
        "Show a container's post-mortem, or an application's story with its first cause on top.")
final class ShowCommand implements Runnable {
  @Mixin private final Output output = new Output();
  @Mixin private final Source source = new Source();

  @Parameters(
      paramLabel = "ID",
      description =
          "The id of a container, an application, a job, or an attempt at an application or a"
              + " task.")
  private String given = "";

  @Override
  public void run() {
    ShownId id =
        ShownId.parse(given)
            .orElseThrow(
                () ->
                    output.wrongUsage(
                        "'"
                            + given
                            + "' is neither a container's id nor an application's, a job's or an"
                            + " attempt's"));
    Archive archive = source.open(output.commandLine());
    PublishedApplication application =
        new PublishedApplication(archive, Source.signatures(), id.application, Optional.empty());
    archive.remark().ifPresent(output::remark);
    if (id.isContainer()) {
      print(application.ofContainer(id.text), archive, id);
      return;
    }
    if (id.isTask()) {
      List<Finding> all = application.story().map(Story::findings).orElse(emptyList());
      print(all.stream().filter(id::covers).collect(toList()), archive, id);
      return;
    }
    Optional<Story> story = application.story(id::covers, kill -> id.covers(kill.containerId()));
    if (story.isPresent()) {
      output.story(story.get());
    } else {
      output.nothing(application.withoutFindings().orElseThrow(() -> unknown(archive, id)));
    }
  }

  private void print(List<Finding> findings, Archive archive, ShownId id) {
    if (findings.isEmpty()) {
      throw new Problem(
          "There is no finding for " + id.text + " in " + archive.name() + ".",
          "Check the id. A running or successful container has none.");
    }
    findings.forEach(output::finding);
  }

  private static Problem unknown(Archive archive, ShownId id) {
    return new Problem(
        id.application
            + " is not known: there is no finding for it in "
            + archive.name()
            + ", and no record that it ran.",
        "Check the id. Old applications expire from Timeline, and a journal has only its own node's"
            + " findings.");
  }
}
