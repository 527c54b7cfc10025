package io.github.yarncoroner.analysis.signature;

import com.google.common.base.CharMatcher;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the fixed text of all rows in one pass, since a search for each would be far slower.
 *
 * <p>It looks at eight characters at every fourth place of a line. A long needle is filed under
 * four overlapping pieces of eight characters, so one of them falls on such a place wherever the
 * needle stands. A short needle is filed under two pieces of four, for every second place.
 */
final class RowIndex {
  private static final int SLOT_BITS = 18;

  /** Short needles are few, and have slots of their own, which nearly no place in a line hits. */
  private static final int SHORT_SLOT_BITS = 16;

  private static final int SLOTS = (1 << SLOT_BITS) + (1 << SHORT_SLOT_BITS);

  /** Neighbouring slots share a list of pieces, since most slots are empty. */
  private static final int SLOTS_PER_LIST = 8;

  private static final int STEP = 4;
  private static final int LONG_NEEDLE = Long.BYTES + STEP - 1;
  private static final int SHORT_NEEDLE = Integer.BYTES + STEP / 2 - 1;

  /** Clears the bit that tells a Latin letter's case. */
  private static final long FOLD = 0x5F5F5F5F5F5F5F5FL;

  /** Is told each place where a row's needle stands. */
  interface Listener {
    /** Returns whether to search on. */
    boolean found(Row row, int start, int end);
  }

  private static final class Piece {
    final Row row;
    final String needle;

    /** Where in the needle it begins. */
    final int offset;

    final @Nullable Piece next;

    Piece(Row row, String needle, int offset, @Nullable Piece next) {
      this.row = row;
      this.needle = needle;
      this.offset = offset;
      this.next = next;
    }
  }

  private final @Nullable Piece[] lists = new Piece[SLOTS / SLOTS_PER_LIST];

  /** A bit for each slot in use. Nearly every place in a line is ruled out by this alone. */
  private final long[] used = new long[SLOTS / Long.SIZE];

  /** Needles that are too short to file, or have letters whose case is not folded here. */
  private @Nullable Piece unfiled;

  void add(Row row) {
    for (String needle : row.needles) {
      ByteBuffer bytes = bytesOf(needle);
      if (needle.length() < SHORT_NEEDLE
          || (row.ignoresCase && !CharMatcher.ascii().matchesAllOf(needle))) {
        unfiled = new Piece(row, needle, 0, unfiled);
      } else if (needle.length() < LONG_NEEDLE) {
        for (int at = 0; at < STEP / 2; at++) {
          file(slotOfShort((bytes.getLong(at) & FOLD)), row, needle, at);
        }
      } else {
        for (int at = needle.length() - LONG_NEEDLE; at + Long.BYTES <= needle.length(); at++) {
          file(slotOf(bytes.getLong(at) & FOLD), row, needle, at);
        }
      }
    }
  }

  private void file(int slot, Row row, String needle, int offset) {
    int list = slot / SLOTS_PER_LIST;
    lists[list] = new Piece(row, needle, offset, lists[list]);
    used[slot / Long.SIZE] |= 1L << slot;
  }

  /** Returns whether it searched to the end. The line must have no line break. */
  boolean search(String line, int from, Listener listener) {
    ByteBuffer bytes = bytesOf(line);
    for (int at = next(bytes, from); at < line.length(); at = next(bytes, at + STEP)) {
      long eight = bytes.getLong(at) & FOLD;
      if (!tell(piecesIn(slotOf(eight)), line, at, listener)
          || !tell(piecesIn(slotOfShort(eight)), line, at, listener)
          || !tell(piecesIn(slotOfShort((eight >>> Short.SIZE))), line, at + 2, listener)) {
        return false;
      }
    }
    for (int at = from; unfiled != null && at < line.length(); at++) {
      if (!tell(unfiled, line, at, listener)) {
        return false;
      }
    }
    return true;
  }

  /** The next place where a piece may stand. Most of the time goes here. */
  private int next(ByteBuffer bytes, int from) {
    int at = from;
    for (int end = bytes.limit() - Long.BYTES; at < end; at += STEP) {
      long eight = bytes.getLong(at) & FOLD;
      if (isUsed(slotOf(eight))
          || isUsed(slotOfShort(eight))
          || isUsed(slotOfShort((eight >>> Short.SIZE)))) {
        break;
      }
    }
    return at;
  }

  private boolean isUsed(int slot) {
    return (used[slot >>> 6] & (1L << slot)) != 0;
  }

  private @Nullable Piece piecesIn(int slot) {
    return isUsed(slot) ? lists[slot / SLOTS_PER_LIST] : null;
  }

  private static boolean tell(@Nullable Piece first, String line, int at, Listener listener) {
    for (Piece piece = first; piece != null; piece = piece.next) {
      int start = at - piece.offset;
      int length = piece.needle.length();
      if (line.regionMatches(piece.row.ignoresCase, start, piece.needle, 0, length)
          && !listener.found(piece.row, start, start + length)) {
        return false;
      }
    }
    return true;
  }

  /** The low byte of each char, and eight zeros. No charset gives one byte for each char. */
  @SuppressWarnings("deprecation")
  private static ByteBuffer bytesOf(String text) {
    byte[] bytes = new byte[text.length() + Long.BYTES];
    text.getBytes(0, text.length(), bytes, 0);
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static int slotOf(long characters) {
    return (int) ((characters * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
  }

  /** A short needle is filed by four characters, the low half. */
  private static int slotOfShort(long characters) {
    return (1 << SLOT_BITS)
        + (((int) characters * 0x9E3779B1) >>> (Integer.SIZE - SHORT_SLOT_BITS));
  }
}
