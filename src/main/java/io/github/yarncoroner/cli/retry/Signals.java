package io.github.yarncoroner.cli.retry;

import static java.util.Arrays.asList;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/**
 * Sees to it that the job gets each HUP, INT and TERM once.
 *
 * <p>Ctrl-C and many supervisors signal the whole process group, which the job is in already. Java
 * isn't told where a signal was sent, so an idle process in the same group shows it: if that one
 * dies of the signal, the job has had it too.
 */
final class Signals {
  private static final int GROUP_WAIT_MILLIS = 300;

  private Process groupMember = idleProcess();
  private final CountDownLatch firstSignal = new CountDownLatch(1);
  private volatile String received = "";
  private int job;

  /** From now on, these signals no longer end this process. */
  Signals() throws IOException, ReflectiveOperationException {
    // Java has no supported way to handle a signal, and the compiler refuses these classes by name.
    Class<?> signalType = Class.forName("sun.misc.Signal");
    Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
    for (String name : asList("HUP", "INT", "TERM")) {
      Object handler =
          Proxy.newProxyInstance(
              handlerType.getClassLoader(),
              new Class<?>[] {handlerType},
              (proxy, method, arguments) -> {
                handle(name);
                return name;
              });
      signalType
          .getMethod("handle", signalType, handlerType)
          .invoke(null, signalType.getConstructor(String.class).newInstance(name), handler);
    }
  }

  /** It reads a pipe from this process, and so ends with it. */
  private static Process idleProcess() throws IOException {
    return new ProcessBuilder("/bin/cat").start();
  }

  private synchronized void handle(String name) throws IOException, InterruptedException {
    received = name;
    firstSignal.countDown();
    if (groupMember.waitFor(GROUP_WAIT_MILLIS, MILLISECONDS)) {
      groupMember = idleProcess();
    } else {
      passOn();
    }
  }

  /** Takes the job's pid when it starts, and 0 when it has ended. */
  synchronized void sendTo(int pid) throws IOException {
    job = pid;
    passOn();
  }

  private void passOn() throws IOException {
    if (job > 0 && anyReceived()) {
      new ProcessBuilder("/bin/sh", "-c", "kill -" + received + " " + job).start();
    }
  }

  /** Returns false as soon as a signal has come. */
  boolean sleep(Duration time) throws InterruptedException {
    return !firstSignal.await(time.toMillis(), MILLISECONDS);
  }

  boolean anyReceived() {
    return !received.isEmpty();
  }
}
