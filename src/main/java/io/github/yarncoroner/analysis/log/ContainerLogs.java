package io.github.yarncoroner.analysis.log;

import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.Launch;

/** Reads the diagnostics and the logs of one container that is known to have ended. */
public final class ContainerLogs {
  private final KnownContainers containers;
  private final KnownContainer container;

  public ContainerLogs(Signatures table, String containerId, Launch launch) {
    this.containers = new KnownContainers(table.search());
    this.container = containers.withId(containerId);
    container.sawLaunch(launch);
  }

  public void readDiagnostics(String text) {
    Section section = containers.openSection("diagnostics", container);
    section.diagnostics = true;
    new SectionReader(containers, section).readAll(text);
  }

  /** The container wrote this log, so YARN's or the kernel's words in it are only its claim. */
  public void readLog(String source, String text) {
    Section section = containers.openSection(source, container);
    section.untrusted = true;
    new SectionReader(containers, section).readAll(text);
  }

  /** Call once, after all is read. */
  public ImmutableDeath death(int exitStatus) {
    for (Section section : containers.sections) {
      section.owner().ifPresent(owner -> owner.absorb(section.writer));
    }
    Linking linking = new Linking(containers, container);
    linking.joinNames();
    linking.placeUnnamedReports();
    containers.current().forEach(KnownContainer::judgeOwnLogs);
    KnownContainer whole = container.current();
    whole.takeStatus(exitStatus);
    return containers.deathOf(whole);
  }
}
