package io.github.yarncoroner.nodemanager.capture;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;
import org.immutables.value.Value;

/** Which container's logs to capture, and which part of them belongs to the launch that ended. */
@Value.Immutable
@Value.Style(jdkOnly = true, allowedClasspathAnnotations = Override.class)
public interface LogRequest {
  String containerId();

  String user();

  /** Where the NodeManager says that the logs are. Without it, every disk is asked. */
  Optional<Path> logDir();

  /** Whether it is a Spark executor. */
  @Value.Default
  default boolean ofExecutor() {
    return false;
  }

  /** Tells from the end of a worker's log that no task failed. Nothing more is then read. */
  Optional<Predicate<String>> showsFinish();

  /** A file that was last written before this is left over from an earlier launch. */
  Optional<Instant> previousLaunchEnded();

  /** A file that was written after this has been overwritten by the next launch. */
  Optional<Instant> nextLaunchBegan();
}
