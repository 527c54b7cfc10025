package io.github.yarncoroner.cli.report;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Memory;
import io.github.yarncoroner.common.model.Role;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** What a report keeps of a finding. Counterpart: fieldsOf in the page's rows.js. */
public final class Row {
  static final Comparator<Row> NEWEST_FIRST =
      comparingLong((Row row) -> row.time).thenComparing(row -> row.id).reversed();

  private static final Interner<String> SHARED = Interners.newWeakInterner();
  private static final LoadingCache<String, String> JOBS =
      CacheBuilder.newBuilder().maximumSize(10_000).build(CacheLoader.from(JobNames::of));

  final String id;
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
  final String errorKind;
  final long allocatedBytes;

  /** Its allocation and the values that its advice would change: the same for runs of one size. */
  final String size;

  /**
   * Its allocation in MiB times its life in seconds. Whole numbers add up alike here and in the
   * page.
   */
  final long cost;

  /** Its node caused it. */
  final boolean ofNode;

  /** The container did not fail, and the cause is that of its last task. */
  final boolean ofTask;

  /** Its {@link ProblemId}, or empty for a stop that was no failure. */
  final String problem;

  public Row(Finding finding) {
    id = finding.id();
    time = finding.finishedAt().orElse(Instant.EPOCH).toEpochMilli();
    cause = finding.countedCause();
    ofTask = finding.lastTaskCause().isPresent();
    application = shared(finding.applicationId());
    applicationName = shared(finding.applicationName());
    job = applicationName.isEmpty() ? application : JOBS.getUnchecked(applicationName);
    user = shared(finding.user());
    queue = shared(finding.queue());
    node = shared(finding.node());
    role = finding.role().map(Role::name).orElse("");
    signature = shared(finding.signature());
    errorKind = shared(finding.errorKind());
    allocatedBytes = finding.memory().flatMap(Memory::allocatedBytes).orElse(0L);
    size =
        SHARED.intern(
            allocatedBytes
                + finding.advice().stream()
                    .map(each -> " " + each.current().orElse(""))
                    .collect(joining()));
    long millis = Math.max(0, time - finding.startedAt().map(Instant::toEpochMilli).orElse(time));
    cost = ofTask ? 0 : Math.round((double) allocatedBytes / MIB * millis / 1000);
    ofNode =
        CauseFacts.isOfNode(finding.cause())
            || (finding.cause() == Cause.LAUNCH_FAILURE
                && !finding.advice().isEmpty()
                && finding.advice().get(0).audience() == Advice.Audience.ADMIN);
    problem =
        cause.isBenign()
            ? ""
            : SHARED.intern(
                ofNode
                    ? ProblemId.ofNode(cause, node)
                    : ProblemId.ofJob(cause, user, job, role, signature, errorKind));
  }

  private static String shared(Optional<String> text) {
    return SHARED.intern(text.orElse(""));
  }

  /** The same for all runs of one user's job. */
  String jobKey() {
    return jobKey(user, job);
  }

  static String jobKey(String user, String job) {
    return user + "\n" + job;
  }

  /** What tells it from its job's other problems of the same cause. */
  Optional<String> error() {
    return Optional.of(errorKind.isEmpty() ? signature : errorKind)
        .filter(name -> !name.isEmpty() && !ofNode && CauseFacts.hasManyErrors(cause));
  }

  /** Newer releases say "root.default" where older ones say "default". It ends with a dot. */
  public static String fullQueue(String name) {
    return ((name + ".").startsWith("root.") ? name : "root." + name) + ".";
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
