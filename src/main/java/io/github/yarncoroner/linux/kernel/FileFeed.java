package io.github.yarncoroner.linux.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.InputStream;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Follows a log file across rotation and copy-truncate. Its place is an offset and a hash of the
 * bytes before it, which finds the same text again under any name and with any inode.
 */
final class FileFeed implements Feed {
  private static final int ANCHOR_BYTES = 256;
  private static final int BLOCK_BYTES = 64 * 1024;
  private static final int MAX_BYTES_PER_POLL = 16 * 1024 * 1024;

  private final Path live;
  private final ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
  private Path reading;
  private long offset;
  private String anchor;
  private @Nullable KernelLogScanner scanner;
  private String cursor;
  private boolean gap;

  /** While the offset is 0: a zipped file that was written after this time has not been read. */
  private long unreadAfterMillis;

  /** Without a cursor, it begins at the end. */
  FileFeed(Path live, Optional<String> saved) throws IOException {
    this.live = live;
    this.reading = live;
    if (Files.exists(live) && !Files.isRegularFile(live)) {
      throw new IOException("it is not a regular file");
    }
    try (FileChannel file = FileChannel.open(live)) {
      List<String> parts =
          Splitter.on(':')
              .splitToList(
                  saved.filter(text -> text.matches("\\d{1,18}:\\w+(?::\\d{1,18})?")).orElse(""));
      offset = parts.size() > 1 ? Long.parseLong(parts.get(0)) : file.size();
      anchor = parts.size() > 1 ? parts.get(1) : anchorAt(live, file, offset);
      unreadAfterMillis = parts.size() > 2 ? Long.parseLong(parts.get(2)) : lastWritten();
    }
    cursor = place();
  }

  private String place() {
    return offset + ":" + anchor + (offset == 0 ? ":" + unreadAfterMillis : "");
  }

  private long lastWritten() throws IOException {
    return rotatedFiles().stream().mapToLong(each -> each.toFile().lastModified()).max().orElse(0);
  }

  @Override
  public String name() {
    return live.toString();
  }

  @Override
  public boolean canBeForged() {
    return true;
  }

  @Override
  public boolean answersAtOnce() {
    return true;
  }

  @Override
  public String cursor() {
    return cursor;
  }

  @Override
  public boolean poll(KernelLogParser parser) throws IOException {
    if (scanner == null) {
      scanner = new KernelLogScanner(parser);
    }
    Optional<Path> zipped = offset == 0 ? oldestUnreadZipped() : Optional.empty();
    if (zipped.isPresent()) {
      gap |= !readZipped(zipped.get(), 0, scanner);
      moveOnFrom(zipped.get(), scanner);
    } else if (!holdsPlace(reading)) {
      findPlace(scanner);
    }
    boolean any = readOn(scanner);
    // The writer keeps to the renamed file until it is told of the new one.
    if (!any && !reading.equals(live) && Files.size(live) > 0) {
      moveOnFrom(reading, scanner);
      return readOn(scanner);
    }
    return any;
  }

  @Override
  public boolean takeGap() {
    boolean had = gap;
    gap = false;
    return had;
  }

  /** A file that was still empty has no text to know it by, and zipping gives it another inode. */
  private Optional<Path> oldestUnreadZipped() throws IOException {
    return rotatedFiles().stream()
        .filter(each -> isZipped(each) && each.toFile().lastModified() > unreadAfterMillis)
        .reduce((newer, older) -> older);
  }

  private void findPlace(KernelLogScanner into) throws IOException {
    for (Path rotated : rotatedFiles()) {
      if (!isZipped(rotated) && holdsPlace(rotated)) {
        reading = rotated;
        return;
      }
      if (isZipped(rotated) && offset > 0 && readZipped(rotated, offset, into)) {
        moveOnFrom(rotated, into);
        return;
      }
    }
    gap |= offset > 0;
    begin(live);
  }

  /** Goes on with the next newer file. A zipped one can't be followed, so it is read whole. */
  private void moveOnFrom(Path finished, KernelLogScanner into) throws IOException {
    List<Path> newestFirst = rotatedFiles();
    int next = newestFirst.indexOf(finished) - 1;
    for (; next >= 0 && isZipped(newestFirst.get(next)); next--) {
      gap |= !readZipped(newestFirst.get(next), 0, into);
    }
    begin(next >= 0 ? newestFirst.get(next) : live);
  }

  private static boolean isBeingZipped(Path zipped) {
    return Files.exists(Paths.get(zipped.toString().replaceFirst("\\.gz$", "")));
  }

  private static boolean isZipped(Path file) {
    return file.toString().endsWith(".gz");
  }

  /**
   * Passes on what follows {@code place}. Returns false if the text before it is not the one last
   * read.
   */
  private boolean readZipped(Path file, long place, KernelLogScanner into) {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file), BLOCK_BYTES)) {
      byte[] before = new byte[(int) Math.min(place, ANCHOR_BYTES)];
      ByteStreams.skipFully(in, place - before.length);
      ByteStreams.readFully(in, before);
      if (place > 0 && !hash(before, before.length).equals(anchor)) {
        return false;
      }
      for (int length; (length = in.read(block.array())) >= 0; ) {
        into.accept(block.array(), length);
      }
      return true;
    } catch (IOException shorterOrCut) {
      return false;
    }
  }

  private void begin(Path file) throws IOException {
    anchor = identity(file);
    reading = file;
    offset = 0;
    unreadAfterMillis = lastWritten();
    cursor = place();
  }

  private boolean readOn(KernelLogScanner into) throws IOException {
    try (FileChannel file = FileChannel.open(reading)) {
      long start = offset;
      for (int length;
          offset - start < MAX_BYTES_PER_POLL && (length = file.read(emptyBlock(), offset)) > 0;
          offset += length) {
        into.accept(block.array(), length);
      }
      if (offset > start) {
        anchor = anchorAt(reading, file, offset);
        long lineStart = Math.max(0, offset - into.pending());
        cursor = lineStart + ":" + anchorAt(reading, file, lineStart);
      }
      return offset > start;
    }
  }

  private ByteBuffer emptyBlock() {
    ((Buffer) block).clear();
    return block;
  }

  private boolean holdsPlace(Path candidate) {
    try (FileChannel file = FileChannel.open(candidate)) {
      return file.size() >= offset && anchorAt(candidate, file, offset).equals(anchor);
    } catch (IOException gone) {
      return false;
    }
  }

  /** "messages.1", "messages.2.gz" and "messages-20260502", newest first. */
  private List<Path> rotatedFiles() throws IOException {
    String name = Pattern.quote(live.getFileName().toString()) + "[._-][\\d._-]*\\d(?:\\.gz)?";
    try (Stream<Path> siblings = Files.list(live.getParent())) {
      return siblings
          .filter(
              each ->
                  each.getFileName().toString().matches(name)
                      && Files.isRegularFile(each)
                      && !(isZipped(each) && isBeingZipped(each)))
          .sorted(
              comparingLong((Path each) -> each.toFile().lastModified())
                  .reversed()
                  .thenComparing(Path::toString))
          .collect(toList());
    }
  }

  /** At a file's start there are no bytes to know it by. */
  private static String identity(Path file) throws IOException {
    byte[] key = String.valueOf(Files.getAttribute(file, "fileKey")).getBytes(UTF_8);
    return hash(key, key.length);
  }

  private static String anchorAt(Path path, FileChannel file, long end) throws IOException {
    if (end == 0) {
      return identity(path);
    }
    ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(end, ANCHOR_BYTES));
    file.read(bytes, end - bytes.capacity());
    return hash(bytes.array(), bytes.position());
  }

  private static String hash(byte[] bytes, int length) {
    return Hashing.farmHashFingerprint64().hashBytes(bytes, 0, length).toString();
  }
}
