package io.github.yarncoroner.nodemanager.tell;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.analysis.paste.ImmutableGiven;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.lab.Cases;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TellingTest {
  private static final String ID = Cases.container(2);

  private final List<Runnable> timer = new ArrayList<>();
  private final List<String> released = new CopyOnWriteArrayList<>();
  private final HeldEnds held = new HeldEnds((delay, task) -> timer.add(task));

  private HeldEnd expect(String id) {
    held.expect(id);
    return held.of(id).orElseThrow();
  }

  @Test
  void timerReleasesAnEndThatWasNeverJudged() {
    HeldEnd end = expect(ID);
    held.hold(ID, released::add);
    timer.forEach(Runnable::run);
    assertThat(end.awaitsVerdict()).isFalse();
    end.releaseWithoutLine();
    assertThat(released).singleElement().asString().startsWith("Coroner: UNKNOWN (unsure).");
  }

  @Test
  void timerGivesTheVerdictIfOnlyTheDiskIsSlow() {
    expect(ID).setLine("verdict");
    held.hold(ID, released::add);
    assertThat(released).isEmpty();
    timer.forEach(Runnable::run);
    assertThat(released).containsExactly("verdict");
  }

  @ParameterizedTest
  @CsvSource({"false, provisional", "true, verdict"})
  void timerFallsBackOnTheProvisionalLine(boolean judged, String expected) {
    HeldEnd end = expect(ID);
    if (judged) {
      end.setLine("verdict");
    }
    end.setProvisionalLine("provisional");
    held.hold(ID, released::add);
    timer.forEach(Runnable::run);
    assertThat(released).containsExactly(expected);
  }

  @Test
  void endThatWasJudgedBeforeItsLastEventIsReleasedAtOnce() {
    HeldEnd end = expect(ID);
    end.setLine("verdict");
    end.release();
    held.hold(ID, released::add);
    assertThat(released).containsExactly("verdict");
  }

  @Test
  void eachEndIsReleasedOnceWhoeverComesFirst() {
    List<Runnable> racers = new ArrayList<>();
    for (int i = 0; i < HeldEnds.MOST; i++) {
      String id = Cases.container(i);
      racers.add(expect(id)::release);
      held.hold(id, line -> released.add(id));
    }
    held.expect("one too many");
    assertThat(held.hold("one too many", released::add)).isFalse();
    racers.addAll(timer);
    racers.add(held::stop);
    Collections.shuffle(racers, new Random(1));
    racers.parallelStream().forEach(Runnable::run);
    assertThat(released).hasSize(HeldEnds.MOST).doesNotHaveDuplicates();
    held.expect(ID);
    assertThat(held.hold(ID, released::add)).as("after the stop").isFalse();
  }

  @Test
  void withoutItsTimerAnEndIsReleasedAtOnce() {
    HeldEnds broken =
        new HeldEnds(
            (delay, task) -> {
              throw new RejectedExecutionException();
            });
    broken.expect(ID);
    broken.hold(ID, released::add);
    assertThat(released).hasSize(1);
    assertThat(broken.of(ID)).isEmpty();
  }

  @Test
  void lineHasTheCauseTheSettingsAndWhereToLook() {
    assertThat(OwnersText.line(Cases.typical(), "http://timeline/coroner/"))
        .startsWith("Coroner: JVM_HEAP_OOM (certain). ")
        .endsWith(
            " Try spark.executor.memory=4g. More: coroner show "
                + ID
                + " or http://timeline/coroner/#id="
                + ID)
        .hasSizeLessThanOrEqualTo(OwnersText.MAX_LINE);
  }

  @ParameterizedTest
  @EnumSource(Confidence.class)
  void otherUsersProcessesAreLeftOut(Confidence confidence) {
    Finding finding =
        Cases.finding(2, Cause.KERNEL_OOM_NODE)
            .withKiller(Killer.KERNEL)
            .withConfidence(confidence)
            .withSummary(
                "The kernel killed "
                    + (confidence == Confidence.CERTAIN ? "it" : "payroll")
                    + ". The largest other holder was payroll.")
            .withEvidence(Evidence.of("messages", "payroll invoked oom-killer"))
            .withAdvice(Advice.toAdmin("Look at payroll."));

    assertThat(OwnersText.line(finding, "") + OwnersText.postMortem(finding))
        .contains("KERNEL_OOM_NODE")
        .doesNotContain("payroll");
  }

  @Test
  void lineNeverPushesOutYarnsFigures() {
    String diagnostics =
        "Container is running beyond limits. Current usage: 2 GB of 1 GB" + "x".repeat(9800);

    assertThat(OwnersText.fits("y".repeat(300), diagnostics, 10_000)).isFalse();
    assertThat(OwnersText.fits("y".repeat(100), diagnostics, 10_000)).isTrue();
    assertThat(OwnersText.fits("y".repeat(300), "x".repeat(10_000), 10_000)).isTrue();
  }

  @Test
  void ownWordsAreNoEvidence() {
    Finding wrong =
        Cases.typical().withSummary("Its error: java.lang.OutOfMemoryError: Java heap space");
    String exit = "Container #2 exited with exit code 137. ";
    String line = "[2026-05-02 12:00:00.000]" + OwnersText.line(wrong, "");

    for (String text : List.of(exit + line, exit + "\n" + line)) {
      assertThat(Cases.explain(ImmutableGiven.builder().build(), text))
          .extracting(Finding::cause)
          .containsExactly(Cause.UNEXPLAINED_SIGKILL);
    }
  }
}
