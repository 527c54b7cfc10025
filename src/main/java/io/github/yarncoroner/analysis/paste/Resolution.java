package io.github.yarncoroner.analysis.paste;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.log.KnownContainer;
import io.github.yarncoroner.analysis.log.KnownContainers;
import io.github.yarncoroner.analysis.log.Linking;
import io.github.yarncoroner.analysis.log.Section;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.PostMortem;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Signature.Meaning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides, once all is read, whose the text is that names no container. */
final class Resolution {
  private static final Pattern STREAM =
      Pattern.compile("(?:std(?:out|err)|syslog|\\.(?:out|err))(?:\\.txt|\\.log|\\.gz)?$");

  private final KnownContainers containers;
  private final Given given;
  private final @Nullable KnownContainer asked;
  private final Linking linking;
  private final List<Section> unowned = new ArrayList<>();

  Resolution(KnownContainers containers, Given given) {
    this.containers = containers;
    this.given = given;
    this.asked = given.containerId().map(containers::withId).orElse(null);
    this.linking = new Linking(containers, asked);
  }

  /** Call once, before anything is asked. */
  void assignText() {
    for (Section section : containers.sections) {
      Optional<KnownContainer> owner = ownerOf(section);
      owner.ifPresent(known -> known.absorb(section.writer));
      if (!owner.isPresent()) {
        unowned.add(section);
      }
    }
    linking.joinNames();
    linking.placeUnnamedReports();
    placeWriters();
    linking.joinNames();
    containers.current().forEach(KnownContainer::judgeOwnLogs);
  }

  List<KnownContainer> dead() {
    if (asked != null) {
      return askedFor(asked.current());
    }
    nameMasters();
    Set<String> ended = attemptsThatEnded();
    List<KnownContainer> dead = containers.current();
    dead.removeIf(
        each ->
            !diedByItsNodesWord(each) && (!hasOwnDeath(each) || endedWithItsMaster(each, ended)));
    dropEchoes(dead);
    if (dead.isEmpty() && (given.exitStatus().isPresent() || !given.pids().isEmpty())) {
      unowned.removeIf(section -> section.lines == 0);
      dead.add(unowned.isEmpty() ? onlyWriter() : unowned.get(0).writer.current());
    }
    if (dead.size() == 1) {
      apply(dead.get(0));
    }
    return dead;
  }

  /** Pasted texts without ids often tell of one failure from several sides. */
  private static void dropEchoes(List<KnownContainer> dead) {
    if (dead.stream().anyMatch(KnownContainer::leads)) {
      dead.removeIf(each -> each.containerId == null && !each.leads() && followedAShutdown(each));
    }
    // A failed task's own log is that of one of the attempts that its master only lists.
    if (dead.stream()
        .anyMatch(each -> !each.reportedDead && each.containerId == null && !each.watcher)) {
      dead.removeIf(
          each ->
              each.containerId == null
                  && each.exitStatus == null
                  && each.excerpts().stream()
                      .noneMatch(text -> text.has(row -> row.cause().isPresent())));
    }
  }

  /** The container whose logs these all are, or else one of which nothing is known. */
  private KnownContainer onlyWriter() {
    List<KnownContainer> writers = containers.current();
    writers.removeIf(each -> each.containerId == null || each.logs.isEmpty());
    return writers.size() == 1 ? writers.get(0) : containers.open();
  }

  private Optional<KnownContainer> ownerOf(Section section) {
    if (section.owner().isPresent() || section.writer.watcher || section.daemon) {
      return section.owner();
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

  private void placeWriters() {
    List<KnownContainer> dead = asked != null ? singletonList(asked) : linking.allDead();
    Map<String, KnownContainer> byProcess = new LinkedHashMap<>();

    for (Section section : unowned) {
      // Files whose names differ only in stdout, stderr or syslog are one process's.
      String process = STREAM.matcher(section.source).replaceFirst("");
      KnownContainer first = byProcess.getOrDefault(process, section.writer);
      if (!section.daemon
          && first.mayBe(section.writer)
          && !first.hasOtherRoleThan(section.writer)) {
        first.absorb(section.writer);
        byProcess.put(process, first);
      }
    }
    Map<String, KnownContainer> byFolder = new HashMap<>();
    for (Section section : unowned) {
      KnownContainer writer = section.writer;
      if (writer.current() != writer || writer.watcher || section.daemon) {
        continue;
      }
      String folder = section.source.substring(0, section.source.lastIndexOf('/') + 1);
      KnownContainer home =
          Linking.onlyOther(dead, writer)
              .orElseGet(() -> byFolder.computeIfAbsent(folder, unused -> writer))
              .current();
      if (home.mayBe(writer) && !home.hasOtherRoleThan(writer)) {
        home.absorb(writer);
      }
    }
    for (Section section : unowned) {
      KnownContainer writer = section.writer;
      if (writer.watcher && writer.current() == writer) {
        Linking.onlyOther(dead, writer)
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

  private List<KnownContainer> askedFor(KnownContainer container) {
    List<KnownContainer> nameless = containers.current();
    nameless.removeIf(each -> !each.reportedDead || each.containerId != null || each.relayed);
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
    return container.isDead()
            || diedByItsNodesWord(container)
            || given.exitStatus().isPresent()
            || !given.pids().isEmpty()
        ? singletonList(container)
        : emptyList();
  }

  /** Any other failure would show in its own logs. */
  private static boolean diedByItsNodesWord(KnownContainer known) {
    PostMortem file = known.postMortem;
    return file != null
        && (file.cause().isKnownOnlyToNode()
            || file.cause() == Cause.UNEXPLAINED_SIGKILL
            || !known.hasOwnLog());
  }

  /**
   * The executors that lived on after a task of theirs had failed for good. Where a container of
   * their application failed, that one tells of the failure.
   */
  List<KnownContainer> survivorsOfFailedTasks(List<KnownContainer> dead) {
    Set<Optional<String>> explained =
        dead.stream()
            .filter(each -> each.failed)
            .map(KnownContainer::applicationId)
            .collect(toSet());
    Set<KnownContainer> known = new HashSet<>(dead);
    return (asked != null ? singletonList(asked.current()) : containers.current())
        .stream()
            .filter(each -> each.hasOwnLog() && each.failedTask().isPresent())
            .filter(each -> !known.contains(each) && !explained.contains(each.applicationId()))
            .filter(each -> !explained.contains(Optional.<String>empty()))
            .collect(toList());
  }

  /** A pasted driver log that only tells of its workers' deaths doesn't show that it died. */
  private static boolean hasOwnDeath(KnownContainer known) {
    if (known.reportedDead || !known.failed) {
      return known.reportedDead && !known.relayed;
    }
    return known.containerId != null
        || known.exitStatus != null
        || known.deadWorkers().isEmpty()
        || known.says(row -> row.isFatal() && row.rank().compareTo(Rank.CRASH) <= 0);
  }

  /** Those whose master's own log goes on to its end. */
  private Set<String> attemptsThatEnded() {
    return containers.current().stream()
        .filter(each -> each.containerId != null && each.leads() && !each.logs.isEmpty())
        .filter(each -> each.isDead() || each.says(row -> row.means() == Meaning.SUCCEEDED))
        .flatMap(each -> Streams.stream(Ids.attemptOf(requireNonNull(each.containerId))))
        .collect(toSet());
  }

  /** An application's end signals its workers. Its master would have told of an earlier death. */
  private static boolean endedWithItsMaster(KnownContainer known, Set<String> attemptsThatEnded) {
    return !known.leads()
        && known.containerId != null
        && attemptsThatEnded.contains(Ids.attemptOf(known.containerId).orElse(""))
        && followedAShutdown(known);
  }

  /** Its own log shows nothing worse than a signal, or the loss of its master. */
  private static boolean followedAShutdown(KnownContainer known) {
    return !known.reportedDead
        && known.excerpts().stream()
            .filter(each -> each.voice == Voice.OWN && !each.means(Meaning.AFTERMATH))
            .noneMatch(each -> each.has(Signature::isFatal))
        && known.says(row -> row.isCause(Rank.SIGNALLED) || row.means() == Meaning.AFTERMATH);
  }

  private void apply(KnownContainer known) {
    given.exitStatus().ifPresent(known::takeStatus);
    given.allocatedBytes().ifPresent(bytes -> known.allocatedBytes = bytes);
    known.pids.addAll(given.pids());
  }
}
