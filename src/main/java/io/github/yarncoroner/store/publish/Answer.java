package io.github.yarncoroner.store.publish;

/** What a sink says of one entry. */
public final class Answer {
  public static final Answer TAKEN = new Answer(Kind.TAKEN, "");

  /** The three things that a sink can say. */
  public enum Kind {
    TAKEN,
    TRY_AGAIN,
    NEVER
  }

  public final Kind kind;
  public final String reason;

  private Answer(Kind kind, String reason) {
    this.kind = kind;
    this.reason = reason;
  }

  public static Answer tryAgain(String reason) {
    return new Answer(Kind.TRY_AGAIN, reason);
  }

  public static Answer never(String reason) {
    return new Answer(Kind.NEVER, reason);
  }
}
