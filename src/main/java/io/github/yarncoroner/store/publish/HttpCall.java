package io.github.yarncoroner.store.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.io.ByteStreams;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Optional;

/** One HTTP request and its answer, by the JDK's own client. */
public final class HttpCall implements Closeable {
  private static final int CONNECT_MILLIS = 10_000;

  /** Adds TLS settings or a login to a connection. */
  public interface Setup {
    void apply(HttpURLConnection connection) throws IOException, GeneralSecurityException;
  }

  private final HttpURLConnection connection;
  private final int status;

  private HttpCall(String url, Duration timeout, Setup setup) throws IOException {
    connection = (HttpURLConnection) URI.create(url).toURL().openConnection();
    connection.setConnectTimeout(CONNECT_MILLIS);
    connection.setReadTimeout((int) timeout.toMillis());
    connection.setRequestProperty("Accept", "application/json");
    try {
      setup.apply(connection);
    } catch (GeneralSecurityException failure) {
      throw new IOException(failure);
    }
    status = connection.getResponseCode();
  }

  public static HttpCall get(String url, Duration timeout, Setup setup) throws IOException {
    return new HttpCall(url, timeout, setup);
  }

  public static HttpCall post(String url, Duration timeout, String json) throws IOException {
    return new HttpCall(
        url,
        timeout,
        connection -> {
          connection.setInstanceFollowRedirects(false);
          connection.setRequestProperty("Content-Type", "application/json");
          connection.setDoOutput(true);
          try (OutputStream out = connection.getOutputStream()) {
            out.write(json.getBytes(UTF_8));
          }
        });
  }

  public int status() {
    return status;
  }

  public String header(String name) {
    return Strings.nullToEmpty(connection.getHeaderField(name));
  }

  /** Also that of an error. */
  public InputStream body() throws IOException {
    InputStream body =
        status < HttpURLConnection.HTTP_BAD_REQUEST
            ? connection.getInputStream()
            : connection.getErrorStream();
    return body == null ? new ByteArrayInputStream(new byte[0]) : body;
  }

  /** Empty if the body is longer than that. */
  public Optional<String> text(int maxBytes) throws IOException {
    byte[] bytes = ByteStreams.toByteArray(ByteStreams.limit(body(), maxBytes + 1L));
    return bytes.length > maxBytes ? Optional.empty() : Optional.of(new String(bytes, UTF_8));
  }

  /** Leaves the connection to the next request, where the server keeps it alive. */
  @Override
  public void close() throws IOException {
    body().close();
  }
}
