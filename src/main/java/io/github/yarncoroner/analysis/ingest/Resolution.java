package io.github.yarncoroner.analysis.ingest;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Streams;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Signature.Meaning;
import io.github.yarncoroner.common.model.Signature.ShowsEnd;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides, once all is read, whose the text is that names no container. */
final class Resolution {
  private final KnownContainers containers;
  private final Given given;
  private final @Nullable KnownContainer asked;

  Resolution(KnownContainers containers, Given given) {
    this.containers = containers;
    this.given = given;
    this.asked = given.containerId().map(containers::withId).orElse(null);
  }

  List<ImmutableDeath> deaths() {
    List<Section> unowned = new ArrayList<>();
    for (Section section : containers.sections) {
      Optional<KnownContainer> owner = ownerOf(section);
      owner.ifPresent(known -> known.absorb(section.writer));
      if (!owner.isPresent()) {
        unowned.add(section);
      }
    }
    linkNames();
    containers.sections.forEach(this::placeReports);
    placeWriters(unowned);
    linkNames();
    containers.current().forEach(this::settle);
    if (asked != null) {
      return askedFor(asked.current());
    }
    nameMasters();
    Set<String> ended = attemptsThatEnded();
    List<KnownContainer> dead = containers.current();
    dead.removeIf(each -> !hasOwnDeath(each) || endedWithItsMaster(each, ended));
    if (dead.isEmpty() && (given.exitStatus().isPresent() || !given.pids().isEmpty())) {
      unowned.removeIf(section -> section.lines == 0);
      dead.add(unowned.isEmpty() ? onlyWriter() : unowned.get(0).writer.current());
    }
    if (dead.size() == 1) {
      apply(dead.get(0));
    }
    return Lists.transform(dead, KnownContainer::toDeath);
  }

  /** The container whose logs these all are, or else one of which nothing is known. */
  private KnownContainer onlyWriter() {
    List<KnownContainer> writers = containers.current();
    writers.removeIf(each -> each.containerId == null || each.logs.isEmpty());
    return writers.size() == 1 ? writers.get(0) : containers.open();
  }

  private Optional<KnownContainer> ownerOf(Section section) {
    if (section.owner != null || section.writer.watcher || section.daemon) {
      return Optional.ofNullable(section.owner).map(KnownContainer::current);
    }
    if (section.idsInPaths.size() == 1 && section.named.isEmpty()) {
      return Optional.of(containers.withId(section.idsInPaths.iterator().next()));
    }
    Launch launch = section.writer.launch;
    return Stream.of(
            launch.executorId().map(id -> KnownContainers.executorName("", id)), launch.task())
        .flatMap(name -> Streams.stream(name.flatMap(containers::find)))
        .findFirst();
  }

  /** A container's own log says which executor or task it is, and its id which attempt it leads. */
  private void linkNames() {
    List<KnownContainer> withIds = containers.current();
    withIds.removeIf(each -> each.containerId == null);
    Multiset<Optional<String>> claims =
        HashMultiset.create(Lists.transform(withIds, each -> each.launch.executorId()));
    for (KnownContainer container : withIds) {
      String id = requireNonNull(container.containerId);
      String attempt = Ids.attemptOf(id).orElse("");
      List<String> names = new ArrayList<>();
      Optional<String> executor = container.launch.executorId();
      executor.ifPresent(number -> names.add(KnownContainers.executorName(attempt, number)));
      if (executor.isPresent() && claims.count(executor) == 1) {
        names.add(KnownContainers.executorName("", executor.get()));
      }
      container.launch.task().ifPresent(names::add);
      if (Ids.isFirstContainer(id)) {
        names.add(KnownContainers.masterName(attempt));
      }
      names.forEach(
          name -> containers.find(name).filter(container::mayBe).ifPresent(container::absorb));
    }
  }

  /** A master that is known only by its attempt gets the id of that attempt's first container. */
  private void nameMasters() {
    Map<String, String> epochs = new HashMap<>();
    for (String name : containers.byName.keySet()) {
      Ids.applicationOf(name).ifPresent(application -> epochs.put(application, Ids.prefixOf(name)));
    }
    containers.byName.forEach(
        (name, known) -> {
          KnownContainer master = known.current();
          if (name.startsWith(KnownContainers.MASTER) && master.containerId == null) {
            String rest = name.substring(KnownContainers.MASTER.length()) + "_000001";
            String application = Ids.applicationOf("container_" + rest).orElse("");
            master.containerId = epochs.getOrDefault(application, "container_") + rest;
            master.idIsInferred = true;
          }
        });
  }

  private void placeReports(Section section) {
    if (section.unnamedReports.isEmpty()) {
      return;
    }
    List<KnownContainer> namedHere =
        section.named.stream()
            .map(KnownContainer::current)
            .filter(KnownContainer::isDead)
            .distinct()
            .collect(toList());
    List<KnownContainer> candidates =
        !namedHere.isEmpty() ? namedHere : asked != null ? singletonList(asked) : allDead();
    for (KnownContainer unnamed : section.unnamedReports.values()) {
      KnownContainer report = unnamed.current();
      // One death is told by several loggers, and it counts where it has a name.
      boolean repeated =
          report.relayed
              ? !namedHere.isEmpty()
              : report.passages.hold(
                  row ->
                      row.showsEnd() == ShowsEnd.ALWAYS
                          && row.isReport()
                          && section.saidOfNamed.contains(row.id()),
                  Voice.REPORT);
      boolean couldBeAnothers =
          section.daemon
              ? namedHere.size() > 1
              : asked != null && namedHere.isEmpty() && section.named.size() > 1;
      if (couldBeAnothers || (repeated && (namedHere.size() > 1 || report.relayed))) {
        report.reportedDead = false;
      } else if (!report.relayed && (section.owner == null || !namedHere.isEmpty())) {
        onlyOther(candidates, report)
            .filter(each -> !section.isOwnedBy(each))
            .filter(
                each -> !(each.leads() && report.launch.role().filter(Role::isWorker).isPresent()))
            .ifPresent(each -> each.absorb(report));
      }
      // In a paste the relayed error is all that there is. A whole log has its master's finding.
      report.relayed &= section.isWhole || asked != null || section.owner != null;
    }
  }

  /** The dead, without the writers of pastes, whose text may yet turn out to be another's. */
  private List<KnownContainer> allDead() {
    List<KnownContainer> dead = containers.current();
    dead.removeIf(each -> !each.reportedDead && !(each.failed && each.containerId != null));
    return dead;
  }

  private static Optional<KnownContainer> onlyOther(
      List<KnownContainer> among, KnownContainer text) {
    List<KnownContainer> others =
        among.stream()
            .map(KnownContainer::current)
            .filter(each -> each != text)
            .distinct()
            .limit(2)
            .collect(toList());
    return others.size() == 1 ? Optional.of(others.get(0)) : Optional.empty();
  }

  private void placeWriters(List<Section> unowned) {
    List<KnownContainer> dead = asked != null ? singletonList(asked) : allDead();
    Map<String, KnownContainer> byFolder = new HashMap<>();
    for (Section section : unowned) {
      if (section.writer.watcher || section.daemon) {
        continue;
      }
      // The stdout and stderr of one folder are one process's.
      String folder = section.source.substring(0, section.source.lastIndexOf('/') + 1);
      KnownContainer home =
          onlyOther(dead, section.writer)
              .orElseGet(() -> byFolder.computeIfAbsent(folder, unused -> section.writer))
              .current();
      if (home.mayBe(section.writer)) {
        home.absorb(section.writer);
      }
    }
    for (Section section : unowned) {
      KnownContainer writer = section.writer;
      if (writer.watcher && writer.current() == writer) {
        onlyOther(dead, writer)
            .filter(subject -> mayHaveWritten(subject, writer))
            .ifPresent(subject -> subject.absorb(writer));
      }
    }
  }

  /** A driver's errors are not those of the executors that it tells of. */
  private static boolean mayHaveWritten(KnownContainer subject, KnownContainer writer) {
    boolean toldOf = writer.workers.stream().anyMatch(each -> each.current() == subject);
    return subject.leads()
        || (!toldOf && !subject.launch.role().isPresent() && writer.deadWorkers().isEmpty());
  }

  private void settle(KnownContainer container) {
    // A cut can leave a "Caused by" without its beginning. In the log of a job that failed in a
    // task, that is the task's error, which the driver repeats several times.
    if (container.passages.hold(
        row -> row.isFatal() || row.isCause(Rank.WORKERS), Voice.ABOUT_WORKERS, Voice.TASK)) {
      container.passages.disown(Resolution::isCutCause, Voice.ABOUT_WORKERS);
    }
    boolean told = container.reportedDead || asked != null || given.exitStatus().isPresent();
    container.failed = told ? LastWords.settle(container) : LastWords.settleIfFailed(container);
  }

  private static boolean isCutCause(Passage passage) {
    String text = passage.excerpt.text;
    return passage.header.isEmpty() && text.contains("Caused by:") && !LogLines.isOutburst(text);
  }

  private List<ImmutableDeath> askedFor(KnownContainer container) {
    List<KnownContainer> nameless = containers.current();
    nameless.removeIf(each -> !each.reportedDead || each.containerId != null || each.relayed);
    boolean fits =
        nameless.size() == 1
            && container.mayBe(nameless.get(0))
            && container.logs.stream().noneMatch(log -> log.untrusted)
            && ((!container.launch.role().isPresent() && !container.watcher)
                || container.leads() == nameless.get(0).leads());
    if (fits
        && (!container.reportedDead || !container.launch.executorId().isPresent())
        && !(container.reportedDead && container.leads())) {
      container.absorb(nameless.get(0));
    }
    apply(container);
    return container.isDead() || given.exitStatus().isPresent() || !given.pids().isEmpty()
        ? singletonList(container.toDeath())
        : emptyList();
  }

  /** A pasted driver log that only tells of its workers' deaths doesn't show that it died. */
  private static boolean hasOwnDeath(KnownContainer known) {
    if (known.reportedDead || !known.failed) {
      return known.reportedDead && !known.relayed;
    }
    return known.containerId != null
        || known.exitStatus != null
        || known.deadWorkers().isEmpty()
        || known.passages.hold(
            row -> row.isFatal() && row.rank().compareTo(Rank.CRASH) <= 0, Voice.OWN);
  }

  /** Those whose master's own log goes on to its end. */
  private Set<String> attemptsThatEnded() {
    return containers.current().stream()
        .filter(each -> each.containerId != null && each.leads() && !each.logs.isEmpty())
        .filter(
            each ->
                each.isDead()
                    || each.passages.hold(row -> row.means() == Meaning.SUCCEEDED, Voice.OWN))
        .flatMap(each -> Streams.stream(Ids.attemptOf(requireNonNull(each.containerId))))
        .collect(toSet());
  }

  /** An application's end signals its workers. Its master would have told of an earlier death. */
  private static boolean endedWithItsMaster(KnownContainer known, Set<String> attemptsThatEnded) {
    return !known.reportedDead
        && !known.leads()
        && known.containerId != null
        && attemptsThatEnded.contains(Ids.attemptOf(known.containerId).orElse(""))
        && known.passages.all().stream()
            .filter(
                each -> each.excerpt.voice == Voice.OWN && !each.excerpt.means(Meaning.AFTERMATH))
            .noneMatch(each -> each.has(Signature::isFatal))
        && known.passages.hold(
            row -> row.isCause(Rank.SIGNALLED) || row.means() == Meaning.AFTERMATH, Voice.OWN);
  }

  private void apply(KnownContainer known) {
    Integer told = known.exitStatus;
    given
        .exitStatus()
        .ifPresent(
            status -> known.exitStatus = status >= 0 && told != null && told < 0 ? told : status);
    given.allocatedBytes().ifPresent(bytes -> known.allocatedBytes = bytes);
    known.pids.addAll(given.pids());
  }
}
