package io.github.yarncoroner.cli.report;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Archive;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Finds the jobs whose later runs passed, so that nothing is left to fix. It must be given every
 * finding, whatever the filters. Counterpart: healed-jobs.js.
 */
final class HealedJobs {
  /** A job that retry heals anew each night has one pass after each failure, and is not healed. */
  private static final int LEAST_PASSES = 2;

  /** What clients call any work that has no name. One's pass says nothing of another. */
  private static final Pattern DEFAULT_NAME =
      Pattern.compile(
          "(?s)(?:HIVE-|SparkSQL::|streamjob|pyspark-shell|PySparkShell|Spark shell).*");

  private final Map<String, Long> lastFailureOfApplication = new HashMap<>();

  /** For each job that is shown, its applications that failed. */
  private final SetMultimap<String, String> failedRuns = HashMultimap.create();

  /** For each of those jobs, when its runs that passed started. */
  private final ListMultimap<String, Long> passes = ArrayListMultimap.create();

  private final Map<String, Integer> verdicts = new TreeMap<>();

  void judgeBy(Row row) {
    if (!row.cause.isBenign()) {
      lastFailureOfApplication.merge(row.application, row.time, Math::max);
    }
  }

  /** Takes a failure that the filters show. */
  void add(Row row) {
    if (!row.ofNode && !DEFAULT_NAME.matcher(row.applicationName).matches()) {
      failedRuns.put(row.jobKey(), row.application);
    }
  }

  /** Call once all findings have been added. */
  void readRuns(Archive archive, Instant since) {
    if (!failedRuns.isEmpty()) {
      archive.readApplications(since, this::addRun);
    }
    for (String job : passes.keySet()) {
      int latest = passesThatHeal(job);
      if (latest > 0) {
        verdicts.put(job, latest);
      }
    }
  }

  private void addRun(ApplicationEnd run) {
    String job = Row.jobKey(run.user().orElse(""), JobNames.of(run.name().orElse("")));
    String id = run.id().orElse("");
    long start = run.startedAt().orElse(Instant.EPOCH).toEpochMilli();
    if (!failedRuns.containsKey(job)) {
      return;
    }
    if (run.failed() || lastFailureOfApplication.containsKey(id)) {
      lastFailureOfApplication.putIfAbsent(id, start);
      failedRuns.put(job, id);
    } else if (run.finalStatus().equals(Optional.of(ApplicationEnd.SUCCEEDED))) {
      passes.put(job, start);
    }
  }

  /**
   * 0 unless they are more than ever came between two of its failures, as for a job that often
   * passes.
   */
  private int passesThatHeal(String job) {
    NavigableSet<Long> failures = new TreeSet<>();
    failedRuns.get(job).forEach(id -> failures.add(lastFailureOfApplication.get(id)));
    Multiset<Long> afterFailure = HashMultiset.create();
    passes.get(job).stream()
        .map(failures::lower)
        .filter(Objects::nonNull)
        .forEach(afterFailure::add);
    int latest = afterFailure.setCount(failures.last(), 0);
    return latest >= LEAST_PASSES
            && afterFailure.entrySet().stream().allMatch(each -> each.getCount() < latest)
        ? latest
        : 0;
  }

  /** The runs that each healed job has passed since its last failure, by {@link Row#jobKey}. */
  Map<String, Integer> passesByJob() {
    return verdicts;
  }

  /** A node's problem is not healed by a job that passes. */
  boolean has(Row row) {
    return !row.ofNode && verdicts.containsKey(row.jobKey());
  }
}
