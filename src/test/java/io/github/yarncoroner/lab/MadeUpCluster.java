package io.github.yarncoroner.lab;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableHolder;
import io.github.yarncoroner.common.model.ImmutableKillMatch;
import io.github.yarncoroner.common.model.ImmutableNodeMemory;
import io.github.yarncoroner.common.model.ImmutableOomKill;
import io.github.yarncoroner.common.model.ImmutableVitals;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.OomKill;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;

/** A seeded week of findings, for the report. */
public final class MadeUpCluster {
  private static final List<String> JOBS =
      List.of(
          "orders-rollup", "sessionize", "train-ranker", "cdc-merge", "export-daily", "geo-join");

  private MadeUpCluster() {}

  public static List<ImmutableFinding> findings(int count, Instant end) {
    ImmutableFinding heap = Cases.typical();
    ImmutableDeath death =
        Cases.witnessed(2, -104, Cases.EXECUTOR, "", "")
            .withAllocatedBytes(3 * GIB)
            .withVitals(
                ImmutableVitals.builder().samples(heap.memory().orElseThrow().samples()).build());
    OomKill kill =
        ImmutableOomKill.builder()
            .pid(7)
            .name("java")
            .killer(Killer.KERNEL)
            .scope(OomKill.Scope.NODE)
            .addEvidence(Evidence.of("journal", "Out of memory: Killed process 7 (java)"))
            .nodeMemory(
                ImmutableNodeMemory.builder()
                    .totalBytes(64 * GIB)
                    .outsideBytes(8 * GIB)
                    .yarnBytes(62 * GIB)
                    .addHolders(
                        ImmutableHolder.builder()
                            .containerId(Cases.container(9))
                            .bytes(21 * GIB)
                            .allocatedBytes(8 * GIB)
                            .build(),
                        ImmutableHolder.builder().name("datanode").bytes(7 * GIB).build(),
                        ImmutableHolder.builder()
                            .containerId(Cases.container(2))
                            .bytes(2 * GIB)
                            .allocatedBytes(3 * GIB)
                            .build())
                    .build())
            .build();
    List<ImmutableFinding> kinds =
        List.of(
            heap,
            Cases.judge(death),
            heap,
            Cases.judge(death.withExitStatus(1)),
            Cases.judge(death.withExitStatus(-106)),
            Cases.judge(
                death
                    .withExitStatus(137)
                    .withKill(
                        ImmutableKillMatch.of(
                            kill,
                            Confidence.CERTAIN,
                            "Pid 7 was one of this container's processes."))));
    Random random = new Random(1);
    List<ImmutableFinding> findings = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int application = 1 + (int) Math.sqrt(i * 3.0);
      int job = new Random(application * 7919L).nextInt(JOBS.size());
      ImmutableFinding kind =
          kinds.get(random.nextInt(4) == 0 ? random.nextInt(kinds.size()) : job);
      Instant time =
          end.minusSeconds((long) (count - i) * 6 * 86_400 / count + random.nextInt(40_000));
      findings.add(
          kind.withContainerId(
                  String.format("container_1700000000000_%04d_01_%06d", application, i))
              .withApplicationId(String.format("application_1700000000000_%04d", application))
              .withApplicationName(JOBS.get(job) + "-" + (20_260_000 + application))
              .withUser(List.of("etl", "ml", "bi").get(job % 3))
              .withQueue(job < 3 ? "root.batch" : "root.adhoc")
              .withNode(
                  String.format(
                      "worker-%02d",
                      kind.cause() == Cause.KERNEL_OOM_NODE ? 7 : 1 + random.nextInt(24)))
              .withStartedAt(time.minusSeconds(600 + random.nextInt(3000)))
              .withFinishedAt(time));
    }
    return findings;
  }

  /**
   * Records their applications in Timeline, as a ResourceManager would have. Hadoop 3.5 has its own
   * names for the fields.
   */
  public static void recordApplications(
      Lab lab, List<ImmutableFinding> findings, List<ApplicationEnd> others, boolean newNames)
      throws Exception {
    Map<Optional<String>, Object> entities = new HashMap<>();
    for (Finding each : findings) {
      ApplicationEnd run =
          ApplicationEnd.unknown(each.applicationId())
              .withName(each.applicationName())
              .withUser(each.user())
              .withStartedAt(each.startedAt())
              .withFinalStatus(ApplicationEnd.SUCCEEDED);
      entities.computeIfAbsent(run.id(), id -> entityOf(run, each.queue().orElseThrow(), newNames));
    }
    others.forEach(run -> entities.put(run.id(), entityOf(run, "root.adhoc", newNames)));
    HttpRequest put =
        HttpRequest.newBuilder(
                URI.create(lab.cluster.url(Daemon.TIMELINE) + "/ws/v1/timeline?user.name=yarn"))
            .headers("Content-Type", "application/json", "Accept", "application/json")
            .POST(
                HttpRequest.BodyPublishers.ofString(
                    Json.write(Map.of("entities", entities.values()))))
            .build();
    // Hadoop 3.5.0 picks one of these two ways to say "no errors" each time that it starts.
    assertThat(HttpClient.newHttpClient().send(put, HttpResponse.BodyHandlers.ofString()).body())
        .isIn("{\"errors\":[]}", "{\"response\":\"\"}");
  }

  private static Object entityOf(ApplicationEnd run, String queue, boolean newNames) {
    UnaryOperator<String> field = name -> newNames ? name : name.toLowerCase(Locale.ROOT);
    long start = run.startedAt().orElseThrow().toEpochMilli();
    Map<String, Object> end =
        Map.of(
            field.apply("eventType"),
            "YARN_APPLICATION_FINISHED",
            "timestamp",
            start + 1000,
            field.apply("eventInfo"),
            Map.of("YARN_APPLICATION_FINAL_STATUS", run.finalStatus().orElseThrow()));
    return Map.of(
        field.apply("entityType"),
        "YARN_APPLICATION",
        newNames ? "entityId" : "entity",
        run.id().orElseThrow(),
        field.apply("startTime"),
        start,
        "events",
        List.of(end),
        field.apply("otherInfo"),
        Map.of(
            "YARN_APPLICATION_NAME",
            run.name().orElseThrow(),
            "YARN_APPLICATION_USER",
            run.user().orElse(""),
            "YARN_APPLICATION_SUBMITTED_TIME",
            start,
            "YARN_APPLICATION_QUEUE",
            queue));
  }

  /** As a node makes it, which knows no name and no queue. */
  public static ImmutableFinding unnamed(ImmutableFinding finding) {
    return finding.withApplicationName(Optional.empty()).withQueue(Optional.empty());
  }
}
