package io.github.yarncoroner.lab;

import com.sun.net.httpserver.HttpServer;
import io.github.yarncoroner.store.publish.HttpCall;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Serves another server's pages below a path prefix, as Knox does. */
public final class Gateway implements AutoCloseable {
  private static final String PREFIX = "/gateway/default/timeline";

  /** The HTTP statuses that it has passed on. */
  public final Set<Integer> statuses = ConcurrentHashMap.newKeySet();

  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  public Gateway(String target) throws IOException {
    server.createContext(
        PREFIX,
        exchange -> {
          String url = target + exchange.getRequestURI().toString().substring(PREFIX.length());
          try (exchange;
              HttpCall call = HttpCall.get(url, Duration.ofMinutes(1), connection -> {})) {
            statuses.add(call.status());
            exchange.sendResponseHeaders(call.status(), 0);
            call.body().transferTo(exchange.getResponseBody());
          }
        });
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + PREFIX;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
