package io.github.yarncoroner.analysis.engine;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.advise.Advisor;
import io.github.yarncoroner.analysis.correlate.Correlator;
import io.github.yarncoroner.analysis.signature.RowText;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.RecordedEnd;
import io.github.yarncoroner.common.model.Retry;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.WorkerEnd;
import io.github.yarncoroner.common.text.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Adds to a node's finding what only others knew: the driver, the ResourceManager, a late line. */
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
  private final ListMultimap<Optional<String>, Finding> lives;
  private final List<OomKill> kills;
  private final Signatures table;
  private final Function<String, Optional<RecordedEnd>> recorded;

  Hindsight(
      List<Finding> findings,
      List<OomKill> kills,
      Function<String, Optional<RecordedEnd>> recorded,
      Signatures table) {
    this.leaders = findings.stream().filter(each -> !each.workers().isEmpty()).collect(toList());
    this.lives = Multimaps.index(findings, Finding::containerId);
    this.kills = kills;
    this.recorded = recorded;
    this.table = table;
  }

  Finding revise(Finding finding) {
    Optional<OomKill> late = kills.stream().filter(kill -> ended(kill, finding)).findFirst();
    if (late.isPresent()
        && (finding.category() == Category.UNEXPLAINED || finding.cause() == Cause.KERNEL_OOM)) {
      return ImmutableFinding.copyOf(finding)
          .withCause(late.get().cause())
          .withSignature(Optional.empty())
          .withRetry(retryAfter(late.get()))
          .withKiller(late.get().killer())
          .withConfidence(Confidence.CERTAIN)
          .withSummary(sentence(late.get()) + " Its report came after the finding was made.")
          .withEvidence(late.get().evidence())
          .withAdvice(late.get().advice())
          .withNodeMemory(late.get().nodeMemory())
          .withUnchecked();
    }
    if (isUnfinishedTask(finding)) {
      return byMaster(finding).orElse(finding);
    }
    if (!OPEN.contains(finding.cause())) {
      return finding;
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

  private Optional<Finding> byMaster(Finding task) {
    for (Finding leader : leaders) {
      for (WorkerEnd worker : leader.workers()) {
        if (isSame(leader, worker, task) && worker.cause() != Cause.UNKNOWN) {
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
    Death death =
        ImmutableDeath.builder()
            .containerId(worker.containerId())
            .namedApplication(leaders.get(0).applicationId())
            .launch(ImmutableLaunch.builder().framework(framework).role(role).build())
            .build();
    return rowOf(worker)
        .filter(row -> row.pattern().isPresent() && !row.quotesMatch())
        .map(row -> new RowText(row, death, group -> ""));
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
        .orElseGet(() -> Advisor.adviseFromAfar(worker.cause(), framework, role));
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

  private static Finding told(Finding finding, Cause cause, List<Evidence> evidence) {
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
        .withAdvice(Advisor.adviseFromAfar(cause, finding.framework(), finding.role()));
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
            && findings.stream().noneMatch(each -> isSame(leader, worker, each))) {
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

  private static boolean isSame(Finding leader, WorkerEnd worker, Finding finding) {
    if (worker.containerId().isPresent()) {
      return worker.containerId().equals(finding.containerId());
    }
    if (worker.task().isPresent()) {
      return worker.task().equals(finding.task());
    }
    return worker.executorId().isPresent()
        && worker.executorId().equals(finding.executorId())
        && leader
            .containerId()
            .flatMap(Ids::attemptOf)
            .equals(finding.containerId().flatMap(Ids::attemptOf));
  }

  /** A kill ends the life that it fell in, if the end follows soon. Its line may be dated later. */
  boolean ended(OomKill kill, Finding finding) {
    if (!kill.containerId().isPresent()
        || !kill.containerId().equals(finding.containerId())
        || !kill.time().isPresent()
        || !finding.finishedAt().isPresent()) {
      return false;
    }
    Instant time = kill.time().get();
    boolean inLaterLife =
        lives.get(kill.containerId()).stream()
            .filter(later -> later.relaunch().orElse(0) > finding.relaunch().orElse(0))
            .anyMatch(later -> !time.isBefore(later.startedAt().orElse(Instant.MAX)));
    return !inLaterLife
        && Correlator.isSoon(
            kill,
            finding.exitStatus(),
            Duration.between(time, finding.finishedAt().get()).getSeconds());
  }

  static Retry retryAfter(OomKill kill) {
    return Advice.conf(kill.advice()).isEmpty() ? Retry.SAME : Retry.ADVISED;
  }

  static String sentence(OomKill kill) {
    return (kill.killer() == Killer.KERNEL ? "The kernel's OOM killer" : "A userspace OOM killer")
        + " killed "
        + kill.victim()
        + ", a process of this container.";
  }
}
