package io.github.yarncoroner.nodemanager.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.common.model.AlertState;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.ClusterLimits;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Dag;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableLiveRecord;
import io.github.yarncoroner.common.model.ImmutableQuery;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.model.Vitals;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.FakeContainer;
import io.github.yarncoroner.linux.host.Proc;
import io.github.yarncoroner.nodemanager.alert.Alerts;
import io.github.yarncoroner.nodemanager.health.Guard;
import io.github.yarncoroner.nodemanager.pipeline.DeathAssembler;
import io.github.yarncoroner.nodemanager.pipeline.KernelEvidence;
import io.github.yarncoroner.nodemanager.pipeline.Pipeline;
import io.github.yarncoroner.nodemanager.pipeline.Records;
import io.github.yarncoroner.nodemanager.tell.Teller;
import io.github.yarncoroner.nodemanager.track.ImmutableEndedContainer;
import io.github.yarncoroner.nodemanager.track.LifeEvent;
import io.github.yarncoroner.store.journal.Journal;
import io.github.yarncoroner.store.journal.JournalArchive;
import io.github.yarncoroner.store.journal.StateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which ends get a finding, and what is known of them. */
class EndsTest {
  private static final String ATTEMPT = "attempt_1700000000000_0001_m_000000_0";
  private static final String HEAP =
      "Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space\n";
  private static final Map<String, String> COMMANDS =
      Map.of(
          "map", "java org.apache.hadoop.mapred.YarnChild 192.0.2.1 4000 " + ATTEMPT + " 2",
          "master", "java org.apache.hadoop.mapreduce.v2.app.MRAppMaster",
          "tez", "java org.apache.tez.runtime.task.TezChild",
          "tez master", "java org.apache.tez.dag.app.DAGAppMaster",
          "executor", Cases.EXECUTOR,
          "script", "sh job.sh");

  private FakeNode node;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    node = new FakeNode(folder);
    node.start();
  }

  @AfterEach
  void stop() {
    node.stop();
    assertThat(node.openFiles()).isZero();
  }

  private void end(int number, String kind, int status) {
    FakeContainer container =
        new FakeContainer(Cases.container(number), 0, COMMANDS.get(kind), status);
    node.tell(LifeEvent.Kind.STARTED, container);
    node.tell(LifeEvent.Kind.ENDED, container);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          a finished task is stopped | map    | -105 | syslog | Task 'ATTEMPT' done. |
          or it exits by itself      | map    |    0 | syslog | Task 'ATTEMPT' done. |
          a failed task exits 0      | map    |    0 | syslog | Exception running child : java.io.IOException: bad | APPLICATION_ERROR
          or is stopped              | map    | -105 | syslog | Error running child : java.lang.OutOfMemoryError: Java heap space | JVM_HEAP_OOM
          an unfinished task's stop  | map    | -105 | syslog | Processing split | STOPPED_BY_APPLICATION
          Tez logs each attempt      | tez    |    0 | syslog_attempt_1 | TaskRunner2Result{endReason=SUCCESS} |
          and fails with 0 too       | tez    |    0 | syslog_attempt_1 | TaskRunner2Result{endReason=TASK_ERROR, error=java.io.IOException: bad} | APPLICATION_ERROR
          an idle Tez container      | tez    | -105 | syslog | TezChild starting |
          a failed job's master      | master |    0 | syslog | Job failed as tasks failed. failedMaps:1 | WORKERS_FAILED
          a good job's master        | master |    0 | syslog | Job Transitioned from COMMITTING to SUCCEEDED |
          any other clean exit       | script |    0 | stderr | java.lang.OutOfMemoryError: Java heap space |
          """)
  void findingFollowsTheLogAndNotTheStatus(
      String claim, String kind, int status, String file, String line, Cause expected)
      throws IOException {
    node.writeLog(
        Cases.container(2),
        file,
        "2026-05-02 12:00:00,000 INFO [main] Task: " + line.replace("ATTEMPT", ATTEMPT) + "\n");
    end(2, kind, status);
    node.run(1);

    assertThat(node.findings())
        .extracting(Finding::cause)
        .isEqualTo(expected == null ? List.of() : List.of(expected));
    assertThat(StateFolder.at(node.state).list("live")).isEmpty();
    assertThat(node.measures.get(Measure.INTERNAL_ERRORS)).isZero();
  }

  @ParameterizedTest
  @CsvSource({"pass 0.0/1; stop, 0", "fail 0.0/1; pass 0.1/1; stop, 0", "fail 0.3/1; stop, 1"})
  void executorThatExitsWellHasAFindingOnlyForAFailedTask(String events, int findings)
      throws IOException {
    node.writeLog(Cases.container(2), "stderr", Cases.executorLog(events));
    end(2, "executor", 0);
    node.run(1);

    assertThat(node.findings())
        .hasSize(findings)
        .allMatch(each -> each.cause().isBenign() && each.lastTaskError().isPresent());
    assertThat(node.firing()).isEmpty();
  }

  @Test
  void sessionWithMoreLogsThanAreHeldGivesEachDagsResult() throws IOException {
    String master = "2026-05-02 12:00:00,000 [INFO] [main] |app.DAGAppMaster|: ";
    for (int dag = 1; dag <= 20; dag++) {
      String id = "dag_1700000000000_0001_" + dag;
      node.writeLog(
          Cases.container(1),
          "syslog_" + id,
          master
              + "Running DAG: query "
              + dag
              + "\n"
              + "2026-05-02 12:00:00,000 [INFO] [main] |impl.VertexImpl|: at work\n".repeat(5000)
              + master
              + "DAG completed, dagId="
              + id
              + ", dagState="
              + (dag == 2 ? "FAILED" : "SUCCEEDED")
              + "\n");
    }
    end(1, "tez master", 0);
    node.run(1);
    Finding finding = node.findings().get(0);

    assertThat(finding.cause().isBenign()).isTrue();
    assertThat(finding.dags())
        .hasSize(20)
        .filteredOn(Dag::failed)
        .extracting(Dag::name)
        .containsExactly(Optional.of("query 2"));
  }

  @Test
  void finishedTaskHoldsNoFileAndIsCounted() throws IOException {
    node.writeLog(Cases.container(2), "syslog", "Task '" + ATTEMPT + "' done.\n");
    end(2, "map", -105);

    assertThat(node.openFiles()).isZero();
    node.run(1);
    assertThat(node.measures.get(Cause.STOPPED_BY_APPLICATION)).isEqualTo(1);
  }

  @ParameterizedTest(name = "the service is stopped at once: {0}")
  @ValueSource(booleans = {false, true})
  void logsThatAreDeletedBeforeAnyIsJudgedStillGiveTheCause(boolean stopped) throws IOException {
    for (int i = 2; i < 52; i++) {
      node.writeLog(Cases.container(i), "stderr", HEAP);
      end(i, "script", 1);
    }
    node.deleteLogs();
    node.run(stopped ? 0 : 2);
    node.stop();

    assertThat(node.findings())
        .hasSize(50)
        .extracting(Finding::cause, Finding::confidence)
        .containsOnly(tuple(Cause.JVM_HEAP_OOM, Confidence.CERTAIN));
  }

  @ParameterizedTest
  @CsvSource({"script, 1", "map, -105"})
  void missedLogsAreSaidAndLeaveNothingCertain(String kind, int status) {
    end(2, kind, status);
    node.run(1);
    Finding finding = Iterables.getOnlyElement(node.findings());

    assertThat(finding.confidence()).isNotEqualTo(Confidence.CERTAIN);
    assertThat(finding.unchecked()).anyMatch(note -> note.contains("no longer on this node"));
    assertThat(node.measures.get(Measure.LOGS_MISSED)).isEqualTo(1);
  }

  @Test
  void faultWhileJudgingGivesAnUnknownFinding() {
    Journal journal =
        new Journal(
            StateFolder.at(node.state.resolve("other")), Sizes.GIB, Duration.ofDays(1), node.clock);
    Site site = node.node().site();
    Guard guard = new Guard(node.measures);
    Alerts alerts = new Alerts(site, Optional.empty(), node.measures, (alert, firing) -> {});
    Pipeline pipeline =
        new Pipeline(
            new DeathAssembler("worker-01", ClusterLimits.unknown(), new Proc(node.proc.root)),
            new KernelEvidence(null, Duration.ZERO, node.clock),
            () -> {
              throw new StackOverflowError();
            },
            new Records(journal, node.measures, guard, alerts, true, node.clock),
            new Teller(site, null),
            guard,
            node.clock);
    LiveRecord record =
        ImmutableLiveRecord.builder()
            .containerId(Cases.container(2))
            .user("etl")
            .allocatedBytes(1)
            .launch(Launch.unknown())
            .hadSecrets(false)
            .bootId("boot")
            .exitStatus(1)
            .build();
    pipeline.add(
        ImmutableEndedContainer.builder()
            .record(record)
            .vitals(Vitals.none())
            .redactor(new Redactor(List.of()))
            .unseen(false)
            .undated(false)
            .damaged(false)
            .lostSecrets(false)
            .build());
    pipeline.advance(false);
    journal.flush();
    assertThat(
            new JournalArchive(node.state.resolve("other"))
                .all(EntryType.CORONER_FINDING, Finding.class, ImmutableQuery.builder().build()))
        .extracting(Finding::id, Finding::cause, Finding::exitStatus)
        .containsExactly(tuple(Cases.container(2), Cause.UNKNOWN, Optional.of(1)));
    assertThat(node.measures.get(Measure.INTERNAL_ERRORS)).isEqualTo(1);
  }

  @Test
  void endWhoseEventWasLostIsStillFound() {
    FakeContainer container = new FakeContainer(Cases.container(2), 0, "job", 3);
    node.tell(LifeEvent.Kind.STARTED, container);
    node.run(6);
    container.ended().set(true);
    node.run(6);
    assertThat(node.findings()).extracting(Finding::exitStatus).containsExactly(Optional.of(3));
    assertThat(StateFolder.at(node.state).list("live")).isEmpty();
  }

  @Test
  void containerThatEndsBeforeItsFirstTickGetsNoFile() {
    end(2, "script", 0);
    end(3, "script", 1);
    node.run(1);
    assertThat(node.findings()).hasSize(1);
    assertThat(node.state.resolve("live")).doesNotExist();
  }

  @ParameterizedTest(name = "a line of {0} KiB: {1}")
  @CsvSource({"300, JVM_HEAP_OOM", "5000, JVM_HEAP_OOM", "17000, APPLICATION_ERROR"})
  void errorWithAVeryLongLineIsReadOrSaidToBeMissed(int kibibytes, Cause expected)
      throws IOException {
    node.writeLog(
        Cases.container(2),
        "stderr",
        "start\n" + HEAP.trim() + " " + "x ".repeat(512 * kibibytes) + "\n");
    end(2, "script", 1);
    node.run(1);
    Finding finding = Iterables.getOnlyElement(node.findings());
    assertThat(finding.cause()).isEqualTo(expected);
    assertThat(finding.unchecked()).singleElement().asString().contains("stderr", "line");
  }

  @Test
  void procThatIsRemountedWithHidepidIsNotedInTheNextFinding() throws IOException {
    node.proc.end(1);
    end(2, "script", 1);
    node.run(1);
    assertThat(Iterables.getOnlyElement(node.findings()).unchecked())
        .anyMatch(note -> note.contains("hidepid"));
  }

  @Test
  void sitesRowsCountForCommandsAndForTheEndsOfTasks(@TempDir Path rows) throws IOException {
    Files.writeString(rows.resolve("empty.yaml"), "");
    Files.writeString(rows.resolve("comments.yaml"), "# none yet\n");
    Files.writeString(
        rows.resolve("site.yaml"),
        """
        - {id: site-task, pattern: 'com\\.example\\.Task', said-by: COMMAND, means: DETAIL, framework: MAPREDUCE, role: MAP, example: com.example.Task}
        - {id: site-seat, pattern: 'seat expired', cause: APPLICATION_ERROR, summary: No seat., example: seat expired}
        - {id: site-done, pattern: 'all rows written', means: SUCCEEDED, role: MAP, example: all rows written}
        """);
    node.stop();
    node.settings.put(Settings.SIGNATURES.name(), rows.toString());
    node.start();
    node.writeLog(Cases.container(2), "syslog", "seat expired\n");
    node.writeLog(Cases.container(3), "syslog", "all rows written\n");
    node.writeLog(Cases.container(3), "stderr", HEAP);
    for (int number : List.of(2, 3)) {
      String id = Cases.container(number);
      node.tell(LifeEvent.Kind.ENDED, new FakeContainer(id, 0, "java com.example.Task", 0));
    }
    node.run(1);
    assertThat(node.findings()).extracting(Finding::summary).containsExactly("No seat.");
    assertThat(node.measures.get(Measure.INTERNAL_ERRORS)).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"journal", "live"})
  void oneFolderThatCannotBeWrittenShowsUntilItIsMended(String folder) throws IOException {
    Path blocker = Files.createFile(node.state.resolve(folder));
    node.tell(LifeEvent.Kind.STARTED, new FakeContainer(Cases.container(3), 0, "job", 0));
    end(2, "script", 1);
    node.run(2);
    for (int second = 0; second < 20; second++) {
      node.run(1);
      assertThat(savedMeasure("state_writable")).isZero();
    }
    Files.delete(blocker);
    node.run(3);
    assertThat(savedMeasure("state_writable")).isOne();
    assertThat(node.findings()).hasSize(1);
  }

  private long savedMeasure(String name) {
    return StateFolder.at(node.state)
        .read(AlertState.FILE, AlertState.class)
        .orElseThrow()
        .measures()
        .get(name);
  }
}
