package io.github.yarncoroner.common.model;

import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** Who held a node's memory when it ran out. */
@Value.Immutable
public interface NodeMemory {
  Optional<Long> totalBytes();

  Optional<Long> swapTotalBytes();

  Optional<Long> swapFreeBytes();

  /** The most that processes outside containers were seen to use. Only the service knows it. */
  Optional<Long> outsideBytes();

  /** What {@code yarn.nodemanager.resource.memory-mb} lets YARN hand out. */
  Optional<Long> yarnBytes();

  /** The largest first. */
  List<Holder> holders();

  default boolean overcommitted() {
    return totalBytes().isPresent()
        && outsideBytes().isPresent()
        && yarnBytes().isPresent()
        && yarnBytes().get() + outsideBytes().get() > totalBytes().get();
  }
}
