package io.github.yarncoroner.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.github.yarncoroner.common.model.Check;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.lab.FakeProc;
import io.github.yarncoroner.lab.Shell;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test breaks a sound set-up in one way. */
class DoctorTest {
  private static final String AUX = "yarn.nodemanager.aux-services";

  @TempDir Path folder;
  private final Map<String, String> settings = new HashMap<>();
  private HttpServer timeline;
  private FakeProc proc;
  private Optional<Path> packagedJar = Optional.empty();
  private String oomPolicy = "OOMPolicy=continue";

  @BeforeEach
  void soundSetUp() throws Exception {
    timeline = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    timeline.createContext(
        "/ws/v1/timeline",
        exchange -> {
          exchange.sendResponseHeaders(200, 2);
          exchange.getResponseBody().write("{}".getBytes(UTF_8));
          exchange.close();
        });
    timeline.start();
    proc = new FakeProc(folder.resolve("proc"));
    proc.process(2, "java", 1, 5, 1);
    proc.process(9, "java", 1, 5, 1024);
    proc.write("2/status", "Uid:\t1000\n");
    proc.write("9/status", "Uid:\t1000\n");
    proc.write("9/cmdline", "java\0-Dproc_nodemanager");
    proc.write("9/cgroup", "0::/system.slice/nodemanager.service\n");
    Shell.sh(
        "cd "
            + folder
            + "; mkdir -p rotate home/share/hadoop/yarn/lib; touch"
            + " home/share/hadoop/yarn/lib/yarn-coroner.jar; install -m 644 /dev/null messages");
    settings.putAll(
        Map.of(
            AUX,
            "shuffle,coroner",
            AUX + ".coroner.class",
            AuxServices.CLASS,
            Settings.KERNEL_LOG.name(),
            folder + "/messages",
            Settings.STATE_DIR.name(),
            "/var/tmp/coroner-never-made",
            "yarn.timeline-service.webapp.address",
            "127.0.0.1:" + timeline.getAddress().getPort(),
            "yarn.timeline-service.ui-web-path.coroner",
            "/coroner",
            "yarn.nodemanager.resource.memory.enforced",
            "false"));
    Stream.of(
            "yarn.timeline-service.enabled",
            "yarn.system-metrics-publisher.enabled",
            "hadoop.prometheus.endpoint.enabled",
            "yarn.nodemanager.recovery.enabled")
        .forEach(name -> settings.put(name, "true"));
    assertThat(complaints()).isEmpty();
  }

  @AfterEach
  void stop() {
    timeline.stop(0);
  }

  private String complaints() {
    Machine machine =
        ImmutableMachine.builder()
            .proc(proc.root)
            .logrotateFolder(folder.resolve("rotate"))
            .hadoopHome(folder.resolve("home"))
            .packagedJar(packagedJar)
            .user("yarn")
            .shell(command -> oomPolicy)
            .build();
    return Doctor.examine(new Site(settings), machine).stream()
        .filter(check -> check.result() != Check.Result.OK && !check.name().equals("service"))
        .map(check -> check.name() + ": " + check.fix().orElseThrow())
        .collect(joining("\n"));
  }

  @ParameterizedTest(name = "{0}={1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          yarn.nodemanager.aux-services                   | shuffle        | auxiliary service | aux-services=shuffle,coroner
          yarn.nodemanager.aux-services.coroner.class     | Wrong          | auxiliary service | CoronerService
          yarn.nodemanager.aux-services.manifest.enabled  | true           | auxiliary service | among the services
          yarn.nodemanager.aux-services.coroner.classpath | /nowhere.jar   | jar               | copy lib/yarn-coroner.jar
          yarn.nodemanager.coroner.kernal-log             | auto           | settings          | Did you mean yarn.nodemanager.coroner.kernel-log?
          yarn.nodemanager.coronor.state-dir              | /var/x         | settings          | Did you mean yarn.nodemanager.coroner.state-dir?
          yarn.nodemanager.coroner.sample-interval        | 5              | settings          | 200ms to 1m
          yarn.nodemanager.coroner.kernel-log             | /nowhere.log   | kernel log        | a file that exists
          yarn.nodemanager.coroner.state-dir              | /dev/null/x    | state folder      | install -d
          yarn.nodemanager.coroner.state-dir              | /tmp/coroner-x | state folder      | state-dir=/var/lib
          yarn.timeline-service.enabled                   | false          | Timeline          | yarn.timeline-service.enabled=true
          yarn.system-metrics-publisher.enabled           | false          | preemption        | publisher.enabled=true
          hadoop.prometheus.endpoint.enabled              | false          | /prom             | endpoint.enabled=true
          yarn.nodemanager.recovery.enabled               | false          | recovery          | recovery.enabled=true
          yarn.nodemanager.resource.memory-mb             | 16000          | overcommit        | memory-mb=14464
          yarn.nodemanager.resource.memory.enforced       | true           | memory checks     | enforced=false
          yarn.nodemanager.pmem-check-enabled             | false          | memory checks     | pmem-check-enabled=true
          yarn.nodemanager.container-monitor.enabled      | false          | memory checks     | container-monitor.enabled=true
          """)
  void namesAWrongSetting(String name, String value, String check, String fix) {
    settings.put(name, value);

    assertThat(complaints()).startsWith(check + ":").contains(fix).hasLineCount(1);
  }

  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rm home/share/hadoop/yarn/lib/*.jar                                   | jar       | coroner-install install
          printf "$PWD/messages {\\n create 0600 root root\\n}" >rotate/syslog  | rotation  | setfacl -m u:yarn:r
          rm -r proc/1                                                          | processes | remount,gid=
          echo Uid: 0 >proc/2/status                                            | user      | sudo -u '#1000'
          """)
  void namesAFaultOfTheMachine(String damage, String check, String fix) throws Exception {
    Shell.sh("cd " + folder + "; " + damage);

    assertThat(complaints()).startsWith(check + ":").contains(fix).hasLineCount(1);
  }

  @Test
  void namesATimelineThatIsDownAndSystemdsPolicy() {
    timeline.stop(0);
    oomPolicy = "OOMPolicy=stop";

    assertThat(complaints())
        .contains("Timeline: Start the Timeline server", "systemctl edit nodemanager.service")
        .hasLineCount(2);
  }

  @ParameterizedTest
  @CsvSource({"DefaultContainerExecutor, true", "LinuxContainerExecutor, false"})
  void cgroupsLimitOnlyUnderTheLinuxExecutor(String executor, boolean complains) {
    settings.put("yarn.nodemanager.resource.memory.enabled", "true");
    settings.put("yarn.nodemanager.resource.memory.enforced", "true");
    settings.put("yarn.nodemanager.container-executor.class", "org.apache.hadoop." + executor);

    assertThat(complaints().startsWith("memory checks:")).isEqualTo(complains);
  }

  @Test
  void containerThatIsNoDescendantOfTheNodeManagerIsKnownByItsPidFile() throws IOException {
    settings.put("yarn.nodemanager.local-dirs", folder.toString());
    settings.put("yarn.nodemanager.resource.memory-mb", "12000");
    proc.process(70, "java", 1, 9, 6000);
    assertThat(complaints()).startsWith("overcommit:");

    Files.writeString(
        Files.createDirectories(folder.resolve("nmPrivate/application/container"))
            .resolve("container.pid"),
        "70\n");
    assertThat(complaints()).isEmpty();
  }

  @Test
  void thePackagesJarIsNamedInASettingUnlessThereIsAManifest() throws IOException {
    Path jar = folder.resolve("lib/yarn-coroner.jar");
    Files.createDirectory(jar.getParent());
    packagedJar =
        Optional.of(Files.move(folder.resolve("home/share/hadoop/yarn/lib/yarn-coroner.jar"), jar));
    assertThat(complaints())
        .isEqualTo("jar: In yarn-site.xml: " + AUX + ".coroner.classpath=" + jar);

    settings.put(AUX + ".coroner.classpath", jar.toString());
    assertThat(complaints()).isEmpty();

    settings.put(AUX + ".manifest.enabled", "true");
    assertThat(complaints()).contains("jar: " + folder + "/bin/coroner-install install");
  }

  @Test
  void withKerberosPromMustBeOnTheWhitelist() {
    String whitelist = "hadoop.http.authentication.kerberos.endpoint.whitelist";
    settings.putAll(Map.of("hadoop.http.authentication.type", "kerberos", whitelist, "/jmx"));
    assertThat(complaints()).isEqualTo("/prom: In core-site.xml: " + whitelist + "=/jmx,/prom");

    settings.put(whitelist, "/jmx, /prom");
    assertThat(complaints()).isEmpty();
  }

  @Test
  void findsTheJarOfAPackagedHadoop() throws Exception {
    Shell.sh(
        "cd "
            + folder
            + "; mkdir home-yarn; mv home/share/hadoop/yarn/lib home-yarn; rm -r home/share");

    assertThat(complaints()).isEmpty();
  }
}
