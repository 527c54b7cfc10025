package io.github.yarncoroner.lab;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Forwards connections to a loopback port, until it is cut. */
public final class Relay implements AutoCloseable {
  private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final List<Closeable> sockets = new CopyOnWriteArrayList<>(List.of(server));
  private final ExecutorService threads = Executors.newCachedThreadPool();

  public Relay(int targetPort) throws IOException {
    Callable<Void> accept =
        () -> {
          while (true) {
            Socket client = server.accept();
            Socket target = new Socket(InetAddress.getLoopbackAddress(), targetPort);
            sockets.addAll(List.of(client, target));
            threads.submit(() -> client.getInputStream().transferTo(target.getOutputStream()));
            threads.submit(() -> target.getInputStream().transferTo(client.getOutputStream()));
          }
        };
    threads.submit(accept);
  }

  public String address() {
    return "127.0.0.1:" + server.getLocalPort();
  }

  public void cut() throws IOException {
    for (Closeable socket : sockets) {
      socket.close();
    }
  }

  @Override
  public void close() throws IOException {
    cut();
    threads.shutdown();
  }
}
