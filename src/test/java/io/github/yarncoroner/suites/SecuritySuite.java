package io.github.yarncoroner.suites;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.cli.demo.LocalApplication;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.lab.Kdc;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Page;
import io.github.yarncoroner.lab.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Kerberos with SPNEGO, HTTPS and YARN's ACLs, all at once, for the service and the commands. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SecuritySuite {
  private static final int TICKET_SECONDS = 40;

  private Lab lab;
  private Kdc kdc;
  private String alices;
  private String bobs;

  @BeforeAll
  void start() throws Exception {
    lab = new Lab();
    kdc =
        new Kdc(
            lab.cluster.folder().resolve("kdc"),
            Map.of(
                "yarn/localhost",
                "1h",
                "nm/localhost",
                TICKET_SECONDS + "s",
                "HTTP/localhost",
                "1h",
                "alice",
                "1h",
                "bob",
                "1h",
                "admin",
                "1h"));
    lab.cluster.javaOptions.add("-Djava.security.krb5.conf=" + kdc.config());
    lab.set("hadoop.security.authentication", "kerberos")
        .set("hadoop.kerberos.min.seconds.before.relogin", 1)
        .set("yarn.acl.enable", true)
        .set("yarn.admin.acl", "yarn,admin")
        .set("yarn.scheduler.capacity.root.acl_administer_queue", " ");
    Map.of("resourcemanager", "yarn", "timeline-service", "yarn", "nodemanager", "nm")
        .forEach(
            (daemon, user) ->
                lab.set("yarn." + daemon + ".principal", user + "/localhost@" + Kdc.REALM)
                    .set("yarn." + daemon + ".keytab", kdc.keytab(user + "/localhost")));
    for (String web :
        List.of("yarn.timeline-service.http-authentication.", "hadoop.http.authentication.")) {
      lab.set(web + "type", "kerberos")
          .set(web + "kerberos.principal", "HTTP/localhost@" + Kdc.REALM)
          .set(web + "kerberos.keytab", kdc.keytab("HTTP/localhost"))
          .set(web + "token.validity", 5);
    }
    // With Kerberos, uploading a log needs Hadoop's native library, which Maven doesn't have.
    lab.set(
        "yarn.nodemanager.log-aggregation.policy.class",
        "org.apache.hadoop.yarn.server.nodemanager.containermanager.logaggregation.NoneContainerLogAggregationPolicy");
    lab.set("hadoop.prometheus.endpoint.enabled", true)
        .set("hadoop.http.authentication.kerberos.endpoint.whitelist", "/prom")
        .set(
            "hadoop.http.filter.initializers",
            "org.apache.hadoop.security.AuthenticationFilterInitializer");
    useHttps();
    lab.hostPage();
    lab.start();
    System.setProperty("java.security.krb5.conf", kdc.config().toString());
    UserGroupInformation.setConfiguration(LocalApplication.configuration(lab.cluster));
    alices = die("alice");
    bobs = die("bob");
  }

  /** Daemons that start from now on show this certificate, and the commands trust it alone. */
  private void useCertificateOf(String host) throws Exception {
    Path store = lab.cluster.folder().resolve(host + ".jks");
    if (!Files.exists(store)) {
      Shell.sh(
          "keytool -genkeypair -keyalg RSA -alias web -dname CN="
              + host
              + " -ext SAN=dns:"
              + host
              + " -storetype jks -storepass changeit -keypass changeit -keystore "
              + store);
    }
    for (String side : List.of("server", "client")) {
      lab.cluster.writeConf(
          "ssl-" + side + ".xml",
          Map.of(
              "ssl." + side + ".truststore.location",
              store.toString(),
              "ssl." + side + ".truststore.password",
              "changeit",
              "ssl.server.keystore.location",
              store.toString(),
              "ssl.server.keystore.password",
              "changeit",
              "ssl.server.keystore.keypassword",
              "changeit"));
    }
  }

  private void useHttps() throws Exception {
    useCertificateOf("localhost");
    lab.set("yarn.http.policy", "HTTPS_ONLY");
    Map.of(
            "resourcemanager",
            Daemon.RESOURCEMANAGER,
            "timeline-service",
            Daemon.TIMELINE,
            "nodemanager",
            Daemon.NODEMANAGER)
        .forEach(
            (name, daemon) ->
                lab.set(
                    "yarn." + name + ".webapp.https.address",
                    "localhost:" + lab.cluster.port(daemon)));
  }

  @AfterAll
  void stop() throws Exception {
    kdc.close();
    lab.close();
  }

  private String die(String user) throws Exception {
    String id =
        lab.managed(
            UserGroupInformation.loginUserFromKeytabAndReturnUGI(
                user + "@" + Kdc.REALM, kdc.keytab(user).toString()),
            "exit 3");
    Lab.eventually().untilAsserted(() -> assertThat(listedFor("admin")).contains(id));
    return id;
  }

  private List<String> listedFor(String user) throws Exception {
    return lab.coroner(kdc.kinit(user), "list", "--json").json(Finding.class).stream()
        .map(Finding::id)
        .toList();
  }

  @Test
  void findingIsReadableByItsOwnerAndTheAdminsAlone() throws Exception {
    assertThat(listedFor("alice")).contains(alices).doesNotContain(bobs);
    assertThat(listedFor("bob")).containsExactly(bobs);
    assertThat(lab.coroner(kdc.kinit("alice"), "show", alices).checked())
        .contains("APPLICATION_ERROR");
    assertThat(lab.coroner(kdc.kinit("bob"), "show", alices).status()).isEqualTo(1);
    assertThat(lab.coroner(kdc.kinit("admin"), "report").checked()).contains("alice", "bob");
  }

  @Test
  void pageHasOnlyTheViewersFindings() throws Exception {
    String address = "https://localhost:" + lab.cluster.port(Daemon.TIMELINE) + "/coroner/";
    for (String user : List.of("bob", "admin")) {
      try (Page page =
          new Page(
              kdc.kinit(user),
              "--auth-server-allowlist=localhost",
              "--ignore-certificate-errors")) {
        // Chromium loads its Kerberos library only after it has failed a first challenge.
        Lab.eventually()
            .until(
                () -> {
                  page.open(address);
                  return !page.texts("main").isEmpty();
                });
        page.open(address + "#view=findings");
        assertThat(page.texts(".id"))
            .as("%s", page.texts("body"))
            .containsExactlyInAnyOrderElementsOf(listedFor(user))
            .contains(bobs);
        page.open(address + "#id=" + alices);
        assertThat(page.texts("main").get(0))
            .contains(user.equals("bob") ? "that you may read" : "APPLICATION_ERROR");
      }
    }
  }

  @Test
  void missingTicketIsOneLineThatSaysKinit() throws Exception {
    Shell.Result result = lab.coroner(kdc.withoutTicket("nobody"), "list");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("Run kinit").hasLineCount(1);
  }

  @Test
  void onlyPromIsOpenToAScraperWithoutATicket() throws Exception {
    String scrape =
        "curl -sk -w ' HTTP %{http_code}' https://localhost:"
            + lab.cluster.port(Daemon.NODEMANAGER);

    assertThat(Shell.sh(scrape + "/prom")).contains("coroner_last_tick").endsWith("HTTP 200");
    assertThat(Shell.sh(scrape + "/jmx")).endsWith("HTTP 401");
  }

  @Test
  void theCommandsFollowTheClustersHostNameVerifier() throws Exception {
    String verifier = "hadoop.ssl.hostname.verifier";
    try {
      restartTimelineAs("other.example.com");
      assertThat(lab.coroner(kdc.kinit("bob"), "list").err())
          .contains("another host name", verifier);

      lab.set(verifier, "ALLOW_ALL").cluster.writeConf();
      assertThat(listedFor("bob")).containsExactly(bobs);
    } finally {
      lab.cluster.settings.remove(verifier);
      restartTimelineAs("localhost");
    }
  }

  private void restartTimelineAs(String host) throws Exception {
    lab.cluster.stop(Daemon.TIMELINE, false);
    useCertificateOf(host);
    lab.cluster.start(Daemon.TIMELINE);
  }

  @Test
  void theServiceLogsInAgainWhenItsTicketExpires() throws Exception {
    Thread.sleep(SECONDS.toMillis(TICKET_SECONDS + 10));
    String late = die("alice");

    assertThat(listedFor("alice")).contains(late);
  }
}
