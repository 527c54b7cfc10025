package io.github.yarncoroner.nodemanager.watch;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.FakeContainer;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.nodemanager.track.LifeEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills over a made-up /proc. The guest suite proves the same on a real kernel. */
class KillsTest {
  private FakeNode node;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    node = new FakeNode(folder);
  }

  @AfterEach
  void stop() {
    node.stop();
    assertThat(node.measures.get(Measure.INTERNAL_ERRORS)).isZero();
  }

  /** Its shell has pid 100, and its JVM 101. */
  private FakeContainer running(int exitStatus) throws IOException {
    node.proc.process(100, "bash", 2, 50, 1);
    node.proc.process(101, "java", 100, 51, 500);
    node.start();
    FakeContainer container =
        new FakeContainer(Cases.container(2), 100, Cases.EXECUTOR, exitStatus);
    node.tell(LifeEvent.Kind.STARTED, container);
    node.run(3);
    return container;
  }

  private Finding end(FakeContainer container, String line) throws IOException {
    Files.writeString(node.kernelLog, line, StandardOpenOption.APPEND);
    node.tell(LifeEvent.Kind.ENDED, container);
    node.run(31);
    return Iterables.getOnlyElement(node.findings());
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "confirmed by the counter, oom_kill 1, KERNEL_OOM_NODE, 0",
    "forged, oom_kill 0, UNEXPLAINED_SIGKILL, 1"
  })
  void syslogLineIsCheckedAgainstTheCounter(
      String claim, String vmstat, Cause expected, long contradicted) throws IOException {
    FakeContainer container = running(137);
    node.proc.end(101);
    node.proc.write("vmstat", vmstat);

    assertThat(end(container, Lab.killLine(101, "java")).cause()).isEqualTo(expected);
    assertThat(node.measures.get(Measure.LINES_CONTRADICTED)).isEqualTo(contradicted);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5, -5})
  void kernelWithoutACounterIsBelievedInAnyTimeZone(int hoursOff) throws Exception {
    node.proc.write("vmstat", "");
    FakeContainer container = running(137);
    node.proc.end(101);
    String time =
        DateTimeFormatter.ofPattern("MMM ppd HH:mm:ss", Locale.US)
            .format(LocalDateTime.now().plusHours(hoursOff));

    assertThat(end(container, Lab.killLine(101, "java").replaceFirst("\\S+", time)))
        .extracting(Finding::cause, Finding::confidence)
        .containsExactly(Cause.KERNEL_OOM_NODE, Confidence.CERTAIN);
  }

  @Test
  void withoutALogTheCounterSpeaksAndTheFindingGivesTheFix() throws IOException {
    node.settings.put(Settings.KERNEL_LOG.name(), node.kernelLog + "-missing");
    FakeContainer container = running(137);
    node.proc.counter(1);
    Finding finding = end(container, "");

    assertThat(finding)
        .extracting(Finding::cause, Finding::confidence)
        .containsExactly(Cause.KERNEL_OOM, Confidence.LIKELY);
    assertThat(finding.unchecked())
        .anyMatch(
            note ->
                note.contains("no readable log explains") && note.contains("kernel-log to auto"));
  }

  @ParameterizedTest(name = "{0} counted, and two containers got SIGKILL {1} s apart: {2}")
  @CsvSource({
    "2, 0, KERNEL_OOM",
    "2, 1, KERNEL_OOM",
    "1, 0, UNEXPLAINED_SIGKILL",
    "1, 1, UNEXPLAINED_SIGKILL"
  })
  void countedKillsAreBlamedOnlyIfThereIsOneForEach(int counted, int apart, Cause expected)
      throws IOException {
    node.settings.put(Settings.KERNEL_LOG.name(), node.kernelLog + "-missing");
    node.start();
    node.proc.counter(counted);
    node.tell(LifeEvent.Kind.ENDED, new FakeContainer(Cases.container(2), 0, "job", 137));
    node.run(apart);
    node.tell(LifeEvent.Kind.ENDED, new FakeContainer(Cases.container(3), 0, "job", 137));
    node.run(10);

    assertThat(node.findings()).extracting(Finding::cause).containsExactly(expected, expected);
  }

  @Test
  void killOfAReusedPidIsNotTheContainers() throws Exception {
    FakeContainer container = running(1);
    node.proc.process(101, "postgres", 1, 9000, 4000);
    node.run(5);
    node.proc.end(101);
    node.proc.counter(1);

    assertThat(end(container, Lab.killLine(101, "postgres")).cause())
        .isEqualTo(Cause.APPLICATION_ERROR);
  }
}
