package io.github.yarncoroner.common.model;

import static io.github.yarncoroner.common.text.Sizes.KIB;

import io.github.yarncoroner.common.time.LogTime;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.immutables.gson.Gson;
import org.immutables.value.Value;

/** One process, or one cgroup, that an OOM killer ended. */
@Value.Immutable
public interface OomKill extends Entry {
  /** What ran out, by the kill's own report. */
  enum Scope {
    NODE,
    CGROUP,
    UNKNOWN
  }

  @Value.Default
  default int format() {
    return FORMAT;
  }

  Optional<Integer> pid();

  Optional<String> name();

  Killer killer();

  Scope scope();

  Optional<Long> anonRssKb();

  Optional<Long> totalVmKb();

  Optional<String> containerId();

  /** How many times that container had already died and been relaunched. */
  Optional<Integer> relaunch();

  @Override
  Optional<String> applicationId();

  @Override
  Optional<String> user();

  Optional<Long> uid();

  Optional<Instant> time();

  @Override
  Optional<String> node();

  /** Where the victim lived. */
  Optional<String> cgroup();

  /** The cgroup whose limit was hit, which may be above the victim's. */
  Optional<String> limitCgroup();

  Optional<Long> limitKb();

  /** Present if more than the report itself shows whether YARN's containers share that limit. */
  Optional<Boolean> sharedLimit();

  /** Present and true if the kernel's counter, or a source that can't be forged, bears it out. */
  Optional<Boolean> confirmed();

  /** Present and true if the victim is known to have been no part of any container. */
  Optional<Boolean> outsideYarn();

  Optional<NodeMemory> nodeMemory();

  List<Evidence> evidence();

  List<Advice> advice();

  /** The time as the log gives it, often with no year or zone. */
  @Gson.Ignore
  Optional<LogTime> logTime();

  /** The report's task table. */
  @Gson.Ignore
  List<ProcessUse> tasks();

  @Override
  default String id() {
    long millis = time().map(Instant::toEpochMilli).orElse(0L);
    return node().orElse("unknown") + "_" + millis + "_" + pid().orElse(0);
  }

  @Override
  default Optional<Instant> when() {
    return time();
  }

  /** What this kill is, as the cause of a container's death. */
  default Cause cause() {
    if (killer() != Killer.KERNEL) {
      return Cause.USERSPACE_OOM_KILLER;
    }
    if (scope() != Scope.CGROUP) {
      return scope() == Scope.NODE ? Cause.KERNEL_OOM_NODE : Cause.KERNEL_OOM;
    }
    return hitSharedLimit() ? Cause.KERNEL_OOM_SHARED_CGROUP : Cause.KERNEL_OOM_CGROUP;
  }

  /**
   * The same kill, given that its victim's container had this allocation. A container's own limit
   * is its allocation, so one far above that is shared, such as that of a NodeManager's pod.
   */
  default OomKill inContainerOf(long allocatedBytes) {
    boolean farAbove = allocatedBytes > 0 && limitKb().orElse(0L) * KIB >= allocatedBytes * 3 / 2;
    return farAbove && !limitCgroup().flatMap(Ids::containerIn).isPresent() && !hitSharedLimit()
        ? ImmutableOomKill.copyOf(this).withSharedLimit(true)
        : this;
  }

  /** A limit that YARN's containers share: all of YARN's, a systemd unit's or a pod's. */
  default boolean hitSharedLimit() {
    if (sharedLimit().isPresent()) {
      return scope() == Scope.CGROUP && sharedLimit().get();
    }
    String limit = limitCgroup().orElse("");
    if (limit.isEmpty() || Ids.containerIn(limit).isPresent()) {
      return false;
    }
    boolean aboveVictim = cgroup().isPresent() && !cgroup().get().equals(limit);
    boolean holdsNodeManager = limit.endsWith(".service") && containerId().isPresent();
    return aboveVictim || holdsNodeManager;
  }

  default String victim() {
    return pid()
        .map(pid -> name().orElse("a process") + " (pid " + pid + ")")
        .orElse("cgroup " + cgroup().orElse("unknown"));
  }
}
