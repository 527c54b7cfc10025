package io.github.yarncoroner.nodemanager.track;

import io.github.yarncoroner.common.model.Ids;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the NodeManager's recovery brought back when it started. */
public final class Recovery {
  private final Set<String> containers;
  private final Map<String, Instant> exitTimes = new HashMap<>();

  /**
   * Reads when those containers exited that did so while the NodeManager was down. A container's
   * wrapper script leaves its exit code in a file, which the NodeManager deletes as soon as it has
   * reported the end. So call this before the NodeManager has started.
   */
  public Recovery(Set<String> containers, List<Path> localDirs) {
    this.containers = containers;
    for (String id : containers) {
      for (Path folder : localDirs) {
        String file = String.join("/", "nmPrivate", Ids.applicationOf(id).orElse(""), id, id);
        long millis = folder.resolve(file + ".pid.exitcode").toFile().lastModified();
        if (millis > 0) {
          exitTimes.put(id, Instant.ofEpochMilli(millis));
        }
      }
    }
  }

  boolean hasRecovered(String containerId) {
    return containers.contains(containerId);
  }

  Optional<Instant> exitTime(String containerId) {
    return Optional.ofNullable(exitTimes.get(containerId));
  }
}
