package io.github.yarncoroner.nodemanager.track;

import io.github.yarncoroner.common.model.RecordedEnd;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * A container as the NodeManager has it. Only Coroner's own threads ask, and only {@link #pid} does
 * I/O.
 */
@Value.Immutable
@Value.Style(jdkOnly = true, allowedClasspathAnnotations = Override.class)
public interface ContainerView {
  String id();

  String user();

  long allocatedBytes();

  Instant startedAt();

  /** Empty if the NodeManager has already let go of it. */
  String command();

  Map<String, String> environment();

  /** Absent just after the launch, and after the exit. */
  Optional<Integer> pid();

  Optional<Path> workDir();

  /** Absent before the launch, and after recovery. */
  Optional<Path> logDir();

  RecordedEnd status();

  /** Whether it has ended for good. */
  boolean hasEnded();
}
