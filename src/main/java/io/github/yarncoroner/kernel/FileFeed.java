package io.github.yarncoroner.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
              .splitToList(saved.filter(text -> text.matches("\\d{1,18}:\\w+")).orElse(""));
      offset = parts.size() == 2 ? Long.parseLong(parts.get(0)) : file.size();
      anchor = parts.size() == 2 ? parts.get(1) : anchorAt(live, file, offset);
    }
    cursor = offset + ":" + anchor;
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
    if (!holdsPlace(reading)) {
      Optional<Path> rotated = rotatedFiles().stream().filter(this::holdsPlace).findFirst();
      if (rotated.isPresent()) {
        reading = rotated.get();
      } else {
        begin(live);
      }
    }
    boolean any = readOn(scanner);
    // The writer keeps to the renamed file until it is told of the new one.
    if (!any && !reading.equals(live) && Files.size(live) > 0) {
      List<Path> newestFirst = rotatedFiles();
      int at = newestFirst.indexOf(reading);
      begin(at > 0 ? newestFirst.get(at - 1) : live);
      return readOn(scanner);
    }
    return any;
  }

  private void begin(Path file) throws IOException {
    anchor = identity(file);
    reading = file;
    offset = 0;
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

  /** "messages.1" and "messages-20260502", newest first. */
  private List<Path> rotatedFiles() throws IOException {
    String name = Pattern.quote(live.getFileName().toString()) + "[._-][\\d._-]+";
    try (Stream<Path> siblings = Files.list(live.getParent())) {
      return siblings
          .filter(each -> each.getFileName().toString().matches(name) && Files.isRegularFile(each))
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
