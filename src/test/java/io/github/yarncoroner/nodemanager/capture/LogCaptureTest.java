package io.github.yarncoroner.nodemanager.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.FakeClock;
import io.github.yarncoroner.lab.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogCaptureTest {
  @TempDir Path root;
  private final FakeClock clock = new FakeClock();
  private final List<Runnable> hung = new ArrayList<>();
  private boolean hanging;

  /** Does each read at once, unless the test has made the disk hang. */
  private LogCapture capture(int maxOpenFiles) {
    return new LogCapture(
        List.of(root.resolve("logs")),
        maxOpenFiles,
        work -> (hanging ? (Executor) hung::add : (Executor) Runnable::run).execute(work),
        () -> {},
        clock);
  }

  private Path folder(int container, String script) throws Exception {
    Path folder =
        Files.createDirectories(
            root.resolve("logs/" + Cases.APPLICATION + "/" + Cases.container(container)));
    Files.writeString(
        Files.createDirectories(root.resolve("private")).resolve("keytab"), "the key");
    Shell.sh("cd " + folder + "; PRIVATE=" + root + "/private; " + script);
    return folder;
  }

  private static CapturedLogs open(LogCapture capture, int container, String user) {
    return capture.capture(
        ImmutableLogRequest.builder().containerId(Cases.container(container)).user(user).build());
  }

  private static Tails read(CapturedLogs logs) {
    return logs.take().orElseThrow();
  }

  private Tails tails(String script) throws Exception {
    folder(2, script);
    return read(open(capture(100), 2, "etl"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ln -s $PRIVATE/keytab stderr",
        "ln $PRIVATE/keytab stderr",
        "mkfifo stderr",
        "rmdir $PWD; ln -s $PRIVATE $PWD",
        "rmdir $PWD"
      })
  void refusesWhatIsNoPlainLogAndSaysSo(String script) throws Exception {
    Tails tails = tails(script);

    assertThat(tails.texts).isEmpty();
    assertThat(tails.unchecked).hasSize(1);
    assertThat(tails.missed()).isTrue();
  }

  @Test
  void readsOnlyWholeLinesAtTheEndOfAHugeFile() throws Exception {
    assertThat(tails("truncate -s 100G stdout; printf 'cut\\nlast\\n' >>stdout").texts)
        .containsEntry("stdout", "\nlast\n");
  }

  @Test
  void amongThousandsOfFilesReadsTheUsualOnesAndSaysWhatItLeft() throws Exception {
    Tails tails =
        tails("for name in a{1..5000} stderr stdout launch_container.sh; do echo x >$name; done");

    assertThat(tails.texts)
        .hasSize(OpenLogs.MAX_FILES)
        .containsKeys("stderr", "stdout")
        .doesNotContainKey("launch_container.sh");
    assertThat(tails.unchecked).singleElement().asString().contains("more than 1,000 files");
  }

  @Test
  void capturedLogsOutliveTheirDeletionAndAreThenClosed() throws Exception {
    Path folder = folder(2, "echo kept >stderr");
    LogCapture capture = capture(100);
    CapturedLogs logs = open(capture, 2, "etl");
    MoreFiles.deleteRecursively(folder);

    assertThat(read(logs).texts).containsEntry("stderr", "kept\n");
    assertThat(capture.openFiles()).isZero();
  }

  @Test
  void holdsNoMoreTextAndNoMoreFilesThanAllowedAndSaysWhatThatCost() throws Exception {
    folder(2, "head -c 256K <(yes) >stderr");
    LogCapture capture = capture(2);
    List<CapturedLogs> inMemory = Stream.generate(() -> open(capture, 2, "etl")).limit(64).toList();
    List<CapturedLogs> onlyOpen = List.of(open(capture, 2, "etl"), open(capture, 2, "etl"));
    assertThat(onlyOpen.get(0).take()).isEmpty();
    assertThat(read(open(capture, 2, "etl")).unchecked)
        .singleElement()
        .asString()
        .contains("no more files");
    inMemory.forEach(CapturedLogs::close);
    assertThat(onlyOpen).allMatch(logs -> read(logs).texts.containsKey("stderr"));
    assertThat(capture.openFiles()).isZero();
  }

  @Test
  void hungReadsDelayNoOtherContainerAndAreGivenUp() throws Exception {
    folder(2, "echo x >stderr");
    LogCapture capture = capture(100);
    List<CapturedLogs> stalled = new ArrayList<>();
    hanging = true;
    for (int i = 0; i < DiskQueue.MAX_THREADS; i++) {
      stalled.add(open(capture, 2, "hostile"));
      clock.advance(DiskQueue.STALL);
    }
    hanging = false;

    assertThat(hung).hasSize(DiskQueue.MAX_THREADS_OF_USER);
    assertThat(read(open(capture, 2, "etl")).texts).containsKey("stderr");

    assertThat(read(stalled.get(0)).unchecked).singleElement().asString().contains("no answer");
    stalled.forEach(CapturedLogs::close);
    hung.forEach(Runnable::run);
    assertThat(capture.openFiles()).isZero();
    assertThat(read(open(capture, 2, "hostile")).missed()).isFalse();
  }

  @Test
  void refusedReadMayAddToTheQueueOfADiskWhoseThreadsAllHang() {
    DiskQueue disk = new DiskQueue(0, hung::add, clock);
    for (int i = 0; i < DiskQueue.MAX_THREADS; i++) {
      clock.advance(DiskQueue.STALL);
      disk.submit("user" + i, () -> {});
    }
    OpenLogs logs = new OpenLogs(root, null, 0, new Semaphore(0), disk.memory);
    List<CompletableFuture<?>> waiting = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      waiting.add(disk.submit("etl", () -> {}).whenComplete((done, refused) -> disk.close(logs)));
    }
    clock.advance(DiskQueue.STALL);
    disk.keepMoving();
    assertThat(waiting).allMatch(CompletableFuture::isCompletedExceptionally);
  }
}
