package io.github.yarncoroner.common.time;

import com.google.common.base.Ascii;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A time as a log prints it. Syslog has no year and no zone, so it is not yet an instant. */
public final class LogTime {
  private static final String CLOCK = "(?<h>\\d\\d):(?<m>\\d\\d):(?<s>\\d\\d)";
  private static final Pattern NUMERIC =
      Pattern.compile(
          "(?<![\\d/-])(?<year>\\d{4}|\\d\\d(?=/))[-/](?<month>\\d\\d)[-/](?<day>\\d\\d)[T ]"
              + CLOCK
              + "(?:[.,]\\d{1,9})?(?<zone>Z|[+-]\\d\\d:?\\d\\d)?");
  private static final Pattern NAMED =
      Pattern.compile(
          "(?<month>\\p{L}{3})[\\p{L}.]{0,7} {1,2}(?<day>\\d\\d?) "
              + CLOCK
              + "(?<dmesg> \\d{4}])?");
  private static final String MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec";
  private static final int PREFIX_LENGTH = 100;

  /** A leap year, so that every day exists in it. */
  private static final int ANY_YEAR = 2000;

  private static final long YEAR_SECONDS = 366L * 24 * 3600;

  private final LocalDateTime local;
  private final boolean hasYear;
  private final @Nullable ZoneOffset offset;
  private final boolean drifts;

  private LogTime(
      LocalDateTime local, boolean hasYear, @Nullable ZoneOffset offset, boolean drifts) {
    this.local = local;
    this.hasYear = hasYear;
    this.offset = offset;
    this.drifts = drifts;
  }

  public static LogTime of(Instant instant) {
    return new LogTime(
        LocalDateTime.ofInstant(instant, ZoneOffset.UTC), true, ZoneOffset.UTC, false);
  }

  /** The time near the start of a line, if it has one that can be read. */
  public static Optional<LogTime> in(String line) {
    String start = line.substring(0, Math.min(line.length(), PREFIX_LENGTH));
    try {
      Matcher named = NAMED.matcher(start);
      Matcher numeric = NUMERIC.matcher(start);
      boolean isNumeric = numeric.find();
      if (named.find() && (!isNumeric || named.start() < numeric.start())) {
        return named(named);
      }
      return isNumeric ? Optional.of(numeric(numeric)) : Optional.empty();
    } catch (DateTimeException notADate) {
      return Optional.empty();
    }
  }

  private static LogTime numeric(Matcher time) {
    int year = Integer.parseInt(time.group("year"));
    int month = Integer.parseInt(time.group("month"));
    String zone = time.group("zone");
    return new LogTime(
        at(year < 100 ? 2000 + year : year, month, time),
        true,
        zone == null ? null : ZoneOffset.of(zone),
        false);
  }

  private static Optional<LogTime> named(Matcher time) {
    int index = MONTHS.indexOf(Ascii.toLowerCase(time.group("month")));
    if (index < 0) {
      return Optional.empty();
    }
    String dmesgYear = time.group("dmesg");
    int year = dmesgYear == null ? ANY_YEAR : Integer.parseInt(dmesgYear.substring(1, 5));
    return Optional.of(
        new LogTime(at(year, index / 4 + 1, time), dmesgYear != null, null, dmesgYear != null));
  }

  private static LocalDateTime at(int year, int month, Matcher time) {
    ToIntFunction<String> field = name -> Integer.parseInt(time.group(name));
    return LocalDateTime.of(
        year,
        month,
        field.applyAsInt("day"),
        field.applyAsInt("h"),
        field.applyAsInt("m"),
        field.applyAsInt("s"));
  }

  /** {@code dmesg -T} works its times out from the uptime, and can be minutes off. */
  public boolean drifts() {
    return drifts;
  }

  /** Compares wall clocks. Without both years, the nearer way round the calendar counts. */
  public long secondsAfter(LogTime other) {
    if (hasYear && other.hasYear) {
      return Duration.between(other.local, local).getSeconds();
    }
    long seconds =
        Duration.between(other.local.withYear(ANY_YEAR), local.withYear(ANY_YEAR)).getSeconds();
    return Math.floorMod(seconds + YEAR_SECONDS / 2, YEAR_SECONDS) - YEAR_SECONDS / 2;
  }

  /** The instant, if the log gave its zone. */
  public Optional<Instant> exactly() {
    return offset == null ? Optional.empty() : Optional.of(local.toInstant(offset));
  }

  /** The instant, for a line that this machine wrote within the year before {@code now}. */
  public Instant before(ZonedDateTime now) {
    if (offset != null) {
      return local.toInstant(offset);
    }
    ZonedDateTime time = (hasYear ? local : local.withYear(now.getYear())).atZone(now.getZone());
    return (!hasYear && time.isAfter(now.plusDays(1)) ? time.minusYears(1) : time).toInstant();
  }

  @Override
  public String toString() {
    String clock = local.toLocalTime().toString();
    String month = MONTHS.substring(local.getMonthValue() * 4 - 4, local.getMonthValue() * 4 - 1);
    // A DateTimeFormatter would load the locales' data, which slows every scan.
    return (hasYear
            ? local.toLocalDate().toString()
            : Ascii.toUpperCase(month.charAt(0)) + month.substring(1) + " " + local.getDayOfMonth())
        + " "
        + (clock + ":00").substring(0, "00:00:00".length());
  }
}
