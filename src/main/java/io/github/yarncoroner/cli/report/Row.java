package io.github.yarncoroner.cli.report;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Memory;
import io.github.yarncoroner.common.model.Role;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** What a report keeps of a finding. */
final class Row {
  private static final Interner<String> SHARED = Interners.newWeakInterner();

  final long time;
  final Cause cause;
  final String application;
  final String applicationName;

  /** Its application's name without what varies from run to run, or else its application's id. */
  final String job;

  final String user;
  final String queue;
  final String node;
  final String role;
  final String signature;
  final long allocatedBytes;

  /**
   * Its allocation in MiB times its life in seconds. Whole numbers add up alike here and in the
   * page.
   */
  final long cost;

  /** Its node caused it. */
  final boolean ofNode;

  /** The container did not fail, and the cause is that of its last task. */
  final boolean ofTask;

  Row(Finding finding, UnaryOperator<String> jobOfName) {
    time = finding.finishedAt().orElse(Instant.EPOCH).toEpochMilli();
    cause = finding.countedCause();
    ofTask = finding.lastTaskCause().isPresent();
    application = shared(finding.applicationId());
    applicationName = shared(finding.applicationName());
    job = applicationName.isEmpty() ? application : jobOfName.apply(applicationName);
    user = shared(finding.user());
    queue = shared(finding.queue());
    node = shared(finding.node());
    role = finding.role().map(Role::name).orElse("");
    signature = shared(finding.signature());
    allocatedBytes = finding.memory().flatMap(Memory::allocatedBytes).orElse(0L);
    long millis = Math.max(0, time - finding.startedAt().map(Instant::toEpochMilli).orElse(time));
    cost = ofTask ? 0 : Math.round((double) allocatedBytes / MIB * millis / 1000);
    ofNode =
        CauseFacts.isOfNode(finding.cause())
            || (finding.cause() == Cause.LAUNCH_FAILURE
                && !finding.advice().isEmpty()
                && finding.advice().get(0).audience() == Advice.Audience.ADMIN);
  }

  private static String shared(Optional<String> text) {
    return SHARED.intern(text.orElse(""));
  }

  String jobKey() {
    return user + "\n" + job;
  }

  /** The same for the deaths that one change would end. */
  String problemKey() {
    return cause + "\n" + (ofNode ? node : jobKey() + "\n" + role);
  }

  /**
   * Those that count as failures. A failed task counts once for its application, and only if no
   * container of that failed. Takes the rows newest first. Counterpart: markFailedTasks in rows.js.
   */
  static Set<Row> failures(List<Row> rows) {
    Set<Row> failures =
        rows.stream()
            .filter(row -> !row.ofTask && !row.cause.isBenign())
            .collect(toCollection(HashSet::new));
    Set<String> failed =
        failures.stream().map(row -> row.application).collect(toCollection(HashSet::new));
    for (Row row : rows) {
      if (row.ofTask && failed.add(row.application)) {
        failures.add(row);
      }
    }
    return failures;
  }

  static long cost(List<Row> rows) {
    return rows.stream().mapToLong(row -> row.cost).sum();
  }

  static double gibHours(List<Row> rows) {
    return Math.round(cost(rows) / (1024 * 3.6)) / 1000.0;
  }

  /**
   * Each group keeps the rows' order. The groups are sorted by key, so that ties always fall alike.
   */
  static Map<String, List<Row>> group(List<Row> rows, Function<Row, String> key) {
    return new TreeMap<>(rows.stream().collect(groupingBy(key)));
  }
}
