package io.github.yarncoroner.nodemanager.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import com.google.common.io.ByteStreams;
import io.github.yarncoroner.common.text.Texts;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;

/** A container's logs on one disk, held open, so that deleting them no longer loses them. */
final class OpenLogs {
  static final int TAIL_BYTES = 256 * 1024;
  static final int MAX_FILES = 8;

  /** A task's counters follow the line that says that it is done. */
  private static final int TASK_END_BYTES = 16 * 1024;

  private final Semaphore openFiles;
  private final Map<String, SeekableByteChannel> files = new LinkedHashMap<>();
  private final Tails notes = new Tails();
  private boolean found;
  private boolean finishedTask;

  private OpenLogs(Semaphore openFiles) {
    this.openFiles = openFiles;
  }

  /**
   * @param showsFinish for a task, tells from the end of its log that it finished, in which case
   *     nothing is held
   * @param maxFiles how many of its logs to hold
   */
  static OpenLogs open(
      Path root,
      String containerId,
      Optional<Predicate<String>> showsFinish,
      int maxFiles,
      Semaphore openFiles) {
    OpenLogs logs = new OpenLogs(openFiles);
    try (LogFolder folder = new LogFolder(root, containerId)) {
      logs.found = true;
      logs.finishedTask = showsFinish.isPresent() && showsFinish.get().test(endOfLastTask(folder));
      if (!logs.finishedTask) {
        logs.hold(folder, maxFiles);
      }
    } catch (NoSuchFileException onAnotherDisk) {
      logs.found = false;
    } catch (IOException | DirectoryIteratorException failure) {
      logs.found = true;
      logs.notes.miss("logs", failure);
    }
    return logs;
  }

  private static String endOfLastTask(LogFolder folder) {
    try {
      Optional<LogFolder.Log> log = folder.lastTaskLog();
      try (SeekableByteChannel file =
          log.isPresent() ? folder.open(log.get()).orElse(null) : null) {
        return file == null ? "" : tail(file, TASK_END_BYTES);
      }
    } catch (IOException reportedWithTheOtherLogs) {
      return "";
    }
  }

  private void hold(LogFolder folder, int maxFiles) throws IOException {
    List<LogFolder.Log> logs = folder.logs();
    for (LogFolder.Log log : Iterables.limit(logs, maxFiles)) {
      if (!openFiles.tryAcquire()) {
        notes.miss(
            "log " + log.name,
            "so many containers ended at once that Coroner could hold no more files open.");
      } else if (!hold(folder, log)) {
        openFiles.release();
      }
    }
    if (logs.size() > maxFiles || folder.hasUnlistedFiles()) {
      notes.unchecked.add(
          "The container's other logs: of its "
              + (folder.hasUnlistedFiles()
                  ? "more than " + Texts.count(LogFolder.MAX_LISTED, "file")
                  : Texts.count(logs.size(), "log"))
              + ", only these were read: "
              + Texts.shorten(String.join(", ", files.keySet()), 300)
              + ".");
    }
  }

  private boolean hold(LogFolder folder, LogFolder.Log log) {
    try {
      Optional<SeekableByteChannel> file = folder.open(log);
      if (file.isPresent()) {
        files.put(log.name, file.get());
        return true;
      }
      notes.miss("log " + log.name, "it is a link or no regular file, so it was not read.");
    } catch (IOException failure) {
      notes.miss("log " + log.name, failure);
    }
    return false;
  }

  boolean wasFound() {
    return found;
  }

  boolean showsFinishedTask() {
    return finishedTask;
  }

  boolean holdsFiles() {
    return !files.isEmpty();
  }

  /** Reads the end of each file, and closes it. */
  Tails read() {
    Tails tails = new Tails();
    tails.add(notes);
    for (Map.Entry<String, SeekableByteChannel> file : files.entrySet()) {
      try {
        tails.texts.put(file.getKey(), tail(file.getValue(), TAIL_BYTES));
      } catch (IOException failure) {
        tails.miss("log " + file.getKey(), failure);
      }
    }
    close();
    return tails;
  }

  private static String tail(SeekableByteChannel file, int maxBytes) throws IOException {
    long size = file.size();
    byte[] bytes = new byte[(int) Math.min(size, maxBytes)];
    int length =
        ByteStreams.read(
            Channels.newInputStream(file.position(size - bytes.length)), bytes, 0, bytes.length);
    String text = new String(bytes, 0, length, UTF_8);
    // A line that is cut could hold a secret without its name.
    return size == bytes.length
        ? text
        : text.substring(text.indexOf('\n') < 0 ? text.length() : text.indexOf('\n'));
  }

  void close() {
    for (SeekableByteChannel file : files.values()) {
      try {
        file.close();
      } catch (IOException nothingToLose) {
        // The file was only read.
      }
    }
    openFiles.release(files.size());
    files.clear();
  }
}
