package io.github.yarncoroner.nodemanager.watch;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptySet;

import com.google.common.primitives.Doubles;
import io.github.yarncoroner.common.model.ClusterLimits;
import io.github.yarncoroner.common.model.ImmutableClusterLimits;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.nodemanager.track.Recovery;
import io.github.yarncoroner.store.publish.Sink;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Optional;
import org.immutables.value.Value;

/** What the watch is told of the NodeManager that it runs in. */
@Value.Immutable
@Value.Style(jdkOnly = true, allowedClasspathAnnotations = Override.class)
public interface Node {
  /** The host, without the port, which can change at each start. */
  String name();

  Site site();

  /** What YARN may hand out here. */
  Optional<Long> yarnBytes();

  @Value.Default
  default Recovery recovery() {
    return new Recovery(emptySet(), emptyList());
  }

  /** Absent where Timeline is off. */
  Optional<Sink> sink();

  /** From Hadoop 3.2 on, the monitor may leave the limits to cgroups. */
  @Value.Default
  default boolean isBefore32() {
    return false;
  }

  @Value.Default
  default Path proc() {
    return Paths.get("/proc");
  }

  @Value.Derived
  default ClusterLimits limits() {
    return ImmutableClusterLimits.builder()
        .maxAllocationBytes(site().megabytes("yarn.scheduler.maximum-allocation-mb"))
        .stepBytes(
            site()
                .megabytes(
                    site().get("yarn.resourcemanager.scheduler.class").orElse("").contains("Fair")
                        ? "yarn.scheduler.increment-allocation-mb"
                        : "yarn.scheduler.minimum-allocation-mb"))
        .vmemRatio(site().get("yarn.nodemanager.vmem-pmem-ratio").map(Doubles::tryParse))
        .elastic(site().flag("yarn.nodemanager.elastic-memory-control.enabled", false))
        .build();
  }
}
