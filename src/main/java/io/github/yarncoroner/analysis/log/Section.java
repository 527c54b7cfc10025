package io.github.yarncoroner.analysis.log;

import com.google.common.base.Suppliers;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.Hit;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.time.LogTime;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One file, or one log within the output of {@code yarn logs}, and what it turned out to hold. */
public final class Section {
  final int number;
  public final String source;

  /** Gathers the writer's own words, until it is known which container that is. */
  public final KnownContainer writer;

  /** The container whose log this is, where a header, a path or the NodeManager says so. */
  final @Nullable KnownContainer owner;

  /** Reports that name no container, by their first words. */
  final Map<String, KnownContainer> unnamedReports = new LinkedHashMap<>();

  /** The containers that it names. */
  public final Set<KnownContainer> named = new LinkedHashSet<>();

  /** The ids of the signatures in its reports that name a container. */
  final Set<String> saidOfNamed = new HashSet<>();

  /** A process's own paths hold its container's id. Two are enough to know that it is unclear. */
  public final Set<String> idsInPaths = new HashSet<>();

  final Set<Clue> jobClues = EnumSet.noneOf(Clue.class);

  /** It is a container's log as it was written, and not a paste or a quoted tail. */
  boolean isWhole;

  /** It is the owner's diagnostics, so all of it is a report on the owner. */
  boolean diagnostics;

  /**
   * The owner wrote it and may have forged YARN's words, so none of it is a report on the owner.
   */
  boolean untrusted;

  /** It is a daemon's log. */
  public boolean daemon;

  /**
   * Where a driver's quote of a task or an executor ends whose beginning was cut off, and whose
   * words come before that line.
   */
  final NavigableMap<Long, Voice> endsOfCutQuotes = new TreeMap<>();

  /** The name of the Tez DAG whose start it has logged, and whose end it has not. */
  Optional<String> runningDag = Optional.empty();

  public long lines;
  String firstHeader = "";
  String lastHeader = "";
  private final Supplier<Optional<LogTime>> end = Suppliers.memoize(() -> LogTime.in(lastHeader));

  Section(int number, String source, KnownContainer writer, @Nullable KnownContainer owner) {
    this.number = number;
    this.source = source;
    this.writer = writer;
    this.owner = owner;
    this.isWhole = owner != null;
    writer.logs.add(this);
  }

  void sawHeader(String line) {
    firstHeader = firstHeader.isEmpty() ? line : firstHeader;
    lastHeader = line;
  }

  void sawClues(List<Hit> hits) {
    for (Hit hit : hits) {
      hit.signature.clues().stream().filter(Clue::isOfJob).forEach(jobClues::add);
    }
  }

  long seconds() {
    return LastWords.secondsBetween(LogTime.in(firstHeader), end());
  }

  /** Ask only once all of it is read. */
  Optional<LogTime> end() {
    return end.get();
  }

  public Optional<KnownContainer> owner() {
    return Optional.ofNullable(owner).map(KnownContainer::current);
  }

  boolean isOwnedBy(KnownContainer container) {
    return owner != null && owner.current() == container.current();
  }

  String attempt() {
    return Optional.ofNullable(owner)
        .map(known -> known.current().containerId)
        .flatMap(Ids::attemptOf)
        .orElse("");
  }
}
