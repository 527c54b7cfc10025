package io.github.yarncoroner.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.cli.demo.LocalApplication;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.ContainerRetryContext;
import org.apache.hadoop.yarn.api.records.ContainerRetryPolicy;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The built jar in a real NodeManager, read back through Timeline's REST API. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ServiceIT {
  private static final String SECRET = "hunter2hunter2";
  private static Lab lab;
  private static LocalApplication application;

  @BeforeAll
  static void start() throws Exception {
    lab =
        new Lab()
            .set("yarn.nodemanager.vmem-check-enabled", true)
            .set("yarn.nodemanager.vmem-pmem-ratio", 50)
            .set(Settings.JOURNAL_MAX_AGE, "soon")
            .start();
    application = lab.application("12345");
  }

  @AfterAll
  static void stop() throws Exception {
    lab.close();
  }

  @Test
  void eachWayToDieGetsItsCause() throws Exception {
    Map<String, Cause> expected =
        new HashMap<>(
            Map.of(
                application.run(256, lab.victim("-Xmx32m -XX:OnOutOfMemoryError='kill %p'", 64)),
                    Cause.JVM_HEAP_OOM,
                application.run(128, lab.victim("-Xmx256m", 160)), Cause.YARN_PMEM_LIMIT,
                application.run(128, lab.victim("-Xmx12g", 1)), Cause.YARN_VMEM_LIMIT,
                application.run(32, "exit 3"), Cause.APPLICATION_ERROR,
                application.run(32, "no-such-program"), Cause.LAUNCH_FAILURE,
                application.run(32, "kill -9 $$"), Cause.UNEXPLAINED_SIGKILL,
                application.run(32, "kill $$"), Cause.UNEXPLAINED_SIGTERM));
    String succeeded = application.run(32, "true");
    String stopped = application.run(32, "trap 'exit 0' TERM; sleep 60 & wait");
    lab.sampled(stopped, "sleep");
    application.stop(stopped);
    expected.put(stopped, Cause.STOPPED_BY_APPLICATION);

    expected.forEach(
        (id, cause) ->
            assertThat(lab.finding(id).cause()).as(Json.write(lab.finding(id))).isEqualTo(cause));
    assertThat(lab.findings()).extracting(Finding::id).doesNotContain(succeeded);
  }

  @Test
  void kernelKillIsFoundWithPlainCurl() throws Exception {
    String id = application.run(64, "sleep 60");
    int pid = lab.sampled(id, "sleep");
    lab.killAndLog(pid, "sleep");
    Finding finding = lab.finding(id);

    assertThat(finding)
        .extracting(Finding::cause, Finding::confidence, Finding::user, Finding::exitStatus)
        .containsExactly(
            Cause.KERNEL_OOM_NODE, Confidence.CERTAIN, Optional.of("12345"), Optional.of(137));
    assertThat(lab.kill(pid).containerId()).contains(id);
    assertThat(
            Lab.get(
                lab.cluster.url(Daemon.TIMELINE)
                    + "/ws/v1/timeline/CORONER_FINDING?primaryFilter=cause:KERNEL_OOM_NODE"))
        .contains(
            "\"entity\":\"" + id,
            "\"domain\":\"coroner-user-12345\"",
            "\"starttime\":" + finding.finishedAt().orElseThrow().toEpochMilli())
        .doesNotContain("APPLICATION_ERROR");
    assertThat(
            lab.coroner(
                    "list",
                    "--json",
                    "--user",
                    "12345",
                    "--category",
                    "MEMORY",
                    "--queue",
                    "default",
                    "--since",
                    "1h")
                .json(Finding.class))
        .extracting(Finding::id)
        .contains(id);
    assertThat(lab.coroner("show", id).checked())
        .startsWith("The node ran out of memory")
        .containsSubsequence("Evidence", "What to do")
        .doesNotContain("\033");
    assertThat(lab.coroner("check").status()).isEqualTo(2);
    lab.awaitMetric("DeathsKernelOomNode", 1);
    assertThat(lab.metrics().get("DeathsDiskFailure").getAsLong()).isZero();
  }

  @Test
  void showAddsWhatTheResourceManagerKnowsOfARelease() throws Exception {
    String id = application.run(32, "sleep 60");
    lab.sampled(id, "sleep");
    application.release(id);

    assertThat(lab.finding(id).cause()).isEqualTo(Cause.STOPPED_BY_RESOURCEMANAGER);
    Lab.eventually()
        .untilAsserted(
            () ->
                assertThat(lab.coroner("show", "--json", id).json(Finding.class).get(0).cause())
                    .isEqualTo(Cause.STOPPED_BY_APPLICATION));
  }

  @Test
  void eachLifeOfARelaunchedContainerHasItsOwnFinding() throws Exception {
    ContainerLaunchContext launch = LocalApplication.command("exit 4", new HashMap<>());
    launch.setContainerRetryContext(
        ContainerRetryContext.newInstance(ContainerRetryPolicy.RETRY_ON_ALL_ERRORS, null, 2, 100));
    String id = application.run(1, 32, launch).get(0);

    assertThat(Stream.of(id, id + "-1", id + "-2").map(lab::finding))
        .extracting(Finding::exitStatus)
        .containsOnly(Optional.of(4));
  }

  @Test
  void upgradeThatCrashesAndIsRolledBackHasItsOwnFinding() throws Exception {
    String id = application.run(32, "sleep 60");
    int first = lab.sampled(id, "sleep");
    application.reinitialize(
        id,
        LocalApplication.command(
            "{ echo java.lang.OutOfMemoryError: Metaspace >&2; exit 1; }", new HashMap<>()),
        false);

    assertThat(lab.finding(id).cause()).isEqualTo(Cause.JVM_METASPACE_OOM);
    int second = lab.sampled(id + "-1", "sleep");
    assertThat(second).isNotEqualTo(first);
    lab.killAndLog(second, "sleep");
    assertThat(lab.finding(id + "-1").cause()).isEqualTo(Cause.KERNEL_OOM_NODE);
    assertThat(application.awaitDiagnostics(id)).doesNotContain("Coroner: JVM_METASPACE_OOM");
  }

  @Test
  void hostileLogsLeakNothingAndBlockNothing() throws Exception {
    Path keytab =
        Files.writeString(
            lab.cluster.folder().resolve("keytab"),
            "java.lang.OutOfMemoryError: Java heap space " + SECRET + "-keytab\n");
    String script =
        "cd $LOG_DIRS; ln -s "
            + keytab
            + " syslog; mkfifo fifo; truncate -s 100G sparse; head -c 50M /dev/zero | tr '\\0' x"
            + " >endless; exit 1";
    Finding finding = lab.finding(application.run(64, script));

    assertThat(finding.cause()).isEqualTo(Cause.APPLICATION_ERROR);
    assertThat(finding.unchecked())
        .hasSize(4)
        .allMatch(note -> note.matches(".*(not a regular file|longer than 16 MiB).*"));
  }

  @Test
  void secretsReachNeitherTheStateFolderNorTimeline() throws Exception {
    String script =
        "{ echo \"Exception in thread \\\"main\\\" login $DB_PASSWORD token="
            + SECRET
            + "-log\" >&2; sleep 3; false --password "
            + SECRET
            + "-flag; }";
    String id =
        application
            .run(
                1,
                32,
                LocalApplication.command(
                    script, new HashMap<>(Map.of("DB_PASSWORD", SECRET + "-env"))))
            .get(0);
    lab.sampled(id, "bash");
    assertThat(Shell.sh("cat " + lab.stateDir + "/live/*"))
        .contains(Redactor.MASK)
        .doesNotContain(SECRET);

    assertThat(Json.write(lab.finding(id)))
        .contains("login [redacted] token=[redacted]")
        .doesNotContain(SECRET);
    assertThat(Shell.sh("cat " + lab.stateDir + "/journal/*")).doesNotContain(SECRET);
  }

  @Test
  void secretThatAReinitialisationBringsIsRemovedToo() throws Exception {
    String id = application.run(32, "sleep 60");
    lab.sampled(id, "sleep");

    application.reinitialize(
        id,
        LocalApplication.command(
            "{ echo java.io.IOException: refused $DB_PASSWORD >&2; exit 1; }",
            new HashMap<>(Map.of("DB_PASSWORD", SECRET + "-new"))),
        true);

    assertThat(Json.write(lab.finding(id))).contains("refused [redacted]").doesNotContain(SECRET);
    assertThat(application.awaitDiagnostics(id).lines().filter(line -> line.contains("Coroner: ")))
        .noneMatch(line -> line.contains(SECRET));
    assertThat(Shell.sh("cat " + lab.stateDir + "/journal/*")).doesNotContain(SECRET);
  }

  @Test
  void wrongSettingIsOneLogLineWithTheFix() throws Exception {
    assertThat(lab.logged("journal-max-age"))
        .singleElement()
        .asString()
        .contains("'soon'", "Set it to 1h to 3650d");
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void containerThatAShutdownKillsIsPublishedBeforeTheNodeManagerGoes() throws Exception {
    String id = application.run(32, "sleep 60");
    lab.sampled(id, "sleep");
    lab.cluster.stop(Daemon.NODEMANAGER, false);

    assertThat(lab.finding(id).cause()).isEqualTo(Cause.NODE_LOST);
    assertThat(lab.coroner("check").status()).isEqualTo(3);
    assertThat(lab.logged("error of its own")).isEmpty();
  }
}
