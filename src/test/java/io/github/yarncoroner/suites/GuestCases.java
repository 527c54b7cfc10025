package io.github.yarncoroner.suites;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Joiner;
import io.github.yarncoroner.cli.demo.LocalApplication;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** What the guest proves under both cgroup versions. Every kill here is the real kernel's. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class GuestCases {
  /** Stands in for container-executor, which is also setuid root. */
  private static final String AS_ALICE =
      "/usr/local/bin/become --reuid alice --regid alice --clear-groups ";

  Lab lab;
  LocalApplication application;

  abstract void configure() throws Exception;

  @BeforeAll
  void start() throws Exception {
    assertThat(Path.of("/etc/lab-guest")).as("OOM kills are provoked only in the guest").exists();
    lab =
        new Lab()
            .set(Settings.CHECK_KERNEL_LINES, true)
            .set("yarn.nodemanager.pmem-check-enabled", false)
            .set("yarn.nodemanager.resource.memory-mb", 2304)
            .set("yarn.nodemanager.container-monitor.interval-ms", 30_000)
            .set("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", 1000)
            .set(Settings.SAMPLE_INTERVAL, "2s")
            .set(Settings.KERNEL_LINE_WAIT, "5s")
            .set(Settings.KERNEL_LOG, "auto");
    lab.cluster.javaOptions.add("-Xverify:none");
    lab.cluster.nodeManagerWrapper =
        List.of("setpriv", "--reuid", "yarn", "--regid", "yarn", "--init-groups");
    lab.cluster.writeConf();
    Shell.sh(
        "chown -R yarn "
            + lab.cluster.folder()
            + "; useradd alice; install -m 4755 /usr/bin/setpriv /usr/local/bin/become; mkdir -m"
            + " 1777 /run/go");
    configure();
    lab.start();
    application = lab.application("etl");
  }

  @AfterAll
  void stop() throws Exception {
    Shell.sh(
        "cp "
            + lab.cluster.folder()
            + "/*.log "
            + lab.stateDir
            + "/journal/* /out; dmesg >/out/dmesg");
    lab.close();
  }

  /** Starts a container whose command waits for {@link #go}. */
  String held(int megabytes, String command) throws Exception {
    String id =
        application.run(
            megabytes,
            "{ until [ -e /run/go/$CONTAINER_ID ]; do sleep 1; done; " + command + "; }");
    lab.sampled(id, "bash");
    return id;
  }

  static void go(String container) throws IOException {
    Files.createFile(Path.of("/run/go", container));
  }

  /** At the path that the LinuxContainerExecutor gives it. A limit is in MiB, and 0 is none. */
  void confine(String container, int ownLimit, int parentLimit) throws Exception {
    boolean v2 = Files.exists(Path.of("/sys/fs/cgroup/cgroup.controllers"));
    String parent = "/sys/fs/cgroup" + (v2 ? "" : "/memory") + "/hadoop-yarn";
    String file = v2 ? "/memory.max" : "/memory.limit_in_bytes";
    IntFunction<String> limit =
        megabytes -> "echo " + (megabytes > 0 ? megabytes + "M" : v2 ? "max" : "-1") + " >";
    Shell.sh(
        "mkdir -p "
            + parent
            + "/"
            + container
            + (v2 ? "; echo +memory >" + parent + "/cgroup.subtree_control; " : "; ")
            + limit.apply(parentLimit)
            + parent
            + file
            + "; "
            + limit.apply(ownLimit)
            + parent
            + "/"
            + container
            + file
            + "; for pid in "
            + Joiner.on(' ').join(lab.cluster.processesOf(container))
            + "; do echo $pid >"
            + parent
            + "/"
            + container
            + "/cgroup.procs || true; done");
  }

  Finding killedAtOwnLimit() throws Exception {
    String id = held(128, "hog -n java -r 20 300");
    confine(id, 128, 0);
    go(id);
    return lab.finding(id);
  }

  @Test
  @Order(10)
  void killAtTheContainersOwnLimit() throws Exception {
    Finding finding = killedAtOwnLimit();

    assertThat(finding)
        .extracting(Finding::cause, Finding::confidence)
        .as(Json.write(finding))
        .containsExactly(Cause.KERNEL_OOM_CGROUP, Confidence.CERTAIN);
    assertThat(finding.memory().orElseThrow().limitBytes()).contains(128 * MIB);
  }

  @Test
  @Order(11)
  void killAtTheParentsLimit() throws Exception {
    String id = held(512, "hog -n java -r 20 300");
    confine(id, 512, 100);
    go(id);
    Finding finding = lab.finding(id);

    assertThat(finding)
        .extracting(Finding::cause, Finding::confidence)
        .as(Json.write(finding))
        .containsExactly(Cause.KERNEL_OOM_SHARED_CGROUP, Confidence.CERTAIN);
    assertThat(finding.advice()).extracting(Advice::audience).containsOnly(Advice.Audience.ADMIN);
  }

  @Test
  @Order(12)
  void anotherUsersHiddenContainerIsJoinedByItsCgroup() throws Exception {
    String id = held(128, AS_ALICE + "hog -n java -r 20 300");
    confine(id, 128, 0);
    Path logs = lab.cluster.folder().resolve("userlogs").resolve(application.id()).resolve(id);
    Shell.sh(
        "cd "
            + logs
            + "; echo readable >syslog; echo private >stderr; chown -R alice:yarn .; chmod 2750 .;"
            + " chmod 640 *; chmod 600 stderr; mount -o remount,hidepid=2 /proc");
    try {
      go(id);
      Finding finding = lab.finding(id);

      assertThat(finding)
          .extracting(Finding::cause, Finding::confidence)
          .as(Json.write(finding))
          .containsExactly(Cause.KERNEL_OOM_CGROUP, Confidence.CERTAIN);
      assertThat(finding.evidence())
          .anyMatch(each -> each.text().equals("The victim was in this container's cgroup."));
      assertThat(finding.unchecked())
          .hasSize(2)
          .anyMatch(note -> note.contains("stderr: user yarn can't read"))
          .anyMatch(note -> note.contains("hidepid"));
    } finally {
      Shell.sh("mount -o remount,hidepid=0 /proc");
    }
  }
}
