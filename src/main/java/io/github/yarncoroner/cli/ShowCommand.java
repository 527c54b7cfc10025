package io.github.yarncoroner.cli;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import io.github.yarncoroner.analysis.engine.Engine;
import io.github.yarncoroner.analysis.engine.Stories;
import io.github.yarncoroner.analysis.paste.ImmutableGiven;
import io.github.yarncoroner.analysis.paste.PasteReader;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Access;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableQuery;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Query;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.render.StoryText;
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
  /** An application can have thousands of scale-downs, and each lookup is a request to Timeline. */
  private static final int MAX_LOOKUPS = 200;

  @Mixin private final Output output = new Output();
  @Mixin private final Source source = new Source();

  @Parameters(
      paramLabel = "ID",
      description =
          "The id of a container, an application, a job, or an attempt at an application or a"
              + " task.")
  private String given = "";

  private int lookups;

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
    Signatures table = Source.signatures();
    Query query = ImmutableQuery.builder().applicationId(id.application).build();
    Optional<ApplicationEnd> end = archive.application(id.application);
    List<Finding> findings = archive.all(EntryType.CORONER_FINDING, Finding.class, query);
    if (findings.isEmpty()) {
      end.flatMap(ApplicationEnd::user).ifPresent(owner -> requireAccess(archive, id, owner));
    }
    if (end.filter(ApplicationEnd::failed).isPresent()
        && findings.stream().allMatch(each -> each.cause().isBenign())) {
      for (Finding master : ofLostMaster(id.application, end.get(), table)) {
        findings.removeIf(each -> each.id().equals(master.id()));
        findings.add(master);
      }
    }
    findings.replaceAll(archive::withApplication);
    List<OomKill> kills = archive.all(EntryType.CORONER_OOM_KILL, OomKill.class, query);
    archive.remark().ifPresent(output::remark);
    Stories stories =
        new Stories(
            table,
            container ->
                ++lookups > MAX_LOOKUPS ? Optional.empty() : archive.recordedEnd(container));

    if (id.isContainer()) {
      print(stories.ofContainer(id.text, findings, kills), archive, id);
      return;
    }
    if (!id.isTask()) {
      findings.removeIf(each -> !id.covers(each));
      kills.removeIf(each -> !id.covers(each.containerId()));
    }
    Optional<Story> story =
        stories.tell(
            end.orElse(ApplicationEnd.unknown(Optional.of(id.application))), findings, kills);
    if (id.isTask()) {
      print(
          story.map(Story::findings).orElse(emptyList()).stream()
              .filter(id::covers)
              .collect(toList()),
          archive,
          id);
    } else if (!story.isPresent()) {
      output.nothing(withoutFindings(archive, end.orElseThrow(() -> unknown(archive, id))));
    } else {
      output.story(story.get());
    }
  }

  /**
   * A master whose node went down has no finding, and YARN's diagnostics are all that tell of it.
   */
  private static List<Finding> ofLostMaster(
      String application, ApplicationEnd end, Signatures table) {
    PasteReader reader = new PasteReader(table);
    reader.read("the ResourceManager", end.diagnostics());
    return Engine.explain(reader.deaths(ImmutableGiven.builder().build()), emptyList(), table)
        .stream()
        .filter(each -> each.cause() != Cause.UNKNOWN)
        .map(
            each ->
                ImmutableFinding.copyOf(each)
                    .withApplicationId(application)
                    .withUser(end.user())
                    .withRole(each.role().orElse(Role.APPLICATION_MASTER))
                    .withUnchecked(
                        "Its logs: its own node published no cause, so this is only what YARN"
                            + " recorded."))
        .collect(toList());
  }

  private void print(List<Finding> findings, Archive archive, ShownId id) {
    if (findings.isEmpty()) {
      throw new Problem(
          "There is no finding for " + id.text + " in " + archive.name() + ".",
          "Check the id. A running or successful container has none.");
    }
    findings.forEach(output::finding);
  }

  private static void requireAccess(Archive archive, ShownId id, String owner) {
    if (archive.accessTo(owner) == Access.DENIED) {
      throw new Problem(
          "You have no permission to read the findings of "
              + id.application
              + ", which belongs to "
              + owner
              + ".",
          "With ACLs on, only its owner and the users in yarn.admin.acl may. Ask one of them.");
    }
  }

  private static String withoutFindings(Archive archive, ApplicationEnd end) {
    String caveat =
        end.user()
            .filter(owner -> archive.accessTo(owner) == Access.UNKNOWN)
            .map(
                owner ->
                    " It belongs to "
                        + owner
                        + ", so ACLs, if they are on, may hide its findings from you.")
            .orElse("");
    String fetch = " Try: yarn logs -applicationId " + end.id().orElse("") + " | coroner explain";
    return StoryText.withoutFindings(end) + caveat + (end.failed() ? fetch : "");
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
