package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.cli.demo.LocalApplication;
import io.github.yarncoroner.cli.doctor.AuxServices;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Report;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.lab.FlakyProxy;
import io.github.yarncoroner.lab.Gateway;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One jar on each Hadoop release, each way of loading it, and each Timeline. */
class MatrixSuite {
  private static final String AUX = "yarn.nodemanager.aux-services";

  /** HADOOP_VERSIONS narrows them, as CI does. */
  static List<String> releases() {
    return List.of(
        System.getenv()
            .getOrDefault("HADOOP_VERSIONS", "2.10.2 3.1.1 3.2.4 3.3.6 3.4.3 3.5.0")
            .split(" "));
  }

  @ParameterizedTest(name = "Timeline v1, on the class path and isolated: {0}")
  @MethodSource("releases")
  void timelineV1(String release) throws Exception {
    try (Lab lab = Lab.onItsJava(release).start()) {
      proveDeathsAndCommands(lab);
      proveLines(lab, release);
      lab.cluster.nodeManagerClasspath = "/nonexistent";
      lab.set(AUX + ".coroner.classpath", Lab.JAR).restartNodeManager(false);
      proveDeathsAndCommands(lab);
      assertThat(lab.logged("error of its own")).isEmpty();
    }
  }

  private static void proveLines(Lab lab, String release) throws Exception {
    int told = 0;
    try (LocalApplication application = lab.application("ml")) {
      for (int batch = 0; batch < 25; batch++) {
        String script =
            List.of(
                    "echo 'java.io.IOException: bad' >&2; exit 1",
                    "exit 137",
                    "exit 143",
                    "./missing")
                .get(batch % 4);
        for (String id :
            application.run(4, 16, LocalApplication.command(script, new HashMap<>()))) {
          told +=
              application.awaitDiagnostics(id).matches("(?s).*Coroner: (?!UNKNOWN)[A-Z_]+ \\(.*")
                  ? 1
                  : 0;
        }
      }
    }
    System.out.println(
        "  " + release + ": " + told + " of 100 failed containers carried their verdict");
    assertThat(told).isGreaterThanOrEqualTo(99);
  }

  /** Three times, because whether 3.5.0's client sees a refusal differs from start to start. */
  @ParameterizedTest(name = "Timeline v1, after its store is reset: {0}")
  @MethodSource("releases")
  void afterAReset(String release) throws Exception {
    try (Lab lab = Lab.onItsJava(release)) {
      lab.set("yarn.acl.enable", true).set("yarn.admin.acl", System.getProperty("user.name"));
      LocalApplication application = lab.start().application("etl");
      lab.finding(application.run(16, "exit 3"));
      for (int reset = 0; reset < 3; reset++) {
        // A finding that Timeline has not yet confirmed would rightly be sent again.
        lab.awaitMetric("FindingsPublished", reset + 1);
        lab.cluster.stop(Daemon.TIMELINE, true);
        Shell.sh("rm -r " + lab.cluster.folder() + "/timeline");
        lab.cluster.start(Daemon.TIMELINE);
        String last = lab.finding(application.run(16, "exit 3")).id();

        assertThat(lab.findings()).extracting(Finding::id).containsExactly(last);
      }
    }
  }

  /** 3.5.0's client may read no errors, so the sink must notice that nothing was stored. */
  @Test
  void putThatTimeline35DoesNotStoreIsSentAgain() throws Exception {
    try (Lab lab = new Lab("3.5.0");
        FlakyProxy proxy = new FlakyProxy(lab.cluster.url(Daemon.TIMELINE))) {
      lab.cluster.start(Daemon.TIMELINE, Daemon.RESOURCEMANAGER);
      lab.set("yarn.timeline-service.webapp.address", proxy.address())
          .cluster
          .start(Daemon.NODEMANAGER);
      LocalApplication application = lab.application("etl");
      proxy.swallowed = "\"exitStatus\":3";
      String id = application.run(16, "exit 3");
      Lab.eventually().until(() -> !lab.logged("it did not store " + id).isEmpty());
      proxy.swallowed = "nothing at all";

      lab.finding(id);
      assertThat(lab.metrics().get("FindingsUndeliverable").getAsLong()).isZero();
    }
  }

  /** Those whose v1.5 store could be had from Maven. */
  static List<String> releasesWithV15() {
    return releases().stream()
        .filter(release -> !release.equals("3.5.0"))
        .map(release -> release.replace("3.4.3", "3.4.2"))
        .toList();
  }

  @ParameterizedTest(name = "Timeline v1.5: {0}")
  @MethodSource("releasesWithV15")
  void timelineV15(String release) throws Exception {
    try (Lab lab = Lab.onItsJava(release + " timeline-1.5")) {
      String store = "yarn.timeline-service.entity-group-fs-store.";
      lab.set("yarn.timeline-service.version", "1.5")
          .set(
              "yarn.timeline-service.store-class",
              "org.apache.hadoop.yarn.server.timeline.EntityGroupFSTimelineStore")
          .set(store + "active-dir", Files.createDirectory(lab.cluster.folder().resolve("active")))
          .set(store + "done-dir", lab.cluster.folder().resolve("done"));
      proveDeathsAndCommands(lab.start());
    }
  }

  @ParameterizedTest(name = "Timeline v2 on files: {0}")
  @MethodSource("releases")
  void timelineV2(String release) throws Exception {
    try (Lab lab =
        Lab.onItsJava(release.compareTo("3.4") < 0 ? release : release + " timeline-2-files")
            .withTimelineV2()
            .set("hadoop.prometheus.endpoint.enabled", true)
            .start()) {
      proveTimelineV2(lab);
      try (Gateway gateway = new Gateway(lab.cluster.url(Daemon.TIMELINE))) {
        for (Finding each : lab.findings()) {
          assertThat(
                  lab.coroner(
                          "show", each.applicationId().orElseThrow(), "--timeline", gateway.url())
                      .checked())
              .contains(each.id());
        }
        // The file store's "not found" is a 500, and from Hadoop 3.5 on a 503.
        assertThat(gateway.statuses).containsAnyOf(500, 503);
      }
      assertThat(lab.coroner("doctor").out())
          .contains(release.compareTo("3.3") < 0 ? "/prom lacks Coroner's" : "/prom has Coroner's");
    }
  }

  @Test
  void fromAManifestAndWithTimelineOff() throws Exception {
    // The NodeManager refuses a manifest below a folder that others can write, such as /tmp.
    Path manifest =
        Files.createTempFile(Path.of(System.getProperty("user.home")), "coroner-manifest", ".json");
    manifest.toFile().deleteOnExit();
    try (Lab lab =
        new Lab()
            .set("yarn.timeline-service.enabled", false)
            .set(AUX, "")
            .set(AUX + ".manifest.enabled", true)) {
      String service =
          new AuxServices(new Site(lab.cluster.settings))
              .settingsToAdd()
              .get(0)
              .replaceFirst(" among .*", "");
      lab.set(AUX + ".manifest", Files.writeString(manifest, "{\"services\": [" + service + "]}"));
      lab.cluster.start(Daemon.RESOURCEMANAGER, Daemon.NODEMANAGER);
      String id = lab.application("etl").run(32, "sleep 60");
      lab.killAndLog(lab.sampled(id, "sleep"), "sleep");
      Lab.eventually().until(() -> !lab.journal().isEmpty() && lab.coroner("check").status() == 2);

      assertThat(lab.coroner("show", id, "--journal", lab.stateDir.toString()).checked())
          .contains("KERNEL_OOM_NODE");
      assertThat(lab.coroner("list").err()).contains("Timeline is off", "--journal");
    }
  }

  private static void proveDeathsAndCommands(Lab lab) throws Exception {
    try (LocalApplication application = lab.application("etl")) {
      String overLimit = application.run(64, lab.victim("-Xmx256m", 100));
      String killed = application.run(32, "sleep 60");
      lab.killAndLog(lab.sampled(killed, "sleep"), "sleep");

      assertThat(lab.finding(overLimit).cause()).isEqualTo(Cause.YARN_PMEM_LIMIT);
      assertThat(lab.finding(killed).cause()).isEqualTo(Cause.KERNEL_OOM_NODE);
      assertThat(
              lab.coroner("list", "--json", "--cause", "KERNEL_OOM_NODE", "--queue", "default")
                  .json(Finding.class))
          .extracting(Finding::id)
          .contains(killed);
      assertThat(
              lab.coroner("show", "--json", application.id()).json(Story.class).get(0).findings())
          .hasSize(2);
      assertThat(lab.coroner("report").checked()).contains("job of etl");
      assertThat(lab.coroner("doctor").out())
          .contains("Coroner runs in the NodeManager")
          .doesNotContain("PROBLEM");
    }
  }

  /**
   * Two applications reach Timeline, and a kill outside any stays in the journal and is counted.
   */
  static void proveTimelineV2(Lab lab) throws Exception {
    String failed = lab.managed(UserGroupInformation.createRemoteUser("etl"), "sleep 3; exit 3");
    String killed = lab.managed(UserGroupInformation.createRemoteUser("ml"), "sleep 60");
    lab.killAndLog(lab.sampled(killed, "sleep"), "sleep");
    Files.writeString(
        lab.kernelLog, Lab.killLine(4_200_000, "datanode"), StandardOpenOption.APPEND);
    lab.finding(failed);
    lab.finding(killed);

    assertThat(lab.coroner("list", "--json").json(Finding.class))
        .extracting(Finding::id)
        .containsExactlyInAnyOrder(failed, killed);
    assertThat(lab.coroner("show", killed).checked()).contains("KERNEL_OOM_NODE");
    assertThat(lab.coroner("report", "--json").json(Report.class).get(0).applications()).hasSize(2);
    lab.awaitMetric("FindingsUndeliverable", 1);
    assertThat(Shell.sh("cat " + lab.stateDir + "/journal/*")).contains("datanode");
  }
}
