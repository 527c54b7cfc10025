package io.github.yarncoroner.analysis.engine;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Dag;
import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Retry;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Picks the finding that a story begins with: the one that says why the job failed. */
final class FirstCause {
  private static final Duration KILL_TO_FAILURE = Duration.ofMinutes(10);

  private final ApplicationEnd application;
  private final List<Finding> findings;
  private final List<Dag> dags;
  private final Signatures table;
  private final boolean mostWorkersAreExplained;

  /** How many attempts at each MapReduce or Tez task failed. */
  private final Map<String, Long> failedAttempts;

  private final long mostFailedAttempts;

  /** Takes the findings in the order of their ends. */
  FirstCause(ApplicationEnd application, List<Finding> findings, List<Dag> dags, Signatures table) {
    this.application = application;
    this.findings = findings;
    this.dags = dags;
    this.table = table;
    Map<Boolean, Long> workers =
        findings.stream()
            .filter(each -> !each.isMaster() && !each.cause().isBenign())
            .collect(groupingBy(each -> each.category() != Category.UNEXPLAINED, counting()));
    this.mostWorkersAreExplained = workers.getOrDefault(true, 0L) > workers.getOrDefault(false, 0L);
    this.failedAttempts =
        findings.stream()
            .filter(each -> !each.cause().isBenign())
            .flatMap(each -> Streams.stream(taskOf(each)))
            .collect(groupingBy(task -> task, counting()));
    this.mostFailedAttempts = failedAttempts.values().stream().max(naturalOrder()).orElse(0L);
  }

  private static Optional<String> taskOf(Finding finding) {
    return finding.task().map(attempt -> attempt.replaceFirst("_\\d+$", ""));
  }

  /** {@code outlived} are the OOM kills that ended no container. */
  Optional<Finding> among(List<OomKill> outlived) {
    Optional<Finding> failure = failure();
    // An executor outlives its Python worker, and the job then fails with an error that names no
    // cause.
    Optional<Finding> kill =
        outlived.stream()
            .filter(each -> !failure.isPresent() || mayFollow(failure.get(), each))
            .findFirst()
            .map(each -> PublishedKills.asFinding(each, failure.isPresent()));
    // A stop that is no container's fault still fails the application, if it took its last master.
    Optional<Finding> lostMaster = lastMaster().filter(unused -> application.failed());
    return Stream.of(kill, failure, lostMaster, findings.stream().findFirst())
        .flatMap(Streams::stream)
        .findFirst();
  }

  private Optional<Finding> failure() {
    Optional<Finding> first =
        findings.stream().filter(each -> !each.cause().isBenign()).min(comparingInt(this::doubt));
    if (!first.isPresent() || first.get().onlyRelaysItsDriver()) {
      Optional<Finding> task =
          findings.stream()
              .filter(each -> each.lastTaskError().isPresent())
              .filter(each -> !application.outcome().equals(Optional.of(ApplicationEnd.SUCCEEDED)))
              .findFirst()
              .map(LastTasks::asFailure);
      return task.isPresent() ? task : first;
    }
    // A job survives the loss of a node's workers, but not that of its master.
    Optional<Finding> master =
        findings.stream()
            .filter(each -> each.isMaster() && isOfSameAttempt(each, first.get()))
            .filter(
                each ->
                    each.cause() == Cause.NODE_LOST
                        ? first.get().cause() == Cause.NODE_LOST
                        : failedByItself(each, first.get()))
            .findFirst();
    return master.isPresent() && !first.get().isMaster() ? master : first;
  }

  /** Lower for a failure that is more likely the cause of the others. */
  private int doubt(Finding failure) {
    boolean ofPassedDag =
        dags.stream()
            .anyMatch(dag -> dag.passed() && failure.dag().equals(Optional.of(dag.number())));
    if (ofPassedDag) {
      return 4;
    }
    if (failure.cause() == Cause.WORKERS_FAILED) {
      return 3;
    }
    if (failure.cause() == Cause.UNKNOWN || isAftermath(failure, table)) {
      return 2;
    }
    boolean unexplained =
        failure.cause() == Cause.UNEXPLAINED_SIGTERM
            || (failure.category() == Category.UNEXPLAINED && mostWorkersAreExplained);
    // A job fails of the task that used up its attempts.
    boolean retried =
        taskOf(failure)
            .map(failedAttempts::get)
            .filter(its -> its < mostFailedAttempts)
            .isPresent();
    return unexplained || retried ? 1 : 0;
  }

  /** Its end only followed from another's, as an executor's follows from its driver's. */
  static boolean isAftermath(Finding finding, Signatures table) {
    return finding
        .signature()
        .flatMap(table::withId)
        .filter(row -> row.means() == Signature.Meaning.AFTERMATH)
        .isPresent();
  }

  /**
   * A driver that has replaced a dead executor can go on, and fail later of an error of its own.
   */
  private boolean failedByItself(Finding master, Finding worker) {
    return master.role().equals(Optional.of(Role.DRIVER))
        && master.cause() == Cause.APPLICATION_ERROR
        && master.retry().equals(Optional.of(Retry.NEVER))
        && master.errorKind().filter(kind -> !kind.endsWith("SparkException")).isPresent()
        && !master.errorKind().equals(worker.errorKind())
        && master.confidence() == Confidence.CERTAIN
        && !quotes(master, Clue.CONTEXT_GONE, table)
        && !quotes(master, Clue.FETCH_FAILED, table);
  }

  static boolean isOfSameAttempt(Finding one, Finding other) {
    Optional<String> attempt = one.containerId().flatMap(Ids::attemptOf);
    Optional<String> others = other.containerId().flatMap(Ids::attemptOf);
    return !attempt.isPresent() || !others.isPresent() || attempt.equals(others);
  }

  private Optional<Finding> lastMaster() {
    return Streams.findLast(findings.stream().filter(Finding::isMaster));
  }

  private boolean mayFollow(Finding failure, OomKill kill) {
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

  static boolean quotes(Finding finding, Clue clue, Signatures table) {
    return finding.evidence().stream()
        .anyMatch(each -> Excerpt.has(table.search().in(each.text()), row -> row.has(clue)));
  }
}
