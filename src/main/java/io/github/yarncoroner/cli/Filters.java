package io.github.yarncoroner.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import io.github.yarncoroner.analysis.engine.MastersWord;
import io.github.yarncoroner.cli.report.JobNames;
import io.github.yarncoroner.cli.report.ProblemId;
import io.github.yarncoroner.cli.report.Row;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableQuery;
import io.github.yarncoroner.common.model.Query;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.text.Texts;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options by which list and report choose findings. They combine. */
final class Filters {
  @Option(names = "--cause", paramLabel = "CAUSE", description = "Such as KERNEL_OOM_NODE.")
  private @Nullable Cause cause;

  @Option(
      names = "--category",
      paramLabel = "CATEGORY",
      description = "One of: ${COMPLETION-CANDIDATES}.")
  private @Nullable Category category;

  @Option(names = "--app", paramLabel = "ID", description = "An application's id.")
  private @Nullable String application;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description =
          "An application's name, or a job's, which is that without dates and run numbers.")
  private @Nullable String name;

  @Option(names = "--user", paramLabel = "NAME", description = "The application's user.")
  private @Nullable String user;

  @Option(
      names = "--queue",
      paramLabel = "NAME",
      description = "With or without 'root.'. It includes the queues below it.")
  private @Nullable String queue;

  @Option(names = "--node", paramLabel = "HOST", description = "The node's host name.")
  private @Nullable String node;

  @Option(names = "--role", paramLabel = "ROLE", description = "One of: ${COMPLETION-CANDIDATES}.")
  private @Nullable Role role;

  @Option(
      names = "--signature",
      paramLabel = "ID",
      description = "The signature that decided the cause, such as jdbc-unreachable.")
  private @Nullable String signature;

  @Option(
      names = "--problem",
      paramLabel = "ID",
      converter = ProblemId.Parser.class,
      description = "A problem's id, as report prints it.")
  private @Nullable ProblemId problem;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      converter = Moment.class,
      description = "From this time on: " + Moment.HELP)
  private @Nullable Instant since;

  @Option(
      names = "--until",
      paramLabel = "TIME",
      converter = Moment.class,
      description = "Before this time. A date means its first moment.")
  private @Nullable Instant until;

  private long unnamed;

  ImmutableQuery query(Output output) {
    if (application != null && !Ids.isApplication(application)) {
      throw output.wrongUsage(
          "'" + application + "' is not an application id, such as application_1650941597513_0076");
    }
    if (since != null && until != null && !since.isBefore(until)) {
      throw output.wrongUsage("--since must be before --until");
    }
    return ImmutableQuery.builder()
        .cause(Optional.ofNullable(cause))
        .category(Optional.ofNullable(category))
        .applicationId(Optional.ofNullable(application))
        .user(Optional.ofNullable(user))
        .node(Optional.ofNullable(node).map(host -> host.replaceFirst("^([^:]+):\\d+$", "$1")))
        .since(Optional.ofNullable(since))
        .until(Optional.ofNullable(until))
        .build();
  }

  Optional<ProblemId> problem() {
    return Optional.ofNullable(problem);
  }

  /**
   * Reads what {@code context} chooses, which must be whole applications and enough to judge by.
   * Each finding gets its master's word, and only then is it tested by {@code query} and the other
   * filters. One that passes goes to {@code shown}, with its application's name and queue, for as
   * long as that returns true.
   */
  void read(
      Archive archive,
      Query context,
      Query query,
      Predicate<Finding> shown,
      Consumer<Finding> hidden) {
    MastersWord revised =
        new MastersWord(
            Suppliers.memoize(Source::signatures),
            finding -> {
              Optional<Finding> chosen =
                  Optional.of(finding)
                      .filter(query::matches)
                      .filter(each -> Query.allows(Optional.ofNullable(role), each.role()))
                      .filter(
                          each -> Query.allows(Optional.ofNullable(signature), each.signature()))
                      .map(archive::withApplication)
                      .filter(this::hasNameAndQueue)
                      .filter(each -> problem == null || problem.covers(new Row(each)));
              if (!chosen.isPresent()) {
                hidden.accept(finding);
              }
              return chosen.map(shown::test).orElse(true);
            });
    archive.read(EntryType.CORONER_FINDING, context, entry -> revised.add((Finding) entry));
    revised.finish();
  }

  void remarkOnWhatWasLeftOut(Archive archive, Output output) {
    archive.remark().ifPresent(output::remark);
    if (unnamed > 0) {
      output.remark(
          "Left out "
              + Texts.count(unnamed, "finding")
              + " whose "
              + (queue != null ? "queue" : "job's name")
              + " could not be looked up. That needs the ResourceManager, or"
              + " yarn.system-metrics-publisher.enabled.");
    }
  }

  private boolean hasNameAndQueue(Finding finding) {
    String itsName = finding.applicationName().orElse(finding.applicationId().orElse(""));
    boolean named =
        name == null
            || name.equals(itsName)
            || (finding.applicationName().isPresent() && name.equals(JobNames.of(itsName)));
    boolean queued =
        queue == null
            || (finding.queue().isPresent()
                && Row.fullQueue(finding.queue().get()).startsWith(Row.fullQueue(queue)));
    unnamed +=
        (!named && !finding.applicationName().isPresent())
                || (!queued && !finding.queue().isPresent())
            ? 1
            : 0;
    return named && queued;
  }

  /** As they could be typed again, each after a space, but for the times and the problem. */
  String asOptions() {
    Map<String, Optional<?>> options =
        ImmutableMap.<String, Optional<?>>builder()
            .put("cause", Optional.ofNullable(cause))
            .put("category", Optional.ofNullable(category))
            .put("app", Optional.ofNullable(application))
            .put("name", Optional.ofNullable(name))
            .put("user", Optional.ofNullable(user))
            .put("queue", Optional.ofNullable(queue))
            .put("node", Optional.ofNullable(node))
            .put("role", Optional.ofNullable(role))
            .put("signature", Optional.ofNullable(signature))
            .buildOrThrow();
    return options.entrySet().stream()
        .filter(each -> each.getValue().isPresent())
        .map(each -> " --" + each.getKey() + " " + Texts.forShell(each.getValue().get().toString()))
        .collect(joining());
  }

  /** All but the times, for a message. */
  String inWords() {
    return (asOptions() + problem().map(id -> " --problem " + id).orElse("")).trim();
  }
}
