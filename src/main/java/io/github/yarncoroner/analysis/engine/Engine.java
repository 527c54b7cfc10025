package io.github.yarncoroner.analysis.engine;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Comparator.comparing;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.advise.Advisor;
import io.github.yarncoroner.analysis.correlate.Correlator;
import io.github.yarncoroner.analysis.correlate.Holders;
import io.github.yarncoroner.analysis.diagnose.Diagnosis;
import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableAdvice;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableKillMatch;
import io.github.yarncoroner.common.model.ImmutableMemory;
import io.github.yarncoroner.common.model.ImmutableWorkerEnd;
import io.github.yarncoroner.common.model.KillMatch;
import io.github.yarncoroner.common.model.Memory;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Sample;
import io.github.yarncoroner.common.model.Verdict;
import io.github.yarncoroner.common.model.WorkerEnd;
import io.github.yarncoroner.common.text.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/** From a death to a finding. The service and {@code explain} both come through here. */
public final class Engine {
  private static final int MAX_EVIDENCE = 8;
  private static final int MAX_WORKERS = 100;
  private static final int MAX_WORKERS_JUDGED = 2000;
  private static final int MAX_TEXT = 1000;
  private static final int MAX_SUGGESTION = 8000;
  private static final String NO_KERNEL_LOG =
      "The node's kernel log: the input shows no OOM kill of this container. Add its"
          + " /var/log/messages or the output of journalctl -k, and --pid if you know it.";

  private Engine() {}

  /** A finding for each death among files. Each is made when it is asked for, and not kept. */
  public static List<Finding> explain(List<Death> deaths, List<OomKill> kills, Signatures table) {
    return Lists.transform(Correlator.join(deaths, kills), death -> explain(death, table));
  }

  private static Finding explain(Death death, Signatures table) {
    ImmutableDeath described =
        ImmutableDeath.copyOf(death).withKill(death.kill().map(match -> withHolders(match, death)));
    ImmutableFinding finding = judge(described, table, new Redactor(emptyList()));
    boolean signalled =
        finding.cause() == Cause.UNEXPLAINED_SIGKILL
            || finding.cause() == Cause.UNEXPLAINED_SIGTERM;
    return signalled
        ? finding.withUnchecked(Iterables.concat(singletonList(NO_KERNEL_LOG), finding.unchecked()))
        : finding;
  }

  private static KillMatch withHolders(KillMatch match, Death death) {
    Map<String, Long> allocation = new HashMap<>();
    death
        .containerId()
        .ifPresent(id -> death.allocatedBytes().ifPresent(bytes -> allocation.put(id, bytes)));
    IntFunction<Optional<String>> owner =
        pid ->
            death
                .containerId()
                .filter(
                    id ->
                        death.pids().contains(pid) || match.kill().pid().equals(Optional.of(pid)));
    return ImmutableKillMatch.copyOf(match)
        .withKill(Holders.describe(match.kill(), emptyList(), owner, allocation));
  }

  public static ImmutableFinding judge(Death unredacted, Signatures table, Redactor redactor) {
    ImmutableFinding finding = judgeItself(unredacted, table, redactor);
    return unredacted
        .failedTask()
        .filter(unused -> finding.cause().isBenign())
        .map(
            task ->
                LastTasks.withError(
                    finding,
                    task,
                    judgeItself(LastTasks.asDeath(task, unredacted), table, redactor)))
        .orElse(finding);
  }

  private static ImmutableFinding judgeItself(
      Death unredacted, Signatures table, Redactor redactor) {
    Death death = redactor.clean(unredacted);
    Diagnosis diagnosis = new Diagnosis(table, redactor::clean);
    Verdict verdict = diagnosis.of(death);
    Cause cause = verdict.cause();
    boolean byKill = death.kill().filter(match -> match.kill().cause() == cause).isPresent();
    ImmutableFinding.Builder finding =
        identify(death)
            .cause(cause)
            .signature(verdict.signature())
            .errorKind(verdict.errorKind())
            .retry(verdict.retry())
            .killer(verdict.killer())
            .confidence(verdict.confidence())
            .summary(
                Texts.shorten(
                    verdict.summary() + (cause.isBenign() ? " This is not a failure." : ""),
                    MAX_TEXT))
            .memory(memory(death, verdict))
            .nodeMemory(
                death.kill().filter(match -> byKill).flatMap(match -> match.kill().nodeMemory()))
            .addAllUnchecked(verdict.unchecked())
            .dags(death.dags())
            .unfinishedTasks(death.unfinishedTasks())
            .stagesWithFinishedTasks(death.stagesWithFinishedTasks());
    for (Evidence each : Iterables.limit(evidence(death, verdict), MAX_EVIDENCE)) {
      finding.addEvidence(
          Evidence.of(
              redactor.clean(each.source()), Texts.shorten(redactor.clean(each.text()), MAX_TEXT)));
    }
    if (!cause.isBenign() || death.logsMissed()) {
      finding.addAllUnchecked(death.unchecked());
    }
    if (!cause.isBenign()) {
      List<Advice> advice =
          Advisor.advise(
              byKill ? death : ImmutableDeath.copyOf(death).withKill(Optional.empty()), verdict);
      advice.stream().map(Engine::withinLimit).forEach(finding::addAdvice);
    }

    // Most of a big job's workers finished, and must not crowd out those that failed.
    death.workers().stream()
        .limit(MAX_WORKERS_JUDGED)
        .map(worker -> workerEnd(worker, diagnosis.of(worker)))
        .sorted(comparing(worker -> worker.cause().isBenign()))
        .limit(MAX_WORKERS)
        .forEach(finding::addWorkers);
    return finding.build();
  }

  /** For a death that could not be judged. It holds none of the container's own text. */
  public static ImmutableFinding unjudged(Death death, String unchecked) {
    return identify(death)
        .confidence(Confidence.UNSURE)
        .summary("This " + death.noun() + " ended, and Coroner could not tell why.")
        .addEvidence(death.statusEvidence())
        .addUnchecked(unchecked)
        .build();
  }

  private static ImmutableFinding.Builder identify(Death death) {
    return ImmutableFinding.builder()
        .containerId(death.containerId())
        .relaunch(death.relaunch())
        .applicationId(death.applicationId())
        .node(death.node())
        .user(death.user())
        .startedAt(death.startedAt())
        .finishedAt(death.finishedAt())
        .exitStatus(death.exitStatus())
        .framework(death.launch().framework())
        .role(death.launch().role())
        .executorId(death.launch().executorId())
        .task(death.launch().task())
        .vertex(death.launch().vertex())
        .underHive(Optional.of(true).filter(unused -> death.runsUnderHive()));
  }

  private static Advice withinLimit(Advice advice) {
    boolean fits =
        advice.suggested().orElse("").length() <= MAX_SUGGESTION
            && advice.current().orElse("").length() <= MAX_SUGGESTION;
    return fits
        ? advice
        : ImmutableAdvice.copyOf(advice)
            .withCurrent(Optional.empty())
            .withSuggested(Optional.empty());
  }

  private static List<Evidence> evidence(Death death, Verdict verdict) {
    List<Evidence> evidence = new ArrayList<>(verdict.evidence());
    for (OomKill kill : death.survivedKills()) {
      evidence.add(
          Evidence.of(
              "Coroner",
              "The container kept running after the OOM kill of "
                  + kill.victim()
                  + ", so that was not the cause."));
    }
    return evidence;
  }

  private static Optional<Memory> memory(Death death, Verdict verdict) {
    boolean ofLimit = verdict.usedBytes().isPresent() || verdict.cause() == Cause.YARN_VMEM_LIMIT;
    Memory memory =
        ImmutableMemory.builder()
            .usedBytes(ofLimit ? verdict.usedBytes() : death.vitals().peakBytes())
            .limitBytes(
                ofLimit || verdict.limitBytes().isPresent()
                    ? verdict.limitBytes()
                    : death.vitals().peakBytes().flatMap(peak -> death.allocatedBytes()))
            .allocatedBytes(death.allocatedBytes())
            .shape(Advisor.shapeOf(death, verdict))
            .samples(verdict.cause().isBenign() ? emptyList() : curve(death, verdict))
            .build();
    return memory.equals(ImmutableMemory.builder().build())
        ? Optional.empty()
        : Optional.of(memory);
  }

  /** The reading that killed it came after the last sample, and may be far above that. */
  private static List<Sample> curve(Death death, Verdict verdict) {
    List<Sample> samples = new ArrayList<>(death.vitals().samples());
    long fatal = verdict.cause() == Cause.YARN_VMEM_LIMIT ? 0 : verdict.usedBytes().orElse(0L);
    Streams.findLast(samples.stream())
        .filter(last -> fatal > last.bytes())
        .ifPresent(last -> samples.add(Sample.of(last.seconds() + 1, fatal)));
    return samples;
  }

  private static WorkerEnd workerEnd(Death worker, Verdict verdict) {
    return ImmutableWorkerEnd.builder()
        .containerId(worker.containerId())
        .executorId(worker.launch().executorId())
        .role(worker.launch().role())
        .task(worker.launch().task())
        .cause(verdict.cause())
        .signature(verdict.signature())
        .evidence(
            verdict.evidence().stream()
                .findFirst()
                .map(each -> Evidence.of(each.source(), Texts.shorten(each.text(), 200))))
        .build();
  }
}
