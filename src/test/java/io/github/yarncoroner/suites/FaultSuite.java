package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.cli.demo.LocalApplication;
import io.github.yarncoroner.cli.demo.LocalCluster;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.lab.FlakyProxy;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults on real daemons with the built jar. Each test counts findings against deaths. */
class FaultSuite {
  private final List<String> deaths = new ArrayList<>();
  private Lab lab;
  private LocalApplication application;

  @BeforeEach
  void prepare() throws Exception {
    lab = new Lab();
  }

  @AfterEach
  void stop() throws Exception {
    lab.close();
  }

  private void start() throws Exception {
    application = lab.start().application("etl");
  }

  private String die() throws Exception {
    deaths.add(application.run(16, "exit 3"));
    application.awaitExit(Iterables.getLast(deaths));
    return Iterables.getLast(deaths);
  }

  private void assertOneFindingForEachDeath() {
    deaths.forEach(lab::finding);
    assertThat(lab.findings()).extracting(Finding::id).containsExactlyInAnyOrderElementsOf(deaths);
    assertThat(lab.journal()).extracting(Finding::id).containsExactlyInAnyOrderElementsOf(deaths);
  }

  @Test
  void timelineMisbehavesInEveryWayAndReturns() throws Exception {
    try (FlakyProxy proxy = new FlakyProxy(lab.cluster.url(Daemon.TIMELINE))) {
      lab.cluster.start(Daemon.TIMELINE, Daemon.RESOURCEMANAGER);
      lab.set("yarn.timeline-service.webapp.address", proxy.address())
          .cluster
          .start(Daemon.NODEMANAGER);
      application = lab.application("etl");
      for (FlakyProxy.Mood mood : FlakyProxy.Mood.values()) {
        proxy.mood = mood;
        int before = proxy.requests.get();
        die();
        die();
        Lab.eventually()
            .until(() -> proxy.requests.get() > before && lab.journal().size() == deaths.size());
        proxy.mood = FlakyProxy.Mood.FAITHFUL;
        assertOneFindingForEachDeath();
      }

      proxy.poison = "\"exitStatus\":66";
      String rejected = application.run(16, "exit 66");
      application.awaitExit(rejected);
      lab.finding(die());
      lab.awaitMetric("FindingsUndeliverable", 1);
      assertThat(lab.journal()).extracting(Finding::id).contains(rejected);
    }
  }

  @Test
  void timelineIsDownAcrossARestartOfTheNodeManager() throws Exception {
    lab.set(Settings.TIMELINE_OUTAGE, "1s");
    start();
    lab.cluster.stop(Daemon.TIMELINE, true);
    die();
    die();
    Lab.eventually().until(() -> !lab.logged("FIRING TIMELINE_UNREACHABLE").isEmpty());
    assertThat(lab.logged("can't publish to Timeline")).hasSize(1);
    lab.restartNodeManager(true);
    lab.cluster.start(Daemon.TIMELINE);

    assertOneFindingForEachDeath();
    Lab.eventually().until(() -> !lab.logged("RESOLVED TIMELINE_UNREACHABLE").isEmpty());
    assertThat(lab.logged("FIRING TIMELINE_UNREACHABLE")).hasSize(1);
  }

  @ParameterizedTest(name = "kill -9 at random moments, 20 times, recovery {0}")
  @ValueSource(booleans = {true, false})
  void killedAtRandomMoments(boolean recovery) throws Exception {
    if (recovery) {
      lab.withRecovery();
    }
    start();
    Random random = new Random(1);
    for (int round = 0; round < 20; round++) {
      for (int i = 0; i < 3; i++) {
        deaths.add(
            application.run(
                16,
                "sleep " + random.nextInt(3000) / 1000.0 + (i == 0 ? "; kill -9 $$" : "; exit 3")));
      }
      // Without recovery, YARN itself forgets a container that it has not yet launched.
      Lab.eventually()
          .until(
              () ->
                  recovery
                      || deaths.subList(deaths.size() - 3, deaths.size()).stream()
                          .allMatch(this::isKnown));
      Thread.sleep(random.nextInt(2500));
      lab.restartNodeManager(true);
    }

    assertOneFindingForEachDeath();
    List<Cause> possible =
        List.of(
            Cause.APPLICATION_ERROR,
            Cause.UNEXPLAINED_SIGKILL,
            recovery ? Cause.UNKNOWN : Cause.NODE_LOST);
    assertThat(lab.findings()).filteredOn(each -> !possible.contains(each.cause())).isEmpty();
    assertThat(lab.logged("error of its own")).isEmpty();
  }

  private boolean isKnown(String id) {
    return Files.exists(lab.stateDir.resolve("live/" + id + ".json"))
        || lab.journal().stream().anyMatch(finding -> finding.id().equals(id));
  }

  @ParameterizedTest(name = "a kill and a torn line while the NodeManager is down, recovery {0}")
  @ValueSource(booleans = {true, false})
  void killWhileDown(boolean recovery) throws Exception {
    if (recovery) {
      lab.withRecovery();
    }
    start();
    lab.finding(die());
    deaths.add(application.run(16, "sleep 120"));
    int pid = lab.sampled(deaths.get(1), "sleep");
    lab.cluster.stop(Daemon.NODEMANAGER, true);
    lab.killAndLog(pid, "sleep");
    Shell.sh(
        "printf '{\"format\":1,\"cont' >>$(ls "
            + lab.stateDir
            + "/journal/* | tail -1); mv "
            + lab.kernelLog
            + "{,.1}; touch "
            + lab.kernelLog
            + "; echo next >"
            + lab.kernelLog);
    lab.cluster.start(Daemon.NODEMANAGER);

    assertOneFindingForEachDeath();
    assertThat(lab.finding(deaths.get(1)).cause()).isEqualTo(Cause.KERNEL_OOM_NODE);
    assertThat(lab.kills()).hasSize(1);
  }

  @Test
  void exitWhileDownKeepsItsOwnTime() throws Exception {
    lab.withRecovery();
    start();
    String id = application.run(16, "{ sleep 120; exit 3; }");
    int pid = lab.sampled(id, "sleep");
    lab.cluster.stop(Daemon.NODEMANAGER, true);
    LocalCluster.signal("TERM", List.of(pid));
    Instant exited = Instant.now();
    Thread.sleep(5000);
    lab.cluster.start(Daemon.NODEMANAGER);

    assertThat(lab.finding(id).finishedAt().orElseThrow())
        .isBetween(exited.minusSeconds(2), exited.plusSeconds(2));
  }

  @Test
  void journalThatCannotBeWrittenShowsInCheckAndIsLoggedOnce() throws Exception {
    Files.createFile(Files.createDirectories(lab.stateDir).resolve("journal"));
    start();
    lab.finding(die());
    lab.awaitMetric("StateWritable", 0);
    Thread.sleep(3000);

    assertThat(lab.coroner("check").out()).contains("WARNING", "can't write");
    assertThat(lab.logged("write its state folder")).hasSize(1);
  }

  @Test
  void threadThatStopsShowsInCheckAndInTheMetrics() throws Exception {
    removeFromJar("store/publish/Answer$Kind");
    start();
    die();
    lab.awaitMetric("ThreadsStopped", 1);

    Lab.eventually()
        .untilAsserted(
            () -> assertThat(lab.coroner("check").out()).contains("WARNING", "has stopped"));
  }

  private void removeFromJar(String missing) throws IOException {
    Path broken = Files.copy(Lab.JAR, lab.cluster.folder().resolve("broken.jar"));
    try (FileSystem jar = FileSystems.newFileSystem(broken)) {
      Files.delete(jar.getPath("io/github/yarncoroner/" + missing + ".class"));
    }
    lab.cluster.nodeManagerClasspath = broken.toString();
  }

  @Test
  void stateFolderIsFullReadOnlyOrDeleted() throws Exception {
    // A small file system that only the NodeManager sees.
    Path disk = Files.createDirectory(lab.cluster.folder().resolve("disk"));
    lab.set(Settings.STATE_DIR, disk.resolve("state")).cluster.nodeManagerWrapper =
        List.of(
            "unshare",
            "-rm",
            "sh",
            "-c",
            "mount -t tmpfs -o size=256k none " + disk + " && exec \"$@\"",
            "sh");
    start();
    String inside =
        "nsenter --preserve-credentials -U -m -t "
            + lab.cluster.pid(Daemon.NODEMANAGER)
            + " sh -c 'cd "
            + disk
            + "; %s'";
    for (String[] fault :
        new String[][] {
          {"rm -r state; cat /dev/zero >filler || true", "rm filler"},
          // A remount is refused while the lock's file is open for writing.
          {"mount --bind -o ro $PWD $PWD", "umount --lazy $PWD"}
        }) {
      Shell.sh(inside.formatted(fault[0]));
      lab.finding(die());
      lab.awaitMetric("StateWritable", 0);
      Shell.sh(inside.formatted(fault[1]));
      Lab.eventually()
          .until(
              () ->
                  Shell.sh(inside.formatted("cat state/journal/* || true"))
                      .contains(Iterables.getLast(deaths)));
      lab.awaitMetric("StateWritable", 1);
    }
    Shell.sh(inside.formatted("rm -r state"));
    lab.finding(die());

    assertThat(lab.findings()).extracting(Finding::id).containsExactlyInAnyOrderElementsOf(deaths);
    assertThat(lab.logged("can't write its state folder")).hasSizeBetween(2, 4);
  }

  @Test
  void kernelLogIsRotatedTruncatedMissingOrFlooded() throws Exception {
    start();
    for (String fault :
        List.of(
            "mv messages messages.1",
            "cp messages messages.2; : >messages",
            "echo more >>messages; mv messages messages.3; gzip messages.3",
            "rm messages; sleep 4",
            "head -c 500M <(yes 'May  2 12:00:00 w kernel: a flood, with no room') >>messages")) {
      deaths.add(application.run(16, "sleep 120"));
      int pid = lab.sampled(Iterables.getLast(deaths), "sleep");
      Shell.sh("cd " + lab.kernelLog.getParent() + "; " + fault + "; echo >>messages");
      lab.awaitMetric("KernelLogReadable", 1);
      lab.killAndLog(pid, "sleep");
      lab.kill(pid);
      lab.finding(Iterables.getLast(deaths));
      assertThat(lab.coroner("show", Iterables.getLast(deaths)).checked())
          .as(fault)
          .contains("KERNEL_OOM_NODE");
    }

    assertOneFindingForEachDeath();
    assertThat(lab.logged("WARN io.github.yarncoroner.nodemanager.kills.KillTracker: User"))
        .singleElement()
        .asString()
        .contains("can't read the kernel log");
  }

  @ParameterizedTest(name = "a jar without {0} leaves the NodeManager unharmed")
  @ValueSource(
      strings = {
        "nodemanager/Attachment",
        "nodemanager/YarnContainer",
        "nodemanager/watch/ServiceLoop",
        "nodemanager/track/Lives",
        "nodemanager/capture/OpenLogs",
        "analysis/engine/Engine"
      })
  void errorsInsideCoroner(String missing) throws Exception {
    removeFromJar(missing);
    lab.set("yarn.timeline-service.enabled", false)
        .cluster
        .start(Daemon.RESOURCEMANAGER, Daemon.NODEMANAGER);
    application = lab.application("etl");
    die();
    Lab.eventually().until(() -> !lab.logged("NoClassDefFoundError").isEmpty());

    assertThat(application.awaitExit(application.run(16, "true"))).isZero();
    lab.cluster.stop(Daemon.NODEMANAGER, false);
    assertThat(lab.logged("NodeResourceMonitorImpl is interrupted"))
        .as("the services after Coroner's have stopped")
        .hasSize(1);
    assertThat(lab.logged("When stopping the service")).isEmpty();
    assertThat(lab.logged("YarnUncaughtExceptionHandler")).isEmpty();
  }
}
