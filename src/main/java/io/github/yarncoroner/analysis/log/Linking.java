package io.github.yarncoroner.analysis.log;

import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature.ShowsEnd;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Once all is read, merges the reports that prove to be about one container. */
public final class Linking {
  private final KnownContainers containers;

  /** The container in question, if there is one. */
  private final @Nullable KnownContainer asked;

  public Linking(KnownContainers containers, @Nullable KnownContainer asked) {
    this.containers = containers;
    this.asked = asked;
  }

  /** A container's own log says which executor or task it is, and its id which attempt it leads. */
  public void joinNames() {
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

  public void placeUnnamedReports() {
    containers.sections.forEach(this::placeReports);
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

  /**
   * Containers known to have died. Pasted text without an id is left out, because it may later be
   * merged into one of them.
   */
  public List<KnownContainer> allDead() {
    List<KnownContainer> dead = containers.current();
    dead.removeIf(each -> !each.reportedDead && !(each.failed && each.containerId != null));
    return dead;
  }

  /** The one of these that is not {@code text} itself, if there is just one. */
  public static Optional<KnownContainer> onlyOther(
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
}
