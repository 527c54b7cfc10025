package io.github.yarncoroner.store.timeline;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import com.google.gson.JsonObject;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.store.publish.HttpCall;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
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
        String url = address + path + (path.contains("?") ? "&" : "?") + user;
        HttpCall.Setup login =
            connection -> {
              configurator.configure(connection);
              if (token.isSet()) {
                AuthenticatedURL.injectToken(connection, token);
              }
            };
        try (HttpCall call = HttpCall.get(url, Duration.ofMillis(TIMEOUT_MILLIS), login)) {
          replies.add(read(call));
        }
      }
      return replies;
    } catch (AuthenticationException refused) {
      throw new IOException(refused);
    } finally {
      tls.ifPresent(SSLFactory::destroy);
    }
  }

  private static Reply read(HttpCall call) throws IOException {
    int status = call.status();
    if (status == HttpURLConnection.HTTP_NOT_FOUND || status == HttpURLConnection.HTTP_FORBIDDEN) {
      return new Reply(status == HttpURLConnection.HTTP_NOT_FOUND, Optional.empty());
    }
    if (status != HttpURLConnection.HTTP_OK) {
      throw new IOException("it answered " + status);
    }
    Optional<String> body = call.text(MAX_BYTES);
    Optional<JsonObject> json = body.flatMap(text -> Json.read(text, JsonObject.class));
    if (body.isPresent() && !json.isPresent()) {
      throw new IOException("its answer is no JSON");
    }
    return new Reply(false, json);
  }
}
