package io.github.yarncoroner.store.journal;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.github.yarncoroner.common.model.AlertState;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Query;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.text.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Reads a node's journal, for a cluster without Timeline. It holds one file in memory at a time.
 */
public final class JournalArchive implements Archive {
  private final StateFolder state;
  private final Path folder;

  /** Takes the state folder, or the journal folder within it. */
  public JournalArchive(Path given) {
    Path absolute = given.toAbsolutePath().normalize();
    this.folder =
        absolute.endsWith(Segments.FOLDER) && !Files.exists(absolute.resolve(Segments.FOLDER))
            ? requireNonNull(absolute.getParent())
            : absolute;
    this.state = StateFolder.at(folder);
    Path journal = folder.resolve(Segments.FOLDER);
    if (!Files.isReadable(journal)
        && !(Files.notExists(journal) && Files.exists(folder.resolve(AlertState.FILE)))) {
      throw new Problem(
          "There is no journal that this user can read in " + given + ".",
          "Give Coroner's state folder, as the NodeManager's user or a member of "
              + Settings.STATE_GROUP.name()
              + ".");
    }
  }

  @Override
  public String name() {
    return "the journal in " + folder;
  }

  @Override
  public void read(EntryType type, Query query, Predicate<Entry> reader) {
    for (long segment : Segments.in(state).descendingSet()) {
      Path file = state.resolve(Segments.name(segment));
      List<Entry> entries = new ArrayList<>();
      try {
        Segments.eachLine(
            file,
            0,
            line ->
                Segments.parse(line)
                    .filter(entry -> EntryType.of(entry) == type && query.matches(entry))
                    .ifPresent(entries::add));
      } catch (NoSuchFileException trimmedMeanwhile) {
        return;
      } catch (IOException failure) {
        throw new Problem(
            "Can't read " + file + ": " + Problem.reason(failure) + ".",
            "Run this as the NodeManager's user.");
      }
      entries.sort(comparing(entry -> entry.when().orElse(Instant.MIN)));
      if (!Lists.reverse(entries).stream().allMatch(reader)) {
        return;
      }
    }
  }
}
