package io.github.yarncoroner.cli.report;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The time that a report is about, in milliseconds. Counterpart: periodOf in place.js. */
public final class Period {
  static final long HOUR = Duration.ofHours(1).toMillis();
  static final long DAY = 24 * HOUR;

  final Optional<Long> since;

  /** The end that was asked for, or else now. */
  final long until;

  /** How far the clock has got: {@link #until}, unless that is still to come. */
  final long seenUntil;

  /** With no end given, a finding counts even if its node's clock runs ahead. */
  private final boolean open;

  public Period(Optional<Instant> since, Optional<Instant> until, Instant now) {
    this.since = since.map(Instant::toEpochMilli);
    this.until = until.orElse(now).toEpochMilli();
    seenUntil = Math.min(this.until, now.toEpochMilli());
    open = !until.isPresent();
  }

  boolean has(Row row) {
    return row.time >= since.orElse(Long.MIN_VALUE) && (open || row.time < until);
  }

  /** With no start there is no period before, so the last day is compared. */
  long comparedSince() {
    return since.orElse(seenUntil - DAY);
  }

  long comparedUntil() {
    return since.isPresent() ? until : seenUntil;
  }

  /** The start of as long a time before the one that is compared. */
  long beforeSince() {
    return comparedSince() - Math.max(0, comparedUntil() - comparedSince());
  }

  /** How far back a report needs its findings. */
  public Optional<Instant> needsSince() {
    return since.map(unused -> Instant.ofEpochMilli(beforeSince()));
  }
}
