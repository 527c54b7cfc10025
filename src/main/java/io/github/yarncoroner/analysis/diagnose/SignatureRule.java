package io.github.yarncoroner.analysis.diagnose;

import static java.util.Comparator.comparing;

import com.google.common.collect.Sets;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Signature.Meaning;
import io.github.yarncoroner.common.model.Signature.Speaker;
import io.github.yarncoroner.common.model.Verdict;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** The first signature of the best rank, within a range of ranks, names the cause. */
final class SignatureRule implements Rule {
  /** These are errors that a process can outlive, so they count only if it failed by itself. */
  private static final Set<Rank> ERRORS =
      Sets.union(
          EnumSet.of(Rank.LIMIT, Rank.CRASH, Rank.HINT, Rank.KNOWN_ERROR, Rank.COMMON_ERROR),
          EnumSet.range(Rank.RESOURCE, Rank.UNCAUGHT));

  private final Set<Rank> ranks;

  SignatureRule(Rank best, Rank last) {
    this.ranks = EnumSet.range(best, last);
  }

  @Override
  public Optional<Verdict> examine(Death death, Sightings sightings) {
    boolean failed =
        sightings.failedByItself()
            || death.exitedWith(ExitStatus.NEVER_RAN, ExitStatus.NOT_LAUNCHED);
    for (Rank rank : ranks) {
      if (rank == Rank.SITE && hasDirectRecord(sightings)) {
        continue;
      }
      Optional<Sighting> first =
          sightings
              .ofRank(rank)
              .filter(each -> failed || !ERRORS.contains(rank) || each.excerpt == null)
              .min(
                  comparing((Sighting each) -> precedence(each, rank))
                      // A master's report of a memory error may leave out its class.
                      .thenComparing(each -> rank == Rank.MEMORY && each.isIn(Voice.REPORT)));
      if (first.isPresent()) {
        return Optional.of(Verdicts.of(first.get(), death, sightings));
      }
    }
    return Optional.empty();
  }

  private static boolean hasDirectRecord(Sightings sightings) {
    return sightings.first(Rank.TAKEN).isPresent() || sightings.first(Rank.FINISHED).isPresent();
  }

  /** Within a rank the earliest in the text wins, unless this is lower for another. */
  private static int precedence(Sighting each, Rank rank) {
    if (each.excerpt == null) {
      return Integer.MAX_VALUE;
    }
    // A sure reason says more than an unsure one.
    int doubt = 3 * each.row.confidence().compareTo(Confidence.CERTAIN);
    // The JVM's own banner names its first OutOfMemoryError, and says more of a crash than the
    // shell does.
    if (rank == Rank.MEMORY || rank == Rank.CRASH) {
      boolean banner = each.isBeside(row -> row.has(Clue.OOM_HANDLER) || row.has(Clue.CRASH_FRAME));
      return doubt + (banner ? 0 : 1);
    }
    // The failure of a child says more than its parent's, and a master knows why it asked for a
    // stop.
    return doubt
        + (each.row.means() == Meaning.CHILD_FAILED && rank == Rank.FAILED
            ? 0
            : each.row.saidBy() == Speaker.MASTER ? 1 : 2);
  }
}
