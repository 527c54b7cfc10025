package io.github.yarncoroner.linux.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Longs;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.time.LogTime;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One message of a kernel or system log, apart from the prefix that its source gave it. */
final class KernelLine {
  private static final int MAX_LENGTH = 8192;
  private static final String KERNEL_TAG = " kernel: ";

  // 3,1234,3454697831,-;
  private static final Pattern KMSG =
      Pattern.compile("(\\d{1,4}),\\d{1,19},(\\d{1,18}),[^;]{1,99};");
  private static final Pattern ESCAPE = Pattern.compile("\\\\x(\\p{XDigit}{2})");
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]{0,12}[mK]");
  private static final String CLOCK = "^.{0,90}?\\d\\d:\\d\\d:\\d\\d";
  private static final String UPTIME = "\\[ {0,9}(\\d{1,10})\\.\\d{1,9}] ?";

  // Mar  8 11:35:04 host1 kernel: [ 3454.697831]
  private static final Pattern SYSLOG =
      Pattern.compile(
          CLOCK + "\\S{0,20} (?:\\S{1,255} )??([\\w.@/-]{1,64}(?:\\[\\d{1,9}])?):(?: |$)");
  // [Thu Dec  7 00:05:15 2017], or 2024-04-29T14:55:41,678628+02:00
  private static final Pattern DMESG = Pattern.compile(CLOCK + "(?: \\d{4}]|,\\d{6}\\S{0,6}) ?");
  private static final Pattern STAMP = Pattern.compile("^[^\\[]{0,40}" + UPTIME);
  private static final Pattern ANY_CLOCK = Pattern.compile(CLOCK);
  private static final CharMatcher MARGIN =
      CharMatcher.whitespace().or(CharMatcher.is('>')).precomputed();

  private final String whole;
  private final String message;
  private final String tag;
  private final @Nullable Long uptime;
  private final @Nullable Instant exactTime;
  private final boolean prefixed;

  private KernelLine(
      String whole,
      String message,
      String tag,
      @Nullable Long uptime,
      @Nullable Instant exactTime,
      boolean prefixed) {
    this.whole = whole;
    this.message = message;
    this.tag = tag;
    this.uptime = uptime;
    this.exactTime = exactTime;
    this.prefixed = prefixed;
  }

  static KernelLine of(String raw) {
    String line = MARGIN.trimFrom(raw.substring(0, Math.min(raw.length(), MAX_LENGTH)));
    if (line.indexOf('\033') >= 0) {
      line = COLOUR.matcher(line).replaceAll("");
    }
    if (line.startsWith("{") && line.contains("\"MESSAGE\"")) {
      Optional<JsonObject> entry = Json.read(line, JsonObject.class);
      if (entry.isPresent()) {
        return fromJournal(entry.get());
      }
    }
    Matcher kmsg = KMSG.matcher(line);
    return kmsg.lookingAt() ? fromKmsg(line, kmsg) : fromText(line);
  }

  private static KernelLine fromJournal(JsonObject entry) {
    String message = Json.text(entry, "MESSAGE").orElseGet(() -> bytesOf(entry.get("MESSAGE")));
    String name = Json.text(entry, "SYSLOG_IDENTIFIER").orElse("");
    // Fields that begin with "_" are the journal's own word, and the others the sender's.
    boolean byKernel = Json.text(entry, "_TRANSPORT").orElse("kernel").equals("kernel");
    Instant time =
        Json.text(entry, "__REALTIME_TIMESTAMP")
            .map(Longs::tryParse)
            .map(micros -> Instant.ofEpochMilli(micros / 1000))
            .orElse(null);
    return new KernelLine(
        message, message, byKernel ? "kernel" : "kernel[" + name + "]", null, time, true);
  }

  /** The journal gives a message with unprintable characters as an array of bytes. */
  private static String bytesOf(@Nullable JsonElement message) {
    return Optional.ofNullable(message)
        .flatMap(array -> Json.read(array, byte[].class))
        .map(bytes -> new String(bytes, UTF_8))
        .orElse("");
  }

  private static KernelLine fromKmsg(String line, Matcher prefix) {
    StringBuffer bytes = new StringBuffer();
    Matcher escape = ESCAPE.matcher(line.substring(prefix.end()));
    while (escape.find()) {
      String character = String.valueOf((char) Integer.parseInt(escape.group(1), 16));
      escape.appendReplacement(bytes, Matcher.quoteReplacement(character));
    }
    String message = new String(escape.appendTail(bytes).toString().getBytes(ISO_8859_1), UTF_8);
    // Only the kernel can write with facility 0.
    String tag = Integer.parseInt(prefix.group(1)) < 8 ? "kernel" : "kernel[user]";
    return new KernelLine(
        message, message, tag, Long.parseLong(prefix.group(2)) / 1_000_000, null, true);
  }

  private static KernelLine fromText(String line) {
    String message = line;
    String tag = "";
    int kernel = line.indexOf(KERNEL_TAG);
    // Most of a report has this one plain prefix, which needs no pattern.
    boolean plain =
        kernel > 0
            && line.indexOf(": ") == kernel + KERNEL_TAG.length() - 2
            && line.lastIndexOf(':', kernel) > 0;
    boolean prefixed = plain || ANY_CLOCK.matcher(line).find();
    if (plain) {
      tag = "kernel";
      message = line.substring(kernel + KERNEL_TAG.length());
    } else if (prefixed) {
      Matcher dmesg = DMESG.matcher(line);
      Matcher syslog = SYSLOG.matcher(line);
      if (syslog.find() && !syslog.group(1).matches("oom-kill|oom_reaper|memory")) {
        tag = syslog.group(1);
        message = line.substring(syslog.end());
      } else if (dmesg.find()) {
        message = line.substring(dmesg.end());
      }
    }
    Matcher stamp = STAMP.matcher(message);
    if (stamp.find()) {
      return new KernelLine(
          line, message.substring(stamp.end()), tag, Long.valueOf(stamp.group(1)), null, true);
    }
    return new KernelLine(line, message, tag, null, null, prefixed);
  }

  KernelLine followedBy(KernelLine rest, String separator) {
    String more = separator + rest.message;
    return new KernelLine(whole + more, message + more, tag, uptime, exactTime, prefixed);
  }

  /** With its prefix, where that is meant for people. */
  String whole() {
    return whole;
  }

  String message() {
    return message;
  }

  boolean prefixed() {
    return prefixed;
  }

  /** The kernel has no pid, so "kernel[123]:" is a process that borrowed its name. */
  boolean posesAsKernel() {
    return tag.startsWith("kernel[");
  }

  Optional<LogTime> time() {
    return exactTime != null ? Optional.of(LogTime.of(exactTime)) : LogTime.in(whole);
  }

  /** Zero if either line has no time that can be read. */
  long secondsFrom(KernelLine other) {
    long byUptime = uptime != null && other.uptime != null ? Math.abs(uptime - other.uptime) : 0;
    Optional<LogTime> mine = time();
    Optional<LogTime> theirs = other.time();
    long byClock =
        mine.isPresent() && theirs.isPresent()
            ? Math.abs(mine.get().secondsAfter(theirs.get()))
            : secondsByTimeOfDay(other);
    return Math.max(byUptime, byClock);
  }

  /** A month in another language hides the date, but not the time of day. */
  private long secondsByTimeOfDay(KernelLine other) {
    Matcher mine = ANY_CLOCK.matcher(whole);
    Matcher theirs = ANY_CLOCK.matcher(other.whole);
    return mine.find() && theirs.find()
        ? Math.abs(secondOfDay(mine) - other.secondOfDay(theirs))
        : 0;
  }

  private long secondOfDay(Matcher clock) {
    long seconds = 0;
    for (int at = clock.end() - 8; at < clock.end(); at += 3) {
      seconds = seconds * 60 + Integer.parseInt(whole.substring(at, at + 2));
    }
    return seconds;
  }
}
