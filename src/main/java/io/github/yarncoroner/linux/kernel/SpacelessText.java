package io.github.yarncoroner.linux.kernel;

import com.google.common.base.CharMatcher;
import java.util.regex.MatchResult;

/** A message without its white space, so that it reads the same wherever it was wrapped. */
final class SpacelessText {
  private final String original;
  private final String text;
  private final int[] origins;

  SpacelessText(String original) {
    StringBuilder kept = new StringBuilder(original.length());
    this.original = original;
    this.origins = new int[original.length()];
    for (int i = 0; i < original.length(); i++) {
      if (!CharMatcher.whitespace().matches(original.charAt(i))) {
        origins[kept.length()] = i;
        kept.append(original.charAt(i));
      }
    }
    this.text = kept.toString();
  }

  String text() {
    return text;
  }

  /** A group that stands between two delimiters, with its spaces put back. */
  String enclosed(MatchResult match, int group) {
    return original.substring(origins[match.start(group) - 1] + 1, origins[match.end(group)]);
  }
}
