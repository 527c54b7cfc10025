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
import java.util.function.Predicate;

/**
 * Opens the logs of containers that have ended. Log aggregation deletes them within a second of
 * their application's end, and an open file outlives its deletion. Any thread may call this, and no
 * call waits for a disk.
 */
public final class LogCapture {
  private static final int MAX_OPEN_FILES = 2048;

  private static final int REMEMBERED_JOBS = 200;

  /** Once half of the files are in use, a container gets only this many, so that more get some. */
  private static final int FILES_WHEN_SHORT = 3;

  private final Map<Path, DiskQueue> disks = new LinkedHashMap<>();
  private final DiskQueue workFolders;
  private final Cache<String, CompletableFuture<Map<String, String>>> settings =
      CacheBuilder.newBuilder().maximumSize(REMEMBERED_JOBS).build();
  private final int maxOpenFiles;
  private final Semaphore openFiles;
  private final ServiceClock clock;

  public LogCapture(List<Path> logRoots, int maxOpenFiles, Executor threads, ServiceClock clock) {
    logRoots.forEach(root -> disks.put(root, new DiskQueue(threads, clock)));
    this.workFolders = new DiskQueue(threads, clock);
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

  /**
   * Has the files opened at once, and read when their turn comes.
   *
   * @param logDir where the NodeManager says that its logs are. Without it, every disk is asked.
   * @param showsFinish for a task, tells from the end of its log that it finished
   */
  public CapturedLogs capture(
      String containerId,
      String user,
      Optional<Path> logDir,
      Optional<Predicate<String>> showsFinish) {
    Optional<Path> known =
        logDir.map(Path::getParent).map(Path::getParent).filter(disks::containsKey);
    Map<DiskQueue, CompletableFuture<OpenLogs>> opened = new LinkedHashMap<>();
    disks.forEach(
        (root, disk) -> {
          if (known.orElse(root).equals(root)) {
            opened.put(
                disk,
                disk.submit(
                    user,
                    () -> OpenLogs.open(root, containerId, showsFinish, filesForOne(), openFiles)));
          }
        });
    return new CapturedLogs(user, opened, clock);
  }

  /**
   * Leaves a text beside a container's logs, if its folder can be written, and then runs {@code
   * afterwards}.
   */
  @SuppressWarnings("FutureReturnValueIgnored")
  public void leavePostMortem(String containerId, String user, String text, Runnable afterwards) {
    List<CompletableFuture<Boolean>> writes = new ArrayList<>();
    disks.forEach(
        (root, disk) -> writes.add(disk.submit(user, () -> write(root, containerId, text))));
    CompletableFuture.allOf(writes.toArray(new CompletableFuture<?>[0]))
        .whenComplete((done, refused) -> afterwards.run());
  }

  private static boolean write(Path root, String containerId, String text) {
    try (LogFolder folder = new LogFolder(root, containerId)) {
      folder.create(Finding.FILE, text);
      return true;
    } catch (IOException goneOrClosed) {
      // Under the Linux executor the folder is the job's user's.
      return false;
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
