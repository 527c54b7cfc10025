package io.github.yarncoroner.ingest;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Excerpt.Voice;
import io.github.yarncoroner.model.Ids;
import io.github.yarncoroner.model.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides, once all is read, whose the text is that names no container. */
final class Resolution {
  private final Dossiers dossiers;
  private final List<Section> sections;
  private final Given given;
  private final @Nullable Dossier asked;

  Resolution(Dossiers dossiers, List<Section> sections, Given given) {
    this.dossiers = dossiers;
    this.sections = sections;
    this.given = given;
    this.asked = given.containerId().map(dossiers::container).orElse(null);
  }

  /** "appattempt_1_0002_000001" and "container_1_0002_01_000001" pad their numbers differently. */
  static String masterName(String attempt) {
    return "master of " + attempt.replaceAll("(^|_)0+(?=\\d)", "$1");
  }

  List<Death> deaths() {
    List<Section> unowned = new ArrayList<>();
    for (Section section : sections) {
      Optional<Dossier> owner = ownerOf(section);
      owner.ifPresent(known -> known.absorb(section.writer));
      if (!owner.isPresent()) {
        unowned.add(section);
      }
    }
    linkNames();
    sections.forEach(this::placeReports);
    placeWriters(unowned);
    linkNames();
    if (asked != null) {
      return askedFor(asked.current());
    }
    List<Dossier> dead =
        dossiers.current().stream().filter(Resolution::hasOwnDeath).collect(toList());
    if (dead.isEmpty() && (given.exitStatus().isPresent() || !given.pids().isEmpty())) {
      Dossier only = unowned.isEmpty() ? dossiers.open() : unowned.get(0).writer.current();
      dead = singletonList(only);
    }
    if (dead.size() == 1) {
      apply(dead.get(0));
    }
    return dead.stream().map(Dossier::toDeath).collect(toList());
  }

  private Optional<Dossier> ownerOf(Section section) {
    if (section.owner != null) {
      return Optional.of(section.owner.current());
    }
    if (section.writer.watcher) {
      return Optional.empty();
    }
    if (section.idsInPaths.size() == 1
        && section.named.isEmpty()
        && !section.writer.notes.holds(Voice.OWN, singletonList("nmPrivate"))) {
      return Optional.of(dossiers.container(section.idsInPaths.iterator().next()));
    }
    return section
        .writer
        .launch
        .executorId()
        .flatMap(id -> dossiers.find(Dossiers.executorName("", id)));
  }

  /** A container's own log says which executor it is, and its id which attempt it leads. */
  private void linkNames() {
    List<Dossier> containers =
        dossiers.current().stream().filter(each -> each.containerId != null).collect(toList());
    Multiset<Optional<String>> claims =
        HashMultiset.create(Lists.transform(containers, each -> each.launch.executorId()));
    for (Dossier container : containers) {
      String id = requireNonNull(container.containerId);
      String attempt = Ids.attemptOf(id).orElse("");
      List<String> names = new ArrayList<>();
      Optional<String> executor = container.launch.executorId();
      executor.ifPresent(number -> names.add(Dossiers.executorName(attempt, number)));
      if (executor.isPresent() && claims.count(executor) == 1) {
        names.add(Dossiers.executorName("", executor.get()));
      }
      if (Ids.isFirstContainer(id)) {
        names.add(masterName(attempt));
      }
      names.forEach(
          name -> dossiers.find(name).filter(container::mayBe).ifPresent(container::absorb));
    }
  }

  private void placeReports(Section section) {
    if (section.unnamedReports.isEmpty()) {
      return;
    }
    List<Dossier> namedHere =
        section.named.stream()
            .map(Dossier::current)
            .filter(Dossier::isDead)
            .distinct()
            .collect(toList());
    section.unnamedReports.forEach(
        (sentence, unnamed) -> {
          Dossier report = unnamed.current();
          Optional<Dossier> repeated =
              namedHere.stream()
                  .filter(each -> each.notes.holds(Voice.REPORT, singletonList(sentence)))
                  .findFirst();
          boolean couldBeAnothers =
              section.daemon
                  ? namedHere.size() > 1
                  : asked != null && namedHere.isEmpty() && section.named.size() > 1;
          if (repeated.isPresent() || couldBeAnothers) {
            // One death is told by several loggers, and it counts where it has a name.
            report.reportedDead = false;
            report.failed = false;
          } else if (section.owner == null && namedHere.size() <= 1) {
            Optional<Dossier> about =
                namedHere.isEmpty() ? subjectOfUnnamed(report) : Optional.of(namedHere.get(0));
            about
                .filter(each -> !(each.leads() && report.launch.is(Role.EXECUTOR)))
                .ifPresent(each -> each.absorb(report));
          }
        });
  }

  private Optional<Dossier> subjectOfUnnamed(Dossier text) {
    if (asked != null) {
      return Optional.of(asked.current());
    }
    Set<Dossier> writers =
        sections.stream()
            .filter(each -> each.owner == null)
            .map(each -> each.writer)
            .collect(toSet());
    List<Dossier> dead =
        dossiers.current().stream()
            .filter(
                each ->
                    each != text && (each.reportedDead || (each.failed && !writers.contains(each))))
            .collect(toList());
    return dead.size() == 1 ? Optional.of(dead.get(0)) : Optional.empty();
  }

  private void placeWriters(List<Section> unowned) {
    Map<String, Dossier> byFolder = new HashMap<>();
    for (Section section : unowned) {
      if (section.writer.watcher) {
        continue;
      }
      // The stdout and stderr of one folder are one process's.
      String folder = section.source.substring(0, section.source.lastIndexOf('/') + 1);
      Dossier home =
          subjectOfUnnamed(section.writer)
              .orElseGet(() -> byFolder.computeIfAbsent(folder, unused -> section.writer))
              .current();
      if (home.mayBe(section.writer)) {
        home.absorb(section.writer);
      }
    }
    for (Section section : unowned) {
      Dossier writer = section.writer;
      if (writer.watcher && writer.current() == writer) {
        subjectOfUnnamed(writer)
            .filter(subject -> mayHaveWritten(subject, section))
            .ifPresent(subject -> subject.absorb(writer));
      }
    }
  }

  /** A driver's errors are not those of the executors that it tells of. */
  private static boolean mayHaveWritten(Dossier subject, Section section) {
    if (subject.leads()) {
      return true;
    }
    boolean toldOf = section.writer.workers.stream().anyMatch(each -> each.current() == subject);
    return !toldOf && !subject.launch.role().isPresent() && section.writer.deadWorkers().isEmpty();
  }

  private List<Death> askedFor(Dossier container) {
    List<Dossier> nameless =
        dossiers.current().stream()
            .filter(each -> each.reportedDead && each.containerId == null)
            .collect(toList());
    boolean fits =
        nameless.size() == 1
            && container.mayBe(nameless.get(0))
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

  /**
   * A pasted driver log that only tells of its workers' deaths doesn't show that the driver died.
   */
  private static boolean hasOwnDeath(Dossier dossier) {
    if (dossier.reportedDead || !dossier.failed) {
      return dossier.reportedDead;
    }
    return dossier.containerId != null
        || dossier.exitStatus != null
        || dossier.deadWorkers().isEmpty()
        || dossier.notes.holds(Voice.OWN, Wordings.GRAVE);
  }

  private void apply(Dossier dossier) {
    Integer told = dossier.exitStatus;
    given
        .exitStatus()
        .ifPresent(
            status -> dossier.exitStatus = status >= 0 && told != null && told < 0 ? told : status);
    given.allocatedBytes().ifPresent(bytes -> dossier.allocatedBytes = bytes);
    dossier.pids.addAll(given.pids());
  }
}
