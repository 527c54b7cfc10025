package io.github.yarncoroner.common.model;

import static java.util.Collections.emptyMap;

import com.google.common.primitives.Ints;
import java.util.Map;
import java.util.Optional;

/** A place in a text where a signature matched. It copies none of the text. */
public final class Hit {
  private static final int[] NO_GROUPS = {};

  public final Signature signature;
  public final int start;
  public final int end;
  private final String text;
  private final Map<String, Integer> groupNumbers;
  private final int[] groupBounds;

  /** A match without groups. */
  public Hit(Signature signature, int start, int end) {
    this(signature, start, end, "", emptyMap(), NO_GROUPS);
  }

  /** The bounds are each group's start and end in the text, or -1 if it took no part. */
  public Hit(
      Signature signature,
      int start,
      int end,
      String text,
      Map<String, Integer> groupNumbers,
      int[] groupBounds) {
    this.signature = signature;
    this.start = start;
    this.end = end;
    this.text = text;
    this.groupNumbers = groupNumbers;
    this.groupBounds = groupBounds;
  }

  public Optional<String> group(String nameOrNumber) {
    Integer number = groupNumbers.getOrDefault(nameOrNumber, Ints.tryParse(nameOrNumber));
    int at = number == null ? -1 : 2 * (number - 1);
    return at < 0 || at >= groupBounds.length || groupBounds[at] < 0
        ? Optional.empty()
        : Optional.of(text.substring(groupBounds[at], groupBounds[at + 1]).replace('\n', ' '));
  }
}
