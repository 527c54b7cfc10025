package io.github.yarncoroner.ingest;

import io.github.yarncoroner.model.Ids;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One file, or one log within the output of {@code yarn logs}, and what it turned out to hold. */
final class Section {
  final String source;

  /** Gathers the writer's own words, until it is known which container that is. */
  final Dossier writer;

  /** The container whose log this is, where a header, a folder or the NodeManager says so. */
  final @Nullable Dossier owner;

  /** Reports that name no container, by their first words. */
  final Map<String, Dossier> unnamedReports = new LinkedHashMap<>();

  /** The containers that it names. */
  final Set<Dossier> named = new LinkedHashSet<>();

  /** A process's own paths hold its container's id. Two are enough to know that it is unclear. */
  final Set<String> idsInPaths = new HashSet<>();

  /** It is the owner's diagnostics, so a report that names no container is the owner's. */
  boolean diagnostics;

  /** It is the log of one of YARN's daemons. */
  boolean daemon;

  Section(String source, Dossier writer, @Nullable Dossier owner) {
    this.source = source;
    this.writer = writer;
    this.owner = owner;
  }

  String attempt() {
    return Optional.ofNullable(owner)
        .map(known -> known.current().containerId)
        .flatMap(Ids::attemptOf)
        .orElse("");
  }
}
