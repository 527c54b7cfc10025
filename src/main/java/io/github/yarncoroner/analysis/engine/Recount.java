package io.github.yarncoroner.analysis.engine;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Lists;
import io.github.yarncoroner.analysis.signature.RowText;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableWorkerEnd;
import io.github.yarncoroner.common.model.WorkerEnd;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/**
 * A master that gave up knows its workers' deaths only from YARN's reports, in which a heap error
 * looks like a signal. This puts their own findings in the place of its word.
 */
final class Recount {
  private Recount() {}

  /** {@code all} has one finding for each death of the application. */
  static Finding of(Finding master, List<Finding> all, Signatures table) {
    if (master.cause() != Cause.WORKERS_FAILED) {
      return master;
    }
    List<Finding> workers =
        all.stream()
            .filter(each -> !each.isMaster() && FirstCause.isOfSameAttempt(each, master))
            .filter(each -> !each.cause().isBenign() && each.cause() != Cause.UNKNOWN)
            .filter(each -> !FirstCause.isAftermath(each, table))
            .collect(toList());
    if (workers.isEmpty()) {
      return master;
    }
    String counts =
        workers.stream()
            .collect(groupingBy(Finding::cause, LinkedHashMap::new, toList()))
            .values()
            .stream()
            .map(alike -> alike.get(0).cause().befell(alike.size(), alike.get(0).noun()))
            .collect(joining(" "));
    return ImmutableFinding.copyOf(master)
        .withSummary(gaveUp(master, table) + " " + counts)
        .withErrorKind(workers.get(0).errorKind())
        .withAdvice(workers.get(0).advice())
        .withWorkers(
            Lists.transform(master.workers(), worker -> corrected(master, worker, workers)));
  }

  private static String gaveUp(Finding master, Signatures table) {
    return master
        .signature()
        .flatMap(table::withId)
        .filter(row -> !row.quotesMatch())
        .map(row -> new RowText(row, Death.toldBy(master), group -> "").summary(Optional.empty()))
        .orElse("This " + master.noun() + " " + master.cause().whatHappened() + ".");
  }

  private static WorkerEnd corrected(Finding master, WorkerEnd worker, List<Finding> own) {
    return own.stream()
        .filter(each -> Hindsight.isSame(master, worker, each))
        .findFirst()
        .<WorkerEnd>map(
            its ->
                ImmutableWorkerEnd.copyOf(worker)
                    .withCause(its.cause())
                    .withSignature(its.signature()))
        .orElse(worker);
  }
}
