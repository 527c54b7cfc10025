package io.github.yarncoroner.cli.retry;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Hit;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.text.Sizes;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the clients of YARN say about their applications, in a run's output. */
final class ClientLines {
  private final String output;
  private final List<Hit> hits;
  private final List<String> submitted;

  ClientLines(String output, Signatures table) {
    this.output = output;
    this.hits = table.search().in(output);
    // A search keeps only a few matches of each row, so each line gets its own.
    this.submitted =
        Splitter.on('\n')
            .splitToStream(output)
            .filter(line -> line.contains("_1"))
            .flatMap(line -> groups(table.search().in(line), Clue.SUBMITTED))
            .map(id -> id.replaceFirst("[a-z]+", "application"))
            .distinct()
            .collect(toList());
  }

  /**
   * Those that a client says it submitted, in that order. An id anywhere else may be another job's.
   */
  List<String> applications() {
    return submitted;
  }

  /** Empty unless exactly one was submitted. */
  Optional<String> application() {
    return applications().size() == 1 ? applications().stream().findFirst() : Optional.empty();
  }

  /** The applications of the containers that are named anywhere. */
  Set<String> applicationsOfContainers() {
    Set<String> applications = new HashSet<>();
    for (Matcher each = Pattern.compile(Ids.CONTAINER).matcher(output); each.find(); ) {
      Ids.applicationOf(each.group()).ifPresent(applications::add);
    }
    return applications;
  }

  Optional<Long> clusterMaximum() {
    return groups(hits, Clue.CLUSTER_MAXIMUM).findFirst().flatMap(text -> Sizes.parse(text, MIB));
  }

  boolean showsClusterMode() {
    return shows(Clue.SPARK_CLUSTER_MODE);
  }

  boolean showsKill() {
    return shows(Clue.APPLICATION_KILLED);
  }

  /** The client also calls it a failure when it has only lost the ResourceManager, but not so. */
  boolean showsFinalFailure() {
    return shows(Clue.APPLICATION_FAILED) && !shows(Clue.RESOURCEMANAGER_LOST);
  }

  /** Whether the error only says that the driver's SparkContext or JVM had already gone. */
  boolean showsContextGone() {
    return shows(Clue.CONTEXT_GONE);
  }

  private boolean shows(Clue clue) {
    return Excerpt.has(hits, row -> row.has(clue));
  }

  private static Stream<String> groups(List<Hit> hits, Clue clue) {
    return hits.stream()
        .filter(hit -> hit.signature.has(clue))
        .flatMap(hit -> Streams.stream(hit.group("1")));
  }
}
