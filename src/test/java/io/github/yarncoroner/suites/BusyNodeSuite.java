package io.github.yarncoroner.suites;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.collect.Lists;
import com.sun.net.httpserver.HttpServer;
import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.cli.demo.LocalApplication;
import io.github.yarncoroner.cli.demo.LocalCluster;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a production node goes through: bursts, restarts, upgrades, and admins who tidy up. */
class BusyNodeSuite {

  private Lab lab;

  @BeforeEach
  void prepare() throws Exception {
    lab = new Lab();
  }

  @AfterEach
  void stop() throws Exception {
    lab.close();
  }

  private static String die(LocalApplication application) throws Exception {
    String id = application.run(16, "exit 3");
    application.awaitExit(id);
    return id;
  }

  @ParameterizedTest(
      name = "200 containers with 1 MB of logs die together, and the NodeManager is stopped: {0}")
  @ValueSource(booleans = {false, true})
  void burst(boolean stopped) throws Exception {
    lab.set("yarn.nodemanager.resource.memory-mb", 8192)
        .set("yarn.nodemanager.pmem-check-enabled", false)
        .start();
    Path folder = lab.cluster.folder();
    Shell.sh(
        "cd "
            + folder
            + "; mkfifo go; seq -f '2026-05-02 12:00:00,000 INFO [main] com.example.Job: read block"
            + " %g' 15000 >routine");
    // The error is in stdout, because YARN copies the end of stderr into the diagnostics.
    String script =
        "{ cat "
            + folder
            + "/routine; touch "
            + folder
            + "/ready-$CONTAINER_ID; : <"
            + folder
            + "/go; echo 'Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap"
            + " space'; exit 1; }";
    LocalApplication application = lab.application("etl");
    List<String> ids = application.run(200, 16, LocalApplication.command(script, new HashMap<>()));
    Lab.eventually()
        .until(() -> Shell.sh("ls " + folder + " | grep -c ^ready- || true").equals("200"));
    Shell.sh("sleep 1; : >" + folder + "/go");
    for (String id : ids) {
      application.awaitExit(id);
    }
    application.close();
    if (stopped) {
      lab.cluster.stop(Daemon.NODEMANAGER, false);
      lab.cluster.start(Daemon.NODEMANAGER);
    } else {
      Lab.eventually().until(() -> Files.notExists(folder.resolve("userlogs/" + application.id())));
    }

    assertThat(Lab.eventually().until(lab::findings, found -> found.size() == 200))
        .extracting(Finding::cause, Finding::confidence)
        .containsOnly(tuple(Cause.JVM_HEAP_OOM, Confidence.CERTAIN));
  }

  @Test
  void readOnlyStateFolderIsReportedAndARestartOverwritesNothing() throws Exception {
    String state = Files.createDirectories(lab.stateDir).toString();
    lab.cluster.nodeManagerWrapper =
        List.of(
            "unshare",
            "-rm",
            "sh",
            "-c",
            "mount --bind " + state + " " + state + " && exec \"$@\"",
            "sh");
    LocalApplication application = lab.start().application("etl");
    String id = application.run(16, "sleep 60");
    int pid = lab.sampled(id, "sleep");
    String inside =
        "nsenter --preserve-credentials -U -m -t " + lab.cluster.pid(Daemon.NODEMANAGER) + " ";
    // The lock's file is open for writing, so the folder is covered with a read-only view of
    // itself.
    Shell.sh(inside + "mount --bind -o ro " + state + " " + state);
    LocalCluster.signal("TERM", List.of(pid));
    Cause published = lab.finding(id).cause();

    assertThat(
            Shell.sh(
                inside
                    + Lab.JAVA
                    + " -jar "
                    + Lab.JAR
                    + " check --state-dir "
                    + state
                    + " || true"))
        .contains("WARNING", "read-only");
    lab.restartNodeManager(true);
    Lab.eventually().until(() -> !lab.journal().isEmpty());
    lab.awaitSettled();
    assertThat(lab.finding(id).cause()).isEqualTo(published).isEqualTo(Cause.UNEXPLAINED_SIGTERM);
  }

  @Test
  void secondNodeManagerOnTheSameStateFolderIsRefused() throws Exception {
    lab.sampled(lab.start().application("etl").run(16, "sleep 120"), "sleep");
    try (Lab second = lab.anotherNode().set(Settings.STATE_DIR, lab.stateDir)) {
      second.cluster.start(Daemon.NODEMANAGER);
      Lab.eventually().until(() -> !second.logged("Another NodeManager has locked").isEmpty());
    }

    assertThat(lab.journal()).isEmpty();
  }

  @Test
  void publishingGoesOnAfterTheJournalIsTruncated() throws Exception {
    LocalApplication application = lab.start().application("etl");
    lab.finding(die(application));
    lab.finding(die(application));
    Shell.sh("truncate -s 0 " + lab.stateDir + "/journal/*");
    lab.finding(die(application));

    assertThat(lab.findings()).hasSize(3);
  }

  @Test
  void alertIsPostedOnceTheWebhookReturnsAlsoAfterARestart() throws Exception {
    int port = Lab.freePort();
    LocalApplication application =
        lab.set(Settings.WEBHOOK_URL, "http://127.0.0.1:" + port + "/").start().application("etl");
    String id = application.run(16, "sleep 60");
    lab.killAndLog(lab.sampled(id, "sleep"), "sleep");
    lab.finding(id);
    lab.restartNodeManager(true);

    List<String> posted = new CopyOnWriteArrayList<>();
    HttpServer hook =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    hook.createContext(
        "/",
        post -> {
          posted.add(new String(post.getRequestBody().readAllBytes(), UTF_8));
          post.sendResponseHeaders(200, -1);
        });
    hook.start();
    try {
      Lab.eventually()
          .untilAsserted(
              () -> assertThat(posted).filteredOn(body -> body.contains("NODE_OOM")).hasSize(1));
    } finally {
      hook.stop(0);
    }
  }

  @Test
  void upgradedNodeReportsItsBacklogAndItsLiveContainers() throws Exception {
    lab.cluster.nodeManagerClasspath = Lab.RELEASED.toString();
    LocalApplication application = lab.withRecovery().start().application("etl");
    List<String> ids = Lists.newArrayList(lab.finding(die(application)).id());
    lab.cluster.stop(Daemon.TIMELINE, true);
    ids.addAll(List.of(die(application), die(application), application.run(16, "sleep 120")));
    int pid = lab.sampled(ids.get(3), "sleep");
    ids.add(application.run(16, "{ sleep 120; exit 7; }"));
    int second = lab.sampled(ids.get(4), "sleep");
    Lab.eventually().until(() -> lab.journal().size() == 3);
    lab.cluster.nodeManagerClasspath = Lab.JAR.toString();
    lab.set(Settings.WEBHOOK_URL, "http://127.0.0.1:" + Lab.freePort() + "/")
        .restartNodeManager(false);
    lab.cluster.start(Daemon.TIMELINE);
    lab.killAndLog(pid, "sleep");
    LocalCluster.signal("TERM", List.of(second));
    ids.forEach(lab::finding);

    assertThat(lab.findings()).extracting(Finding::id).containsExactlyInAnyOrderElementsOf(ids);
    assertThat(lab.finding(ids.get(3)).cause()).isEqualTo(Cause.KERNEL_OOM_NODE);
    assertThat(lab.finding(ids.get(4)).exitStatus()).contains(7);
  }

  @Test
  void siteSignaturesAreTakenUpWithoutARestartAndABadFileChangesNothing() throws Exception {
    Path file = lab.cluster.folder().resolve("site.yaml");
    LocalApplication application = lab.set(Settings.SIGNATURES, file).start().application("etl");
    Files.writeString(
        file,
        "- {id: site-seat, pattern: 'seat (\\d+) expired', cause: APPLICATION_ERROR, summary: Seat"
            + " $1., advice: Renew., example: seat 1 expired}");
    Lab.eventually().until(() -> !lab.logged("has read 1 site signature").isEmpty());
    Files.writeString(file, "- {id: site-seat, pattern: '('}");
    Lab.eventually().until(() -> !lab.logged("keeps the 1 site signature").isEmpty());

    assertThat(lab.finding(application.run(16, "{ echo seat 12 expired; exit 1; }")).summary())
        .isEqualTo("Seat 12.");
  }

  @Test
  void showTellsAHealthyJobFromAnUnknownIdAndFromALackOfPermission() throws Exception {
    lab.set("yarn.acl.enable", true).set("yarn.admin.acl", System.getProperty("user.name")).start();
    LocalApplication healthy = lab.application("etl");
    healthy.close();
    lab.finalStatus(healthy.id());
    LocalApplication failing = lab.application("etl");
    lab.finding(die(failing));

    assertThat(
            lab.coroner(
                    Map.of("HADOOP_USER_NAME", "etl"),
                    "show",
                    healthy.id().replace("application", "job"))
                .checked())
        .contains("SUCCEEDED");
    assertThat(lab.coroner("show", "application_1_0001").err()).contains("is not known");
    assertThat(lab.coroner(Map.of("HADOOP_USER_NAME", "bi"), "show", failing.id()).err())
        .contains("no permission", "etl");
  }

  @ParameterizedTest(
      name = "show blames the node of a master whose NodeManager went down, by kill -9: {0}")
  @ValueSource(booleans = {false, true})
  void lostMaster(boolean abruptly) throws Exception {
    lab.set("yarn.nm.liveness-monitor.expiry-interval-ms", 5000).start();
    String master = lab.managed(UserGroupInformation.createRemoteUser("etl"), "sleep 120");
    String application = Ids.applicationOf(master).orElseThrow();
    lab.sampled(master, "sleep");
    lab.cluster.stop(Daemon.NODEMANAGER, abruptly);
    lab.finalStatus(application);

    assertThat(lab.coroner("show", application).checked())
        .contains("ended as FAILED", "NODE_LOST")
        .doesNotContain("no container failed");
  }
}
