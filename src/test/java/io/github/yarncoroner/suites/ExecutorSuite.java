package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.cli.demo.LocalApplication;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.lab.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.api.records.LocalResourceType;
import org.apache.hadoop.yarn.api.records.LocalResourceVisibility;
import org.apache.hadoop.yarn.api.records.URL;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hadoop's real LinuxContainerExecutor class, over a stand-in for its binary. */
class ExecutorSuite {
  private static final String STEPS =
      "Getting exit code file...;Creating script paths...;Writing pid file...;";
  private static Lab lab;
  private static Path binary;
  private static LocalApplication application;

  @BeforeAll
  static void start() throws Exception {
    lab = new Lab();
    binary =
        Files.copy(
            Path.of("src/test/executor/container-executor"),
            lab.cluster.folder().resolve("container-executor"),
            StandardCopyOption.COPY_ATTRIBUTES);
    lab.set(
            "yarn.nodemanager.container-executor.class",
            "org.apache.hadoop.yarn.server.nodemanager.LinuxContainerExecutor")
        .set("yarn.nodemanager.linux-container-executor.path", binary)
        .withRecovery()
        .start();
    application = lab.application("etl");
  }

  @AfterAll
  static void stop() throws Exception {
    lab.close();
  }

  /** A status of 24 makes the NodeManager call itself unhealthy until it restarts. */
  @AfterEach
  void mend() throws Exception {
    Files.deleteIfExists(binary.resolveSibling("answer"));
    Files.deleteIfExists(binary.resolveSibling("localizer-answer"));
    if (Lab.get(lab.cluster.url(Daemon.NODEMANAGER) + "/ws/v1/node/info")
        .contains("unrecoverable")) {
      lab.restartNodeManager(false);
    }
  }

  private static void answer(String file, int status, String lines) throws IOException {
    Files.writeString(
        binary.resolveSibling(file),
        status + "\n" + lines.replace("STEPS", STEPS).replace(';', '\n') + "\n");
  }

  private static void assertBlamesTheNode(Finding finding, String quote) {
    assertThat(finding.cause()).as(Json.write(finding)).isEqualTo(Cause.LAUNCH_FAILURE);
    assertThat(finding.advice()).extracting(Advice::audience).containsOnly(Advice.Audience.ADMIN);
    assertThat(finding.evidence()).anyMatch(each -> each.text().contains(quote));
  }

  @ParameterizedTest(name = "the binary fails with {0}: {2}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          255 | Requested user etl is banned;2>Nonzero exit code=-1, error message='Unknown error code' | is banned
          255 | User etl not found | not found
          255 | Requested user etl is not whitelisted and has id 400,which is below the minimum allowed 1000 | has id 400
          255 | Running as root is not allowed | as root
          20  | STEPS;Creating local dirs...;Failed to create directory /logs/application_1 - Permission denied | /logs/application_1
          26  | STEPS;Writing to tmp file /local/a.pid.tmp;Can't open file /local/a.pid.tmp as node manager - Permission denied | a.pid.tmp as node manager
          27  | STEPS;Writing to cgroup task files...;Can't open file /sys/fs/cgroup/cpu/hadoop-yarn/a/tasks as node manager - No such file or directory | /sys/fs/cgroup
          33  | Getting exit code file...;Creating script paths...;2>Could not create local files and directories | Could not create local files
          34  | Getting exit code file...;Creating script paths...;2>Could not create credentials path | credentials path
          35  | STEPS;Creating local dirs...;Can't create directory /local/usercache/etl/appcache/a - Permission denied;Did not create any app directories;2>Could not create local files and directories | usercache/etl
          36  | STEPS;Creating local dirs...;Can't open /work/launch_container.sh for output - File exists | for output
          37  | STEPS;Creating local dirs...;Path /local/usercache/etl has permission 755 but needs permission 750. | needs permission
          7   | Creating script paths...;Launching docker container...;2>Unable to find image 'etl:9' locally;2>docker: Error response from daemon: manifest for etl:9 not found. | manifest for etl:9
          7   | Creating script paths...;Launching docker container...;2>Unable to find image 'etl:9' locally;2>Status: Downloaded newer image for etl:9;2>docker: Error response from daemon: OCI runtime create failed. | OCI runtime
          29  | Creating script paths...;2>Invalid docker mount '/etc:/etc:rw', realpath=/etc;2>Error constructing docker command, docker error code=14, error message='Invalid docker read-write mount' | /etc:/etc:rw
          24  | 2>File /etc/hadoop/conf/container-executor.cfg must not be world or group writable, but is 666 | but is 666
          """)
  void failureOfTheBinaryIsTheAdmins(int status, String lines, String quote) throws Exception {
    answer("answer", status, lines);

    assertBlamesTheNode(lab.finding(application.run(16, "true")), quote);
  }

  @ParameterizedTest(name = "the localizer is refused: {0}")
  @ValueSource(
      strings = {
        "Requested user etl is banned",
        "User etl not found",
        "Can't create directory /local/usercache/etl/appcache/a - Permission denied"
      })
  void refusedLocalizerIsTheAdmins(String reason) throws Exception {
    answer("localizer-answer", 255, reason);
    Path file =
        Files.writeString(Files.createTempFile(lab.cluster.folder(), "job", ".txt"), "private");
    ContainerLaunchContext launch = LocalApplication.command("true", new HashMap<>());
    launch.setLocalResources(
        Map.of(
            "job.txt",
            LocalResource.newInstance(
                URL.fromURI(file.toUri()),
                LocalResourceType.FILE,
                LocalResourceVisibility.PRIVATE,
                Files.size(file),
                file.toFile().lastModified())));

    assertBlamesTheNode(lab.finding(application.run(1, 16, launch).get(0)), reason);
  }

  @ParameterizedTest(name = "a job''s own exit {0} stays its own")
  @ValueSource(ints = {1, 7, 18, 20, 24, 27, 29, 35, 255})
  void ownStatusIsTheOwners(int status) throws Exception {
    Finding finding =
        lab.finding(
            application.run(16, "{ echo 'curl: connection reset' >&2; exit " + status + "; }"));

    assertThat(finding.cause()).as(Json.write(finding)).isEqualTo(Cause.APPLICATION_ERROR);
    assertThat(finding.evidence()).anyMatch(each -> each.text().contains("connection reset"));
  }

  @ParameterizedTest(name = "a Docker job that pulled an untrusted image, ran, and exited {0}")
  @ValueSource(ints = {1, 7})
  void dockerJobThatRanHadStarted(int status) throws Exception {
    answer(
        "answer",
        status,
        "Launching docker container...;Waiting for docker container to finish.;2>image: etl:9 is"
            + " not trusted.;2>Unable to find image 'etl:9' locally");

    assertThat(lab.finding(application.run(16, "true")).cause()).isEqualTo(Cause.APPLICATION_ERROR);
  }

  @Test
  void containerThatPrintsTheElasticControllersSentenceDoesNotGetItsCause() throws Exception {
    String id =
        application.run(
            16,
            "{ echo container $CONTAINER_ID killed by elastic cgroups OOM handler. >&2; kill -9 $$;"
                + " }");

    assertThat(lab.finding(id).cause()).isEqualTo(Cause.UNEXPLAINED_SIGKILL);
  }

  @Test
  void recoveredContainerStillCountsAsOne() throws Exception {
    String id = application.run(64, "sleep 120");
    int pid = lab.sampled(id, "sleep");
    lab.restartNodeManager(true);
    lab.awaitMetric("LiveContainers", 1);
    lab.killAndLog(pid, "sleep");

    assertThat(lab.kill(pid).containerId()).contains(id);
  }
}
