package io.github.yarncoroner.nodemanager.kills;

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
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.ProcessUse;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.linux.host.ProcessTable;
import io.github.yarncoroner.nodemanager.track.NodeGauge;
import io.github.yarncoroner.nodemanager.track.TrackedContainer;
import io.github.yarncoroner.nodemanager.track.TrackedContainers;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/**
 * Adds to a logged kill what only this node knows: whose process it was, and who held the memory.
 */
public final class KillDescriber {
  private final String node;
  private final TrackedContainers tracked;
  private final ProcessTable table;
  private final NodeGauge gauge;
  private final ClusterLimits limits;
  private final int ownPid;
  private final ServiceClock clock;
  private int formerPid = -1;

  public KillDescriber(
      String node,
      ClusterLimits limits,
      TrackedContainers tracked,
      ProcessTable table,
      NodeGauge gauge,
      int ownPid,
      ServiceClock clock) {
    this.node = node;
    this.limits = limits;
    this.tracked = tracked;
    this.table = table;
    this.gauge = gauge;
    this.ownPid = ownPid;
    this.clock = clock;
  }

  /** The pid that the NodeManager had before its restart. */
  void knowFormerNodeManager(int pid) {
    formerPid = pid;
  }

  /** Whether the victim is known to have existed, which a forged line's need not have. */
  boolean knowsVictim(OomKill kill) {
    return tracked.hostOf(kill).isPresent()
        || wasNodeManager(kill)
        || kill.pid().filter(table::knows).isPresent();
  }

  OomKill describe(ImmutableOomKill logged) {
    Optional<TrackedContainer> host = tracked.hostOf(logged);
    Optional<String> container =
        logged.containerId().isPresent() ? logged.containerId() : host.map(TrackedContainer::id);
    boolean outside =
        !container.isPresent()
            && (wasNodeManager(logged)
                || table.isOutsider(logged.pid().orElse(0), logged.name().orElse(""), ownPid));
    ImmutableOomKill kill =
        logged
            .withNode(node)
            .withContainerId(container)
            .withApplicationId(container.flatMap(Ids::applicationOf))
            .withUser(host.map(its -> its.record().user()))
            .withOutsideYarn(outside ? Optional.of(true) : Optional.empty());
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
    Collection<TrackedContainer> containers = tracked.all();
    Map<String, Long> allocations =
        containers.stream()
            .collect(
                toMap(
                    TrackedContainer::id,
                    container -> container.record().allocatedBytes(),
                    (first, second) -> first));
    // The report's own figures are from the moment of the kill.
    ImmutableNodeMemory.Builder memory = ImmutableNodeMemory.builder().from(gauge.memory());
    kill.nodeMemory().ifPresent(memory::from);
    return ImmutableOomKill.copyOf(
        Holders.describe(
            kill.withNodeMemory(memory.build()),
            gauge.processesBefore(time),
            pid -> tracked.containerOf(containers, pid, time),
            allocations));
  }
}
