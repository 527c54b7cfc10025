package io.github.yarncoroner.cli.retry;

import static java.util.Collections.emptyList;

import io.github.yarncoroner.analysis.engine.Stories;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.cli.story.PublishedApplication;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableQuery;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Query;
import io.github.yarncoroner.common.model.RunMode;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.text.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Reads what the nodes publish about a run's applications, and waits for what is on its way. */
final class Published {
  /** A node waits some seconds for the kernel's log before it publishes a death by signal. */
  private static final Duration LEAST_WAIT = Duration.ofSeconds(8);

  private static final Duration MOST_WAIT = Duration.ofSeconds(30);
  private static final Duration BETWEEN_READS = Duration.ofSeconds(1);
  private static final Duration CLOCK_DIFFERENCE = Duration.ofMinutes(5);

  private final Cluster cluster;
  private final Signatures table;
  private final Signals signals;
  private final Messages messages;
  private final Run run;
  private Optional<Archive> archive = Optional.empty();
  private boolean unreadable;

  Published(Cluster cluster, Signatures table, Signals signals, Messages messages, Run run) {
    this.cluster = cluster;
    this.table = table;
    this.signals = signals;
    this.messages = messages;
    this.run = run;
  }

  /**
   * The story to decide a rerun by. It is made of findings alone, since any user can write what
   * Timeline says of an application.
   */
  Optional<Story> ofFindings(String application, Predicate<Optional<Story>> complete)
      throws InterruptedException {
    Query query =
        ImmutableQuery.builder()
            .applicationId(application)
            .since(run.startedAt().minus(CLOCK_DIFFERENCE))
            .build();
    return await(
            source ->
                new Stories(table)
                    .tell(
                        ApplicationEnd.unknown(Optional.of(application)),
                        source.all(EntryType.CORONER_FINDING, Finding.class, query),
                        source.all(EntryType.CORONER_OOM_KILL, OomKill.class, query)),
            story -> story,
            complete)
        .flatMap(story -> story);
  }

  /** What show would read, once the nodes have had time to publish it. */
  Optional<PublishedApplication> whole(String application) throws InterruptedException {
    Optional<ApplicationEnd> end =
        ask(source -> source.application(application)).flatMap(its -> its);
    // HiveServer2 keeps sessions open, so one that is older than the run has other queries'
    // failures.
    Optional<Instant> since =
        end.filter(its -> its.mode().equals(Optional.of(RunMode.SESSION)))
            .flatMap(ApplicationEnd::startedAt)
            .filter(start -> start.isBefore(run.startedAt()))
            .map(start -> run.startedAt());
    Function<Archive, PublishedApplication> reader =
        source -> new PublishedApplication(source, table, application, since);
    return end.flatMap(ApplicationEnd::outcome).equals(Optional.of(ApplicationEnd.SUCCEEDED))
        ? ask(reader)
        : await(reader, PublishedApplication::story, read -> !isMasterToCome(read));
  }

  /** A master's finding comes last, and only it has a Tez session's results. */
  private static boolean isMasterToCome(PublishedApplication application) {
    List<Finding> findings = application.story().map(Story::findings).orElse(emptyList());
    boolean anyFailure = findings.stream().anyMatch(each -> !each.cause().isBenign());
    return findings.stream().noneMatch(Finding::isMaster)
        && application
            .end
            .filter(
                end ->
                    end.mode().equals(Optional.of(RunMode.SESSION))
                        ? end.hasEnded() && anyFailure
                        : end.failed() || (!end.hasEnded() && anyFailure))
            .isPresent();
  }

  /** The applications of any user that started while the run lasted. */
  List<ApplicationEnd> startedMeanwhile() {
    List<ApplicationEnd> started = new ArrayList<>();
    ask(
        source -> {
          source.readApplications(run.startedAt(), started::add);
          return started;
        });
    started.removeIf(each -> each.startedAt().orElse(Instant.MAX).isAfter(run.endedAt()));
    return started;
  }

  /** Reads until {@code complete} holds and nothing more has come, or until the time is up. */
  private <T> Optional<T> await(
      Function<Archive, T> reader, Function<T, Optional<Story>> storyOf, Predicate<T> complete)
      throws InterruptedException {
    Optional<T> read = ask(reader);
    while (read.isPresent() && !hasWaited(MOST_WAIT) && signals.sleep(BETWEEN_READS)) {
      Optional<Story> earlier = read.flatMap(storyOf);
      read = ask(reader);
      Optional<Story> story = read.flatMap(storyOf);
      boolean clear = story.filter(Published::needsNothingMore).isPresent();
      if (story.equals(earlier)
          && read.filter(complete).isPresent()
          && (clear || hasWaited(LEAST_WAIT))) {
        break;
      }
    }
    return read;
  }

  private static boolean needsNothingMore(Story story) {
    return story.confidence() == Confidence.CERTAIN
        && story.cause().category() == Category.MEMORY
        && !story.mode().equals(Optional.of(RunMode.SESSION));
  }

  private boolean hasWaited(Duration time) {
    return run.endedAt().plus(time).isBefore(Instant.now());
  }

  /** Empty if the findings can't be read, which it says once. */
  private <T> Optional<T> ask(Function<Archive, T> reader) {
    try {
      if (!unreadable) {
        archive = Optional.of(archive.orElseGet(cluster::findings));
        return archive.map(reader);
      }
    } catch (Problem failure) {
      unreadable = true;
      messages.say(failure.what() + " So only the job's own output is explained.");
    }
    return Optional.empty();
  }
}
