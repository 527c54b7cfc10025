package io.github.yarncoroner.suites;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Report;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Timeline v2 on real HBase, in its standalone form: a master, a region server and ZooKeeper in one
 * process.
 */
class HBaseSuite {
  private static final String STORAGE = "org.apache.hadoop.yarn.server.timelineservice.storage.";
  private static final String OPENS =
      Stream.of(
              "java.nio",
              "sun.nio.ch",
              "java.lang",
              "jdk.internal.misc",
              "java.lang.reflect",
              "java.util",
              "java.util.concurrent")
          .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
          .collect(joining(" "));

  @Test
  void findingsAreListedAcrossApplicationsWithoutTheResourceManager() throws Exception {
    try (Lab lab = new Lab("3.4.2 hbase").withTimelineV2()) {
      lab.set("yarn.timeline-service.writer.class", STORAGE + "HBaseTimelineWriterImpl")
          .set("yarn.timeline-service.reader.class", STORAGE + "HBaseTimelineReaderImpl");
      lab.cluster.javaOptions.addAll(List.of(OPENS.split(" ")));
      configureHBase(lab);
      String java =
          "exec "
              + Lab.JAVA
              + " -Xmx1g -XX:TieredStopAtLevel=1 -Djava.net.preferIPv4Stack=true "
              + OPENS
              + " -cp "
              + lab.cluster.confDir()
              + ":"
              + lab.cluster.classpath
              + " ";
      Path log = lab.cluster.folder().resolve("hbase.log");
      Process hbase =
          new ProcessBuilder("bash", "-c", java + "org.apache.hadoop.hbase.master.HMaster start")
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      try {
        Lab.eventually()
            .failFast(() -> !hbase.isAlive())
            .until(() -> Files.readString(log).contains("Master has completed initialization"));
        Shell.sh(java + STORAGE + "TimelineSchemaCreator -create");
        MatrixSuite.proveTimelineV2(lab.start());

        proveFilterByUser(lab);
        lab.cluster.stop(Daemon.RESOURCEMANAGER, true);
        assertThat(lab.coroner("list", "--json").json(Finding.class))
            .extracting(Finding::applicationName)
            .containsExactly(Optional.of("managed"), Optional.of("managed"));
        proveExpiry(lab, java);
      } finally {
        hbase.destroyForcibly().waitFor();
      }
    }
  }

  /** The reader then answers 403 for other users' applications. */
  private static void proveFilterByUser(Lab lab) throws Exception {
    lab.set("yarn.acl.enable", true)
        .set("yarn.admin.acl", System.getProperty("user.name"))
        .set("yarn.webapp.filter-entity-list-by-user", true);
    lab.cluster.stop(Daemon.TIMELINE, true);
    lab.cluster.start(Daemon.TIMELINE);
    Map<String, String> etl = Map.of("HADOOP_USER_NAME", "etl");
    String others =
        lab.findings().stream()
            .filter(each -> each.user().equals(Optional.of("ml")))
            .findFirst()
            .orElseThrow()
            .id();

    assertThat(lab.coroner(etl, "list", "--json").json(Finding.class))
        .extracting(Finding::user)
        .containsExactly(Optional.of("etl"));
    assertThat(lab.coroner(etl, "report", "--json").json(Report.class).get(0).applications())
        .hasSize(1);
    assertThat(lab.coroner(etl, "show", others).err()).contains("no permission");
  }

  /** Sets the time to live on the tables and column families that the docs name. */
  private static void proveExpiry(Lab lab, String java) throws Exception {
    Finding finding = lab.findings().get(0);
    List<MatchResult> documented =
        Pattern.compile("alter '(\\S+)', \\{NAME => '(\\w+)', TTL")
            .matcher(Files.readString(Path.of("docs/querying.md")))
            .results()
            .toList();
    String admin = System.getProperty("user.name");
    List<String> listings =
        Stream.of("users/" + admin, "apps/" + finding.applicationId().orElseThrow())
            .map(
                owner ->
                    lab.cluster.url(Daemon.TIMELINE)
                        + "/ws/v2/timeline/"
                        + owner
                        + "/entities/CORONER_FINDING?user.name="
                        + admin)
            .toList();
    assertThat(listings).allSatisfy(url -> assertThat(Lab.get(url)).contains(finding.id()));

    for (MatchResult alter : documented) {
      Shell.sh(
          java
              + "src/test/jobs/hbase/SetTimeToLive.java "
              + alter.group(1)
              + " "
              + alter.group(2)
              + " 1");
    }
    assertThat(listings).allSatisfy(url -> assertThat(Lab.get(url)).isEqualTo("[]"));
  }

  private static void configureHBase(Lab lab) throws IOException {
    Map<String, String> settings =
        new HashMap<>(
            Map.of(
                "hbase.tmp.dir",
                lab.cluster.folder() + "/hbase",
                "hbase.unsafe.stream.capability.enforce",
                "false",
                "hbase.wal.provider",
                "filesystem",
                "hbase.zookeeper.quorum",
                "127.0.0.1",
                "hbase.zookeeper.property.clientPort",
                String.valueOf(Lab.freePort()),
                "hbase.localcluster.assign.random.ports",
                "true",
                "hbase.master.hostname",
                "localhost",
                "hbase.unsafe.regionserver.hostname",
                "localhost"));
    for (String server : List.of("hbase.master.", "hbase.regionserver.")) {
      settings.putAll(Map.of(server + "ipc.address", "127.0.0.1", server + "info.port", "-1"));
    }
    // The flow run table wants a coprocessor that Coroner's entities don't use.
    settings.putAll(
        Map.of("hbase.table.sanity.checks", "false", "hbase.coprocessor.user.enabled", "false"));
    lab.cluster.writeConf("hbase-site.xml", settings);
    lab.cluster.writeConf();
  }
}
