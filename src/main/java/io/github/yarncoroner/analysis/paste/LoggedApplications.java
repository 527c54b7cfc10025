package io.github.yarncoroner.analysis.paste;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.function.BinaryOperator.maxBy;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Strings;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import io.github.yarncoroner.analysis.log.KnownContainer;
import io.github.yarncoroner.analysis.log.TaskFailures;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.Signature.Meaning;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the containers' own logs, as opposed to pasted text, say of each application as a whole. */
final class LoggedApplications {
  private final ListMultimap<String, KnownContainer> withLogs =
      MultimapBuilder.treeKeys().arrayListValues().build();
  private final Map<String, KnownContainer> lastMasters = new HashMap<>();

  /** Call once it is known whose each log is. */
  LoggedApplications(List<KnownContainer> containers) {
    for (KnownContainer each : containers) {
      Optional<String> id = each.applicationId().filter(unused -> each.hasOwnLog());
      id.ifPresent(application -> withLogs.put(application, each));
      if (id.isPresent() && each.leads()) {
        lastMasters.merge(id.get(), each, maxBy(comparing(LoggedApplications::attemptOf)));
      }
    }
    withLogs
        .asMap()
        .forEach(
            (id, all) ->
                TaskFailures.compare(
                    all.stream().map(each -> each.taskFailures).collect(toList()),
                    lastMasters.containsKey(id)));
  }

  private static String attemptOf(KnownContainer master) {
    return Ids.attemptOf(Strings.nullToEmpty(master.containerId)).orElse("");
  }

  /** Whether the input seems to hold all that {@code yarn logs} has of this one's application. */
  boolean holdsLogsOf(KnownContainer container) {
    return container
        .applicationId()
        .filter(lastMasters::containsKey)
        .filter(id -> withLogs.get(id).size() > 1 || container.deadWorkers().isEmpty())
        .isPresent();
  }

  /** Those whose master's log is in the input. */
  List<ApplicationEnd> ends() {
    return withLogs.keySet().stream()
        .filter(lastMasters::containsKey)
        .map(this::endOf)
        .collect(toList());
  }

  private ApplicationEnd endOf(String id) {
    KnownContainer master = requireNonNull(lastMasters.get(id));
    boolean succeeded = master.says(row -> row.means() == Meaning.SUCCEEDED);
    return ApplicationEnd.unknown(Optional.of(id))
        .withFinalStatus(Optional.of(ApplicationEnd.SUCCEEDED).filter(unused -> succeeded))
        .withMode(master.runMode())
        .withDags(master.dags.values());
  }
}
