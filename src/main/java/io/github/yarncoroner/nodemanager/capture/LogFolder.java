package io.github.yarncoroner.nodemanager.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.log.LogFiles;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Ids;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A container's log folder on one disk. The container controls it, and may have made any file a
 * link to the NodeManager's keytab, a FIFO, or a hundred gigabytes long.
 */
final class LogFolder implements Closeable {
  static final int MAX_LISTED = 1000;
  private static final List<String> USUAL = ImmutableList.of("stderr", "stdout", "syslog");

  /** The launch script holds the whole environment, and the other is Coroner's own. */
  private static final Set<String> SKIPPED = ImmutableSet.of("launch_container.sh", Finding.FILE);

  private static final Pattern OF_DAG = Pattern.compile("syslog_dag_[\\d_]+");

  private static final Pattern BINARY = Pattern.compile(".*\\.(?:hprof|gz|zip|jfr|bin|phd)");

  private final Path path;
  private final SecureDirectoryStream<Path> folder;
  private @Nullable List<String> listed;

  /** A log that is not empty. */
  static final class Log {
    final String name;
    final BasicFileAttributes attributes;

    Log(String name, BasicFileAttributes attributes) {
      this.name = name;
      this.attributes = attributes;
    }

    Instant writtenAt() {
      return attributes.lastModifiedTime().toInstant();
    }
  }

  /** Follows no link below {@code root}. */
  LogFolder(Path root, String containerId) throws IOException {
    Path application = Paths.get(Ids.applicationOf(containerId).orElse(containerId));
    this.path = root.resolve(application).resolve(containerId);
    try (DirectoryStream<Path> top = Files.newDirectoryStream(root);
        SecureDirectoryStream<Path> ofApplication =
            ((SecureDirectoryStream<Path>) top).newDirectoryStream(application, NOFOLLOW_LINKS)) {
      this.folder = ofApplication.newDirectoryStream(Paths.get(containerId), NOFOLLOW_LINKS);
    }
  }

  /** The usual logs, which are asked for by name, and then the others, newest first. */
  List<Log> logs() throws IOException {
    List<Log> logs = describe(USUAL);
    logs.addAll(
        newestFirst(
            name ->
                !USUAL.contains(name)
                    && !SKIPPED.contains(name)
                    && LogFiles.mayTellOfEnd(name)
                    && !BINARY.matcher(name).matches()));
    return logs;
  }

  /**
   * Where the last task logged. Tez has a file for each attempt, MapReduce has one task, and Spark
   * logs to stderr.
   */
  Optional<Log> lastTaskLog(boolean ofSpark) throws IOException {
    List<Log> ofAttempts =
        ofSpark ? emptyList() : newestFirst(name -> name.startsWith("syslog_attempt"));
    return (ofAttempts.isEmpty()
            ? describe(singletonList(ofSpark ? "stderr" : "syslog"))
            : ofAttempts)
        .stream().findFirst();
  }

  /** A Tez master has a log for each DAG. */
  static boolean isOfDag(Log log) {
    return OF_DAG.matcher(log.name).matches();
  }

  boolean hasUnlistedFiles() {
    return names().size() > MAX_LISTED;
  }

  private List<Log> newestFirst(Predicate<String> wanted) throws IOException {
    List<Log> logs = describe(names().stream().filter(wanted).collect(toList()));
    logs.sort(comparing(Log::writtenAt).thenComparing(log -> log.name).reversed());
    return logs;
  }

  private List<String> names() {
    if (listed == null) {
      listed =
          Streams.stream(folder)
              .limit(MAX_LISTED + 1)
              .map(file -> file.getFileName().toString())
              .collect(toList());
    }
    return listed;
  }

  private List<Log> describe(List<String> names) throws IOException {
    List<Log> logs = new ArrayList<>();
    for (String name : names) {
      try {
        BasicFileAttributes kind =
            folder
                .getFileAttributeView(Paths.get(name), BasicFileAttributeView.class, NOFOLLOW_LINKS)
                .readAttributes();
        if (!kind.isDirectory() && (!kind.isRegularFile() || kind.size() > 0)) {
          logs.add(new Log(name, kind));
        }
      } catch (NoSuchFileException | InvalidPathException absent) {
        // Most containers have only some of the usual logs.
      }
    }
    return logs;
  }

  /** Empty for a link, or anything else that is no regular file. */
  Optional<SeekableByteChannel> open(Log log) throws IOException {
    if (!log.attributes.isRegularFile()
        || !Integer.valueOf(1)
            .equals(Files.getAttribute(path.resolve(log.name), "unix:nlink", NOFOLLOW_LINKS))) {
      return Optional.empty();
    }
    return Optional.of(
        folder.newByteChannel(
            Paths.get(log.name), ImmutableSet.of(StandardOpenOption.READ, NOFOLLOW_LINKS)));
  }

  /**
   * Replaces a file, or only deletes it if the text is empty. It never writes into an existing
   * file, which may be a link. Every disk has the folder, so it writes only beside other logs.
   */
  void replace(String name, String text) throws IOException {
    try {
      folder.deleteFile(Paths.get(name));
    } catch (NoSuchFileException nothingToReplace) {
      // This is the usual case.
    }
    if (!text.isEmpty() && !names().isEmpty()) {
      try (SeekableByteChannel file =
          folder.newByteChannel(
              Paths.get(name),
              ImmutableSet.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE))) {
        file.write(UTF_8.encode(text));
      }
    }
  }

  @Override
  public void close() throws IOException {
    folder.close();
  }
}
