package io.github.yarncoroner.linux.kernel;

/**
 * Finds the places in a text that may tell of a kill. Every report and every lone kill has one. It
 * takes two passes, with the JDK's vectorised search.
 */
final class Needles {
  private static final String KILL = "ill";
  private static final String[] KILL_ENDINGS = {
    "er", "ed", ":", " process", "ing process", "ing due"
  };

  /** earlyoom never says "kill". */
  private static final String EARLYOOM = "VmRSS";

  private final String text;
  private int kill = -1;
  private int earlyoom = -1;

  Needles(String text) {
    this.text = text;
  }

  static boolean isIn(String line) {
    return new Needles(line).next(0) < line.length();
  }

  /** The first at or after {@code from}, or the text's length. */
  int next(int from) {
    kill = kill < from ? nextKill(from) : kill;
    earlyoom = earlyoom < from ? nextEarlyoom(from) : earlyoom;
    return Math.min(kill, earlyoom);
  }

  private int nextKill(int from) {
    for (int at = text.indexOf(KILL, from); at >= 0; at = text.indexOf(KILL, at + 1)) {
      for (String ending : KILL_ENDINGS) {
        if (text.startsWith(ending, at + KILL.length())) {
          return at;
        }
      }
    }
    return text.length();
  }

  private int nextEarlyoom(int from) {
    // One rare letter is found several times faster than a word.
    for (int at = text.indexOf('V', from); at >= 0; at = text.indexOf('V', at + 1)) {
      if (text.startsWith(EARLYOOM, at)) {
        return at;
      }
    }
    return text.length();
  }
}
