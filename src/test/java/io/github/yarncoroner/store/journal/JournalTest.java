package io.github.yarncoroner.store.journal;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static io.github.yarncoroner.common.text.Sizes.KIB;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
  @TempDir Path folder;
  private final List<String> log = new ArrayList<>();

  private Journal open(long maxBytes) {
    return new Journal(
        new StateFolder(folder.resolve("state"), "", log::add),
        maxBytes,
        Duration.ofDays(1),
        ServiceClock.SYSTEM);
  }

  private static void add(Journal journal, Cause cause, int... numbers) {
    Arrays.stream(numbers).forEach(number -> journal.add(Cases.finding(number, cause)));
    journal.flush();
  }

  private static List<Integer> drain(Cursor cursor) {
    List<Integer> numbers = new ArrayList<>();
    for (List<Entry> batch; !(batch = cursor.next(100)).isEmpty(); cursor.done()) {
      batch.forEach(entry -> numbers.add(Integer.valueOf(entry.id().replaceAll(".*_", ""))));
    }
    return numbers;
  }

  private Path segment() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("state/journal"))) {
      return files.sorted().findFirst().orElseThrow();
    }
  }

  @Test
  void restartNeitherLosesNorDoubles() throws Exception {
    Journal first = open(GIB);
    Cursor cursor = first.cursor("timeline", EntryType.IN_TIMELINE);
    add(first, Cause.UNKNOWN, 1);
    drain(cursor);
    add(first, Cause.UNKNOWN, 2);
    cursor.next(100);

    Journal second = open(GIB);
    Cursor resumed = second.cursor("timeline", EntryType.IN_TIMELINE);
    assertThat(resumed.backlog()).isEqualTo(1);
    add(second, Cause.UNKNOWN, 1, 2, 3);
    assertThat(drain(resumed)).containsExactly(2, 3);
  }

  @Test
  void entryIsOnDiskBeforeItIsSent() throws Exception {
    Journal journal = open(GIB);
    Cursor cursor = journal.cursor("timeline", EntryType.IN_TIMELINE);
    journal.add(Cases.finding(1, Cause.UNKNOWN));

    assertThat(drain(cursor)).isEmpty();
    journal.flush();
    assertThat(drain(cursor)).containsExactly(1);
  }

  @Test
  void findingWithADamagedCurveIsNotRead() {
    String json = Json.write(Cases.typical());

    assertThat(Json.read(json, Finding.class)).isPresent();
    assertThat(Json.read(json.replace("[[0,", "[["), Finding.class)).isEmpty();
  }

  @Test
  void tornLineCostsThatLineAlone() throws Exception {
    add(open(GIB), Cause.UNKNOWN, 1);
    Files.writeString(segment(), "{\"format\":1,\"contai", StandardOpenOption.APPEND);
    Journal journal = open(GIB);
    add(journal, Cause.UNKNOWN, 2);

    assertThat(drain(journal.cursor("timeline", EntryType.IN_TIMELINE))).containsExactly(1, 2);
  }

  @Test
  void whileTheDiskFailsFindingsAreServedFromMemoryAndWrittenLater() throws Exception {
    Files.createFile(folder.resolve("state"));
    Journal journal = open(GIB);
    Cursor cursor = journal.cursor("timeline", EntryType.IN_TIMELINE);
    add(journal, Cause.UNKNOWN, 1);
    add(journal, Cause.UNKNOWN, 2);
    assertThat(drain(cursor)).containsExactly(1, 2);
    assertThat(log)
        .singleElement()
        .asString()
        .contains("can't write its state folder", "install -d");

    Files.delete(folder.resolve("state"));
    assertThat(journal.flush()).isTrue();
    assertThat(Files.readAllLines(segment())).hasSize(2);
  }

  @Test
  void fullMemoryDropsBenignFindingsFirstAndCountsThem() throws Exception {
    Files.createFile(folder.resolve("state"));
    Journal journal = open(GIB);
    add(journal, Cause.UNKNOWN, 1);
    add(journal, Cause.PREEMPTED, IntStream.rangeClosed(2, Journal.MAX_WAITING + 5).toArray());

    assertThat(journal.dropped()).isEqualTo(5);
    assertThat(drain(journal.cursor("timeline", EntryType.IN_TIMELINE)))
        .hasSize(Journal.MAX_WAITING)
        .contains(1);
  }

  @Test
  void pastItsSizeTheOldestGoAndAreCounted() throws Exception {
    Journal journal = open(64 * KIB);
    Cursor cursor = journal.cursor("timeline", EntryType.IN_TIMELINE);
    IntStream.rangeClosed(1, 400).forEach(number -> add(journal, Cause.UNKNOWN, number));
    List<Integer> left = drain(cursor);

    assertThat(left).endsWith(400).doesNotContain(1).hasSize(400 - (int) cursor.lost());
    assertThat(Long.parseLong(Shell.sh("cat " + folder + "/state/journal/* | wc -c")))
        .isLessThan(66 * KIB);
  }

  @Test
  void pastItsAgeASegmentGoes() throws Exception {
    Journal journal = open(GIB);
    add(journal, Cause.UNKNOWN, 1);
    segment().toFile().setLastModified(1000);
    journal.trim();

    assertThat(folder.resolve("state/journal")).isEmptyDirectory();
  }

  @Test
  void filesArePrivateUnlessAGroupIsNamed() throws Exception {
    add(open(GIB), Cause.UNKNOWN, 1);
    String modes = "cd " + folder + "; stat -c %a state state/journal state/journal/* | xargs";
    assertThat(Shell.sh(modes)).isEqualTo("700 700 600");

    new StateFolder(folder.resolve("state"), Shell.sh("id -gn"), log::add).prepare();
    assertThat(Shell.sh(modes)).isEqualTo("750 750 640");
  }

  @Test
  void publishingGoesOnAfterTheJournalIsCut() throws Exception {
    Journal journal = open(GIB);
    Cursor cursor = journal.cursor("timeline", EntryType.IN_TIMELINE);
    add(journal, Cause.UNKNOWN, 1, 2);
    drain(cursor);
    add(journal, Cause.UNKNOWN, 3);

    Files.writeString(segment(), "");
    add(journal, Cause.UNKNOWN, 4);

    assertThat(cursor.backlog()).isEqualTo(1);
    assertThat(drain(cursor)).containsExactly(4);
    assertThat(cursor.lost()).isEqualTo(1);
  }

  @Test
  void journalThatWasCutWhileTheServiceWasDownLosesNothingNew() throws Exception {
    Journal first = open(GIB);
    add(first, Cause.UNKNOWN, 1);
    drain(first.cursor("timeline", EntryType.IN_TIMELINE));
    Files.writeString(segment(), "");

    Journal second = open(GIB);
    second.cursor("timeline", EntryType.IN_TIMELINE);
    add(second, Cause.UNKNOWN, 2, 3);

    assertThat(drain(open(GIB).cursor("timeline", EntryType.IN_TIMELINE))).containsExactly(2, 3);
  }
}
