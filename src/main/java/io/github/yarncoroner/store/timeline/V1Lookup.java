package io.github.yarncoroner.store.timeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import com.google.common.io.ByteStreams;
import com.google.gson.JsonObject;
import io.github.yarncoroner.common.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URL;
import java.security.GeneralSecurityException;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.client.AuthenticatedURL;
import org.apache.hadoop.security.authentication.client.AuthenticationException;
import org.apache.hadoop.security.authentication.client.ConnectionConfigurator;
import org.apache.hadoop.security.ssl.SSLFactory;

/** Reads from Timeline v1 with the NodeManager's own login. Hadoop's client can only write. */
final class V1Lookup {
  private static final int TIMEOUT_MILLIS = 30_000;

  /** Any user can store an entity of any size, and this reads it into the NodeManager's heap. */
  private static final int MAX_BYTES = 4 * 1024 * 1024;

  /** Timeline's answer to one request. */
  static final class Reply {
    /** True for 404. Before Hadoop 3, that is also the answer for what may not be read. */
    final boolean absent;

    /** Empty if it is absent, may not be read, or is too large. */
    final Optional<JsonObject> json;

    Reply(boolean absent, Optional<JsonObject> json) {
      this.absent = absent;
      this.json = json;
    }
  }

  private final Configuration conf;
  private final String address;

  V1Lookup(Configuration conf, String address) {
    this.conf = conf;
    this.address = address;
  }

  Reply get(String path) throws IOException {
    return getAll(singletonList(path)).get(0);
  }

  /** Logs in once for all of them. */
  List<Reply> getAll(List<String> paths) throws IOException {
    try {
      return paths.isEmpty()
          ? emptyList()
          : UserGroupInformation.getLoginUser()
              .doAs((PrivilegedExceptionAction<List<Reply>>) () -> ask(paths));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new IOException(interrupted);
    }
  }

  private List<Reply> ask(List<String> paths) throws IOException, GeneralSecurityException {
    Optional<SSLFactory> tls =
        address.startsWith("https")
            ? Optional.of(new SSLFactory(SSLFactory.Mode.CLIENT, conf))
            : Optional.empty();
    ConnectionConfigurator configurator =
        connection -> {
          connection.setConnectTimeout(TIMEOUT_MILLIS);
          connection.setReadTimeout(TIMEOUT_MILLIS);
          return tls.isPresent() ? tls.get().configure(connection) : connection;
        };
    try {
      if (tls.isPresent()) {
        tls.get().init();
      }
      // The login needs an address that exists, and the entity may not.
      AuthenticatedURL.Token token = new AuthenticatedURL.Token();
      String user =
          "user.name=" + Http.escape(UserGroupInformation.getLoginUser().getShortUserName());
      if (UserGroupInformation.isSecurityEnabled()) {
        UserGroupInformation.getLoginUser().checkTGTAndReloginFromKeytab();
        new AuthenticatedURL(null, configurator)
            .openConnection(URI.create(address + V1Archive.ROOT).toURL(), token);
      }
      List<Reply> replies = new ArrayList<>();
      for (String path : paths) {
        URL url = URI.create(address + path + (path.contains("?") ? "&" : "?") + user).toURL();
        HttpURLConnection connection =
            configurator.configure((HttpURLConnection) url.openConnection());
        connection.setRequestProperty("Accept", "application/json");
        if (token.isSet()) {
          AuthenticatedURL.injectToken(connection, token);
        }
        try {
          replies.add(read(connection));
        } finally {
          connection.disconnect();
        }
      }
      return replies;
    } catch (AuthenticationException refused) {
      throw new IOException(refused);
    } finally {
      tls.ifPresent(SSLFactory::destroy);
    }
  }

  private static Reply read(HttpURLConnection connection) throws IOException {
    int status = connection.getResponseCode();
    if (status == HttpURLConnection.HTTP_NOT_FOUND || status == HttpURLConnection.HTTP_FORBIDDEN) {
      return new Reply(status == HttpURLConnection.HTTP_NOT_FOUND, Optional.empty());
    }
    if (status != HttpURLConnection.HTTP_OK) {
      throw new IOException("it answered " + status);
    }
    try (InputStream in = connection.getInputStream()) {
      byte[] body = ByteStreams.toByteArray(ByteStreams.limit(in, MAX_BYTES));
      if (body.length == MAX_BYTES) {
        return new Reply(false, Optional.empty());
      }
      return new Reply(
          false,
          Optional.of(
              Json.read(new String(body, UTF_8), JsonObject.class)
                  .orElseThrow(() -> new IOException("its answer is no JSON"))));
    }
  }
}
