package io.github.yarncoroner.linux.kernel;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.toList;

import io.github.yarncoroner.common.model.ImmutableOomKill;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Trouble;
import io.github.yarncoroner.common.time.ServiceClock;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Keeps a kernel log open, whatever happens to it, and passes on its kills with their times. */
public final class Follower implements Closeable {
  private static final long REOPEN_NANOS = SECONDS.toNanos(1);
  private static final long SLOWEST_REOPEN_NANOS = SECONDS.toNanos(60);

  /** An older kernel's choice line is a kill by itself only once no other line has followed. */
  private static final long QUIET_NANOS = SECONDS.toNanos(2);

  /** A live line that is dated further off than this has another zone's or a reset clock's time. */
  private static final Duration PLAUSIBLE_DELAY = Duration.ofMinutes(10);

  private static final long CATCH_UP_NANOS = SECONDS.toNanos(3);

  /** Receives each kill, and whether its source is beyond forgery. */
  public interface Listener {
    void killed(OomKill kill, boolean trusted);

    void repeated(OomKill kill);

    /** A part of this log was rotated away before it was read. */
    void skipped(String log);
  }

  private final Feeds source;
  private final Listener listener;
  private final Trouble trouble;
  private final ServiceClock clock;
  private final Map<String, String> cursors;
  private final Map<Feed, KernelLogParser> open = new LinkedHashMap<>();
  private long nextOpen;
  private long reopenDelay = REOPEN_NANOS;
  private long lastLine;
  private long openedAt;
  private boolean catchingUp = true;

  public Follower(
      Feeds source,
      Map<String, String> cursors,
      Listener listener,
      Trouble trouble,
      ServiceClock clock) {
    this.clock = clock;
    this.nextOpen = clock.nanos();
    this.lastLine = clock.nanos();
    this.source = source;
    this.cursors = new HashMap<>(cursors);
    this.listener = listener;
    this.trouble = trouble;
  }

  public void poll() {
    long now = clock.nanos();
    if (open.isEmpty() && now - nextOpen >= 0) {
      reopen();
    }
    try {
      boolean any = false;
      for (Map.Entry<Feed, KernelLogParser> each : open.entrySet()) {
        any |= each.getKey().poll(each.getValue());
        each.getValue().pause();
        if (each.getKey().takeGap()) {
          listener.skipped(each.getKey().name());
        }
        cursors.put(each.getKey().name(), each.getKey().cursor());
      }
      lastLine = any ? now : lastLine;
      if (now - lastLine > QUIET_NANOS) {
        open.values().forEach(KernelLogParser::finish);
      }
      boolean starting =
          now - openedAt < CATCH_UP_NANOS && !open.keySet().stream().allMatch(Feed::answersAtOnce);
      catchingUp &= !open.isEmpty() && (starting || (any && now - openedAt < SLOWEST_REOPEN_NANOS));
      if (!open.isEmpty() && now - openedAt > CATCH_UP_NANOS) {
        reopenDelay = REOPEN_NANOS;
      }
    } catch (IOException failure) {
      // Rotation leaves a moment with no file. Only a failure to open it again is reported.
      close();
      retryLater();
    }
  }

  private void reopen() {
    try {
      for (Feed feed : source.open(cursors)) {
        open.put(feed, new KernelLogParser(feed.name(), listenerFor(feed, !open.isEmpty())));
      }
      // A place in a log that is no longer followed would be out of date at the next start.
      cursors.keySet().retainAll(open.keySet().stream().map(Feed::name).collect(toList()));
      openedAt = clock.nanos();
      catchingUp = true;
      trouble.clear();
    } catch (Problem unreadable) {
      trouble.raise(unreadable);
      retryLater();
    }
  }

  private void retryLater() {
    nextOpen = clock.nanos() + reopenDelay;
    reopenDelay = Math.min(SLOWEST_REOPEN_NANOS, reopenDelay * 2);
  }

  private KillListener listenerFor(Feed feed, boolean userspaceOnly) {
    return new KillListener() {
      @Override
      public void killed(OomKill kill) {
        if (!userspaceOnly || kill.killer() != Killer.KERNEL) {
          listener.killed(
              ImmutableOomKill.copyOf(kill).withTime(timeOf(kill, feed)),
              !feed.canBeForged() && kill.killer() == Killer.KERNEL);
        }
      }

      @Override
      public void repeated(OomKill kill) {
        if (!userspaceOnly) {
          listener.repeated(kill);
        }
      }
    };
  }

  private Instant timeOf(OomKill kill, Feed feed) {
    ZonedDateTime now = clock.now().atZone(ZoneId.systemDefault());
    Instant logged =
        feed.timeOfLastLine()
            .orElse(kill.logTime().map(time -> time.before(now)).orElse(now.toInstant()));
    Duration delay = Duration.between(logged, now.toInstant());
    return !delay.isNegative() && (catchingUp || delay.compareTo(PLAUSIBLE_DELAY) <= 0)
        ? logged
        : now.toInstant();
  }

  /** Whether what was logged while nobody followed may still be unread. */
  public boolean isCatchingUp() {
    return catchingUp;
  }

  /** The name of the log that the kernel's kills are read from, once it is open. */
  public Optional<String> kernelLog() {
    return open.keySet().stream().findFirst().map(Feed::name);
  }

  public Map<String, String> cursors() {
    return cursors;
  }

  @Override
  public void close() {
    open.keySet().forEach(Feed::close);
    open.clear();
  }
}
