package io.github.yarncoroner.cli.retry;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Hit;
import io.github.yarncoroner.common.text.Sizes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What Spark's YARN client says about the application, in a run's output. */
final class ClientLines {
  private final List<Hit> hits;

  ClientLines(String output) {
    this.hits = Signatures.builtIn().search().in(output);
  }

  /** Empty unless the client names exactly one. An id anywhere else may be another job's. */
  Optional<String> application() {
    Set<String> named = groups("spark-submitted").collect(toSet());
    return named.size() == 1 ? named.stream().findFirst() : Optional.empty();
  }

  Optional<Long> clusterMaximum() {
    return groups("spark-cluster-maximum").findFirst().flatMap(text -> Sizes.parse(text, MIB));
  }

  boolean showsClusterMode() {
    return shows("spark-cluster-client");
  }

  boolean showsKill() {
    return shows("spark-application-killed");
  }

  /** The client also calls it a failure when it has only lost the ResourceManager, but not so. */
  boolean showsFinalFailure() {
    return shows("spark-application-failed") && !shows("spark-resourcemanager-lost");
  }

  /** Whether the error only says that the driver's SparkContext or JVM had already gone. */
  boolean showsContextGone() {
    return shows("spark-context-gone");
  }

  private boolean shows(String signature) {
    return hits.stream().anyMatch(hit -> hit.signature.id().equals(signature));
  }

  private Stream<String> groups(String signature) {
    return hits.stream()
        .filter(hit -> hit.signature.id().equals(signature))
        .flatMap(hit -> Streams.stream(hit.group("1")));
  }
}
