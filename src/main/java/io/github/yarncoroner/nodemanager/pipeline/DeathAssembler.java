package io.github.yarncoroner.nodemanager.pipeline;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.yarncoroner.analysis.log.ContainerLogs;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.ClusterLimits;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.ImmutableVitals;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.linux.host.Proc;
import io.github.yarncoroner.nodemanager.capture.Tails;
import io.github.yarncoroner.nodemanager.track.EndedContainer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Puts together what the node knows of a container that has ended. Any thread may use it. */
public final class DeathAssembler {
  private final String node;
  private final ClusterLimits limits;
  private final Proc proc;
  private final String bootId;

  public DeathAssembler(String node, ClusterLimits limits, Proc proc) {
    this.node = node;
    this.limits = limits;
    this.proc = proc;
    this.bootId = proc.bootId();
  }

  ImmutableDeath of(EndedContainer container, Tails tails, Signatures table) {
    LiveRecord record = container.record();

    ContainerLogs logs = new ContainerLogs(table, container.id(), record.launch());
    logs.readDiagnostics(record.diagnostics().orElse(""));
    tails.texts.forEach(
        (name, text) -> logs.readLog(name, container.redactor().withoutKnownSecrets(text)));
    ImmutableDeath read = logs.death(record.exitStatus().orElse(ExitStatus.LOST));
    // The monitor's dump is from the very moment of its kill.
    boolean dumped =
        read.vitals().peakBytes().isPresent() && container.exitedWith(ExitStatus.EXCEEDED_PMEM);
    ImmutableDeath death = withRecord(read, container);
    return death
        .withLaunch(
            record.launch().words().isEmpty()
                ? read.launch()
                : withTask(record.launch(), read.launch()))
        .withVitals(
            dumped
                ? ImmutableVitals.copyOf(container.vitals()).withPeak(read.vitals().peak())
                : container.vitals())
        .withLogsMissed(tails.missed() || container.lostSecrets())
        .withUnchecked(
            Iterables.concat(
                Lists.transform(tails.unchecked, container.redactor()::clean),
                unchecked(container),
                read.unchecked()));
  }

  /** For a container whose logs Coroner failed on. */
  ImmutableDeath withoutLogs(EndedContainer container) {
    return withRecord(ImmutableDeath.builder().build(), container).withLogsMissed(true);
  }

  private ImmutableDeath withRecord(ImmutableDeath death, EndedContainer container) {
    LiveRecord record = container.record();
    return death
        .withContainerId(container.id())
        .withWitnessed(true)
        .withExitStatus(record.exitStatus())
        .withRelaunch(record.relaunch())
        .withNode(node)
        .withUser(Optional.of(record.user()).filter(user -> !user.isEmpty()))
        .withUid(container.uid())
        .withLimits(limits)
        .withStartedAt(record.startedAt())
        .withFinishedAt(record.finishedAt())
        .withAllocatedBytes(Optional.of(record.allocatedBytes()).filter(bytes -> bytes > 0))
        .withLaunch(record.launch())
        .withVanished(
            record.exitStatus().isPresent() || container.damaged()
                ? Optional.empty()
                : Optional.of(vanished(record)));
  }

  /** The command says what a container is, and only its logs say what it was running. */
  private static Launch withTask(Launch command, Launch logged) {
    return ImmutableLaunch.copyOf(command)
        .withTask(command.task().isPresent() ? command.task() : logged.task())
        .withVertex(logged.vertex())
        .withSettings(command.settings().isEmpty() ? logged.settings() : command.settings());
  }

  private List<String> unchecked(EndedContainer container) {
    List<String> unchecked = new ArrayList<>();
    if (container.damaged()) {
      unchecked.add(
          "Its user, its exit status and its logs: Coroner's record of it was damaged when the"
              + " NodeManager restarted.");
    } else if (container.lostSecrets()) {
      unchecked.add(
          "The container's logs: they may hold secrets from its environment, which the"
              + " NodeManager's restart lost.");
    }
    boolean procHidesOthers = proc.hidesOthers();
    // With hidepid, a recovered container is never seen alive, whenever it ends.
    if (container.undated() && !procHidesOthers) {
      unchecked.add(
          "When it ended: that was while the NodeManager was down. Unless a kill dates it, the time"
              + " shown is that of the restart.");
    }
    if (procHidesOthers) {
      unchecked.add(
          "Processes that ran as another user: /proc is mounted with hidepid. Add the mount option"
              + " gid= with a group of the NodeManager's user.");
    }
    return unchecked;
  }

  private Evidence vanished(LiveRecord record) {
    return Evidence.of(
        "Coroner",
        "It was running when the NodeManager last did, and the restarted NodeManager did not"
            + " recover it."
            + (record.bootId().equals(bootId) ? "" : " The node has rebooted since."));
  }
}
