package io.github.yarncoroner.nodemanager.watch;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.emptyList;
import static java.util.Collections.emptySet;
import static java.util.Collections.singletonList;

import com.google.common.base.Strings;
import com.google.common.io.MoreFiles;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableRecordedEnd;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.capture.LogCapture;
import io.github.yarncoroner.nodemanager.tell.HeldEnd;
import io.github.yarncoroner.nodemanager.track.ContainerView;
import io.github.yarncoroner.nodemanager.track.ImmutableContainerView;
import io.github.yarncoroner.nodemanager.track.LifeEvent;
import io.github.yarncoroner.nodemanager.track.Lives;
import io.github.yarncoroner.nodemanager.track.Recovery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Makes provisional verdicts on made-up containers, and throws them away. Starting the threads for
 * that, and loading and compiling its code, takes longer than an end may be held. So without this,
 * the owners of a node's first deaths would be told nothing.
 */
final class Rehearsal {
  /** Enough for the JIT to have compiled the code that judges. */
  private static final int CONTAINERS = 64;

  private static final String ID = "container_1_0001_01_000002";
  private static final String LOG =
      Strings.repeat("26/01/01 00:00:00 INFO Executor: Running task 0.0 in stage 1.0 (TID 1)\n", 40)
          + "26/01/01 00:00:01 ERROR Executor: Exception in task 0.0 in stage 1.0 (TID 1)\n"
          + "java.lang.OutOfMemoryError: Java heap space\n"
          + "\tat org.example.Job.run(Job.java:1)\n";

  private Rehearsal() {}

  static void run(Path stateDir, Tracking tracking, ServiceClock clock) {
    try {
      Path logs = Files.createTempDirectory(stateDir, "rehearsal");
      Path folder = logs.resolve(Ids.applicationOf(ID).orElse("")).resolve(ID);
      Files.write(Files.createDirectories(folder).resolve("stderr"), LOG.getBytes(UTF_8));
      failContainers(
          new LogCapture(singletonList(logs), CONTAINERS, Runnable::run, () -> {}, clock),
          tracking,
          clock);
      MoreFiles.deleteRecursively(logs);
    } catch (IOException unwritable) {
      // The state folder has its own warning, and the first deaths are only judged more slowly.
    }
  }

  private static void failContainers(LogCapture capture, Tracking tracking, ServiceClock clock) {
    Recovery none = new Recovery(emptySet(), emptyList());
    Lives lives =
        new Lives(
            "", none, capture, tracking.signatures::current, tracking.provisional, () -> {}, clock);
    ContainerView container =
        ImmutableContainerView.builder()
            .id(ID)
            .user("nobody")
            .allocatedBytes(GIB)
            .startedAt(clock.now())
            .command("java -Xmx1g org.apache.spark.executor.YarnCoarseGrainedExecutorBackend")
            .status(
                ImmutableRecordedEnd.of(
                    1,
                    "Container exited with a non-zero exit code 1. Last 4096 bytes of stderr :\n"
                        + LOG))
            .hasEnded(true)
            .build();
    for (int i = 0; i < CONTAINERS; i++) {
      lives.accept(new LifeEvent(LifeEvent.Kind.ENDED, container, null, new HeldEnd(), clock));
    }
  }
}
