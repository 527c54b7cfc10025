package io.github.yarncoroner.store.timeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableQuery;
import io.github.yarncoroner.common.model.Query;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.lab.Shell;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSession;
import org.apache.hadoop.security.ssl.SSLFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mockito.Mockito;

/** Reaching Timeline over HTTPS, and through a gateway. */
class ArchivesTest {
  private static final InetSocketAddress LOOPBACK =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  private static final char[] PASSWORD = "changeit".toCharArray();

  @TempDir Path folder;
  private final Map<String, String> settings = new HashMap<>();
  private HttpServer server;

  @AfterEach
  void stop() {
    if (server != null) {
      server.stop(0);
    }
  }

  private void answer(String path, int status, String body) {
    server.createContext(
        path,
        exchange -> {
          exchange.sendResponseHeaders(status, 0);
          exchange.getResponseBody().write(body.getBytes(UTF_8));
          exchange.close();
        });
  }

  private KeyStore newKey(String file, String names) throws Exception {
    Shell.sh(
        Path.of(System.getProperty("java.home"), "bin/keytool")
            + " -genkeypair -keyalg EC -alias web -storepass changeit -keystore "
            + folder.resolve(file)
            + " "
            + names);
    return KeyStore.getInstance(folder.resolve(file).toFile(), PASSWORD);
  }

  /** Its certificate is in the cluster's truststore, and is for another host. */
  private String startHttps() throws Exception {
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(newKey("store", "-dname CN=timeline.example.com"), PASSWORD);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    HttpsServer https = HttpsServer.create(LOOPBACK, 0);
    https.setHttpsConfigurator(new HttpsConfigurator(context));
    server = https;
    answer(V1Archive.ROOT, 200, "{}");
    server.start();
    settings.put("ssl.client.truststore.location", folder + "/store");
    settings.put("ssl.client.truststore.password", "changeit");
    return "https://localhost:" + server.getAddress().getPort();
  }

  private String outcome(String url) {
    try {
      return Archives.open(new Site(settings), url).name();
    } catch (Problem problem) {
      return problem.line();
    }
  }

  @Test
  void theClustersVerifierDecidesWhetherAnotherHostsCertificateWillDo() throws Exception {
    String url = startHttps();
    assertThat(outcome(url))
        .contains("for another host name", "hadoop.ssl.hostname.verifier")
        .doesNotContain("truststore");

    Map.of(
            "ALLOW_ALL", "Timeline at",
            "default_and_localhost", "Timeline at",
            "STRICT", "for another host name",
            "NONE", "which Hadoop doesn't know")
        .forEach(
            (verifier, expected) -> {
              settings.put("hadoop.ssl.hostname.verifier", verifier);
              assertThat(outcome(url)).as(verifier).contains(expected);
            });
  }

  @Test
  void noVerifierExcusesACertificateThatIsNotTrusted() throws Exception {
    String url = startHttps();
    settings.put("hadoop.ssl.hostname.verifier", "ALLOW_ALL");
    newKey("other", "-dname CN=localhost");

    settings.put("ssl.client.truststore.location", folder + "/other");
    assertThat(outcome(url)).contains("Can't trust", folder + "/other holds its certificate");
    settings.remove("ssl.client.truststore.location");
    assertThat(outcome(url)).contains("Can't trust", "Name the cluster's truststore");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      value = {
        "-dname CN=a.example.com -ext SAN=dns:b.example.com",
        "-dname CN=*.example.com",
        "-dname CN=a.example.com,CN=b.example.com,O=Example",
        "-dname CN=10.0.0.1",
        "-dname CN=*.0.0.1",
      })
  void eachRuleAgreesWithHadoopsOwn(String names) throws Exception {
    Certificate[] chain = newKey("store", names).getCertificateChain("web");
    SSLSession session = Mockito.mock(SSLSession.class);
    Mockito.when(session.getPeerCertificates()).thenReturn(chain);

    for (HostNameRule rule : HostNameRule.values()) {
      for (String host :
          "A.example.com b.example.com c.a.example.com example.com aexample.com localhost 10.0.0.1"
              .split(" ")) {
        assertThat(rule.verify(host, session))
            .as("%s for %s", rule, host)
            .isEqualTo(SSLFactory.getHostnameVerifier(rule.name()).verify(host, session));
      }
    }
  }

  @Test
  void behindAGatewayTheFileStoresErrorStillMeansNotFound() throws Exception {
    String root = "/gateway/default/timeline" + V2Archive.ROOT;
    server = HttpServer.create(LOOPBACK, 0);
    answer(root, 200, "{}");
    answer(root + "/apps/application_1_0001", 500, "{\"exception\":\"FileNotFoundException\"}");
    answer(root + "/apps/application_1_0002", 500, "{\"exception\":\"IOException\"}");
    server.start();
    Archive timeline =
        Archives.open(new Site(settings), "127.0.0.1:" + server.getAddress().getPort() + root);

    assertThat(timeline.all(EntryType.CORONER_FINDING, Finding.class, of("application_1_0001")))
        .isEmpty();
    assertThatThrownBy(
            () -> timeline.all(EntryType.CORONER_FINDING, Finding.class, of("application_1_0002")))
        .hasMessageContaining("HTTP 500");
  }

  private static Query of(String application) {
    return ImmutableQuery.builder().applicationId(application).build();
  }
}
