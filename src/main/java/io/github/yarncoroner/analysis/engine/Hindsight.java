package io.github.yarncoroner.analysis.engine;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.advise.Advisor;
import io.github.yarncoroner.analysis.signature.RowText;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.RecordedEnd;
import io.github.yarncoroner.common.model.Retry;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Verdict;
import io.github.yarncoroner.common.model.WorkerEnd;
import io.github.yarncoroner.common.text.Texts;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Adds to a node's finding what only others knew: its master, or the ResourceManager. */
final class Hindsight {
  /** All that a node can say of an end that someone else decided. */
  private static final Set<Cause> OPEN =
      EnumSet.of(Cause.STOPPED_BY_RESOURCEMANAGER, Cause.UNEXPLAINED_SIGTERM, Cause.UNKNOWN);

  private static final Map<Cause, String> TOLD =
      ImmutableMap.of(
          Cause.HEARTBEAT_TIMEOUT,
              "This %s stopped answering, and its driver gave up on it. The evidence doesn't show"
                  + " why.",
          Cause.STOPPED_BY_APPLICATION, "Its application released this %s. This is not a failure.",
          Cause.PREEMPTED,
              "The scheduler took this %s back for another queue. This is not a failure.",
          Cause.NODE_LOST,
              "This %s's node was lost, restarted, decommissioned or marked unhealthy.");

  private final List<Finding> leaders;
  private final Signatures table;
  private final Function<String, Optional<RecordedEnd>> recorded;

  Hindsight(
      List<Finding> findings, Function<String, Optional<RecordedEnd>> recorded, Signatures table) {
    // A finding from files has no time, and has already been joined with its master's word.
    this.leaders =
        findings.stream()
            .filter(each -> !each.workers().isEmpty() && each.finishedAt().isPresent())
            .collect(toList());
    this.recorded = recorded;
    this.table = table;
  }

  Finding revise(Finding finding) {
    if (finding.lastTaskError().isPresent()) {
      return finding;
    }
    if (isUnfinishedTask(finding)) {
      return byMaster(finding, cause -> cause != Cause.UNKNOWN).orElse(finding);
    }
    if (!OPEN.contains(finding.cause())) {
      return finding;
    }
    // Its master may have been sent an error that its own node could not read.
    Optional<Finding> ofMemory =
        byMaster(finding, cause -> cause.category() == Category.MEMORY)
            .filter(unused -> !finding.cause().isBenign());
    if (ofMemory.isPresent()) {
      return ImmutableFinding.copyOf(ofMemory.get())
          .withConfidence(Confidence.LIKELY)
          .withKiller(Optional.empty());
    }
    for (Finding leader : leaders) {
      for (WorkerEnd worker : leader.workers()) {
        if (isSame(leader, worker, finding) && TOLD.containsKey(worker.cause())) {
          return told(finding, worker.cause(), fromLeader(leader, worker));
        }
      }
    }
    return finding
        .containerId()
        .flatMap(recorded)
        .flatMap(end -> byRecord(finding, end))
        .orElse(finding);
  }

  /** Its node saw it stopped in the middle of its work, and only its master knows why. */
  private static boolean isUnfinishedTask(Finding finding) {
    return finding.task().isPresent()
        && finding.confidence() != Confidence.CERTAIN
        && (finding.cause() == Cause.STOPPED_BY_APPLICATION
            || finding.cause() == Cause.HEARTBEAT_TIMEOUT);
  }

  private Optional<Finding> byMaster(Finding task, Predicate<Cause> counts) {
    for (Finding leader : leaders) {
      for (WorkerEnd worker : leader.workers()) {
        if (isSame(leader, worker, task) && counts.test(worker.cause())) {
          return Optional.of(
              ImmutableFinding.copyOf(told(task, worker.cause(), fromLeader(leader, worker)))
                  .withSummary(summaryOf(worker, task.framework(), task.role()))
                  .withSignature(worker.signature())
                  .withRetry(rowOf(worker).flatMap(Signature::retry))
                  .withAdvice(adviceFor(worker, task.framework(), task.role()))
                  .withUnchecked());
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Signature> rowOf(WorkerEnd worker) {
    return worker.signature().flatMap(table::withId);
  }

  /** The signature's own words, unless they need something from the text that it matched. */
  private Optional<RowText> wordsOf(
      WorkerEnd worker, Optional<Framework> framework, Optional<Role> role) {
    Death death = fromAfar(worker.containerId(), framework, role);
    return rowOf(worker)
        .filter(row -> row.pattern().isPresent() && !row.quotesMatch())
        .map(row -> new RowText(row, death, group -> ""));
  }

  /** Nothing is known of its command or its logs. */
  private Death fromAfar(Optional<String> id, Optional<Framework> framework, Optional<Role> role) {
    return ImmutableDeath.builder()
        .containerId(id)
        .namedApplication(leaders.stream().findFirst().flatMap(Finding::applicationId))
        .jobClues(
            leaders.stream().anyMatch(each -> each.underHive().orElse(false))
                ? singletonList(Clue.HIVE)
                : emptyList())
        .launch(ImmutableLaunch.builder().framework(framework).role(role).build())
        .build();
  }

  private String summaryOf(WorkerEnd worker, Optional<Framework> framework, Optional<Role> role) {
    return wordsOf(worker, framework, role)
        .map(words -> words.summary(Optional.empty()))
        .orElse(
            "By its master's log, this "
                + Role.noun(framework, role)
                + " "
                + worker.cause().whatHappened()
                + ".");
  }

  private List<Advice> adviceFor(
      WorkerEnd worker, Optional<Framework> framework, Optional<Role> role) {
    return wordsOf(worker, framework, role)
        .flatMap(RowText::advice)
        .<List<Advice>>map(ImmutableList::of)
        .orElseGet(
            () ->
                Advisor.advise(
                    fromAfar(worker.containerId(), framework, role),
                    Verdict.likely(worker.cause(), "")));
  }

  private Optional<Finding> byRecord(Finding finding, RecordedEnd end) {
    Cause cause =
        end.exitStatus() == ExitStatus.PREEMPTED
            ? Cause.PREEMPTED
            : table.search().in(end.diagnostics()).stream()
                .filter(hit -> hit.signature.saidBy() == Signature.Speaker.YARN)
                .flatMap(hit -> Streams.stream(hit.signature.cause()))
                .filter(TOLD::containsKey)
                .findFirst()
                .orElse(Cause.UNKNOWN);
    Evidence evidence =
        Evidence.of(
            "the ResourceManager",
            "Exit status " + end.exitStatus() + ": " + Texts.shorten(end.diagnostics(), 60));
    return cause == Cause.UNKNOWN
        ? Optional.empty()
        : Optional.of(told(finding, cause, singletonList(evidence)));
  }

  private Finding told(Finding finding, Cause cause, List<Evidence> evidence) {
    boolean byScheduler = cause == Cause.PREEMPTED || cause == Cause.NODE_LOST;
    return ImmutableFinding.copyOf(finding)
        .withCause(cause)
        .withSignature(Optional.empty())
        .withConfidence(Confidence.CERTAIN)
        .withRetry(Retry.SAME)
        .withKiller(byScheduler ? Killer.RESOURCEMANAGER : Killer.APPLICATION)
        .withSummary(TOLD.getOrDefault(cause, "").replace("%s", finding.noun()))
        .withEvidence(Iterables.concat(evidence, finding.evidence()))
        // A driver also releases an executor that it has timed out.
        .withUnchecked(cause == Cause.STOPPED_BY_APPLICATION ? finding.unchecked() : emptyList())
        .withAdvice(
            Advisor.advise(
                fromAfar(finding.containerId(), finding.framework(), finding.role()),
                Verdict.likely(cause, "")));
  }

  private static List<Evidence> fromLeader(Finding leader, WorkerEnd worker) {
    String whose =
        leader.framework().equals(Optional.of(Framework.SPARK)) ? "driver" : leader.noun();
    return worker
        .evidence()
        .map(
            each -> singletonList(Evidence.of("the " + whose + "'s " + each.source(), each.text())))
        .orElse(emptyList());
  }

  /** Failures that only a driver saw: their node was lost, or they exited 0 after a timeout. */
  List<Finding> unseen(List<Finding> findings) {
    List<Finding> unseen = new ArrayList<>();
    for (Finding leader : leaders) {
      for (WorkerEnd worker : leader.workers()) {
        if (!worker.cause().isBenign()
            && worker.cause() != Cause.UNKNOWN
            && (worker.containerId().isPresent()
                || worker.executorId().isPresent()
                || worker.task().isPresent())
            && Stream.concat(findings.stream(), unseen.stream())
                .noneMatch(each -> isSame(leader, worker, each))) {
          Optional<Role> role =
              worker.executorId().isPresent() ? Optional.of(Role.EXECUTOR) : worker.role();
          unseen.add(
              ImmutableFinding.builder()
                  .containerId(worker.containerId())
                  .executorId(worker.executorId())
                  .applicationId(leader.applicationId())
                  .user(leader.user())
                  .framework(leader.framework())
                  .role(role)
                  .cause(worker.cause())
                  .confidence(Confidence.LIKELY)
                  .task(worker.task())
                  .signature(worker.signature())
                  .retry(rowOf(worker).flatMap(Signature::retry))
                  .summary(summaryOf(worker, leader.framework(), role))
                  .evidence(fromLeader(leader, worker))
                  .advice(adviceFor(worker, leader.framework(), role))
                  .addUnchecked("Its own node made no finding.")
                  .build());
        }
      }
    }
    return unseen;
  }

  /** By the surest name that both have. A paste may not say which attempt either belongs to. */
  static boolean isSame(Finding leader, WorkerEnd worker, Finding finding) {
    if (worker.containerId().isPresent() && finding.containerId().isPresent()) {
      return worker.containerId().equals(finding.containerId());
    }
    if (worker.task().isPresent()) {
      return worker.task().equals(finding.task());
    }
    return worker.executorId().isPresent()
        && worker.executorId().equals(finding.executorId())
        && FirstCause.isOfSameAttempt(leader, finding);
  }
}
