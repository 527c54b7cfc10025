package io.github.yarncoroner.analysis.diagnose;

import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.Hit;
import io.github.yarncoroner.common.model.Signature;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A signature that fits a death, and the passage that it matched in, if it has a pattern. */
final class Sighting {
  final Signature row;
  final @Nullable Excerpt excerpt;
  final @Nullable Hit hit;

  Sighting(Signature row, @Nullable Excerpt excerpt, @Nullable Hit hit) {
    this.row = row;
    this.excerpt = excerpt;
    this.hit = hit;
  }

  boolean isIn(Voice voice) {
    return excerpt != null && excerpt.voice == voice;
  }

  /** Whether such a signature matched in the same passage. */
  boolean isBeside(Predicate<Signature> which) {
    return excerpt != null && excerpt.has(which);
  }

  boolean sharesLineWithWrapper() {
    if (excerpt == null || hit == null) {
      return false;
    }
    int start = excerpt.text.lastIndexOf('\n', hit.start);
    int end = excerpt.text.indexOf('\n', hit.start);
    return excerpt.hits.stream()
        .filter(other -> other.signature.means() == Signature.Meaning.WRAPPER)
        .anyMatch(other -> other.start > start && (end < 0 || other.start < end));
  }

  Optional<String> group(String name) {
    return hit == null ? Optional.empty() : hit.group(name);
  }
}
