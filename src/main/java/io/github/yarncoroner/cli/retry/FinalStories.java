package io.github.yarncoroner.cli.retry;

import static java.util.Collections.emptyList;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.engine.Stories;
import io.github.yarncoroner.analysis.paste.Given;
import io.github.yarncoroner.analysis.paste.PasteReader;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.cli.story.PublishedApplication;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Story;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tells the stories of the applications that a failed run submitted. */
final class FinalStories {
  /** A script can submit hundreds, and it usually stops at the one that fails. */
  private static final int MOST_APPLICATIONS = 10;

  private final Run run;
  private final ClientLines client;
  private final Published published;
  private final Signatures table;
  private final Messages messages;

  FinalStories(
      Run run, ClientLines client, Published published, Signatures table, Messages messages) {
    this.run = run;
    this.client = client;
    this.published = published;
    this.table = table;
    this.messages = messages;
  }

  /**
   * For a Spark job that is known to have failed because of {@code culprits}. The nodes don't see a
   * client-mode driver, so their story is told only if it agrees.
   */
  void tellOf(List<Finding> culprits) throws InterruptedException {
    Finding culprit = culprits.get(0);
    Optional<String> id = client.application().map(Optional::of).orElse(culprit.applicationId());
    Optional<PublishedApplication> application =
        id.isPresent() ? published.whole(id.get()) : Optional.empty();
    Optional<Story> ofNodes =
        application.flatMap(PublishedApplication::story).filter(FinalStories::hasFailure);
    if (ofNodes.filter(story -> isSameFailure(story.first(), culprit)).isPresent()) {
      messages.tell(ofNodes.get());
      return;
    }
    if (ofNodes.isPresent()) {
      messages.say("For what happened to its other containers, run: coroner show " + id.orElse(""));
    }
    new Stories(table)
        .tell(
            application.flatMap(its -> its.end).orElse(ApplicationEnd.unknown(id)),
            culprits,
            emptyList())
        .ifPresent(messages::tell);
  }

  private static boolean isSameFailure(Finding one, Finding other) {
    return one.cause() == other.cause()
        && one.errorKind().equals(other.errorKind())
        && (other.containerId().isPresent() || one.lastTaskError().isPresent());
  }

  /**
   * For a run that may have submitted any number of applications. Those that failed come last.
   *
   * @param explainsOutput whether its output may tell an application's story where the nodes have
   *     no failure
   */
  void tellAll(boolean explainsOutput) throws InterruptedException {
    List<String> all = applications();
    List<String> last = all.subList(Math.max(0, all.size() - MOST_APPLICATIONS), all.size());
    if (last.size() < all.size()) {
      messages.say(
          "It submitted " + all.size() + " applications. These are the last " + last.size() + ".");
    }
    List<Story> ofOutput = explainsOutput && !all.isEmpty() ? explainOutput() : emptyList();
    List<Story> failures = new ArrayList<>();
    for (String id : last) {
      Optional<PublishedApplication> application = published.whole(id);
      Optional<Story> ofNodes = application.flatMap(PublishedApplication::story);
      Optional<ApplicationEnd> end = application.flatMap(its -> its.end);
      Optional<Story> failure =
          Streams.concat(Streams.stream(ofNodes), ofOutput.stream())
              .filter(story -> story.applicationId().equals(Optional.of(id)) && hasFailure(story))
              .findFirst();
      if (end.flatMap(ApplicationEnd::outcome).equals(Optional.of(ApplicationEnd.SUCCEEDED))) {
        messages.say(id + " ended as SUCCEEDED.");
      } else if (failure.isPresent() || ofNodes.isPresent()) {
        failures.add(failure.orElseGet(ofNodes::get));
      } else {
        messages.say(
            application
                .flatMap(PublishedApplication::withoutFindings)
                .orElse(
                    "No finding was found for "
                        + id
                        + ". Try: yarn logs -applicationId "
                        + id
                        + " | coroner explain"));
      }
    }
    failures.sort(comparing(FinalStories::hasFailure));
    failures.forEach(messages::tell);
  }

  private static boolean hasFailure(Story story) {
    return !story.cause().isBenign()
        && story.cause() != Cause.UNKNOWN
        && !story.first().onlyRelaysItsDriver();
  }

  /**
   * Those that a client says it submitted. A client that logs only warnings says no such thing, but
   * its errors name containers. Those count if their application started during the run.
   */
  private List<String> applications() {
    Set<String> ids = new LinkedHashSet<>(client.applications());
    Set<String> mentioned = client.applicationsOfContainers();
    if (!ids.isEmpty() && ids.containsAll(mentioned)) {
      return new ArrayList<>(ids);
    }
    List<ApplicationEnd> started = published.startedMeanwhile();
    started.forEach(each -> each.id().filter(mentioned::contains).ifPresent(ids::add));
    if (ids.isEmpty()) {
      sayThatNoneIsNamed(started);
    }
    return new ArrayList<>(ids);
  }

  private void sayThatNoneIsNamed(List<ApplicationEnd> started) {
    String user = System.getenv().getOrDefault("HADOOP_USER_NAME", System.getProperty("user.name"));
    messages.say("Its output names no YARN application.");
    started.stream()
        .filter(each -> each.user().equals(Optional.of(user)))
        .limit(MOST_APPLICATIONS)
        .forEach(
            each ->
                messages.say(
                    "While it ran, "
                        + user
                        + " started "
                        + each.name().orElse("an application")
                        + ". If that was this command, run: coroner show "
                        + each.id().orElse("")));
  }

  /** An ordinary error in it is left out: it is in plain sight, and may be another step's. */
  private List<Story> explainOutput() {
    PasteReader reader = new PasteReader(table);
    reader.read("its output", messages.redactor().withoutKnownSecrets(run.output()));
    return new Stories(table)
        .ofFiles(reader.deaths(Given.NOTHING), emptyList(), emptyList()).stream()
            .filter(
                story ->
                    story.first().containerId().isPresent()
                        || story.cause().category() == Category.MEMORY)
            .collect(toList());
  }
}
