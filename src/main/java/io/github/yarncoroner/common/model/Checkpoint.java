package io.github.yarncoroner.common.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/** How far the kernel's log was read, and what the next start needs in order to read on. */
@Value.Immutable
public interface Checkpoint {
  int FORMAT = 1;

  @Value.Default
  default int format() {
    return FORMAT;
  }

  /** Kills from before this raise no alert. */
  Instant firstStart();

  String bootId();

  /** To recognise the kill of the NodeManager itself. */
  int nodeManagerPid();

  /** The kernel's count of OOM kills, where it keeps one. */
  Optional<Long> killCounter();

  /** By the name of the log. */
  Map<String, String> cursors();

  /** Kills whose containers may yet end of them. */
  List<OomKill> recentKills();
}
