package io.github.yarncoroner.common.model;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * What is kept on disk of a live container, so that it is accounted for if the NodeManager dies.
 */
@Value.Immutable
public interface LiveRecord {
  int FORMAT = 1;

  @Value.Default
  default int format() {
    return FORMAT;
  }

  String containerId();

  Optional<Integer> relaunch();

  String user();

  long allocatedBytes();

  Optional<Instant> startedAt();

  /** Without its secrets. */
  Launch launch();

  /** Its environment held secrets, which are not kept. Without them its logs can't be cleaned. */
  boolean hadSecrets();

  /** A re-initialisation brought further secrets. YARN's recovery knows only the first launch's. */
  Optional<Boolean> hadLaterSecrets();

  String bootId();

  List<Member> processes();

  /** Present once it was told to stop, or has ended. */
  Optional<Integer> exitStatus();

  Optional<String> diagnostics();

  Optional<Instant> finishedAt();

  /** A process. Pids are reused, but not with the same start time. */
  @Value.Immutable
  interface Member {
    int pid();

    long startTicks();

    String name();
  }
}
