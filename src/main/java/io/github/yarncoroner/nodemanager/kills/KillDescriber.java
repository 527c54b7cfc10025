package io.github.yarncoroner.nodemanager.kills;

import static io.github.yarncoroner.common.text.Sizes.KIB;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.analysis.advise.Advisor;
import io.github.yarncoroner.analysis.correlate.Holders;
import io.github.yarncoroner.common.model.ClusterLimits;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.ImmutableNodeMemory;
import io.github.yarncoroner.common.model.ImmutableOomKill;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.ProcessUse;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.linux.host.CgroupMemory;
import io.github.yarncoroner.linux.host.Proc;
import io.github.yarncoroner.linux.host.ProcessTable;
import io.github.yarncoroner.nodemanager.track.Life;
import io.github.yarncoroner.nodemanager.track.NodeGauge;
import io.github.yarncoroner.nodemanager.track.Sampler;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Adds to a logged kill what only this node knows: whose process it was, and who held the memory.
 */
public final class KillDescriber {
  private final String node;
  private final Sampler sampler;
  private final ProcessTable table;
  private final NodeGauge gauge;
  private final ClusterLimits limits;
  private final int ownPid;
  private final String ownCgroup;
  private final Optional<CgroupMemory> ownLimit;
  private final ServiceClock clock;
  private int formerPid = -1;

  public KillDescriber(
      String node,
      ClusterLimits limits,
      Sampler sampler,
      ProcessTable table,
      NodeGauge gauge,
      Proc proc,
      ServiceClock clock) {
    this.node = node;
    this.limits = limits;
    this.sampler = sampler;
    this.table = table;
    this.gauge = gauge;
    this.ownPid = proc.ownPid();
    this.ownCgroup = "/" + CgroupMemory.ownPath(proc) + "/";
    this.ownLimit = CgroupMemory.limiting(proc);
    this.clock = clock;
  }

  /** The pid that the NodeManager had before its restart. */
  void knowFormerNodeManager(int pid) {
    formerPid = pid;
  }

  /** Whether the victim is known to have existed, which a forged line's need not have. */
  boolean knowsVictim(OomKill kill) {
    return sampler.hostOf(kill).isPresent()
        || wasNodeManager(kill)
        || kill.pid().filter(table::knows).isPresent();
  }

  OomKill describe(ImmutableOomKill logged) {
    Optional<Life> host = sampler.hostOf(logged);
    Optional<LiveRecord> record = host.map(Life::record);
    Optional<String> container =
        logged.containerId().isPresent()
            ? logged.containerId()
            : record.map(LiveRecord::containerId);
    boolean outside =
        !container.isPresent()
            && (wasNodeManager(logged)
                || table.isOutsider(logged.pid().orElse(0), logged.name().orElse(""), ownPid));
    ImmutableOomKill kill =
        logged
            .withNode(node)
            .withContainerId(container)
            .withApplicationId(container.flatMap(Ids::applicationOf))
            .withRelaunch(record.flatMap(LiveRecord::relaunch))
            .withUser(record.map(LiveRecord::user))
            .withOutsideYarn(outside ? Optional.of(true) : Optional.empty());
    kill = withSharing(kill, record.map(LiveRecord::allocatedBytes).orElse(0L));
    if (wasNodeManager(logged) && !container.isPresent()) {
      kill =
          kill.withEvidence(
              Iterables.concat(
                  kill.evidence(),
                  singletonList(Evidence.of("Coroner", "That was the NodeManager itself."))));
    }
    if (kill.scope() == OomKill.Scope.NODE || kill.hitSharedLimit()) {
      kill = withHolders(kill);
    }
    Optional<Death> hostSoFar =
        host.map(
            its ->
                ImmutableDeath.builder()
                    .launch(its.record().launch())
                    .allocatedBytes(its.record().allocatedBytes())
                    .vitals(its.vitals(clock.nanos()))
                    .limits(limits)
                    .build());
    return kill.withAdvice(Advisor.advise(kill, hostSoFar)).withTasks();
  }

  /**
   * Says whether the limit that was hit is one that this node's containers share, where the report
   * alone would mislead. A NodeManager in a pod also reads of the other pods' kills.
   */
  private ImmutableOomKill withSharing(ImmutableOomKill kill, long allocatedBytes) {
    if (kill.scope() != OomKill.Scope.CGROUP
        || kill.limitCgroup().flatMap(Ids::containerIn).isPresent()) {
      return kill;
    }
    boolean aboveOwnCgroup =
        kill.limitCgroup().filter(path -> ownCgroup.startsWith(path + "/")).isPresent();
    if (!kill.containerId().isPresent()) {
      return kill.withSharedLimit(aboveOwnCgroup && (kill.hitSharedLimit() || isOwnLimit(kill)));
    }
    return isOwnLimit(kill)
        ? kill.withSharedLimit(true)
        : ImmutableOomKill.copyOf(kill.inContainerOf(allocatedBytes));
  }

  private boolean isOwnLimit(OomKill kill) {
    return kill.limitKb().isPresent()
        && ownLimit.flatMap(CgroupMemory::limitBytes).equals(kill.limitKb().map(kb -> kb * KIB));
  }

  private boolean wasNodeManager(OomKill kill) {
    return kill.pid().equals(Optional.of(formerPid)) && kill.name().equals(Optional.of("java"));
  }

  private ImmutableOomKill withHolders(ImmutableOomKill kill) {
    Instant time = kill.time().orElseGet(clock::now);
    if (kill.scope() == OomKill.Scope.NODE) {
      gauge.sawOutside(
          kill.tasks().stream()
              .filter(task -> table.isOutsider(task.pid(), task.name(), ownPid))
              .mapToLong(ProcessUse::residentBytes)
              .sum());
    }
    List<Life> lives = sampler.recent();
    Map<String, Long> allocations =
        lives.stream()
            .map(Life::basics)
            .collect(
                toMap(
                    LiveRecord::containerId, LiveRecord::allocatedBytes, (first, second) -> first));
    // The report's own figures are from the moment of the kill.
    ImmutableNodeMemory.Builder memory = ImmutableNodeMemory.builder().from(gauge.memory());
    kill.nodeMemory().ifPresent(memory::from);
    return ImmutableOomKill.copyOf(
        Holders.describe(
            kill.withNodeMemory(memory.build()),
            gauge.processesBefore(time),
            pid -> Sampler.containerOf(lives, pid, time),
            allocations));
  }
}
