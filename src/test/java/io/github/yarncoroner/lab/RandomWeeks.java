package io.github.yarncoroner.lab;

import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableWorkerEnd;
import io.github.yarncoroner.common.model.Role;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Two seeded weeks with all that makes a count hard: repeats, masters' words, roles and queues. */
public final class RandomWeeks {
  private static final List<ImmutableFinding> KINDS =
      List.of(
          Incidents.heapOf(2),
          Incidents.heapOf(8),
          Incidents.heapOf(2).withRole(Role.DRIVER),
          Incidents.stop(),
          Incidents.stop(),
          Incidents.driverOfSilentExecutor(),
          Incidents.threw("java.lang.IllegalStateException: no rows"),
          Incidents.threw("java.lang.ArithmeticException: / by zero"),
          Cases.withFailedTask(2),
          Cases.withFailedTask(2),
          Cases.finding(1, Cause.WORKERS_FAILED),
          Cases.finding(2, Cause.DISK_FAILURE),
          Cases.finding(2, Cause.KERNEL_OOM_NODE),
          Cases.finding(2, Cause.LAUNCH_FAILURE).withAdvice(Advice.toAdmin("Fix the node.")),
          Cases.finding(2, Cause.LAUNCH_FAILURE),
          Cases.finding(2, Cause.STOPPED_BY_APPLICATION)
              .withTask("attempt_1_0001_m_000000_0")
              .withConfidence(Confidence.LIKELY),
          Cases.finding(2, Cause.UNEXPLAINED_SIGTERM).withExecutorId("1"),
          Cases.finding(1, Cause.WORKERS_FAILED)
              .withWorkers(
                  ImmutableWorkerEnd.builder().executorId("1").cause(Cause.JVM_HEAP_OOM).build(),
                  ImmutableWorkerEnd.builder()
                      .task("attempt_1_0001_m_000000_0")
                      .cause(Cause.HEARTBEAT_TIMEOUT)
                      .build()));
  private static final List<String> JOBS =
      List.of("load", "load-step-1", "it's \"quoted\"", "données", "score");
  private static final List<String> QUEUES =
      List.of("default", "root.default", "root.team", "root.team.small");

  private RandomWeeks() {}

  public static List<ImmutableFinding> findings(long seed, Instant now) {
    Random random = new Random(seed);
    List<ImmutableFinding> findings = new ArrayList<>();
    for (int run = 1; run <= 150; run++) {
      String name = JOBS.get(random.nextInt(JOBS.size())) + "-" + (20_260_000 + run);
      String user = List.of("ann", "bob").get(random.nextInt(2));
      String queue = QUEUES.get(random.nextInt(QUEUES.size()));
      int usual = random.nextInt(KINDS.size());
      Instant end = now.minusMillis(120_000 + random.nextInt(14 * 86_400_000));
      // Some run for days, across the edges of the periods.
      int spread = random.nextInt(5) == 0 ? 3 * 86_400_000 : 300_000;
      for (int container = 1 + random.nextInt(6); container > 0; container--) {
        ImmutableFinding kind =
            KINDS.get(random.nextBoolean() ? usual : random.nextInt(KINDS.size()));
        boolean onSickNode = kind.cause() == Cause.KERNEL_OOM_NODE && random.nextInt(9) > 0;
        findings.add(
            Incidents.placed(
                    kind,
                    "application_19%011d_%04d".formatted(seed, run),
                    container,
                    kind.workers().isEmpty() ? end.minusMillis(random.nextInt(spread)) : end)
                .withUser(user)
                .withApplicationName(name)
                .withQueue(queue)
                .withNode("worker-%02d".formatted(onSickNode ? 7 : 1 + random.nextInt(24))));
      }
    }
    return findings;
  }
}
