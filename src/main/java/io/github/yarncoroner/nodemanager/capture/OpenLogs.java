package io.github.yarncoroner.nodemanager.capture;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.github.yarncoroner.common.text.Texts;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/**
 * A container's logs on one disk, held open, so that deleting them no longer loses them. Its disk's
 * threads and the pipeline's use it by turns, never at once.
 */
final class OpenLogs {
  static final int TAIL_BYTES = 256 * 1024;
  static final int MAX_FILES = 8;

  /** A task's counters follow the line that says that it is done. */
  private static final int TASK_END_BYTES = 16 * 1024;

  /** An executor's last error may be followed by the stack traces of the tasks that it ended. */
  private static final int EXECUTOR_END_BYTES = 64 * 1024;

  private static final int MAX_DAGS = 100;
  private static final int DAG_EDGE_BYTES = 4 * 1024;

  private final Path root;
  private final LogRequest request;
  private final int maxFiles;
  private final Semaphore openFiles;
  private final Semaphore memory;
  private final Map<LogFolder.Log, SeekableByteChannel> files = new LinkedHashMap<>();
  private final Tails tails = new Tails();
  private int reservedBytes;
  private boolean found;
  private boolean readAtOnce;

  /**
   * @param maxFiles how many of its logs to hold
   * @param openFiles has a permit for each file that may still be opened
   * @param memory has a permit for each byte that may still be read
   */
  OpenLogs(Path root, LogRequest request, int maxFiles, Semaphore openFiles, Semaphore memory) {
    this.root = root;
    this.request = request;
    this.maxFiles = maxFiles;
    this.openFiles = openFiles;
    this.memory = memory;
  }

  /** Opens the files, and reads them at once unless too much text waits to be judged. */
  void open() {
    try (LogFolder folder = new LogFolder(root, request.containerId())) {
      found = true;
      tails.finishedTask =
          request.showsFinish().filter(test -> test.test(endOfTask(folder))).isPresent();
      if (!tails.finishedTask) {
        List<LogFolder.Log> logs = logsOfThisLaunch(folder);
        hold(folder, logs);
        // Text that waits for more memory must hold none itself.
        readAtOnce = reserveMemory();
        if (readAtOnce) {
          readDags(folder, logs);
        }
      }
    } catch (NoSuchFileException onAnotherDisk) {
      found = false;
    } catch (IOException | DirectoryIteratorException failure) {
      found = true;
      tails.miss("logs", failure);
    }
    readAtOnce = readAtOnce || reserveMemory();
    if (readAtOnce) {
      read();
    }
  }

  private String endOfTask(LogFolder folder) {
    try {
      Optional<LogFolder.Log> log = folder.lastTaskLog(request.ofExecutor());
      try (SeekableByteChannel file =
          log.isPresent() ? folder.open(log.get()).orElse(null) : null) {
        return file == null
            ? ""
            : new LogTail(file, log.get().attributes.size())
                .lastLines(request.ofExecutor() ? EXECUTOR_END_BYTES : TASK_END_BYTES);
      }
    } catch (IOException reportedWithTheOtherLogs) {
      return "";
    }
  }

  private List<LogFolder.Log> logsOfThisLaunch(LogFolder folder) throws IOException {
    List<LogFolder.Log> logs = folder.logs();
    logs.removeIf(
        log -> log.writtenAt().isBefore(request.previousLaunchEnded().orElse(Instant.MIN)));
    return logs;
  }

  private void hold(LogFolder folder, List<LogFolder.Log> logs) {
    for (LogFolder.Log log : Iterables.limit(logs, maxFiles)) {
      if (log.writtenAt().isAfter(request.nextLaunchBegan().orElse(Instant.MAX))) {
        tails.miss("log " + log.name, "its next launch had already written to it.");
      } else if (!openFiles.tryAcquire()) {
        tails.miss(
            "log " + log.name,
            "so many containers ended at once that Coroner could hold no more files open.");
      } else if (!hold(folder, log)) {
        openFiles.release();
      }
    }
    if (logs.size() > maxFiles || folder.hasUnlistedFiles()) {
      tails.unchecked.add(
          "The container's other logs: of its "
              + (folder.hasUnlistedFiles()
                  ? "more than " + Texts.count(LogFolder.MAX_LISTED, "file")
                  : Texts.count(logs.size(), "log"))
              + ", only these were read: "
              + Texts.shorten(
                  files.keySet().stream().map(log -> log.name).collect(joining(", ")), 300)
              + ".");
    }
  }

  /**
   * A session has more logs than can be held. The master's own lines at the two ends of each give
   * that DAG's name and result.
   */
  private void readDags(LogFolder folder, List<LogFolder.Log> logs) {
    List<String> lines = new ArrayList<>();
    for (LogFolder.Log log :
        Iterables.limit(Iterables.filter(logs, LogFolder::isOfDag), MAX_DAGS)) {
      try (SeekableByteChannel file = folder.open(log).orElse(null)) {
        if (file != null) {
          LogTail ends = new LogTail(file, log.attributes.size());
          lines.add(masterLines(ends.firstLines(DAG_EDGE_BYTES)).findFirst().orElse(""));
          masterLines(ends.lastLines(DAG_EDGE_BYTES))
              .filter(line -> line.contains("dag_"))
              .forEach(lines::add);
        }
      } catch (IOException failure) {
        tails.miss("log " + log.name, failure);
      }
    }
    String text = String.join("\n", lines);
    if (!text.isEmpty() && memory.tryAcquire(text.length())) {
      reservedBytes += text.length();
      tails.texts.put("syslog_dag", text);
    }
  }

  private static Stream<String> masterLines(String text) {
    return Splitter.on('\n').splitToStream(text).filter(line -> line.contains("DAGAppMaster"));
  }

  private boolean hold(LogFolder folder, LogFolder.Log log) {
    try {
      Optional<SeekableByteChannel> file = folder.open(log);
      if (file.isPresent()) {
        files.put(log, file.get());
        return true;
      }
      tails.miss("log " + log.name, "it is a link, or not a regular file, so it was not read.");
    } catch (IOException failure) {
      tails.miss("log " + log.name, failure);
    }
    return false;
  }

  boolean wasFound() {
    return found;
  }

  boolean wasReadAtOnce() {
    return readAtOnce;
  }

  boolean holdsFiles() {
    return !files.isEmpty();
  }

  /** Returns false while there is no room for their text. */
  boolean reserveMemory() {
    int bytes =
        files.keySet().stream()
            .mapToInt(log -> (int) Math.min(log.attributes.size(), TAIL_BYTES))
            .sum();
    boolean reserved = memory.tryAcquire(bytes);
    reservedBytes += reserved ? bytes : 0;
    return reserved;
  }

  void releaseMemory() {
    memory.release(reservedBytes);
    reservedBytes = 0;
  }

  /** Reads the end of each file, as it was when it was opened, and closes it. */
  void read() {
    files.forEach(this::read);
    close();
  }

  private void read(LogFolder.Log log, SeekableByteChannel file) {
    try {
      LogTail tail = new LogTail(file, log.attributes.size());
      String lines = tail.lastLines(TAIL_BYTES);
      if (log.attributes.size() <= TAIL_BYTES || lines.length() >= TAIL_BYTES / 4) {
        tails.texts.put(log.name, lines);
        return;
      }
      // One line fills most of the tail, and an error's name is at the start of its line.
      Optional<String> start = tail.startOfLineBefore(TAIL_BYTES);
      tails.texts.put(log.name, start.orElse("") + lines);
      if (start.isPresent()) {
        tails.unchecked.add(
            "The container's log " + log.name + ": only the start of a very long line was read.");
      } else {
        tails.miss(
            "log " + log.name, "a line near its end is longer than 16 MiB, and was not read.");
      }
    } catch (IOException failure) {
      tails.miss("log " + log.name, failure);
    }
  }

  Tails tails() {
    return tails;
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
