package io.github.yarncoroner.watch;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.alert.Measure;
import io.github.yarncoroner.alert.Measures;
import io.github.yarncoroner.journal.JournalArchive;
import io.github.yarncoroner.journal.StateFolder;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.FakeContainer;
import io.github.yarncoroner.lab.FakeProc;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.model.Cause;
import io.github.yarncoroner.model.Confidence;
import io.github.yarncoroner.model.EntryType;
import io.github.yarncoroner.model.Finding;
import io.github.yarncoroner.model.ImmutableQuery;
import io.github.yarncoroner.model.LiveRecord;
import io.github.yarncoroner.settings.Settings;
import io.github.yarncoroner.settings.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The whole watch over a made-up /proc. The guest suite proves the same on a real kernel. */
class WatchTest {
  @TempDir Path folder;
  private final Measures measures = new Measures();
  private final Watch watch = new Watch(measures, new Guard(measures));
  private final Map<String, String> settings = new HashMap<>();
  private FakeProc proc;
  private Path log;

  @BeforeEach
  void prepare() throws IOException {
    proc = new FakeProc(folder.resolve("proc"));
    log = Files.createFile(folder.resolve("messages"));
    settings.putAll(
        Map.of(
            Settings.STATE_DIR.name(),
            folder + "/state",
            Settings.KERNEL_LOG.name(),
            log.toString(),
            Settings.SAMPLE_INTERVAL.name(),
            "200ms",
            Settings.KERNEL_LINE_WAIT.name(),
            "1s"));
  }

  @AfterEach
  void stop() {
    watch.stop();
    assertThat(measures.get(Measure.INTERNAL_ERRORS)).isZero();
  }

  private void start() {
    watch.start(
        () ->
            Optional.of(
                ImmutableNode.builder()
                    .name("worker-01")
                    .site(new Site(settings))
                    .proc(proc.root)
                    .build()));
    Lab.eventually().until(() -> measures.get(Measure.LAST_TICK_SECONDS) > 0);
  }

  /** Its shell has pid 100, and its JVM 101. */
  private FakeContainer running(int exitStatus) throws IOException {
    proc.process(100, "bash", 2, 50, 1);
    proc.process(101, "java", 100, 51, 500);
    start();
    FakeContainer container =
        new FakeContainer(Cases.container(2), 100, Cases.EXECUTOR, exitStatus);
    watch.offer(new LifeEvent(LifeEvent.Kind.STARTED, container, null));
    Lab.eventually()
        .until(
            () ->
                StateFolder.at(folder.resolve("state"))
                    .read("live/" + container.id() + ".json", LiveRecord.class)
                    .filter(record -> record.processes().size() == 2)
                    .isPresent());
    return container;
  }

  private Finding end(FakeContainer container, String line) throws IOException {
    Files.writeString(log, line, StandardOpenOption.APPEND);
    watch.offer(new LifeEvent(LifeEvent.Kind.ENDED, container, null));
    return Lab.eventually().until(this::findings, found -> !found.isEmpty()).get(0);
  }

  private List<Finding> findings() {
    return new JournalArchive(folder.resolve("state"))
        .all(EntryType.CORONER_FINDING, Finding.class, ImmutableQuery.builder().build());
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "confirmed by the counter, oom_kill 1, KERNEL_OOM_NODE, 0",
    "forged, oom_kill 0, UNEXPLAINED_SIGKILL, 1"
  })
  void syslogLineIsCheckedAgainstTheCounter(
      String claim, String vmstat, Cause expected, long contradicted) throws IOException {
    FakeContainer container = running(137);
    proc.end(101);
    proc.write("vmstat", vmstat);

    assertThat(end(container, Lab.killLine(101, "java")).cause()).isEqualTo(expected);
    assertThat(measures.get(Measure.LINES_CONTRADICTED)).isEqualTo(contradicted);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5, -5})
  void kernelWithoutACounterIsBelievedInAnyTimeZone(int hoursOff) throws Exception {
    proc.write("vmstat", "");
    FakeContainer container = running(137);
    proc.end(101);
    String time =
        DateTimeFormatter.ofPattern("MMM ppd HH:mm:ss", Locale.US)
            .format(LocalDateTime.now().plusHours(hoursOff));

    assertThat(end(container, Lab.killLine(101, "java").replaceFirst("\\S+", time)))
        .extracting(Finding::cause, Finding::confidence)
        .containsExactly(Cause.KERNEL_OOM_NODE, Confidence.CERTAIN);
  }

  @Test
  void withoutALogTheCounterSpeaksAndTheFindingGivesTheFix() throws IOException {
    settings.put(Settings.KERNEL_LOG.name(), folder + "/missing");
    FakeContainer container = running(137);
    proc.counter(1);
    Finding finding = end(container, "");

    assertThat(finding)
        .extracting(Finding::cause, Finding::confidence)
        .containsExactly(Cause.KERNEL_OOM, Confidence.LIKELY);
    assertThat(finding.unchecked())
        .anyMatch(
            note ->
                note.contains("no readable log explains") && note.contains("kernel-log to auto"));
  }

  @Test
  void killOfAReusedPidIsNotTheContainers() throws Exception {
    FakeContainer container = running(1);
    proc.process(101, "postgres", 1, 9000, 4000);
    Thread.sleep(1500);
    proc.end(101);
    proc.counter(1);

    assertThat(end(container, Lab.killLine(101, "postgres")).cause())
        .isEqualTo(Cause.APPLICATION_ERROR);
  }

  @Test
  void finishedMapTaskIsOnlyCounted() {
    start();
    watch.offer(
        new LifeEvent(
            LifeEvent.Kind.ENDED,
            new FakeContainer(
                Cases.container(2), 0, "java org.apache.hadoop.mapred.YarnChild", -105),
            null));

    Lab.eventually().until(() -> measures.get(Cause.STOPPED_BY_APPLICATION) == 1);
    assertThat(findings()).isEmpty();
  }

  @Test
  void fullQueueDropsAndCounts() {
    LifeEvent event =
        new LifeEvent(
            LifeEvent.Kind.STARTED, new FakeContainer(Cases.container(2), 0, "", 0), null);
    IntStream.range(0, Watch.MAX_QUEUED_EVENTS + 3).forEach(i -> watch.offer(event));

    assertThat(measures.get(Measure.EVENTS_DROPPED)).isEqualTo(3);
  }
}
