package io.github.yarncoroner.model;

/** A clue that was found, with the evidence to show for it. */
public final class Quote {
  private final Clue.Match match;
  private final Evidence evidence;

  Quote(Clue.Match match, Evidence evidence) {
    this.match = match;
    this.evidence = evidence;
  }

  public String group(int index) {
    return match.group(index);
  }

  public int start() {
    return match.start();
  }

  public Evidence evidence() {
    return evidence;
  }
}
