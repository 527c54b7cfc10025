package io.github.yarncoroner.store.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.emptyList;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Sets;
import com.google.common.io.MoreFiles;
import com.google.common.primitives.Longs;
import com.google.gson.JsonObject;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.text.Lines;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How far one consumer has come through the journal's entries of its types. It moves only after the
 * consumer has succeeded. The journal's lock guards it.
 */
public final class Cursor {
  private static final int FORMAT = 1;
  private static final int BATCH_BYTES = 2 * Lines.MAX_LINE_BYTES;

  final Set<EntryType> types;

  /** What it was served from memory while the disk failed. */
  final Set<Entry> sentFromMemory = Sets.newIdentityHashSet();

  private final Journal journal;
  private final StateFolder state;
  private final String file;
  private final AtomicLong entries = new AtomicLong();
  private final AtomicLong lost = new AtomicLong();
  private long segment;
  private long offset;
  private long unreadBytes;
  private long takenBytes;
  private long takenLines;
  private List<Entry> takenFromMemory = emptyList();

  Cursor(Journal journal, StateFolder state, String consumer, Set<EntryType> types) {
    this.journal = journal;
    this.state = state;
    this.types = types;
    this.file = consumer + ".cursor";
    Optional<JsonObject> saved = state.read(file, JsonObject.class);
    segment = saved.flatMap(json -> Json.text(json, "segment")).map(Longs::tryParse).orElse(0L);
    offset = saved.flatMap(json -> Json.text(json, "offset")).map(Longs::tryParse).orElse(0L);
    if (offset < 0 || offset > journal.length(segment)) {
      // Its file was cut or deleted, so all that is left of it has been sent.
      offset = offset < 0 ? 0 : journal.length(segment);
      save();
    }
    countBacklog();
  }

  /** The oldest entries that wait. The same come again until {@link #done}. */
  public List<Entry> next(int most) {
    synchronized (journal) {
      takenBytes = 0;
      takenLines = 0;
      takenFromMemory = emptyList();
      for (long each : Segments.in(state).tailSet(segment)) {
        offset = each == segment ? offset : 0;
        segment = each;
        List<Entry> batch = readBatch(most);
        if (takenBytes > 0) {
          return batch;
        }
      }
      lost.addAndGet(entries.getAndSet(0));
      unreadBytes = 0;
      takenFromMemory = journal.unsentFromMemory(this, most);
      return takenFromMemory;
    }
  }

  private List<Entry> readBatch(int most) {
    List<Entry> batch = new ArrayList<>();
    byte[] block;
    try {
      block = MoreFiles.asByteSource(journal.path(segment)).slice(offset, BATCH_BYTES).read();
    } catch (IOException failure) {
      state.failed(failure);
      return batch;
    }
    int start = 0;
    for (int i = 0; i < block.length && batch.size() < most; i++) {
      if (block[i] == '\n') {
        String line = new String(block, start, i - start, UTF_8);
        if (Segments.isOf(types, line)) {
          Segments.parse(line).ifPresent(batch::add);
          takenLines++;
        }
        start = i + 1;
      }
    }
    // No line is as long as the block, so one without a break is damage, and is passed over.
    takenBytes = start == 0 && block.length == BATCH_BYTES ? block.length : start;
    return batch;
  }

  /** What {@link #next} last returned needs no more sending. */
  public void done() {
    synchronized (journal) {
      journal.sentFromMemory(this, takenFromMemory);
      if (takenBytes > 0) {
        offset += takenBytes;
        grew(-takenLines, -takenBytes);
        takenBytes = 0;
        save();
      }
    }
  }

  private void save() {
    state.write(file, ImmutableMap.of("format", FORMAT, "segment", segment, "offset", offset));
  }

  public boolean hasWaiting() {
    synchronized (journal) {
      return unreadBytes > 0 || !journal.unsentFromMemory(this, 1).isEmpty();
    }
  }

  /** Returns when something waits, after {@code patience}, or at {@link #wake}. */
  public void await(Duration patience) throws InterruptedException {
    synchronized (journal) {
      if (!hasWaiting()) {
        journal.wait(patience.toMillis());
      }
    }
  }

  public void wake() {
    synchronized (journal) {
      journal.notifyAll();
    }
  }

  void grew(long moreEntries, long moreBytes) {
    entries.addAndGet(moreEntries);
    unreadBytes += moreBytes;
  }

  /** A segment was deleted or cut. What it held for this consumer is counted as lost. */
  void recount() {
    long before = entries.get();
    countBacklog();
    lost.addAndGet(Math.max(0, before - entries.get()));
  }

  private void countBacklog() {
    AtomicLong lines = new AtomicLong();
    unreadBytes = 0;
    for (long each : Segments.in(state).tailSet(segment)) {
      unreadBytes += countIn(each, lines);
    }
    entries.set(lines.get());
  }

  /** A segment is about to be deleted. */
  void abandon(long doomed) {
    if (doomed >= segment) {
      AtomicLong lines = new AtomicLong();
      long bytes = countIn(doomed, lines);
      grew(-lines.get(), -bytes);
      lost.addAndGet(lines.get());
      // A batch of it that is being sent has just been counted.
      takenBytes = doomed == segment ? 0 : takenBytes;
    }
  }

  /** Adds a segment's waiting entries to {@code lines}, and returns its unread bytes. */
  private long countIn(long number, AtomicLong lines) {
    long from = number == segment ? offset : 0;
    try {
      Segments.eachLine(
          journal.path(number), from, line -> lines.addAndGet(Segments.isOf(types, line) ? 1 : 0));
    } catch (IOException failure) {
      state.failed(failure);
    }
    return Math.max(0, journal.length(number) - from);
  }

  public long backlog() {
    return Math.max(0, entries.get());
  }

  /** Entries that left the journal before this consumer had them. */
  public long lost() {
    return lost.get();
  }

  long backlogBytes() {
    return unreadBytes;
  }
}
