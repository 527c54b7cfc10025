package io.github.yarncoroner.ingest;

import com.google.common.collect.ObjectArrays;

/** Looks for many words in one pass over a line, which is too short to repay a search for each. */
final class Keywords {
  private static final int PREFIX = 4;
  private static final int SLOTS = 1 << 12;

  /** The words, by the hash of their first letters. */
  private final String[][] slots = new String[SLOTS][];

  /** Each word has at least four characters. */
  Keywords(String... words) {
    for (String word : words) {
      int hash = 0;
      for (int i = 0; i < PREFIX; i++) {
        hash = roll(hash, word.charAt(i));
      }
      slots[hash] =
          slots[hash] == null ? new String[] {word} : ObjectArrays.concat(slots[hash], word);
    }
  }

  boolean anyIn(String line, int from) {
    int hash = 0;
    for (int i = from; i < line.length(); i++) {
      hash = roll(hash, line.charAt(i));
      if (slots[hash] != null && anyAt(slots[hash], line, i + 1 - PREFIX)) {
        return true;
      }
    }
    return false;
  }

  private static boolean anyAt(String[] words, String line, int at) {
    for (String word : words) {
      if (line.startsWith(word, at)) {
        return true;
      }
    }
    return false;
  }

  /** Three bits a step push a character out of the twelve after four steps. */
  private static int roll(int hash, char next) {
    return ((hash << 3) ^ next) & (SLOTS - 1);
  }
}
