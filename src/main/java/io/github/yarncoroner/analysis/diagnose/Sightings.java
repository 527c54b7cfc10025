package io.github.yarncoroner.analysis.diagnose;

import static java.util.Arrays.asList;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import io.github.yarncoroner.analysis.log.ThrownError;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.Hit;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Signature.Meaning;
import io.github.yarncoroner.common.model.Signature.ShowsEnd;
import io.github.yarncoroner.common.text.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The signatures that fit one death, by their speaker, their statuses and their exceptions. */
final class Sightings {
  private static final int QUOTE_BEFORE = 120;
  private static final int QUOTE_LENGTH = 480;

  private final Death death;
  private final Signatures table;
  private final UnaryOperator<String> redactor;
  private final Map<Excerpt, Excerpt> cleaned = new HashMap<>();
  private final List<Sighting> all = new ArrayList<>();

  Sightings(Death death, Signatures table, UnaryOperator<String> redactor) {
    this.death = death;
    this.table = table;
    this.redactor = redactor;
    Set<String> seen = new HashSet<>();
    for (Excerpt excerpt : death.excerpts()) {
      for (Hit hit : excerpt.hits) {
        if (counts(hit.signature, excerpt.voice)
            && !isOfSurvivedKill(hit)
            && !matchesOnlyAWrapper(hit.signature, excerpt)) {
          seen.add(excerpt.voice == Voice.OUTLIVED ? "" : hit.signature.id());
          all.add(new Sighting(hit.signature, excerpt, hit));
        }
      }
    }
    for (Signature row :
        death.exitStatus().isPresent() ? table.ofStatuses() : ImmutableList.<Signature>of()) {
      boolean fits =
          row.statuses().isEmpty()
              ? death.mayHaveFailedByItself()
              : row.statuses().contains(death.exitStatus().get());
      if (fits
          && row.framework().map(death.launch()::is).orElse(true)
          && row.role().map(this::mayBe).orElse(true)) {
        seen.add(row.id());
        all.add(new Sighting(row, null, null));
      }
    }
    all.removeIf(
        each ->
            !Collections.disjoint(each.row.unless(), seen) || !seen.containsAll(each.row.with()));
  }

  /** The shell reports a child's death, also one that the container is known to have outlived. */
  private boolean isOfSurvivedKill(Hit hit) {
    Optional<Integer> pid = hit.group("pid").map(Ints::tryParse);
    return hit.signature.isCause(Rank.CHILD_KILLED)
        && pid.isPresent()
        && death.survivedKills().stream().anyMatch(kill -> kill.pid().equals(pid));
  }

  /** A row for any exception gives way to the wrapper's own row, or to that for the exit status. */
  private boolean matchesOnlyAWrapper(Signature row, Excerpt excerpt) {
    if (row.means() != Meaning.CAUSE || !(row.rank() == Rank.UNCAUGHT || row.rank() == Rank.HINT)) {
      return false;
    }
    boolean replaced =
        excerpt.has(other -> other.means() == Meaning.WRAPPER && other.cause().isPresent())
            || (row.rank() == Rank.HINT && death.exitStatus().orElse(0) > 0);
    return replaced && ThrownError.onlyWrappersIn(excerpt);
  }

  private boolean mayBe(Role role) {
    return death.launch().role().map(its -> its.isWorker() == role.isWorker()).orElse(true);
  }

  private boolean counts(Signature row, Voice voice) {
    boolean statusFits = death.exitStatus().filter(row.statuses()::contains).isPresent();
    if (row.isReport() && death.witnessed() && row.cause().isPresent()) {
      // A container can print anything, so YARN's words count only where YARN's status agrees.
      return voice == Voice.REPORT && statusFits;
    }
    if (row.isReport() && voice != Voice.REPORT) {
      return false;
    }
    if (row.isReport() && row.rank() == Rank.STOPPED) {
      // A master also asks for the stop of a container that has already failed.
      return !death.exitStatus().isPresent() || !death.mayHaveFailedByItself();
    }
    // In a paste, the sentence of a kill outranks the status, which may be a signal handler's.
    return row.statuses().isEmpty()
        || statusFits
        || row.rank() == Rank.KILLED
        || row.rank() == Rank.TAKEN
        || (!death.exitStatus().isPresent()
            && (row.showsEnd() != ShowsEnd.NEVER || row.rank() == Rank.STOPPED));
  }

  /** In the order of the text, with the rows that need only a status last. */
  Stream<Sighting> where(Predicate<Signature> which, Voice... voices) {
    return all.stream()
        .filter(each -> which.test(each.row))
        .filter(each -> each.excerpt == null || asList(voices).contains(each.excerpt.voice));
  }

  /** Those of a rank that are about this container's end. */
  Stream<Sighting> ofRank(Rank rank) {
    // A task's error leaves its executor alive, but it can end the driver that repeats it.
    return rank == Rank.MEMORY || rank == Rank.CRASH
        ? where(row -> row.isCause(rank), Voice.REPORT, Voice.OWN)
        : where(row -> row.isCause(rank), Voice.REPORT, Voice.OWN, Voice.TASK);
  }

  Optional<Sighting> first(Rank rank) {
    return ofRank(rank).findFirst();
  }

  Optional<Sighting> with(Clue clue) {
    return where(row -> row.has(clue), Voice.REPORT, Voice.OWN).findFirst();
  }

  /** Whether an error may be why it ended: it was not just signalled, stopped or successful. */
  boolean failedByItself() {
    if (death.exitStatus().isPresent() && death.mayHaveFailedByItself()) {
      return true;
    }
    if (ofRank(Rank.FAILED)
        .anyMatch(each -> !each.isBeside(row -> row.means() == Meaning.AFTERMATH))) {
      return true;
    }
    boolean stopped = first(Rank.STOPPED).isPresent() || first(Rank.SIGNALLED).isPresent();
    return death.mayHaveFailedByItself()
        && (!stopped || where(Signature::isFatal, Voice.OWN, Voice.TASK).findAny().isPresent());
  }

  /** The same match in its passage without secrets. A quote could cut off a secret's name. */
  Sighting redacted(Sighting found) {
    Excerpt raw = found.excerpt;
    Excerpt clean = raw == null ? null : redacted(raw);
    if (raw == null || clean == null || clean.text.equals(raw.text)) {
      return found;
    }
    int place = ofSameRow(raw.hits, found).indexOf(found.hit);
    Hit hit = Iterables.get(ofSameRow(clean.hits, found), place, new Hit(found.row, 0, 0));
    return new Sighting(found.row, clean, hit);
  }

  Excerpt redacted(Excerpt raw) {
    return cleaned.computeIfAbsent(
        raw,
        unused -> {
          String text = redactor.apply(raw.text);
          return text.equals(raw.text) ? raw : raw.withText(text, table.search().in(text));
        });
  }

  private static List<Hit> ofSameRow(List<Hit> hits, Sighting found) {
    return hits.stream().filter(hit -> hit.signature.id().equals(found.row.id())).collect(toList());
  }

  /** The lines that hold the match, cut to a readable length. */
  Evidence quote(Sighting found) {
    Sighting clean = redacted(found);
    if (clean.excerpt == null || clean.hit == null) {
      return death.statusEvidence();
    }
    return quote(clean.excerpt, clean.hit.start, clean.hit.end);
  }

  /** The error must be from a passage without secrets. */
  static Evidence quote(ThrownError error) {
    return quote(error.excerpt, error.start, error.end);
  }

  private static Evidence quote(Excerpt excerpt, int from, int to) {
    String text = excerpt.text;
    int lineStart = text.lastIndexOf('\n', from) + 1;
    int start =
        from - lineStart > QUOTE_BEFORE
            ? Math.max(lineStart, Math.max(from - QUOTE_BEFORE, text.lastIndexOf(' ', from) + 1))
            : lineStart;
    int lineEnd = text.indexOf('\n', Math.max(from, to - 1));
    String quote = text.substring(start, lineEnd < 0 ? text.length() : lineEnd).replace('\n', ' ');
    return Evidence.of(
        excerpt.source, (start > lineStart ? "..." : "") + Texts.shorten(quote, QUOTE_LENGTH));
  }
}
