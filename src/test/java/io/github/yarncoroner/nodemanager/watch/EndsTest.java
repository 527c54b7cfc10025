package io.github.yarncoroner.nodemanager.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableLiveRecord;
import io.github.yarncoroner.common.model.ImmutableQuery;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.model.Vitals;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.FakeContainer;
import io.github.yarncoroner.linux.host.Proc;
import io.github.yarncoroner.nodemanager.alert.Alerts;
import io.github.yarncoroner.nodemanager.tell.Teller;
import io.github.yarncoroner.nodemanager.track.ImmutableEndedContainer;
import io.github.yarncoroner.nodemanager.track.LifeEvent;
import io.github.yarncoroner.store.journal.Journal;
import io.github.yarncoroner.store.journal.JournalArchive;
import io.github.yarncoroner.store.journal.StateFolder;
import java.io.IOException;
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
    Alerts alerts =
        new Alerts(node.node().site(), Optional.empty(), node.measures, (alert, firing) -> {});
    Judging judging =
        new Judging(
            new Examination(node.node(), new Proc(node.proc.root), node.clock),
            new PendingDeaths(null, Duration.ZERO, node.clock),
            () -> {
              throw new StackOverflowError();
            },
            new Records(journal, node.measures, alerts, true, node.clock),
            new Teller(Optional.empty(), null, ""),
            new Guard(node.measures),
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
    judging.add(
        ImmutableEndedContainer.builder()
            .record(record)
            .vitals(Vitals.none())
            .redactor(new Redactor(List.of()))
            .unseen(false)
            .damaged(false)
            .lostSecrets(false)
            .build());
    judging.takeTurn(false);
    journal.flush();

    assertThat(
            new JournalArchive(node.state.resolve("other"))
                .all(EntryType.CORONER_FINDING, Finding.class, ImmutableQuery.builder().build()))
        .extracting(Finding::id, Finding::cause, Finding::exitStatus)
        .containsExactly(tuple(Cases.container(2), Cause.UNKNOWN, Optional.of(1)));
    assertThat(node.measures.get(Measure.INTERNAL_ERRORS)).isEqualTo(1);
  }
}
