package io.github.yarncoroner.cli.story;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Suppliers;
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
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One application's findings and OOM kills, with the cluster's record of how it ended. */
public final class PublishedApplication {
  /** An application can have thousands of scale-downs, and each lookup is a request to Timeline. */
  private static final int MAX_LOOKUPS = 200;

  public final Optional<ApplicationEnd> end;

  private final Archive archive;
  private final String id;
  private final List<Finding> findings;
  private final List<OomKill> kills;
  private final Stories stories;
  private final Supplier<Optional<Story>> whole =
      Suppliers.memoize(() -> story(finding -> true, kill -> true));
  private int lookups;

  /** Throws a {@link Problem} if ACLs hide its findings from this user. */
  public PublishedApplication(
      Archive archive, Signatures table, String id, Optional<Instant> since) {
    this.archive = archive;
    this.id = id;
    Query query = ImmutableQuery.builder().applicationId(id).since(since).build();
    end = archive.application(id);
    findings = archive.all(EntryType.CORONER_FINDING, Finding.class, query);
    if (findings.isEmpty()) {
      end.flatMap(ApplicationEnd::user).ifPresent(this::requireAccess);
    }
    if (end.filter(ApplicationEnd::failed).isPresent()
        && findings.stream().allMatch(each -> each.cause().isBenign())) {
      for (Finding master : ofLostMaster(id, end.get(), table)) {
        findings.removeIf(each -> each.id().equals(master.id()));
        findings.add(master);
      }
    }
    findings.replaceAll(archive::withApplication);
    kills = archive.all(EntryType.CORONER_OOM_KILL, OomKill.class, query);
    stories =
        new Stories(
            table,
            container ->
                ++lookups > MAX_LOOKUPS ? Optional.empty() : archive.recordedEnd(container));
  }

  public List<Finding> ofContainer(String containerId) {
    return stories.ofContainer(containerId, findings, kills);
  }

  /**
   * Empty if there is nothing to tell. It is made once, because that takes requests to Timeline.
   */
  public Optional<Story> story() {
    return whole.get();
  }

  /** The story of a part of it, such as one attempt. */
  public Optional<Story> story(Predicate<Finding> whichFindings, Predicate<OomKill> whichKills) {
    return stories.tell(
        end.orElse(ApplicationEnd.unknown(Optional.of(id))),
        findings.stream().filter(whichFindings).collect(toList()),
        kills.stream().filter(whichKills).collect(toList()));
  }

  /** What to say in place of a story. Empty if the cluster has no record of it either. */
  public Optional<String> withoutFindings() {
    return end.map(its -> withoutFindings(archive, its));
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

  private void requireAccess(String owner) {
    if (archive.accessTo(owner) == Access.DENIED) {
      throw new Problem(
          "You have no permission to read the findings of "
              + id
              + ", which belongs to "
              + owner
              + ".",
          "With ACLs on, only its owner and the users in yarn.admin.acl may. Ask one of them.");
    }
  }
}
