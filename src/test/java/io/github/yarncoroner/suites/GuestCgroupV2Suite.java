package io.github.yarncoroner.suites;

import static io.github.yarncoroner.common.text.Sizes.KIB;
import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Check;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import io.github.yarncoroner.linux.host.Proc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/**
 * The guest under cgroup v2: first with /var/log/messages, then with no log, then with only the
 * journal.
 */
class GuestCgroupV2Suite extends GuestCases {
  @Override
  void configure() throws Exception {
    Shell.sh("usermod -aG adm yarn");
    lab.set(Settings.KERNEL_LOG, "/var/log/messages");
  }

  /** Memory that YARN knows nothing about, in processes that are each smaller than any victim. */
  private static void fillUntilLeft(int megabytes) throws Exception {
    long excess = Proc.ofThisMachine().memoryBytes("MemAvailable").orElseThrow() / MIB - megabytes;
    for (int i = 0; excess > 0; i++, excess -= 250) {
      Path out = Path.of("/run/go/datanode" + i);
      Shell.sh(
          "rm -f "
              + out
              + "; systemd-run -q --unit datanode"
              + i
              + " --uid nobody -p StandardOutput=truncate:"
              + out
              + " hog -n datanode "
              + Math.min(excess, 250));
      Lab.eventually().until(() -> Files.exists(out) && Files.readString(out).contains("full"));
    }
  }

  private void awaitFull(String container) {
    Path out =
        lab.cluster.folder().resolve("userlogs/" + application.id() + "/" + container + "/stdout");
    Lab.eventually().until(() -> Files.exists(out) && Files.readString(out).contains("full"));
  }

  @Test
  @Order(1)
  void forgedLineIsNoEvidenceAndPagesNobody() throws Exception {
    String id = application.run(64, "sleep 600; exit $?");
    int pid = lab.sampled(id, "sleep");
    Shell.sh(
        "kill -9 "
            + pid
            + "; setpriv --reuid alice logger -t kernel 'Out of memory: Killed process "
            + pid
            + " (sleep) total-vm:9kB, anon-rss:8kB, file-rss:0kB'");

    assertThat(lab.finding(id).cause()).isEqualTo(Cause.UNEXPLAINED_SIGKILL);
    assertThat(lab.logged("Coroner ignores a log line")).hasSize(1);
    assertThat(lab.kills()).isEmpty();
    assertThat(lab.logged("FIRING NODE_OOM")).isEmpty();
  }

  @Test
  @Order(2)
  void nodeOomNamesTheNeighbourOfAnInnocentVictim() throws Exception {
    String victim = application.run(768, "hog -n java 600");
    String neighbour = held(64, "hog -n python3 -r 20 -t 10 400");
    awaitFull(victim);
    fillUntilLeft(200);
    go(neighbour);
    Finding finding = lab.finding(victim);
    Shell.sh("systemctl stop 'datanode*'");
    System.out.println(Json.write(finding));

    assertThat(finding)
        .extracting(Finding::cause, Finding::confidence)
        .containsExactly(Cause.KERNEL_OOM_NODE, Confidence.CERTAIN);
    assertThat(finding.evidence().get(0).source()).isEqualTo("/var/log/messages");
    assertThat(Files.readString(Path.of("/var/log/messages")).replaceAll(" +", " "))
        .contains(finding.evidence().get(0).text().replaceAll(" +", " "));
    assertThat(finding.summary())
        .contains("within its allocation", "Another container, " + neighbour);
    assertThat(finding.nodeMemory().orElseThrow().holders())
        .anyMatch(holder -> holder.name().equals(Optional.of("datanode")));
    assertThat(finding.advice())
        .anyMatch(
            advice ->
                advice.assignment().orElse("").startsWith("yarn.nodemanager.resource.memory-mb="));
    assertThat(lab.logged("FIRING NODE_OOM")).hasSize(1);
    assertThat(application.awaitExit(neighbour)).isZero();
  }

  @Test
  @Order(3)
  void earlyoomEndsAContainerWithSigterm() throws Exception {
    String id = application.run(512, "hog -n java -a 1000 300");
    awaitFull(id);
    int pid = lab.sampled(id, "java");
    // With that floor it acts at once, on the process with the highest score, and is then stopped.
    long floorKb = Proc.ofThisMachine().memoryBytes("MemAvailable").orElseThrow() / KIB + 100_000;
    Shell.sh(
        "systemd-run -q --unit early -p SyslogIdentifier=earlyoom earlyoom -r 0 -M "
            + floorKb
            + ",1000 -s 100,1; while kill -0 "
            + pid
            + " 2>/dev/null; do sleep 0.1; done; systemctl stop early");
    Finding finding = lab.finding(id);

    assertThat(finding)
        .extracting(Finding::cause, Finding::killer, Finding::exitStatus)
        .as(Json.write(finding))
        .containsExactly(
            Cause.USERSPACE_OOM_KILLER, Optional.of(Killer.EARLYOOM), Optional.of(143));
  }

  @Test
  @Order(4)
  void killedChildIsTheCauseOnlyIfTheContainerEndsOfIt() throws Exception {
    String survivor = held(128, "hog -n python3 -r 20 300; sleep 45; exit 3");
    String follower = held(128, "hog -n python3 -r 20 300; exit 1");
    for (String id : List.of(survivor, follower)) {
      confine(id, 128, 0);
      go(id);
    }

    assertThat(lab.finding(follower).cause()).isEqualTo(Cause.KERNEL_OOM_CGROUP);
    assertThat(lab.finding(follower).summary()).contains("python3", "a process of this container");
    assertThat(lab.finding(survivor).cause()).isEqualTo(Cause.APPLICATION_ERROR);
    assertThat(lab.kills()).anyMatch(kill -> kill.containerId().equals(Optional.of(survivor)));
  }

  @Test
  @Order(5)
  void aLeakIsWarnedOfBeforeTheKernelKills() throws Exception {
    String id = held(256, "hog -n python3 -a 1000 -r 5 0");
    fillUntilLeft(600);
    Thread.sleep(60_000);
    awaitNoPressure();
    int before = lab.logged("FIRING MEMORY_PRESSURE").size();
    go(id);

    String alert =
        Lab.eventually()
            .until(() -> lab.logged("FIRING MEMORY_PRESSURE"), lines -> lines.size() > before)
            .get(before);
    Instant fired = Instant.now();
    Finding finding = lab.finding(id);
    Shell.sh("systemctl stop 'datanode*'");

    Duration warning = Duration.between(fired, finding.finishedAt().orElseThrow());
    System.out.println(warning.toSeconds() + " s before the kill: " + alert);
    assertThat(finding.cause()).isEqualTo(Cause.KERNEL_OOM_NODE);
    assertThat(warning).isGreaterThanOrEqualTo(Duration.ofSeconds(30));
    assertThat(alert).contains("Growing: " + id);
  }

  @Test
  @Order(0)
  void aFullPageCacheIsNoPressure() throws Exception {
    // The holes of a sparse file on a disk fill the cache as its data would.
    String id =
        held(64, "for i in {1..6}; do cat /var/tmp/sparse >/dev/null; done; echo full; sleep 30");
    Shell.sh("truncate -s 4G /var/tmp/sparse");
    go(id);
    awaitFull(id);
    Proc proc = Proc.ofThisMachine();
    long free = proc.memoryBytes("MemFree").orElseThrow();

    assertThat(application.awaitExit(id)).isZero();
    Shell.sh("rm /var/tmp/sparse");
    assertThat(free).isLessThan(proc.memoryBytes("MemTotal").orElseThrow() / 10);
    assertThat(lab.logged("FIRING MEMORY_PRESSURE")).isEmpty();
  }

  private void awaitNoPressure() {
    Lab.eventually()
        .until(
            () ->
                lab.logged("FIRING MEMORY_PRESSURE").size()
                    == lab.logged("RESOLVED MEMORY_PRESSURE").size());
  }

  @Test
  @Order(15)
  void theClockJumpsTheZoneChangesAndTheYearTurns() throws Exception {
    String id = held(128, "hog -n java -r 20 300");
    confine(id, 128, 0);
    Shell.sh(
        "ln -sf /usr/share/zoneinfo/Asia/Kolkata /etc/localtime; systemctl restart rsyslog; date -u"
            + " -s 'Dec 31 23:59:55'");
    go(id);

    assertThat(lab.finding(id))
        .extracting(Finding::cause, Finding::confidence)
        .containsExactly(Cause.KERNEL_OOM_CGROUP, Confidence.CERTAIN);
    Shell.sh("ln -sf /usr/share/zoneinfo/UTC /etc/localtime; systemctl restart rsyslog");
  }

  @Test
  @Order(20)
  void theKernelKillsTheNodeManagerItself() throws Exception {
    String orphan = held(64, "sleep 3000");
    int pid = lab.cluster.pid(Daemon.NODEMANAGER);
    Shell.sh(
        "echo 1000 >/proc/"
            + pid
            + "/oom_score_adj; hog -r 100 0 & while grep -qs 'State:.[RSD]' /proc/"
            + pid
            + "/status; do sleep 0.1; done; kill $! || true");
    lab.restartNodeManager(true);

    assertThat(lab.kill(pid).evidence())
        .anyMatch(each -> each.text().equals("That was the NodeManager itself."));
    assertThat(lab.finding(orphan).cause()).isEqualTo(Cause.NODE_LOST);
    assertThat(lab.logged("FIRING DAEMON_KILLED")).hasSize(1);
  }

  @Test
  @Order(30)
  void withNoReadableLogTheCounterSpeaks() throws Exception {
    Shell.sh(
        "gpasswd -d yarn adm; systemctl stop syslog.socket rsyslog; mv /var/log/messages /out; rm"
            + " /var/log/syslog /var/log/kern.log");
    lab.set(Settings.KERNEL_LOG, "auto").restartNodeManager(true);
    application = lab.application("etl");
    Finding finding = killedAtOwnLimit();

    assertThat(finding)
        .extracting(Finding::cause, Finding::confidence)
        .as(Json.write(finding))
        .containsExactly(Cause.KERNEL_OOM, Confidence.LIKELY);
    assertThat(finding.unchecked())
        .anyMatch(note -> note.contains("usermod -aG systemd-journal yarn"));
    assertThat(lab.logged("FIRING BLIND")).hasSize(1);
  }

  @Test
  @Order(31)
  void doctorsFixMakesTheNextKillCertainOnAHostWithOnlyTheJournal() throws Exception {
    Shell.sh(
        "mkdir /etc/systemd/system/scenario.service.d; printf '[Service]\\n"
            + "OOMPolicy=stop' >/etc/systemd/system/scenario.service.d/stop.conf; systemctl"
            + " daemon-reload");
    String asYarn =
        "setpriv --reuid yarn --regid yarn --init-groups env HADOOP_CONF_DIR="
            + lab.cluster.confDir();
    Map<String, Check> checks =
        Shell.sh(
                asYarn + " java -XX:TieredStopAtLevel=1 -jar " + Lab.JAR + " doctor --json || true")
            .lines()
            .map(line -> Json.read(line, Check.class).orElseThrow())
            .collect(toMap(Check::name, check -> check));
    Shell.sh("rm -r /etc/systemd/system/scenario.service.d; systemctl daemon-reload");
    assertThat(checks.get("OOMPolicy").text()).contains("scenario.service has OOMPolicy=stop");

    Shell.sh(
        checks
            .get("kernel log")
            .fix()
            .orElseThrow()
            .replaceAll("^As root: |\\. Then restart the NodeManager\\.$", ""));
    lab.restartNodeManager(true);
    application = lab.application("etl");
    Finding finding = killedAtOwnLimit();

    assertThat(finding)
        .extracting(Finding::cause, Finding::confidence)
        .as(Json.write(finding))
        .containsExactly(Cause.KERNEL_OOM_CGROUP, Confidence.CERTAIN);
    assertThat(finding.evidence().get(0).source()).isEqualTo("journal");
  }
}
