package io.github.yarncoroner.cli;

import com.google.common.base.Ascii;
import io.github.yarncoroner.common.settings.Setting;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import picocli.CommandLine;

/** Reads the value of --since or --until. */
final class Moment implements CommandLine.ITypeConverter<Instant> {
  static final String HELP =
      "90m, 24h or 7d ago, a date, or a time such as 2026-05-02T03:00 (UTC unless it has a"
          + " zone).";

  @Override
  public Instant convert(String text) {
    Optional<Duration> ago = Setting.parseDuration(text.trim());
    if (ago.isPresent()) {
      return Instant.now().truncatedTo(ChronoUnit.SECONDS).minus(ago.get());
    }
    String time = Ascii.toUpperCase(text.trim()).replaceFirst(" ?UTC$", "").replace(' ', 'T');
    time += time.contains("T") ? "" : "T00:00";
    try {
      return OffsetDateTime.parse(time.matches(".*T.*[Z+-].*") ? time : time + "Z")
          .toInstant()
          .truncatedTo(ChronoUnit.MILLIS);
    } catch (DateTimeParseException wrong) {
      throw new CommandLine.TypeConversionException(
          "'" + text + "' is not like 24h, 7d, 2026-05-02 or 2026-05-02T03:00");
    }
  }
}
