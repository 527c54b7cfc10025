package io.github.yarncoroner.store.journal;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.emptyList;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.time.ServiceClock;
import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Findings on disk, in the order that they were made. What the disk won't take waits in memory. */
public final class Journal {
  public static final int MAX_WAITING = 2000;
  private static final int REMEMBERED_ENTRIES = 20_000;
  private static final long LARGEST_SEGMENT = 4 * MIB;
  private static final long SEGMENT_MILLIS = TimeUnit.HOURS.toMillis(24);

  private final StateFolder state;
  private final long maxBytes;
  private final Duration maxAge;
  private final Set<Long> known = new LinkedHashSet<>();
  private final List<Entry> waiting = new ArrayList<>();
  private final List<Cursor> cursors = new ArrayList<>();
  private final AtomicLong dropped = new AtomicLong();
  private final ServiceClock clock;
  private long segment;

  /** How long the newest segment should be. An admin may cut it to free a full disk. */
  private long written;

  /** After a start or a failed write, the last line may be torn. It is left to itself. */
  private boolean startsNewLine = true;

  private boolean diskFails;

  public Journal(StateFolder state, long maxBytes, Duration maxAge, ServiceClock clock) {
    this.clock = clock;
    this.state = state;
    this.maxBytes = maxBytes;
    this.maxAge = maxAge;
    NavigableSet<Long> segments = Segments.in(state);
    this.segment = segments.isEmpty() ? 0 : segments.last();
    this.written = length(segment);
    for (long each :
        Lists.reverse(ImmutableList.copyOf(Iterables.limit(segments.descendingSet(), 2)))) {
      try {
        Segments.eachLine(path(each), 0, line -> Segments.parse(line).ifPresent(this::remember));
      } catch (IOException failure) {
        state.failed(failure);
      }
    }
  }

  /** A consumer's place among the entries of these types. */
  public synchronized Cursor cursor(String consumer, Set<EntryType> types) {
    Cursor cursor = new Cursor(this, state, consumer, types);
    cursors.add(cursor);
    return cursor;
  }

  /**
   * Returns false for an entry that the journal already has. It is on disk after {@link #flush}.
   */
  public synchronized boolean add(Entry entry) {
    if (!remember(entry)) {
      return false;
    }
    if (EntryType.isBenign(entry)
        && consumersOf(entry).anyMatch(cursor -> cursor.backlogBytes() > maxBytes / 2)) {
      dropped.incrementAndGet();
      return true;
    }
    waiting.add(entry);
    if (waiting.size() > MAX_WAITING) {
      Entry least =
          waiting.stream()
              .min(
                  comparing((Entry each) -> !wasSent(each))
                      .thenComparing(each -> !EntryType.isBenign(each)))
              .get();
      waiting.remove(least);
      dropped.addAndGet(wasSent(least) ? 0 : 1);
      cursors.forEach(cursor -> cursor.sentFromMemory.remove(least));
    }
    return true;
  }

  private Stream<Cursor> consumersOf(Entry entry) {
    return cursors.stream().filter(cursor -> cursor.types.contains(EntryType.of(entry)));
  }

  private boolean wasSent(Entry entry) {
    return consumersOf(entry).anyMatch(cursor -> cursor.sentFromMemory.contains(entry));
  }

  private boolean remember(Entry entry) {
    boolean isNew = known.add(Segments.identity(entry));
    if (known.size() > REMEMBERED_ENTRIES) {
      known.remove(known.iterator().next());
    }
    return isNew;
  }

  /** Returns whether all that was added is now on disk. */
  public synchronized boolean flush() {
    if (waiting.isEmpty()) {
      return true;
    }
    long now = clock.now().toEpochMilli();
    long size = length(segment);
    boolean wasCut = size < written;
    if (wasCut
        || !Files.exists(path(segment))
        || size >= Math.min(LARGEST_SEGMENT, maxBytes / 8)
        || now - segment > SEGMENT_MILLIS) {
      // In a file that was cut, new lines would stand before the cursors.
      segment = Math.max(segment + 1, now);
      size = 0;
      written = 0;
      trim();
    }
    if (wasCut) {
      cursors.forEach(Cursor::recount);
    }
    try (FileChannel file = state.open(path(segment), StandardOpenOption.APPEND)) {
      append(file, size);
      written = file.size();
      for (Cursor cursor : cursors) {
        cursor.grew(
            waiting.stream().map(EntryType::of).filter(cursor.types::contains).count(),
            written - size);
        cursor.sentFromMemory.clear();
      }
      waiting.clear();
      startsNewLine = false;
      diskFails = false;
      state.wrote(path(segment));
    } catch (IOException failure) {
      startsNewLine = true;
      diskFails = true;
      state.failedToWrite(path(segment), failure);
    }
    notifyAll();
    return waiting.isEmpty();
  }

  private void append(FileChannel file, long size) throws IOException {
    try {
      Writer out =
          new BufferedWriter(new OutputStreamWriter(Channels.newOutputStream(file), UTF_8));
      out.write(startsNewLine && size > 0 ? "\n" : "");
      for (Entry entry : waiting) {
        out.write(Segments.line(entry));
      }
      out.flush();
      file.force(false);
    } catch (IOException failure) {
      // All of them are written again later, so none may stay.
      file.truncate(size);
      throw failure;
    }
  }

  /** Deletes what is past the size or the age. */
  public synchronized void trim() {
    long total = 0;
    for (long each : Segments.in(state).descendingSet()) {
      File file = path(each).toFile();
      total += file.length();
      if (total > maxBytes - maxBytes / 8
          || clock.now().toEpochMilli() - file.lastModified() > maxAge.toMillis()) {
        cursors.forEach(cursor -> cursor.abandon(each));
        state.delete(Segments.name(each));
      }
    }
  }

  /** Entries that a limit kept from being written. A cursor counts those that were deleted. */
  public long dropped() {
    return dropped.get();
  }

  Path path(long number) {
    return state.resolve(Segments.name(number));
  }

  long length(long number) {
    return path(number).toFile().length();
  }

  /** While the disk fails, the consumer is served from memory. */
  synchronized List<Entry> unsentFromMemory(Cursor cursor, int most) {
    return diskFails
        ? waiting.stream()
            .filter(
                each ->
                    cursor.types.contains(EntryType.of(each))
                        && !cursor.sentFromMemory.contains(each))
            .limit(most)
            .collect(toList())
        : emptyList();
  }

  synchronized void sentFromMemory(Cursor cursor, List<Entry> entries) {
    Set<Entry> sent = Sets.newIdentityHashSet();
    sent.addAll(entries);
    waiting.stream().filter(sent::contains).forEach(cursor.sentFromMemory::add);
  }
}
