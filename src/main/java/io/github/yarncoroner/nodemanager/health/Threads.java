package io.github.yarncoroner.nodemanager.health;

import io.github.yarncoroner.common.model.Measure;
import java.util.concurrent.ThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts the service's threads. The NodeManager's default handler ends the process on an Error in
 * any thread, so each of these has a handler of its own.
 */
public final class Threads {
  private static final Logger LOG = LoggerFactory.getLogger(Threads.class);

  private final Measures measures;
  private final Guard guard;

  public Threads(Measures measures, Guard guard) {
    this.measures = measures;
    this.guard = guard;
  }

  /** For a pool, which replaces a thread that an error has ended. */
  public ThreadFactory factory(String name) {
    return work -> {
      Thread thread = new Thread(work, name);
      thread.setDaemon(true);
      thread.setUncaughtExceptionHandler((unused, fault) -> guard.caught(fault));
      // Under the isolated loader, Hadoop's clients must still find their own providers.
      thread.setContextClassLoader(Logger.class.getClassLoader());
      return thread;
    };
  }

  /** For a thread that nothing replaces. If an error ends it, the metrics and the log say so. */
  public Thread start(String name, Runnable work) {
    Thread thread = factory(name).newThread(work);
    thread.setUncaughtExceptionHandler(
        (unused, fault) -> {
          measures.count(Measure.THREADS_STOPPED);
          measures.count(Measure.INTERNAL_ERRORS);
          LOG.error(
              "The thread '{}' has stopped on an error of its own. The NodeManager goes on without"
                  + " it. Restart the NodeManager, and please report this.",
              name,
              fault);
        });
    thread.start();
    return thread;
  }
}
