package io.github.yarncoroner.linux.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileFeedTest {
  @TempDir Path folder;
  private final List<Integer> pids = new ArrayList<>();
  private final KernelLogParser parser =
      new KernelLogParser("log", kill -> pids.add(kill.pid().orElseThrow()));

  private Path log(String name, int pid) throws IOException {
    return Files.writeString(
        folder.resolve(name),
        Lab.killLine(pid, "java"),
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
  }

  private void drain(FileFeed feed) throws IOException {
    for (int i = 0; i < 3; i++) {
      feed.poll(parser);
    }
    parser.finish();
  }

  @Test
  void beginsAtTheEndAndFollowsARename() throws IOException {
    FileFeed feed = new FileFeed(log("messages", 1), Optional.empty());
    Files.move(log("messages", 2), folder.resolve("messages.1"));
    Files.createFile(folder.resolve("messages"));
    drain(feed);
    log("messages.1", 3);
    log("messages", 4);
    drain(feed);

    assertThat(pids).containsExactly(2, 3, 4);
  }

  @Test
  void followsCopyTruncateEvenWhenTheFileHasGrownPastTheCursor() throws IOException {
    FileFeed feed = new FileFeed(log("messages", 1), Optional.empty());
    Files.copy(log("messages", 2), folder.resolve("messages-20260502"));
    Files.writeString(
        folder.resolve("messages"), Lab.killLine(3, "java") + Lab.killLine(4, "java"));
    drain(feed);

    assertThat(pids).containsExactly(2, 3, 4);
  }

  @Test
  void resumesFromASavedCursorAcrossTwoRotations() throws IOException {
    String cursor = new FileFeed(log("messages", 1), Optional.empty()).cursor();
    Files.move(log("messages", 2), folder.resolve("messages.2")).toFile().setLastModified(1000);
    log("messages.1", 3);
    drain(new FileFeed(log("messages", 4), Optional.of(cursor)));

    assertThat(pids).containsExactly(2, 3, 4);
  }

  @Test
  void logThatWasEmptyIsFoundAfterItsRotation() throws IOException {
    String cursor =
        new FileFeed(Files.createFile(folder.resolve("messages")), Optional.empty()).cursor();
    Files.move(log("messages", 1), folder.resolve("messages.1"));
    drain(new FileFeed(log("messages", 2), Optional.of(cursor)));

    assertThat(pids).containsExactly(1, 2);
  }

  @Test
  void cursorStaysBeforeALineThatIsHalfWritten() throws IOException {
    Path file = log("messages", 1);
    FileFeed before = new FileFeed(file, Optional.empty());
    String line = Lab.killLine(2, "java");
    Files.writeString(file, line.substring(0, 70), StandardOpenOption.APPEND);
    drain(before);
    Files.writeString(file, line.substring(70), StandardOpenOption.APPEND);
    drain(new FileFeed(file, Optional.of(before.cursor())));

    assertThat(pids).containsExactly(2);
  }

  @ParameterizedTest(name = "it was empty: {0}")
  @ValueSource(booleans = {false, true})
  void readsOnInALogThatWasRotatedAndZippedAtOnce(boolean wasEmpty) throws Exception {
    Shell.sh("gzip " + log("messages.3", 9) + "; touch -d yesterday " + folder + "/messages.3.gz");
    Path live = wasEmpty ? Files.createFile(folder.resolve("messages")) : log("messages", 1);
    String cursor = new FileFeed(live, Optional.empty()).cursor();
    Files.move(log("messages", 2), folder.resolve("messages.2"));
    log("messages.1", 3);
    Shell.sh("cd " + folder + "; touch -d '1 minute ago' messages.2; gzip messages.[12]");
    FileFeed feed = new FileFeed(log("messages", 4), Optional.of(cursor));
    drain(feed);

    assertThat(pids).containsExactly(2, 3, 4);
    assertThat(feed.takeGap()).isFalse();
  }

  @Test
  void tellsOnceOfTextThatRotationDeleted() throws IOException {
    FileFeed feed = new FileFeed(log("messages", 1), Optional.empty());
    Files.delete(log("messages", 2));
    log("messages", 3);
    drain(feed);

    assertThat(pids).containsExactly(3);
    assertThat(List.of(feed.takeGap(), feed.takeGap())).containsExactly(true, false);
  }
}
