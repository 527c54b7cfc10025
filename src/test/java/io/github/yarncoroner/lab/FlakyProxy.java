package io.github.yarncoroner.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands between the NodeManager and a real Timeline server, and misbehaves on demand. */
public final class FlakyProxy implements AutoCloseable {
  /** What it does with each request. */
  public enum Mood {
    FAITHFUL,
    HANGS,
    ERRORS,
    GARBAGE,
    /** Timeline takes the entities, and the answer is lost. */
    DROPS_THE_ANSWER
  }

  public volatile Mood mood = Mood.FAITHFUL;

  /** It fails on any request that holds this text. */
  public volatile String poison = "no poison";

  /** It answers a request that holds this text with success, and doesn't pass it on. */
  public volatile String swallowed = "nothing at all";

  public final AtomicInteger requests = new AtomicInteger();

  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final String target;

  public FlakyProxy(String target) throws IOException {
    this.target = target;
    server.setExecutor(Executors.newCachedThreadPool());
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            handle(exchange);
          } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
          }
        });
    server.start();
  }

  public String address() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  private void handle(HttpExchange exchange) throws IOException, InterruptedException {
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    Mood now = mood;
    requests.incrementAndGet();
    if (now == Mood.HANGS) {
      // For ever: only the client's own timeout ends it.
      Thread.sleep(Long.MAX_VALUE);
    } else if (now == Mood.ERRORS || now == Mood.GARBAGE || body.contains(poison)) {
      answer(exchange, now == Mood.GARBAGE ? 200 : 500, "<html>\u0000 no JSON");
    } else if (body.contains(swallowed)) {
      answer(exchange, 200, "{\"errors\":[]}");
    } else {
      // In place of the login cookie, whose header this server spells in a way that Hadoop misses.
      String user = "?user.name=" + System.getProperty("user.name");
      HttpRequest request =
          HttpRequest.newBuilder(URI.create(target + exchange.getRequestURI().getPath() + user))
              .header("Content-Type", "application/json")
              .header(
                  "Accept",
                  exchange.getRequestHeaders().getOrDefault("Accept", List.of("*/*")).get(0))
              .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofString(body))
              .build();
      HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
      // Before each put, the client logs in with OPTIONS and the sink reads its domain back.
      if (now == Mood.FAITHFUL || !request.method().equals("POST")) {
        answer(exchange, response.statusCode(), response.body());
      }
    }
  }

  private static void answer(HttpExchange exchange, int status, String body) throws IOException {
    exchange.getResponseHeaders().add("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, body.isEmpty() ? -1 : 0);
    if (!body.isEmpty()) {
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
