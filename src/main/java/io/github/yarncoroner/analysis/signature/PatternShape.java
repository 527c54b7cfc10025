package io.github.yarncoroner.analysis.signature;

import static java.util.Collections.singleton;
import static java.util.Comparator.comparingInt;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;

/**
 * What can be told of an RE2 pattern without running it: the fixed text that every match holds, how
 * far a match can reach around that text, and how large the compiled pattern is.
 */
final class PatternShape {
  /** Stands for any length or size that is too large to matter. */
  static final int UNBOUNDED = 1_000_000;

  private static final int MAX_PHRASES = 32;
  private static final Set<String> NOTHING = singleton("");

  /** Every match holds one of these. They include "" if the pattern has no fixed text. */
  final Set<String> needles;

  /** The most characters of a match that can stand before and after its needle. */
  final int before;

  final int after;
  final int size;

  /** Whether the needles are all that the pattern can match. */
  final boolean exact;

  private PatternShape(Set<String> needles, boolean exact, long before, long after, long size) {
    this.needles = needles;
    this.exact = exact;
    this.before = (int) Math.min(UNBOUNDED, before);
    this.after = (int) Math.min(UNBOUNDED, after);
    this.size = (int) Math.min(UNBOUNDED, size);
  }

  static PatternShape literal(String text) {
    return new PatternShape(singleton(text), true, 0, 0, 1 + text.length());
  }

  static PatternShape anyCharacter() {
    // A character outside the basic plane takes two chars.
    return new PatternShape(NOTHING, false, 0, 2, 1);
  }

  static PatternShape sequence(List<PatternShape> atoms) {
    List<PatternShape> parts = Lists.newArrayList(literal(""));
    for (PatternShape atom : atoms) {
      PatternShape last = parts.get(parts.size() - 1);
      if (last.exact && atom.exact && last.needles.size() * atom.needles.size() <= MAX_PHRASES) {
        parts.set(parts.size() - 1, last.followedBy(atom));
      } else {
        parts.add(atom);
      }
    }
    // Longer needles are found less often, so the pattern has to run less often.
    PatternShape best = Collections.max(parts, comparingInt(part -> shortest(part.needles)));
    int at = parts.indexOf(best);
    return new PatternShape(
        best.needles,
        parts.size() == 1,
        best.before + sum(parts.subList(0, at), PatternShape::longestMatch),
        best.after + sum(parts.subList(at + 1, parts.size()), PatternShape::longestMatch),
        sum(parts, part -> part.size));
  }

  private PatternShape followedBy(PatternShape next) {
    Set<String> joined = new LinkedHashSet<>();
    needles.forEach(head -> next.needles.forEach(tail -> joined.add(head + tail)));
    return new PatternShape(joined, true, 0, 0, (long) size + next.size);
  }

  PatternShape or(PatternShape other) {
    return new PatternShape(
        Sets.union(needles, other.needles).immutableCopy(),
        exact && other.exact,
        Math.max(before, other.before),
        Math.max(after, other.after),
        1L + size + other.size);
  }

  PatternShape repeated(int least, int most) {
    if (least == 0 && most == 1) {
      return or(literal(""));
    }
    long copies = most == UNBOUNDED ? Math.max(1, least) : most;
    return least == 0
        ? new PatternShape(NOTHING, false, 0, longestMatch() * most, (1L + size) * copies)
        : new PatternShape(
            needles, false, before, after + longestMatch() * (most - 1), (1L + size) * copies);
  }

  private long longestMatch() {
    return (long) before + needles.stream().mapToInt(String::length).max().orElse(0) + after;
  }

  private static long sum(List<PatternShape> parts, ToLongFunction<PatternShape> measure) {
    return parts.stream().mapToLong(measure).sum();
  }

  static int shortest(Set<String> needles) {
    return needles.stream().mapToInt(String::length).min().orElse(0);
  }
}
