package io.github.yarncoroner.store.timeline;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.store.publish.HttpCall;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.Optional;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Trusts the servers that Hadoop's own clients trust, by the cluster's settings. */
final class ClusterTls implements HttpCall.Setup {
  private static final String TRUSTSTORE = "ssl.client.truststore.";
  private static final String VERIFIER = "hadoop.ssl.hostname.verifier";

  private final Site site;
  private @Nullable SSLSocketFactory sockets;

  /** The JDK reports a wrong host name as a plain IOException, so the verifier notes it here. */
  private boolean refusedHostName;

  ClusterTls(Site site) {
    this.site = site;
  }

  @Override
  public void apply(HttpURLConnection connection) throws GeneralSecurityException {
    refusedHostName = false;
    if (!(connection instanceof HttpsURLConnection)) {
      return;
    }
    HttpsURLConnection https = (HttpsURLConnection) connection;
    HostNameRule rule = hostNameRule();
    https.setHostnameVerifier(
        (host, session) -> {
          refusedHostName = !rule.verify(host, session);
          return !refusedHostName;
        });
    Optional<String> truststore = site.get(TRUSTSTORE + "location");
    if (truststore.isPresent()) {
      sockets = sockets != null ? sockets : trusting(truststore.get());
      https.setSSLSocketFactory(sockets);
    }
  }

  /** Empty if the last request failed for another reason than TLS. */
  Optional<Problem> explain(String server, Exception failure) {
    if (refusedHostName) {
      return Optional.of(
          new Problem(
              "Can't trust " + server + ": its certificate is for another host name.",
              "Use a name that is in the certificate, or give core-site.xml the cluster's "
                  + VERIFIER
                  + "."));
    }
    if (!(failure instanceof SSLException)) {
      return Optional.empty();
    }
    return Optional.of(
        new Problem(
            "Can't trust " + server + ": " + Problem.reason(failure) + ".",
            site.get(TRUSTSTORE + "location")
                .map(
                    file ->
                        "Check that this is its HTTPS port, and that "
                            + file
                            + " holds its certificate or its CA's.")
                .orElse("Name the cluster's truststore in ssl-client.xml, in HADOOP_CONF_DIR.")));
  }

  private HostNameRule hostNameRule() {
    String name = site.get(VERIFIER).orElse(HostNameRule.DEFAULT.name());
    return Enums.getIfPresent(HostNameRule.class, Ascii.toUpperCase(name))
        .toJavaUtil()
        .orElseThrow(
            () ->
                new Problem(
                    VERIFIER + " is " + name + ", which Hadoop doesn't know.",
                    "Set it to one of " + Arrays.toString(HostNameRule.values()) + "."));
  }

  private SSLSocketFactory trusting(String truststore) throws GeneralSecurityException {
    KeyStore store = KeyStore.getInstance(site.get(TRUSTSTORE + "type").orElse("jks"));
    try (InputStream in = Files.newInputStream(Paths.get(truststore))) {
      store.load(in, site.get(TRUSTSTORE + "password").map(String::toCharArray).orElse(null));
    } catch (IOException failure) {
      throw new Problem(
          "Can't read the truststore " + truststore + ": " + Problem.reason(failure) + ".",
          "Check ssl-client.xml.");
    }
    TrustManagerFactory trust =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context.getSocketFactory();
  }
}
