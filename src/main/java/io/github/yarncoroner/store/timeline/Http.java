package io.github.yarncoroner.store.timeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import com.google.common.net.UrlEscapers;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.store.publish.HttpCall;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON from YARN's web servers, with the JDK's own SPNEGO and TLS, so that no Hadoop jar is
 * needed.
 */
public final class Http {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);
  private static final int MAX_TEXT_BYTES = 16 * 1024 * 1024;

  private static final Pattern SIGNED_IN = Pattern.compile("hadoop\\.auth=\"?u=([^&]+)&");

  private final ClusterTls tls;
  private final String claimedUser =
      Optional.ofNullable(System.getenv("HADOOP_USER_NAME"))
          .orElse(System.getProperty("user.name"));
  private String viewer = claimedUser;

  public Http(Site site) {
    this.tls = new ClusterTls(site);
  }

  /** For the command line only: it changes the whole JVM. */
  public static void useTicketCache() {
    System.setProperty("javax.security.auth.useSubjectCredsOnly", "false");
    String config = System.getenv("KRB5_CONFIG");
    if (config != null && System.getProperty("java.security.krb5.conf") == null) {
      System.setProperty("java.security.krb5.conf", config);
    }
  }

  /** Whom the servers take this user for. With Kerberos that is up to the ticket. */
  String viewer() {
    return viewer;
  }

  static String escape(String text) {
    return UrlEscapers.urlFormParameterEscaper().escape(text).replace("+", "%20");
  }

  /** Empty for 404. Throws a {@link Problem} for any other failure. */
  public Optional<JsonElement> get(String server, String pathAndQuery) {
    return get(server, pathAndQuery, false);
  }

  /** Empty for 403 too, which is how a server that knows this user refuses another's data. */
  Optional<JsonElement> getIfAllowed(String server, String pathAndQuery) {
    return get(server, pathAndQuery, true);
  }

  /** Empty for 404. */
  public String getText(String server, String path) {
    return get(server, path, false, call -> call.text(MAX_TEXT_BYTES).orElse("")).orElse("");
  }

  private Optional<JsonElement> get(String server, String pathAndQuery, boolean mayBeForbidden) {
    return get(
        server,
        pathAndQuery,
        mayBeForbidden,
        call ->
            JsonParser.parseReader(new BufferedReader(new InputStreamReader(call.body(), UTF_8))));
  }

  private interface BodyReader<T> {
    T read(HttpCall call) throws IOException;
  }

  private <T> Optional<T> get(
      String server, String pathAndQuery, boolean mayBeForbidden, BodyReader<T> reader) {
    try (HttpCall call = call(server, pathAndQuery)) {
      Matcher signedIn = SIGNED_IN.matcher(call.header("Set-Cookie"));
      viewer = signedIn.find() ? signedIn.group(1) : viewer;
      int status = call.status();
      if (status == HttpURLConnection.HTTP_NOT_FOUND
          || (status == HttpURLConnection.HTTP_FORBIDDEN && mayBeForbidden)
          || (pathAndQuery.startsWith(V2Archive.ROOT) && isMissingFile(call))) {
        return Optional.empty();
      }
      if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
        throw new Problem(server + " wants a Kerberos ticket.", "Run kinit, and try again.");
      }
      if (status != HttpURLConnection.HTTP_OK) {
        throw new Problem(
            server + " answered with HTTP " + status + ".",
            status == HttpURLConnection.HTTP_FORBIDDEN
                ? "Check that you may read it, and run kinit if your ticket has expired."
                : "See that server's log.");
      }
      return Optional.of(reader.read(call));
    } catch (JsonParseException failure) {
      throw notTimeline(server);
    } catch (IOException | IllegalArgumentException failure) {
      throw tls.explain(server, failure)
          .orElseGet(
              () ->
                  new Problem(
                      "Can't reach " + server + ": " + Problem.reason(failure) + ".",
                      "Check that it runs, or give --timeline URL or --journal DIR."));
    }
  }

  /** Timeline v2's file store answers 500 or 503 where it has no such entity. */
  private static boolean isMissingFile(HttpCall call) throws IOException {
    return call.status() >= HttpURLConnection.HTTP_BAD_REQUEST
        && call.text(MAX_TEXT_BYTES).orElse("").contains("FileNotFoundException");
  }

  boolean isForbidden(String server, String path) {
    try (HttpCall call = call(server, path)) {
      return call.status() == HttpURLConnection.HTTP_FORBIDDEN;
    } catch (IOException unknown) {
      return false;
    }
  }

  private HttpCall call(String server, String pathAndQuery) throws IOException {
    String user = (pathAndQuery.contains("?") ? "&" : "?") + "user.name=" + escape(claimedUser);
    return HttpCall.get(server + pathAndQuery + user, TIMEOUT, tls);
  }

  /** For what is only nice to know. */
  Optional<JsonObject> tryGet(String server, String pathAndQuery) {
    try {
      return get(server, pathAndQuery)
          .filter(JsonElement::isJsonObject)
          .map(JsonElement::getAsJsonObject);
    } catch (Problem unavailable) {
      return Optional.empty();
    }
  }

  static Problem notTimeline(String server) {
    return new Problem(
        server + " doesn't answer as a Timeline server does.", "Check the address and the port.");
  }

  static List<JsonObject> objects(@Nullable JsonElement array) {
    return array == null || !array.isJsonArray()
        ? emptyList()
        : array.getAsJsonArray().asList().stream()
            .filter(JsonElement::isJsonObject)
            .map(JsonElement::getAsJsonObject)
            .collect(toList());
  }
}
