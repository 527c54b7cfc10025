package io.github.yarncoroner.analysis.engine;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.advise.SparkQueryAdvice;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableGroup;
import io.github.yarncoroner.common.model.ImmutableStory;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.RecordedEnd;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.text.Sizes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tells an application's story from its findings, which each node made alone. */
public final class Stories {
  private static final int NAMED_IN_GROUP = 5;
  private static final Duration KILL_TO_FAILURE = Duration.ofMinutes(10);
  private static final Comparator<Finding> IN_TIME =
      comparing((Finding each) -> each.finishedAt().orElse(Instant.MAX)).thenComparing(Finding::id);

  private Stories() {}

  /** One container's findings, one for each life, with what the rest of its application adds. */
  public static List<Finding> ofContainer(
      String containerId,
      List<Finding> all,
      List<OomKill> kills,
      Function<String, Optional<RecordedEnd>> recorded,
      Signatures table) {
    Hindsight hindsight = new Hindsight(all, kills, recorded, table);
    Optional<String> id = Optional.of(containerId);
    List<Finding> own =
        Stream.concat(all.stream(), hindsight.unseen(all).stream())
            .filter(each -> each.containerId().equals(id))
            .map(hindsight::revise)
            .collect(toList());
    Stream<Finding> outlived =
        kills.stream()
            .filter(
                kill ->
                    kill.containerId().equals(id)
                        && own.stream().noneMatch(each -> hindsight.ended(kill, each)))
            .map(kill -> asFinding(kill, false));
    return Stream.concat(own.stream(), outlived).sorted(IN_TIME).collect(toList());
  }

  /** Empty if there is nothing to tell. */
  public static Optional<Story> tell(
      String applicationId,
      Optional<String> finalStatus,
      List<Finding> published,
      List<OomKill> kills,
      Function<String, Optional<RecordedEnd>> recorded,
      Signatures table) {
    Hindsight hindsight = new Hindsight(published, kills, recorded, table);
    List<Finding> findings =
        published.stream().map(hindsight::revise).collect(toCollection(ArrayList::new));
    findings.addAll(hindsight.unseen(published));
    findings.sort(IN_TIME);
    List<OomKill> outlived =
        kills.stream()
            .filter(kill -> findings.stream().noneMatch(each -> hindsight.ended(kill, each)))
            .sorted(comparing(kill -> kill.time().orElse(Instant.MAX)))
            .collect(toList());
    Optional<Finding> first =
        firstCause(
            findings, outlived, finalStatus.equals(Optional.of(ApplicationEnd.FAILED)), table);
    if (!first.isPresent()) {
      return Optional.empty();
    }
    List<Advice> advice = advice(first.get(), findings, outlived, table);
    return Optional.of(
        ImmutableStory.builder()
            .applicationId(applicationId)
            .finalStatus(finalStatus)
            .cause(first.get().cause())
            .confidence(first.get().confidence())
            .summary(first.get().summary())
            .first(first.get())
            .then(fold(findings.stream().filter(each -> !each.equals(first.get()))))
            .advice(advice)
            .conf(Advice.conf(advice))
            .findings(findings)
            .oomKills(outlived)
            .build());
  }

  private static Optional<Finding> firstCause(
      List<Finding> findings, List<OomKill> outlived, boolean failed, Signatures table) {
    Optional<Finding> failure =
        findings.stream()
            .filter(each -> !each.cause().isBenign())
            .min(comparing(each -> each.cause() == Cause.WORKERS_FAILED));
    // An executor outlives its Python worker, and the job then fails with an error that names no
    // cause.
    Optional<OomKill> kill =
        outlived.stream()
            .filter(each -> !failure.isPresent() || mayFollow(failure.get(), each, table))
            .findFirst();
    if (kill.isPresent()) {
      return kill.map(each -> asFinding(each, failure.isPresent()));
    }
    // A stop that is no container's fault still fails the application, if it took its last master.
    Optional<Finding> lostMaster =
        findings.stream()
            .filter(each -> failed && isMaster(each))
            .reduce((earlier, later) -> later);
    return failure.isPresent()
        ? failure
        : lostMaster.isPresent() ? lostMaster : findings.stream().findFirst();
  }

  public static boolean isMaster(Finding finding) {
    return finding
        .role()
        .map(Role::leadsApplication)
        .orElse(finding.containerId().filter(Ids::isFirstContainer).isPresent());
  }

  private static boolean mayFollow(Finding failure, OomKill kill, Signatures table) {
    boolean soon =
        kill.time().isPresent()
            && failure
                .finishedAt()
                .filter(
                    end ->
                        !end.isBefore(kill.time().get())
                            && end.isBefore(kill.time().get().plus(KILL_TO_FAILURE)))
                .isPresent();
    return soon && quotes(failure, Clue.PYTHON_WORKER_GONE, table);
  }

  private static boolean quotes(Finding finding, Clue clue, Signatures table) {
    return finding.evidence().stream()
        .anyMatch(each -> Excerpt.has(table.search().in(each.text()), row -> row.has(clue)));
  }

  private static Finding asFinding(OomKill kill, boolean jobFailed) {
    return ImmutableFinding.builder()
        .containerId(kill.containerId())
        .applicationId(kill.applicationId())
        .node(kill.node())
        .user(kill.user())
        .finishedAt(kill.time())
        .cause(kill.cause())
        .killer(kill.killer())
        .retry(Hindsight.retryAfter(kill))
        .confidence(jobFailed ? Confidence.LIKELY : Confidence.CERTAIN)
        .summary(
            Hindsight.sentence(kill)
                + " The container lived on"
                + (jobFailed ? ", and the job then failed on a lost Python worker." : "."))
        .nodeMemory(kill.nodeMemory())
        .evidence(kill.evidence())
        .advice(kill.advice())
        .build();
  }

  private static Optional<String> workOf(Finding finding) {
    boolean taskManager =
        finding.framework().equals(Optional.of(Framework.FLINK)) && !isMaster(finding);
    return (taskManager ? finding.containerId() : finding.task())
        .map(id -> id + finding.vertex().map(vertex -> " (" + vertex + ")").orElse(""));
  }

  private static List<Story.Group> fold(Stream<Finding> findings) {
    return findings
        .collect(groupingBy(each -> each.cause() + each.noun(), LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(
            alike ->
                ImmutableGroup.builder()
                    .cause(alike.get(0).cause())
                    .noun(alike.get(0).noun())
                    .containers(alike.size())
                    .tasks(
                        alike.stream()
                            .flatMap(each -> Streams.stream(workOf(each)))
                            .limit(NAMED_IN_GROUP)
                            .collect(toList()))
                    .nodes(
                        (int)
                            alike.stream()
                                .map(Finding::node)
                                .filter(Optional::isPresent)
                                .distinct()
                                .count())
                    .summary(alike.get(0).summary())
                    .build())
        .collect(toList());
  }

  /**
   * The first cause's advice, then other failures' settings. Of two values for one setting, the
   * larger.
   */
  private static List<Advice> advice(
      Finding first, List<Finding> findings, List<OomKill> outlived, Signatures table) {
    List<Advice> all = new ArrayList<>(first.advice());
    skew(findings).ifPresent(all::add);
    if (fetchesFailedAfterScaleDown(findings, table)) {
      all.add(0, SparkQueryAdvice.fetchesAfterScaleDown());
    }
    // A master's advice on its workers is from hearsay, and their own findings know better.
    Stream.concat(
            findings.stream()
                .filter(each -> each.cause() != Cause.WORKERS_FAILED)
                .flatMap(each -> each.advice().stream()),
            outlived.stream().flatMap(each -> each.advice().stream()))
        .filter(each -> each.assignment().isPresent())
        .forEach(all::add);
    Map<String, Advice> bySetting = new LinkedHashMap<>();
    all.forEach(
        each ->
            bySetting.merge(
                each.setting().orElse(each.text()),
                each,
                (one, other) ->
                    size(other) > size(one) && one.audience() == Advice.Audience.OWNER
                        ? other
                        : one));
    // None is cut, since settings belong together.
    return ImmutableList.copyOf(bySetting.values());
  }

  private static long size(Advice advice) {
    return advice.suggested().map(value -> Sizes.parse(value, MIB).orElse(0L)).orElse(-1L);
  }

  /** The same task killed most of the executors that died, while others of its stage finished. */
  private static Optional<Advice> skew(List<Finding> findings) {
    List<Finding> starved =
        findings.stream()
            .filter(each -> each.category() == Category.MEMORY && !each.unfinishedTasks().isEmpty())
            .collect(toList());
    Multiset<String> tasks = LinkedHashMultiset.create();
    starved.forEach(each -> tasks.addAll(each.unfinishedTasks()));
    Set<String> stages = new HashSet<>();
    findings.forEach(each -> stages.addAll(each.stagesWithFinishedTasks()));
    return tasks.entrySet().stream()
        .filter(task -> stages.stream().anyMatch(requireNonNull(task.getElement())::endsWith))
        .max(comparingInt(Multiset.Entry::getCount))
        .filter(task -> task.getCount() >= 2 && task.getCount() * 2 > starved.size())
        .map(task -> SparkQueryAdvice.skew(requireNonNull(task.getElement()), task.getCount()));
  }

  private static boolean fetchesFailedAfterScaleDown(List<Finding> findings, Signatures table) {
    List<Finding> executors =
        findings.stream()
            .filter(each -> each.role().equals(Optional.of(Role.EXECUTOR)))
            .collect(toList());
    return executors.stream().allMatch(each -> each.cause().isBenign())
        && executors.stream().anyMatch(each -> each.cause() == Cause.STOPPED_BY_APPLICATION)
        && findings.stream().anyMatch(each -> quotes(each, Clue.FETCH_FAILED, table));
  }
}
