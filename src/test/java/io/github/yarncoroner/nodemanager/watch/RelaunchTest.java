package io.github.yarncoroner.nodemanager.watch;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.FakeContainer;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.nodemanager.track.LifeEvent;
import io.github.yarncoroner.store.journal.StateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each launch of a container has its own finding, evidence and post-mortem. */
class RelaunchTest {
  private static final String ID = Cases.container(2);
  private static final String HEAP =
      "Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space\n";

  private final FakeContainer container = new FakeContainer(ID, 100, "job", 1);
  private FakeNode node;

  @BeforeEach
  void startFirstLaunch(@TempDir Path folder) throws IOException {
    node = new FakeNode(folder);
    node.settings.put(Settings.TELL_APPLICATIONS.name(), "true");
    node.proc.process(100, "java", 2, 50, 500);
    node.start();
    node.tell(LifeEvent.Kind.STARTED, container);
    node.run(3);
  }

  @AfterEach
  void stop() {
    node.stop();
    assertThat(node.measures.get(Measure.INTERNAL_ERRORS)).isZero();
    assertThat(StateFolder.at(node.state).list("live")).isEmpty();
  }

  private String stamped(String text) {
    return DateTimeFormatter.ofPattern("'['yyyy-MM-dd HH:mm:ss.SSS']'")
            .format(node.clock.now().atZone(ZoneId.systemDefault()))
        + text;
  }

  private Path postMortem() {
    return node.logFolder(ID).resolve(Finding.FILE);
  }

  private Map<String, Cause> causes() {
    return node.findings().stream().collect(toMap(Finding::id, Finding::cause));
  }

  @ParameterizedTest(name = "the second launch ends with {0}")
  @CsvSource({"3, APPLICATION_ERROR", "-105, STOPPED_BY_APPLICATION", "0,"})
  void firstLaunchsLogsAndDiagnosticsSayNothingOfTheSecond(int status, Cause expected)
      throws IOException {
    node.writeLog(ID, "app.log", HEAP);
    String first =
        stamped(
            "Container exited with a non-zero exit code 1. Last 4096 bytes of stderr :\n" + HEAP);
    node.clock.advance(Duration.ofMillis(10));
    node.tell(LifeEvent.Kind.FAILED_AND_RESTARTS, container.withStatus(1, first));
    node.run(1);
    assertThat(postMortem()).content().contains("JVM_HEAP_OOM");

    node.tell(LifeEvent.Kind.STARTED, container);
    node.run(1);
    node.tell(LifeEvent.Kind.ENDED, container.withStatus(status, first + stamped("It ended.")));
    node.run(1);
    assertThat(causes()).containsEntry(ID, Cause.JVM_HEAP_OOM);
    assertThat(causes().get(ID + "-1")).isEqualTo(expected);
    if (expected == Cause.APPLICATION_ERROR) {
      assertThat(postMortem()).content().contains("APPLICATION_ERROR").doesNotContain("HEAP");
    } else {
      assertThat(postMortem()).doesNotExist();
    }
  }

  @Test
  void lateFindingOfTheFirstLaunchLeavesNoFileAfterTheSecondHasSucceeded() throws IOException {
    node.writeLog(ID, "stderr", "working\n");
    node.tell(LifeEvent.Kind.FAILED_AND_RESTARTS, container.withStatus(137, ""));
    node.tell(LifeEvent.Kind.STARTED, container);
    node.tell(LifeEvent.Kind.ENDED, container.withStatus(0, ""));
    node.run(6);
    assertThat(causes()).isEqualTo(Map.of(ID, Cause.UNEXPLAINED_SIGKILL));
    assertThat(postMortem()).doesNotExist();
  }

  @Test
  void logThatTheNextLaunchHasOverwrittenIsNotBlamedOnTheFirst() throws IOException {
    LifeEvent failure =
        new LifeEvent(LifeEvent.Kind.FAILED_AND_RESTARTS, container, null, null, node.clock);
    node.clock.advance(Duration.ofSeconds(1));
    node.writeLog(ID, "stderr", HEAP);
    node.tell(failure);
    node.tell(LifeEvent.Kind.ENDED, container);
    node.run(1);
    assertThat(causes())
        .isEqualTo(Map.of(ID, Cause.APPLICATION_ERROR, ID + "-1", Cause.JVM_HEAP_OOM));
  }

  @Test
  void killOfTheFirstLaunchIsNotTheCauseOfTheSecond() throws IOException {
    node.proc.end(100);
    node.proc.counter(1);
    Files.writeString(node.kernelLog, Lab.killLine(100, "java"), StandardOpenOption.APPEND);
    node.tell(LifeEvent.Kind.FAILED_AND_RESTARTS, container.withStatus(137, ""));
    node.tell(LifeEvent.Kind.STARTED, container);
    node.run(1);
    node.tell(LifeEvent.Kind.ENDED, container);
    node.run(6);
    assertThat(causes())
        .isEqualTo(Map.of(ID, Cause.KERNEL_OOM_NODE, ID + "-1", Cause.APPLICATION_ERROR));
  }

  @Test
  void reinitialisedContainerIsJudgedByItsNewCommandAndPid() throws IOException {
    FakeContainer upgraded = new FakeContainer(ID, 200, Cases.EXECUTOR, 137);
    node.proc.end(100);
    node.proc.process(200, "java", 2, 90, 500);
    node.tell(LifeEvent.Kind.REINITIALIZED, upgraded);
    node.tell(LifeEvent.Kind.STARTED, upgraded);
    node.run(3);
    node.proc.end(200);
    node.proc.counter(1);
    Files.writeString(node.kernelLog, Lab.killLine(200, "java"), StandardOpenOption.APPEND);
    node.tell(LifeEvent.Kind.ENDED, upgraded);
    node.run(1);
    assertThat(node.findings())
        .extracting(Finding::id, Finding::cause, Finding::confidence, Finding::role)
        .containsExactly(
            tuple(ID, Cause.KERNEL_OOM_NODE, Confidence.CERTAIN, Optional.of(Role.EXECUTOR)));
  }

  @Test
  void containersOwnFileOfThatNameIsReplacedAndALinkIsNotFollowed(@TempDir Path elsewhere)
      throws IOException {
    Path target = Files.writeString(elsewhere.resolve("keytab"), "the key");
    node.writeLog(ID, "stderr", HEAP);
    Files.createSymbolicLink(postMortem(), target);
    node.tell(LifeEvent.Kind.ENDED, container);
    node.run(1);
    assertThat(postMortem()).content().contains("JVM_HEAP_OOM");
    assertThat(target).hasContent("the key");
  }
}
