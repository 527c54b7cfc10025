package io.github.yarncoroner.nodemanager.watch;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.model.Memory;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.FakeContainer;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.nodemanager.health.Guard;
import io.github.yarncoroner.nodemanager.track.LifeEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the state folder carries from one run to the next. */
class RestartTest {
  private final FakeContainer container = new FakeContainer(Cases.container(2), 0, "job", 1);
  private FakeNode node;

  @BeforeEach
  void startOneContainer(@TempDir Path folder) throws IOException {
    node = new FakeNode(folder);
    node.start();
    node.tell(LifeEvent.Kind.STARTED, container);
    node.run(1);
  }

  @AfterEach
  void stop() {
    node.stop();
  }

  private Finding afterRestart() {
    node.start();
    node.run(6);
    return Iterables.getOnlyElement(node.findings());
  }

  @Test
  void lostContainerHasItsLatestSizeAndIsMarkedSoThatItOverwritesNothing() {
    container.allocation().set(3 * Sizes.GIB);
    node.run(3);
    node.stop();
    Finding finding = afterRestart();

    assertThat(finding.cause()).isEqualTo(Cause.NODE_LOST);
    assertThat(finding.memory().flatMap(Memory::allocatedBytes)).contains(3 * Sizes.GIB);
    assertThat(finding.afterRestart()).contains(true);
  }

  @ParameterizedTest
  @CsvSource({"live/CONTAINER.json, UNKNOWN", "kernel.json, NODE_LOST"})
  void damagedFileIsCountedAndTheFindingSaysSo(String file, Cause expected) throws IOException {
    node.stop();
    Files.writeString(
        node.state.resolve(file.replace("CONTAINER", container.id())), "{\"format\":1,\"cont");
    Finding finding = afterRestart();

    assertThat(finding.cause()).isEqualTo(expected);
    assertThat(finding.unchecked()).anyMatch(note -> note.contains("damaged"));
    assertThat(node.measures.get(Measure.RECORDS_UNREADABLE)).isEqualTo(1);
  }

  @ParameterizedTest(name = "with a restart before its end: {0}")
  @ValueSource(booleans = {false, true})
  void secretsOfEachLaunchStayOutOfTheFinding(boolean restart) throws IOException {
    for (String secret : List.of("upgraded-Zq9", "again-Zq9")) {
      node.tell(LifeEvent.Kind.REINITIALIZED, container.withEnvironment("DB_PASSWORD", secret));
      node.tell(LifeEvent.Kind.STARTED, container.withEnvironment("DB_PASSWORD", secret));
    }
    node.run(1);
    if (restart) {
      node.stop();
      node.start(container.id());
      node.tell(LifeEvent.Kind.STARTED, container);
    }
    node.writeLog(container.id(), "stderr", "java.io.IOException: refused upgraded-Zq9 again-Zq9");
    node.tell(LifeEvent.Kind.ENDED, container);
    node.run(6);

    assertThat(Json.write(Iterables.getOnlyElement(node.findings())))
        .doesNotContain("Zq9")
        .contains(restart ? "may hold secrets" : "refused [redacted] [redacted]");
  }

  @ParameterizedTest(name = "its exit code file is there: {0}")
  @ValueSource(booleans = {true, false})
  void endDuringAnOutageHasItsOwnTimeOrSaysThatItHasNone(boolean recorded) throws IOException {
    node.stop();
    Instant exited = node.clock.now().plusSeconds(60).truncatedTo(ChronoUnit.SECONDS);
    Path folder = node.local.resolve("nmPrivate/" + Cases.APPLICATION + "/" + container.id());
    if (recorded) {
      Files.setLastModifiedTime(
          Files.writeString(
              Files.createDirectories(folder).resolve(container.id() + ".pid.exitcode"), "1"),
          FileTime.from(exited));
    }
    node.clock.advance(Duration.ofHours(1));
    node.start(container.id());
    node.tell(LifeEvent.Kind.STARTED, container);
    node.tell(LifeEvent.Kind.ENDED, container);
    node.run(6);
    Finding finding = Iterables.getOnlyElement(node.findings());
    assertThat(finding.finishedAt().orElseThrow().equals(exited)).isEqualTo(recorded);
    assertThat(finding.unchecked().toString().contains("When it ended")).isEqualTo(!recorded);
  }

  @ParameterizedTest(name = "status {0} gives {1} findings")
  @CsvSource({"3, 1", "143, 0", "0, 0"})
  void replayedFailureOfAContainerWithoutAFileIsReportedOnce(int status, int findings) {
    FakeContainer brief = new FakeContainer(Cases.container(3), 0, "job", status);
    for (int restart = 0; restart < 2; restart++) {
      node.stop();
      node.start(container.id(), brief.id());
      node.tell(LifeEvent.Kind.REPLAYED, brief);
      node.run(6);
      assertThat(node.findings()).hasSize(findings);
    }
  }

  @Test
  void changeOfTheKernelLogIsSaidToHideTheOutagesKills() throws IOException {
    node.stop();
    Path other = Files.createFile(node.kernelLog.resolveSibling("syslog"));
    node.settings.put(Settings.KERNEL_LOG.name(), other.toString());
    assertThat(afterRestart().unchecked()).anyMatch(note -> note.contains("reads another log"));
    node.stop();
    node.start();
    assertThat(node.measures.get(Measure.RECORDS_UNREADABLE)).isOne();
  }

  @Test
  void secondServiceOnTheSameFolderStopsAndKeepsNoEvents() {
    Watch second = new Watch(node.measures, new Guard(node.measures), node.clock);
    second.start(() -> Optional.of(node.node()));
    Lab.eventually().until(() -> !second.isOpen());
    flood(second);

    assertThat(node.findings()).isEmpty();
    assertThat(node.measures.get(Measure.EVENTS_DROPPED)).isZero();
  }

  @Test
  void serviceThatCannotStartKeepsNoEvents() {
    Watch broken = new Watch(node.measures, new Guard(node.measures), node.clock);
    flood(broken);
    assertThat(node.measures.get(Measure.EVENTS_DROPPED)).isEqualTo(3);

    broken.start(
        () -> {
          throw new NoClassDefFoundError();
        });
    Lab.eventually().until(() -> !broken.isOpen());
    flood(broken);
    assertThat(node.measures.get(Measure.EVENTS_DROPPED)).isEqualTo(3);
    Lab.eventually().until(() -> node.measures.get(Measure.THREADS_STOPPED) == 1);
  }

  private void flood(Watch watch) {
    LifeEvent event = new LifeEvent(LifeEvent.Kind.STARTED, container, null, null, node.clock);
    IntStream.range(0, Intake.MAX_QUEUED_EVENTS + 3).forEach(i -> watch.offer(event));
  }
}
