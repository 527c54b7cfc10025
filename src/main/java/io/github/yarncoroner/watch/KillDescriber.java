package io.github.yarncoroner.watch;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.advise.Advisor;
import io.github.yarncoroner.correlate.Holders;
import io.github.yarncoroner.host.ProcessTable;
import io.github.yarncoroner.model.ClusterLimits;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Evidence;
import io.github.yarncoroner.model.Ids;
import io.github.yarncoroner.model.ImmutableDeath;
import io.github.yarncoroner.model.ImmutableNodeMemory;
import io.github.yarncoroner.model.ImmutableOomKill;
import io.github.yarncoroner.model.OomKill;
import io.github.yarncoroner.model.ProcessUse;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/**
 * Adds to a logged kill what only this node knows: whose process it was, and who held the memory.
 */
final class KillDescriber {
  private final String node;
  private final Ward ward;
  private final ProcessTable table;
  private final NodeGauge gauge;
  private final ClusterLimits limits;
  private final int ownPid;
  private final int formerPid;

  KillDescriber(
      Node node, Ward ward, ProcessTable table, NodeGauge gauge, int ownPid, int formerPid) {
    this.node = node.name();
    this.limits = node.limits();
    this.ward = ward;
    this.table = table;
    this.gauge = gauge;
    this.ownPid = ownPid;
    this.formerPid = formerPid;
  }

  /** Whether the victim is known to have existed, which a forged line's need not have. */
  boolean knowsVictim(OomKill kill) {
    return ward.hostOf(kill).isPresent()
        || wasNodeManager(kill)
        || kill.pid().filter(table::knows).isPresent();
  }

  OomKill describe(ImmutableOomKill logged) {
    Optional<Patient> host = ward.hostOf(logged);
    Optional<String> container =
        logged.containerId().isPresent() ? logged.containerId() : host.map(Patient::id);
    boolean outside =
        !container.isPresent()
            && (wasNodeManager(logged)
                || table.isOutsider(logged.pid().orElse(0), logged.name().orElse(""), ownPid));
    ImmutableOomKill kill =
        logged
            .withNode(node)
            .withContainerId(container)
            .withApplicationId(container.flatMap(Ids::applicationOf))
            .withUser(host.map(patient -> patient.record.user()))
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
            patient ->
                ImmutableDeath.builder()
                    .launch(patient.record.launch())
                    .allocatedBytes(patient.record.allocatedBytes())
                    .vitals(patient.vitals.vitals(System.nanoTime()))
                    .limits(limits)
                    .build());
    return kill.withAdvice(Advisor.advise(kill, hostSoFar)).withTasks();
  }

  private boolean wasNodeManager(OomKill kill) {
    return kill.pid().equals(Optional.of(formerPid)) && kill.name().equals(Optional.of("java"));
  }

  private ImmutableOomKill withHolders(ImmutableOomKill kill) {
    Instant time = kill.time().orElseGet(Instant::now);
    if (kill.scope() == OomKill.Scope.NODE) {
      gauge.sawOutside(
          kill.tasks().stream()
              .filter(task -> table.isOutsider(task.pid(), task.name(), ownPid))
              .mapToLong(ProcessUse::residentBytes)
              .sum());
    }
    Collection<Patient> patients = ward.all();
    Map<String, Long> allocations =
        patients.stream()
            .collect(
                toMap(
                    Patient::id,
                    patient -> patient.record.allocatedBytes(),
                    (first, second) -> first));
    // The report's own figures are from the moment of the kill.
    ImmutableNodeMemory.Builder memory = ImmutableNodeMemory.builder().from(gauge.memory());
    kill.nodeMemory().ifPresent(memory::from);
    return ImmutableOomKill.copyOf(
        Holders.describe(
            kill.withNodeMemory(memory.build()),
            gauge.processesBefore(time),
            pid -> ward.containerOf(patients, pid, time),
            allocations));
  }
}
