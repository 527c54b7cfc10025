package io.github.yarncoroner.nodemanager.capture;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.sun.management.UnixOperatingSystemMXBean;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.time.ServiceClock;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.OperatingSystemMXBean;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;

/**
 * Opens the logs of containers that have ended. Log aggregation deletes them within a second of
 * their application's end, and an open file outlives its deletion. Any thread may call this, and no
 * call waits for a disk.
 */
public final class LogCapture {
  private static final int MAX_OPEN_FILES = 2048;

  private static final int REMEMBERED_JOBS = 200;

  /** The text that has been read and not yet judged. The disks share it equally. */
  private static final int MAX_TEXT_BYTES = 16 * 1024 * 1024;

  /** Once half of the files are in use, a container gets only this many, so that more get some. */
  private static final int FILES_WHEN_SHORT = 3;

  private final Map<Path, DiskQueue> disks = new LinkedHashMap<>();
  private final DiskQueue workFolders;
  private final Cache<String, CompletableFuture<Map<String, String>>> settings =
      CacheBuilder.newBuilder().maximumSize(REMEMBERED_JOBS).build();
  private final int maxOpenFiles;
  private final Semaphore openFiles;
  private final Runnable onProgress;
  private final ServiceClock clock;

  /** {@code onProgress} is run whenever a container's logs may have become ready. */
  public LogCapture(
      List<Path> logRoots,
      int maxOpenFiles,
      Executor threads,
      Runnable onProgress,
      ServiceClock clock) {
    int share =
        Math.max(
            MAX_TEXT_BYTES / Math.max(1, logRoots.size()),
            OpenLogs.MAX_FILES * OpenLogs.TAIL_BYTES);
    logRoots.forEach(root -> disks.put(root, new DiskQueue(share, threads, clock)));
    this.workFolders = new DiskQueue(0, threads, clock);
    this.onProgress = onProgress;
    this.maxOpenFiles = maxOpenFiles;
    this.openFiles = new Semaphore(maxOpenFiles);
    this.clock = clock;
  }

  /** A quarter of what this process may open, so that the NodeManager never runs short. */
  public static int safeNumberOfOpenFiles() {
    OperatingSystemMXBean system = ManagementFactory.getOperatingSystemMXBean();
    long limit =
        system instanceof UnixOperatingSystemMXBean
            ? ((UnixOperatingSystemMXBean) system).getMaxFileDescriptorCount()
            : 1024;
    return (int) Math.min(MAX_OPEN_FILES, limit / 4);
  }

  /** Has the files opened at once, and read as soon as there is memory for them. */
  public CapturedLogs capture(LogRequest request) {
    Optional<Path> known =
        request.logDir().map(Path::getParent).map(Path::getParent).filter(disks::containsKey);
    CapturedLogs logs = new CapturedLogs(request, onProgress, clock);
    disks.forEach(
        (root, disk) -> {
          if (known.orElse(root).equals(root)) {
            logs.open(disk, new OpenLogs(root, request, filesForOne(), openFiles, disk.memory));
          }
        });
    return logs;
  }

  /**
   * Replaces the post-mortem beside a container's logs, if its folder can be written. An empty text
   * removes it.
   */
  public CompletableFuture<Void> leavePostMortem(String containerId, String user, String text) {
    List<CompletableFuture<?>> writes = new ArrayList<>();
    disks.forEach(
        (root, disk) -> writes.add(disk.submit(user, () -> write(root, containerId, text))));
    return CompletableFuture.allOf(writes.toArray(new CompletableFuture<?>[0]));
  }

  private static void write(Path root, String containerId, String text) {
    try (LogFolder folder = new LogFolder(root, containerId)) {
      folder.replace(Finding.FILE, text);
    } catch (IOException goneOrClosed) {
      // Under the Linux executor the folder belongs to the job's user.
    }
  }

  private int filesForOne() {
    return openFiles() * 2 < maxOpenFiles ? OpenLogs.MAX_FILES : FILES_WHEN_SHORT;
  }

  public int openFiles() {
    return maxOpenFiles - openFiles.availablePermits();
  }

  /** The job's settings in a container's folder. They are read once for each of its attempts. */
  public CompletableFuture<Map<String, String>> jobSettings(
      String containerId, String user, Path workDir, Framework framework) {
    return settings
        .asMap()
        .computeIfAbsent(
            Ids.attemptOf(containerId).orElse(containerId),
            unused -> workFolders.submit(user, () -> JobSettings.in(workDir, framework)));
  }

  /** Call often: it lets waiting reads pass those that have stalled. */
  public void keepMoving() {
    disks.values().forEach(DiskQueue::keepMoving);
    workFolders.keepMoving();
  }
}
