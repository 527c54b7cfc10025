package io.github.yarncoroner.nodemanager.watch;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.model.Memory;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.FakeContainer;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.nodemanager.track.LifeEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    node.tell(LifeEvent.Kind.STARTED, container.withEnvironment("DB_PASSWORD", "upgraded-Zq9"));
    node.tell(LifeEvent.Kind.STARTED, container.withEnvironment("DB_PASSWORD", "again-Zq9"));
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
    assertThat(node.measures.get(Measure.INTERNAL_ERRORS)).isEqualTo(1);
  }

  private void flood(Watch watch) {
    LifeEvent event = new LifeEvent(LifeEvent.Kind.STARTED, container, null, node.clock);
    IntStream.range(0, Watch.MAX_QUEUED_EVENTS + 3).forEach(i -> watch.offer(event));
  }
}
