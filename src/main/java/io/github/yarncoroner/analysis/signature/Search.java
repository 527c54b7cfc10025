package io.github.yarncoroner.analysis.signature;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toList;

import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Hit;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Signature.Meaning;
import io.github.yarncoroner.common.model.Signature.Speaker;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Finds signatures in text, and keeps count of the work that an admin's patterns take. */
public final class Search {
  /** Of a row's matches in one passage, the first ones and the last are kept. */
  private static final int MAX_HITS_OF_ROW = 8;

  /** Each wrapper of a chain must be known as one. */
  private static final int MAX_HITS_OF_WRAPPER = 64;

  /** In characters searched times the pattern's size. The first is about half a second. */
  private static final long FIRST_CREDIT = 20_000_000;

  private static final long CREDIT_PER_CHARACTER = 8;

  private final Signatures table;
  private final Set<String> skipped = new TreeSet<>();
  private long credit = FIRST_CREDIT;

  Search(Signatures table) {
    this.table = table;
  }

  public Signatures table() {
    return table;
  }

  /** What a row has matched so far in one text, and where it may match next. */
  private static final class Progress {
    final List<Hit> hits = new ArrayList<>();
    int from;
    int searchedFrom;
    int searchedTo;

    /** Only a passage's errors and statuses are of interest more than once. */
    boolean isDone(Signature row) {
      return !hits.isEmpty()
          && row.rank() != Rank.HINT
          && !isOfChain(row)
          && (row.means() != Meaning.DETAIL
              || (!hits.get(0).group("1").isPresent() && row.framework().isPresent()));
    }
  }

  /** The matches, in the order of the text. Of two that begin together, the longer comes first. */
  public List<Hit> in(String text) {
    return in(text, Speaker.PROGRAM);
  }

  /**
   * The same in a logger's name or a command. Any other speaker stands for all that say messages.
   */
  public List<Hit> in(String text, Speaker speaker) {
    RowIndex index = table.indexOf(speaker);
    credit += CREDIT_PER_CHARACTER * text.length();
    Map<Row, Progress> byRow = new LinkedHashMap<>();
    index.search(
        text.replace('\n', ' '),
        0,
        (row, start, end) -> {
          if (index == table.inMessages || row.saidBy == speaker) {
            confirm(row, text, start, end, byRow.computeIfAbsent(row, unused -> new Progress()));
          }
          return true;
        });
    List<Hit> hits = new ArrayList<>();
    byRow.values().forEach(progress -> hits.addAll(progress.hits));
    hits.sort(comparingInt((Hit hit) -> hit.start).thenComparingInt(hit -> -hit.end));
    List<Hit> all = new ArrayList<>(hits);
    hits.removeIf(hit -> isVoid(hit.signature, all));
    return hits;
  }

  private static boolean isOfChain(Signature row) {
    return row.means() == Meaning.WRAPPER || row.means() == Meaning.VAGUE;
  }

  private static boolean isVoid(Signature row, List<Hit> hits) {
    return !row.unless().isEmpty() && Excerpt.has(hits, other -> row.unless().contains(other.id()));
  }

  /** Runs a row's pattern around its needle. */
  private void confirm(Row row, String text, int start, int end, Progress progress) {
    int from = Math.max(progress.from, start - row.before);
    int to = Math.min(text.length(), end + row.after);
    // A needle that repeats closely must not have the same text searched for each repeat.
    boolean searched =
        from >= progress.searchedFrom
            && Math.min(text.length(), end + row.after / 2) <= progress.searchedTo;
    if (searched || start < progress.from || progress.isDone(row.signature())) {
      return;
    }
    Optional<Hit> hit = run(row, text, from, to);
    // A match that begins after this needle is a later needle's, which sees the whole of it.
    if (!hit.isPresent()) {
      progress.searchedFrom = from;
      progress.searchedTo = row.after == Row.REACH ? to : 0;
    } else if (hit.get().start <= start) {
      int most = isOfChain(row.signature()) ? MAX_HITS_OF_WRAPPER : MAX_HITS_OF_ROW;
      if (progress.hits.size() == most) {
        progress.hits.remove(most - 1);
      }
      progress.hits.add(hit.get());
      progress.from = Math.max(hit.get().end, start + 1);
    } else {
      progress.from = hit.get().start;
    }
  }

  private Optional<Hit> run(Row row, String text, int from, int to) {
    long cost = (long) row.cost * (to - from);
    if (cost > credit) {
      skipped.add(row.id);
      return Optional.empty();
    }
    credit -= cost;
    return row.find(text, from, to);
  }

  /** Whether a line holds the fixed text of any row, from a place on. */
  public boolean mayMatter(String line, int from) {
    return !table.inMessages.search(line, from, (row, start, end) -> false);
  }

  /** A sentence for each of the admin's rows that was left out of some of the text. */
  public List<String> unchecked() {
    return skipped.stream()
        .map(
            id ->
                "The signature "
                    + id
                    + " in all of the text: it took too long. Give its pattern longer fixed words.")
        .collect(toList());
  }
}
