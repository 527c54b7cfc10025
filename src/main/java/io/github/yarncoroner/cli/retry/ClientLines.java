package io.github.yarncoroner.cli.retry;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Hit;
import io.github.yarncoroner.common.text.Sizes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What Spark's YARN client says about the application, in a run's output. */
final class ClientLines {
  private final List<Hit> hits;

  ClientLines(String output, Signatures table) {
    this.hits = table.search().in(output);
  }

  /** Empty unless the client names exactly one. An id anywhere else may be another job's. */
  Optional<String> application() {
    Set<String> named = groups(Clue.SUBMITTED).collect(toSet());
    return named.size() == 1 ? named.stream().findFirst() : Optional.empty();
  }

  Optional<Long> clusterMaximum() {
    return groups(Clue.CLUSTER_MAXIMUM).findFirst().flatMap(text -> Sizes.parse(text, MIB));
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

  private Stream<String> groups(Clue clue) {
    return hits.stream()
        .filter(hit -> hit.signature.has(clue))
        .flatMap(hit -> Streams.stream(hit.group("1")));
  }
}
