package io.github.yarncoroner.analysis.log;

import static java.util.Comparator.comparing;

import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.RunMode;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** Completes what a container is from its id and from the logs that tell of it. */
final class Identity {
  private static final String ATTEMPT_LOG = "syslog_attempt_";

  private final KnownContainer container;

  /** Its own logs, and those that report on it. */
  private final Set<Section> sections;

  Identity(KnownContainer container) {
    this.container = container;
    this.sections = new LinkedHashSet<>(container.logs);
    container.passages.all().forEach(each -> sections.add(each.section));
  }

  Set<Clue> jobClues() {
    Set<Clue> clues = EnumSet.noneOf(Clue.class);
    sections.forEach(each -> clues.addAll(each.jobClues));
    return clues;
  }

  Launch launch() {
    ImmutableLaunch launch = container.launch;
    // A master and the containers that it tells of run one framework, with the same settings.
    for (Section section : sections) {
      Launch teller = section.writer.current().launch;
      if (!section.daemon && teller.framework().filter(launch::mayBe).isPresent()) {
        launch = launch.withFramework(teller.framework());
        launch = launch.settings().isEmpty() ? launch.withSettings(teller.settings()) : launch;
      }
    }
    launch = launch.withRole(roleOf(launch));
    return launch.is(Framework.TEZ) ? withLastTask(launch) : launch;
  }

  /** A Tez container has a log for each task that it ran, and ends with the last of them. */
  private Launch withLastTask(ImmutableLaunch launch) {
    if (launch.is(Role.APPLICATION_MASTER)) {
      return launch.withTask(Optional.empty()).withVertex(Optional.empty());
    }
    return container.logs.stream()
        .filter(log -> log.isWhole && log.source.contains(ATTEMPT_LOG))
        .max(comparing(log -> log.lastHeader))
        .map(
            log ->
                launch
                    .withTask(log.source.replaceFirst(".*syslog_(attempt[\\d_]*).*", "$1"))
                    .withVertex(log.writer.launch.vertex()))
        .orElse(launch);
  }

  Optional<RunMode> runMode() {
    Launch launch = launch();
    if (!launch.is(Framework.SPARK)) {
      return Optional.of(RunMode.SESSION).filter(unused -> launch.is(Framework.TEZ));
    }
    Set<Clue> clues = jobClues();
    if (launch.words().isEmpty() && !clues.contains(Clue.SPARK_CLIENT_MODE)) {
      return Optional.of(RunMode.CLIENT_OR_CLUSTER)
          .filter(unused -> !clues.contains(Clue.SPARK_CLUSTER_MODE));
    }
    return Optional.of(RunMode.CLIENT)
        .filter(unused -> launch.words().isEmpty() || launch.is(Role.APPLICATION_MASTER));
  }

  private Optional<Role> roleOf(Launch launch) {
    Optional<Role> role = launch.role().isPresent() ? launch.role() : roleById();
    if (!launch.is(Framework.SPARK) || (launch.role().isPresent() && !launch.words().isEmpty())) {
      return role;
    }
    if (!role.map(Role::leadsApplication).orElse(container.watcher)) {
      return role.map(worker -> Role.EXECUTOR);
    }
    // In cluster mode the driver is the ApplicationMaster. In client mode it is no container.
    Set<Clue> clues = jobClues();
    if (clues.contains(Clue.SPARK_CLIENT_MODE) && container.reportedDead) {
      return Optional.of(Role.APPLICATION_MASTER);
    }
    return Optional.of(
        clues.contains(Clue.SPARK_CLUSTER_MODE) ? Role.DRIVER : role.orElse(Role.DRIVER));
  }

  private Optional<Role> roleById() {
    return Optional.ofNullable(container.containerId)
        .map(id -> Ids.isFirstContainer(id) ? Role.APPLICATION_MASTER : Role.TASK);
  }
}
