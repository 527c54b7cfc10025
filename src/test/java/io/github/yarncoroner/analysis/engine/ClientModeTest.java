package io.github.yarncoroner.analysis.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.analysis.log.ContainerLogs;
import io.github.yarncoroner.analysis.log.LaunchCommands;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableApplicationEnd;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.RunMode;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.render.StoryText;
import io.github.yarncoroner.lab.Cases;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A failed task is all that the cluster holds of a failed client-mode job. */
class ClientModeTest {
  private static final String MASTER =
      Cases.aggregated(
          1,
          "stderr",
          """
          26/05/02 12:01:00 INFO ApplicationMaster$AMEndpoint: Driver terminated or disconnected! Shutting down.
          26/05/02 12:01:00 INFO ApplicationMaster: Final app status: SUCCEEDED, exitCode: 0
          """);

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          the fourth attempt fails                | fail 0.3/1; stop                         |   | true
          an earlier one may pass elsewhere       | fail 0.2/1; stop                         |   | false
          the job allows only two                 | fail 0.1/1; stop                         | 2 | true
          the job allows eight                    | fail 0.3/1; stop                         | 8 | false
          it passes on its retry                  | fail 0.3/1; pass 0.4/1; stop             |   | false
          the job catches it and goes on          | fail 0.3/1; pass 0.0/2; stop             |   | false
          its stage's others finish meanwhile     | fail 0.3/1; pass 5.0/1; fail 6.0/1; stop |   | true
          the shutdown fails it                   | stop; fail 0.3/1                         |   | false
          """)
  void nodeRecordsATaskThatFailedForGood(
      String claim, String events, String allowed, boolean recorded) {
    ImmutableLaunch launch =
        ImmutableLaunch.copyOf(LaunchCommands.parse(Cases.EXECUTOR, Signatures.builtIn().search()));
    ContainerLogs logs =
        new ContainerLogs(
            Signatures.builtIn(),
            Cases.container(2),
            allowed == null
                ? launch
                : launch.withSettings(Map.of("spark.task.maxFailures", allowed)));
    logs.readLog("stderr", Cases.executorLog(events));
    Finding finding = Cases.judge(logs.death(0));

    assertThat(finding.cause().isBenign()).isTrue();
    assertThat(finding.lastTaskError().filter(error -> error.contains("geoip2")).isPresent())
        .isEqualTo(recorded);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          no log shows a retry                | fail 0.1/1; stop | pass 1.0/1; stop                         | 2
          it passed on the other executor     | fail 0.0/1; stop | pass 0.1/1; stop                         |
          it failed again on the other        | fail 0.0/1; stop | fail 0.1/1; stop                         | 3
          the job went on in the other        | fail 0.3/1; stop | pass 1.0/1; pass 0.0/2; stop             |
          a stage beside it finished earlier  | pass 1.0/1; fail 0.3/1; stop | pass 0.0/2; stop             | 2
          """)
  void explainComparesTheExecutors(String claim, String one, String other, Integer blamed) {
    List<Story> stories =
        Cases.stories(
            MASTER
                + Cases.aggregated(2, "stderr", Cases.executorLog(one))
                + Cases.aggregated(3, "stderr", Cases.executorLog(other)));

    assertThat(stories)
        .extracting(story -> story.first().id())
        .isEqualTo(blamed == null ? List.of() : List.of(Cases.container(blamed)));
  }

  @Test
  void storyGivesTheErrorAsLikelyAndNeverYarnsStatus() {
    Story story =
        Cases.stories(MASTER + Cases.aggregated(2, "stderr", Cases.executorLog("fail 0.3/1; stop")))
            .get(0);

    assertThat(story)
        .extracting(Story::cause, Story::confidence, Story::finalStatus)
        .containsExactly(Cause.APPLICATION_ERROR, Confidence.LIKELY, Optional.empty());
    assertThat(story.findings()).allMatch(each -> each.cause().isBenign());
    assertThat(Cases.text(story))
        .contains("ran in client mode", "missing: geoip2", "--py-files", "geo.py, line 5")
        .doesNotContain("SUCCEEDED");
  }

  @Test
  void masterThatOnlyRelaysSparkSqlsFailureYieldsToTheTask() {
    Finding master =
        Cases.judge(
            Cases.witnessed(
                1,
                1,
                "java -Xmx512m org.apache.spark.deploy.yarn.ExecutorLauncher",
                "",
                "26/05/02 12:00:09 INFO ApplicationMaster: Final app status: FAILED, exitCode: 1"));
    ApplicationEnd end =
        ApplicationEnd.unknown(Optional.of(Cases.APPLICATION))
            .withFinalStatus(ApplicationEnd.FAILED);

    assertThat(
            new Stories(Signatures.builtIn())
                .tell(end, List.of(master, Cases.withFailedTask(2)), List.of())
                .orElseThrow()
                .summary())
        .contains("geoip2");
  }

  @Test
  void clusterModeJobThatPassedHasSurvivedItsTask() {
    ImmutableApplicationEnd passed =
        ApplicationEnd.unknown(Optional.of(Cases.APPLICATION))
            .withFinalStatus(ApplicationEnd.SUCCEEDED);
    Stories stories = new Stories(Signatures.builtIn());
    List<Finding> executor = List.of(Cases.withFailedTask(2));

    assertThat(stories.tell(passed, executor, List.of()).map(Story::cause))
        .contains(Cause.STOPPED_BY_APPLICATION);
    assertThat(
            stories
                .tell(passed.withMode(RunMode.CLIENT_OR_CLUSTER), executor, List.of())
                .map(Story::cause))
        .contains(Cause.APPLICATION_ERROR);
  }

  @ParameterizedTest
  @EnumSource(names = {"CLIENT", "CLIENT_OR_CLUSTER"})
  void withNothingOnTheClusterItPointsToTheConsole(RunMode mode) {
    assertThat(
            StoryText.withoutFindings(
                ApplicationEnd.unknown(Optional.of(Cases.APPLICATION))
                    .withFinalStatus(ApplicationEnd.SUCCEEDED)
                    .withMode(mode)))
        .contains("outside YARN", "coroner explain")
        .doesNotContain("SUCCEEDED");
  }

  @Test
  void publicTimelineGetsNoneOfTheTasksText() {
    assertThat(Json.write(WithoutJobText.of(Cases.withFailedTask(2))))
        .contains("\"lastTaskCause\":\"APPLICATION_ERROR\"")
        .doesNotContain("geoip2", "geo.py");
  }
}
