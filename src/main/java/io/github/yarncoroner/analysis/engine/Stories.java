package io.github.yarncoroner.analysis.engine;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Dag;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.ImmutableApplicationEnd;
import io.github.yarncoroner.common.model.ImmutableDag;
import io.github.yarncoroner.common.model.ImmutableGroup;
import io.github.yarncoroner.common.model.ImmutableStory;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.RecordedEnd;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.RunMode;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.time.LogTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tells an application's story from its findings, which were each made alone. */
public final class Stories {
  private static final int NAMED_IN_GROUP = 5;

  /** Findings from pasted logs have no time, and stay in the order in which they came. */
  private static final Comparator<Finding> IN_TIME =
      comparing((Finding each) -> each.finishedAt().orElse(Instant.MAX))
          .thenComparing(each -> each.finishedAt().isPresent() ? each.id() : "");

  private final Signatures table;
  private final Function<String, Optional<RecordedEnd>> recorded;

  /** {@code recorded} looks up how the ResourceManager saw a container end. */
  public Stories(Signatures table, Function<String, Optional<RecordedEnd>> recorded) {
    this.table = table;
    this.recorded = recorded;
  }

  public Stories(Signatures table) {
    this(table, container -> Optional.empty());
  }

  /** One container's findings, one for each life, with what the rest of its application adds. */
  public List<Finding> ofContainer(String containerId, List<Finding> all, List<OomKill> kills) {

    // Each lookup is a request, so only this container's record is asked for.
    Hindsight hindsight =
        new Hindsight(
            all,
            other -> other.equals(containerId) ? recorded.apply(other) : Optional.empty(),
            table);
    PublishedKills published = new PublishedKills(kills, all);
    Stream<Finding> outlived =
        published.outlived().stream().map(kill -> PublishedKills.asFinding(kill, false));
    return Stream.concat(joined(all, published, hindsight).stream(), outlived)
        .filter(each -> each.containerId().equals(Optional.of(containerId)))
        .sorted(IN_TIME)
        .collect(toList());
  }

  /** A story for each application that these deaths from files belong to. */
  public List<Story> ofFiles(List<Death> deaths, List<OomKill> kills, List<ApplicationEnd> logged) {
    Optional<LogTime> anyTime =
        deaths.stream().flatMap(each -> Streams.stream(each.lastSeen())).findFirst();
    List<Death> inOrder = new ArrayList<>(deaths);
    inOrder.sort(
        comparingLong(
                (Death each) ->
                    each.lastSeen()
                        .flatMap(time -> anyTime.map(time::secondsAfter))
                        .orElse(Long.MAX_VALUE))
            .thenComparing(each -> each.containerId().orElse("~")));
    Set<Optional<String>> named =
        deaths.stream().map(Death::applicationId).filter(Optional::isPresent).collect(toSet());
    Map<Optional<String>, List<Finding>> byApplication =
        Engine.explain(inOrder, kills, table).stream()
            .collect(
                groupingBy(
                    each -> named.size() == 1 ? named.iterator().next() : each.applicationId(),
                    LinkedHashMap::new,
                    toList()));
    Map<Optional<String>, ApplicationEnd> known = Maps.uniqueIndex(logged, ApplicationEnd::id);
    List<Story> stories = new ArrayList<>();
    byApplication.forEach(
        (id, findings) ->
            tell(known.getOrDefault(id, ApplicationEnd.unknown(id)), findings, emptyList())
                .ifPresent(stories::add));
    return stories;
  }

  /** Empty if there is nothing to tell. */
  public Optional<Story> tell(ApplicationEnd end, List<Finding> published, List<OomKill> kills) {
    PublishedKills ofApplication = new PublishedKills(kills, published);
    List<Finding> findings =
        joined(published, ofApplication, new Hindsight(published, recorded, table));
    List<OomKill> outlived = ofApplication.outlived();
    ApplicationEnd application = ImmutableApplicationEnd.copyOf(end).withMode(mode(end, findings));
    List<Dag> dags = dags(end, findings);
    return new FirstCause(application, findings, dags, table)
        .among(outlived)
        .map(
            first -> {
              List<Advice> advice = StoryAdvice.of(first, findings, outlived, table);
              return ImmutableStory.builder()
                  .applicationId(end.id())
                  .finalStatus(application.outcome())
                  .mode(application.mode())
                  .dags(dags)
                  .cause(first.cause())
                  .confidence(first.confidence())
                  .summary(first.summary())
                  .first(first)
                  .then(fold(findings, first, advice))
                  .advice(advice)
                  .conf(Advice.conf(advice))
                  .findings(findings)
                  .oomKills(outlived)
                  .build();
            });
  }

  /** One finding for each death, by the best evidence. */
  private List<Finding> joined(List<Finding> published, PublishedKills kills, Hindsight hindsight) {
    List<Finding> all =
        published.stream()
            .map(kills::revise)
            .map(hindsight::revise)
            .collect(toCollection(ArrayList::new));
    all.addAll(hindsight.unseen(published));
    all.sort(IN_TIME);
    return all.stream().map(each -> Recount.of(each, all, table)).collect(toList());
  }

  /** A node knows a master's launch command, which YARN's records may lack. */
  private static Optional<RunMode> mode(ApplicationEnd end, List<Finding> findings) {
    for (Finding each : findings) {
      if (each.framework().equals(Optional.of(Framework.TEZ))) {
        return Optional.of(RunMode.SESSION);
      }
      if (each.framework().equals(Optional.of(Framework.SPARK))
          && each.isMaster()
          && each.finishedAt().isPresent()) {
        return Optional.of(RunMode.CLIENT)
            .filter(unused -> each.role().equals(Optional.of(Role.APPLICATION_MASTER)));
      }
    }
    return end.mode();
  }

  /** Those that its master tells of, and those that only a failed task does. */
  private static List<Dag> dags(ApplicationEnd end, List<Finding> findings) {
    Map<Integer, Dag> dags = new TreeMap<>();
    Stream.concat(end.dags().stream(), findings.stream().flatMap(each -> each.dags().stream()))
        .forEach(dag -> dags.put(dag.number(), dag));
    for (Finding task : Lists.reverse(findings)) {
      task.dag()
          .filter(unused -> !task.cause().isBenign())
          .map(number -> dags.getOrDefault(number, ImmutableDag.builder().number(number).build()))
          .ifPresent(
              dag ->
                  dags.put(
                      dag.number(), ImmutableDag.copyOf(dag).withFirstFailure(task.summary())));
    }
    return new ArrayList<>(dags.values());
  }

  private List<Story.Group> fold(List<Finding> findings, Finding first, List<Advice> given) {
    return findings.stream()
        .map(each -> first.lastTaskError().isPresent() ? LastTasks.asFailure(each) : each)
        .filter(each -> !each.equals(first))
        .collect(
            groupingBy(each -> asList(kindOf(each), each.noun()), LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(alike -> group(alike, first, given))
        .collect(toList());
  }

  /** The same for failures that one change would mend. */
  private static List<?> kindOf(Finding finding) {
    boolean ownError = finding.countedCause().category() == Category.APPLICATION;
    return ownError
        ? asList(finding.cause(), finding.errorKind(), finding.dag())
        : singletonList(finding.cause());
  }

  private Story.Group group(List<Finding> alike, Finding first, List<Advice> given) {
    Finding one = alike.get(0);
    boolean likeFirst = kindOf(one).equals(kindOf(first));
    boolean ofItsOwn =
        !likeFirst
            && !one.cause().isBenign()
            && one.cause() != Cause.WORKERS_FAILED
            && !one.onlyRelaysItsDriver()
            && !FirstCause.isAftermath(one, table);
    return ImmutableGroup.builder()
        .cause(one.cause())
        .noun(one.lastTaskError().isPresent() && !one.cause().isBenign() ? "task" : one.noun())
        .containers(alike.size())
        .nodes((int) alike.stream().flatMap(each -> Streams.stream(each.node())).distinct().count())
        .likeFirst(likeFirst)
        .containerIds(firstFew(alike, Finding::containerId))
        .tasks(firstFew(alike, Stories::workOf))
        .summary(one.summary())
        .advice(one.advice().stream().findFirst().filter(its -> ofItsOwn && !given.contains(its)))
        .build();
  }

  private static List<String> firstFew(
      List<Finding> findings, Function<Finding, Optional<String>> name) {
    return findings.stream()
        .flatMap(each -> Streams.stream(name.apply(each)))
        .limit(NAMED_IN_GROUP)
        .collect(toList());
  }

  private static Optional<String> workOf(Finding finding) {
    boolean taskManager =
        finding.framework().equals(Optional.of(Framework.FLINK)) && !finding.isMaster();
    return (taskManager ? finding.containerId() : finding.task())
        .map(id -> id + finding.vertex().map(vertex -> " (" + vertex + ")").orElse(""));
  }
}
