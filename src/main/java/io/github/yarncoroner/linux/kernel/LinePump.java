package io.github.yarncoroner.linux.kernel;

import io.github.yarncoroner.common.text.Lines;
import io.github.yarncoroner.common.text.Texts;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a blocking stream on its own thread. A full queue makes the stream wait, and loses nothing.
 */
final class LinePump implements Closeable {
  private static final int MAX_WAITING_LINES = 2000;
  private static final int MAX_LINE_CHARS = 16 * 1024;

  private final BlockingQueue<String> lines = new ArrayBlockingQueue<>(MAX_WAITING_LINES);
  private final Thread thread;
  private volatile @Nullable IOException end;

  LinePump(InputStream in) {
    thread = new Thread(() -> pump(in), "Coroner kernel log");
    thread.setDaemon(true);
    // The NodeManager's default handler ends the process on an Error in any thread.
    thread.setUncaughtExceptionHandler((ended, error) -> end = new IOException(error));
    thread.start();
  }

  private void pump(InputStream stream) {
    try (InputStream in = stream) {
      Lines.read(in, this::put);
      end = new IOException("it ended");
    } catch (IOException failure) {
      end = failure;
    } catch (CancellationException closed) {
      end = new IOException("it was closed");
    }
  }

  private void put(String line) {
    try {
      lines.put(Texts.shorten(line, MAX_LINE_CHARS));
    } catch (InterruptedException closing) {
      throw new CancellationException();
    }
  }

  List<String> take() throws IOException {
    IOException ended = end;
    List<String> taken = new ArrayList<>();
    lines.drainTo(taken);
    if (taken.isEmpty() && ended != null) {
      throw ended;
    }
    return taken;
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
