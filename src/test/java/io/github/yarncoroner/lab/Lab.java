package io.github.yarncoroner.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.cli.demo.LocalApplication;
import io.github.yarncoroner.cli.demo.LocalCluster;
import io.github.yarncoroner.cli.demo.Victim;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableQuery;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.settings.Setting;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.store.journal.JournalArchive;
import io.github.yarncoroner.store.journal.StateFolder;
import io.github.yarncoroner.store.publish.Sink;
import io.github.yarncoroner.store.timeline.Archives;
import io.github.yarncoroner.store.timeline.V1Sink;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.awaitility.core.ConditionFactory;

/** Real YARN daemons with the built jar in the NodeManager, and ways to ask what it found. */
public final class Lab implements AutoCloseable {
  public static final Path JAR =
      Path.of(System.getProperty("coroner.jar", "target/yarn-coroner.jar")).toAbsolutePath();

  /** The latest release's jar, which scripts/suite builds for the suites that need it. */
  public static final Path RELEASED =
      Path.of("target/released/target/yarn-coroner.jar").toAbsolutePath();

  public static final String JAVA = Path.of(System.getProperty("java.home"), "bin/java").toString();
  private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("lab.patience", 120));

  public final LocalCluster cluster;

  /** The NodeManager follows this file, in place of the machine's own log. */
  public final Path kernelLog;

  public final Path stateDir;

  public Lab() throws Exception {
    this("");
  }

  /** Takes the arguments of scripts/lib/hadoop-classpath. */
  public Lab(String hadoopVersion) throws Exception {
    Path folder = Files.createTempDirectory("coroner-lab-");
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    cluster =
        new LocalCluster(
            folder,
            System.getProperty("hadoop.classpath", "").isEmpty()
                ? Shell.sh("scripts/lib/hadoop-classpath " + hadoopVersion)
                : System.getProperty("hadoop.classpath"),
            JAR);
    cluster.patience = PATIENCE;
    kernelLog =
        Files.createFile(Files.createDirectory(folder.resolve("syslog")).resolve("messages"));
    stateDir = folder.resolve("local/coroner");
    Files.writeString(
        Files.createDirectory(cluster.confDir()).resolve("hadoop-metrics2.properties"),
        "*.period=1\n");
    set(Settings.KERNEL_LOG, kernelLog)
        .set(Settings.CHECK_KERNEL_LINES, false)
        .set(Settings.SAMPLE_INTERVAL, "300ms")
        .set(Settings.KERNEL_LINE_WAIT, "2s");
  }

  /** Releases before 3.3 run only on Java 8. */
  public static Lab onItsJava(String release) throws Exception {
    Lab lab = new Lab(release);
    return release.compareTo("3.3") < 0 ? lab.onJava8() : lab;
  }

  public Lab onJava8() throws Exception {
    cluster.javaHome = Path.of(Shell.sh("dirname $(dirname $(realpath $CORONER_JDK8/bin/java))"));
    return this;
  }

  public Lab set(Setting<?> setting, Object value) {
    return set(setting.name(), value);
  }

  public Lab set(String name, Object value) {
    cluster.settings.put(name, value.toString());
    return this;
  }

  public Lab withRecovery() {
    return set("yarn.nodemanager.recovery.enabled", true)
        .set("yarn.nodemanager.recovery.supervised", true)
        .set("yarn.nodemanager.recovery.dir", cluster.folder().resolve("recovery"));
  }

  public Lab start() throws Exception {
    cluster.start(Daemon.values());
    return this;
  }

  /** The files of a further NodeManager of this cluster, on another loopback address. */
  public Lab anotherNode() throws Exception {
    Lab other = new Lab();
    other.cluster.settings.replaceAll(
        (name, own) ->
            name.startsWith("yarn.nodemanager.") && !name.endsWith("remote-app-log-dir")
                ? own.replace("127.0.0.1", "127.0.0.2")
                : name.startsWith("yarn.") ? cluster.settings.get(name) : own);
    return other;
  }

  /** Waits for an application to end. */
  public String finalStatus(String application) {
    return eventually()
        .atMost(Duration.ofMinutes(10))
        .until(
            () -> report(application),
            app -> app.get("state").getAsString().matches("FINISHED|FAILED|KILLED"))
        .get("finalStatus")
        .getAsString();
  }

  JsonObject report(String application) throws IOException {
    return JsonParser.parseString(
            get(cluster.url(Daemon.RESOURCEMANAGER) + "/ws/v1/cluster/apps/" + application))
        .getAsJsonObject()
        .getAsJsonObject("app");
  }

  /** Waits until every container has ended and been judged, and all findings are published. */
  public void awaitSettled() throws IOException {
    eventually().until(() -> StateFolder.at(stateDir).list("live").isEmpty());
    long judged = Instant.now().getEpochSecond();
    eventually()
        .until(
            this::metrics,
            now ->
                now.get("LastTickSeconds").getAsLong() > judged
                    && now.get("JournalBacklog").getAsLong() == 0);
  }

  public void restartNodeManager(boolean abruptly) throws Exception {
    cluster.stop(Daemon.NODEMANAGER, abruptly);
    cluster.start(Daemon.NODEMANAGER);
  }

  public LocalApplication application(String user) throws Exception {
    return new LocalApplication(
        cluster, UserGroupInformation.createRemoteUser(user), "job of " + user, "default");
  }

  /** Submits an application that is only its ApplicationMaster, and returns that container's id. */
  public String managed(UserGroupInformation user, String script) throws Exception {
    return user.doAs(
        (PrivilegedExceptionAction<String>) () -> ManagedMaster.submit(cluster, script));
  }

  /** Has Timeline host the web folder of the built tarball, and returns the page's address. */
  public String hostPage() throws Exception {
    Shell.sh("tar xzf target/yarn-coroner.tar.gz -C " + cluster.folder() + " yarn-coroner/web");
    return cluster.hostPage(cluster.folder().resolve("yarn-coroner/web"));
  }

  public Lab withTimelineV2() {
    String server = "org.apache.hadoop.yarn.server.timelineservice.";
    return set("yarn.timeline-service.version", "2.0")
        .set("yarn.nodemanager.aux-services", "timeline_collector,coroner")
        .set(
            "yarn.nodemanager.aux-services.timeline_collector.class",
            server + "collector.PerNodeTimelineCollectorsAuxService")
        .set("yarn.timeline-service.writer.class", server + "storage.FileSystemTimelineWriterImpl")
        .set("yarn.timeline-service.reader.class", server + "storage.FileSystemTimelineReaderImpl")
        .set("yarn.timeline-service.fs-writer.root-dir", cluster.folder().resolve("timeline"))
        .set("yarn.timeline-service.writer.flush-interval-seconds", 1);
  }

  /** A real writer to this cluster's Timeline, from outside the NodeManager. */
  public Sink sink() {
    Configuration conf = LocalApplication.configuration(cluster);
    conf.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, true);
    return new V1Sink(conf, cluster.url(Daemon.TIMELINE));
  }

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  public static ConditionFactory eventually() {
    return await()
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(PATIENCE.dividedBy(600))
        .pollInSameThread()
        .ignoreException(Problem.class);
  }

  /** A command that holds so many MiB in a JVM with these options. */
  public String victim(String options, Object megabytes) {
    return cluster.javaHome.resolve("bin/java")
        + " -XX:+UseSerialGC -XX:-UsePerfData "
        + options
        + " -cp "
        + JAR
        + " "
        + Victim.class.getName()
        + " "
        + megabytes;
  }

  public Archive timeline() {
    return Archives.open(new Site(cluster.settings), cluster.url(Daemon.TIMELINE));
  }

  public List<Finding> findings() {
    return timeline()
        .all(EntryType.CORONER_FINDING, Finding.class, ImmutableQuery.builder().build());
  }

  public List<OomKill> kills() {
    return timeline()
        .all(EntryType.CORONER_OOM_KILL, OomKill.class, ImmutableQuery.builder().build());
  }

  public List<Finding> journal() {
    return new JournalArchive(stateDir)
        .all(EntryType.CORONER_FINDING, Finding.class, ImmutableQuery.builder().build());
  }

  /** Waits for it to be in Timeline. */
  public Finding finding(String id) {
    return eventually()
        .alias("a finding for " + id)
        .until(
            () -> findings().stream().filter(each -> each.id().equals(id)).findFirst(),
            Optional::isPresent)
        .get();
  }

  public OomKill kill(int pid) {
    return eventually()
        .alias("the kill of " + pid)
        .until(
            () -> kills().stream().filter(each -> each.pid().equals(Optional.of(pid))).findFirst(),
            Optional::isPresent)
        .get();
  }

  /**
   * Waits until Coroner has sampled a process of that name in the container, and returns its pid.
   */
  public int sampled(String container, String name) {
    return eventually()
        .alias(name + " in " + container)
        .until(
            () ->
                StateFolder.at(stateDir)
                    .read("live/" + container + ".json", LiveRecord.class)
                    .stream()
                    .flatMap(record -> record.processes().stream())
                    .filter(member -> member.name().equals(name))
                    .findFirst(),
            Optional::isPresent)
        .get()
        .pid();
  }

  public static String killLine(int pid, String name) {
    return OffsetDateTime.now()
        + " worker-01 kernel: Out of memory: Killed process "
        + pid
        + " ("
        + name
        + ") total-vm:90000kB, anon-rss:8000kB, file-rss:0kB\n";
  }

  /** Stands in for the kernel, whose real kills are left to the guest. */
  public void killAndLog(int pid, String name) throws Exception {
    LocalCluster.signal("KILL", List.of(pid));
    Files.writeString(
        kernelLog, killLine(pid, name), StandardOpenOption.APPEND, StandardOpenOption.CREATE);
  }

  public static String get(String url) throws IOException {
    try (InputStream in = URI.create(url).toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** From /jmx, which Hadoop refreshes once in each metrics period. */
  public JsonObject metrics() throws IOException {
    return JsonParser.parseString(
            get(
                cluster.url(Daemon.NODEMANAGER)
                    + "/jmx?qry=Hadoop:service=NodeManager,name=Coroner"))
        .getAsJsonObject()
        .getAsJsonArray("beans")
        .get(0)
        .getAsJsonObject();
  }

  public void awaitMetric(String name, long value) {
    eventually()
        .untilAsserted(() -> assertThat(metrics().get(name).getAsLong()).as(name).isEqualTo(value));
  }

  public String aggregatedLogs() throws Exception {
    return Shell.sh(
        "find "
            + cluster.folder()
            + "/aggregated -type f ! -name '*.tmp' ! -name '*.crc' -exec cat {} + || true");
  }

  public List<String> logged(String phrase) throws IOException {
    return cluster.log(Daemon.NODEMANAGER).lines().filter(line -> line.contains(phrase)).toList();
  }

  /** The built jar's command line, with this cluster's configuration. */
  public Shell.Result coroner(String... arguments) throws Exception {
    return coroner(Map.of(), arguments);
  }

  public Shell.Result coroner(Map<String, String> environment, String... arguments)
      throws Exception {
    List<String> command =
        Lists.newArrayList(
            cluster.javaHome.resolve("bin/java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-jar",
            JAR.toString());
    command.addAll(List.of(arguments));
    return Shell.run(
        ImmutableMap.<String, String>builder()
            .putAll(environment)
            .put("HADOOP_CONF_DIR", cluster.confDir().toString())
            .build(),
        command);
  }

  /** CORONER_KEEP_LAB leaves the daemons' logs for a look. */
  @Override
  public void close() throws IOException {
    cluster.close();
    if (System.getenv("CORONER_KEEP_LAB") == null) {
      MoreFiles.deleteRecursively(cluster.folder(), RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
