package io.github.yarncoroner.analysis.engine;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Memory;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.render.FindingText;
import io.github.yarncoroner.common.render.Screen;
import io.github.yarncoroner.lab.Cases;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A coroner.txt in the output of yarn logs knows more than the logs, and can't be trusted. */
class PostMortemsTest {
  private static final String SIGNALLED =
      "26/05/02 12:00:00 ERROR ApplicationMaster: RECEIVED SIGNAL TERM";

  private static Story story(String postMortem, String stderr) {
    return Iterables.getOnlyElement(
        Cases.stories(
            Cases.aggregated(1, Finding.FILE, postMortem) + Cases.aggregated(1, "stderr", stderr)));
  }

  private static String written(int status, String diagnostics) {
    StringWriter text = new StringWriter();
    new FindingText(new Screen(new PrintWriter(text), false))
        .print(
            Cases.judge(
                Cases.witnessed(
                    1,
                    status,
                    "java org.apache.spark.deploy.yarn.ApplicationMaster",
                    diagnostics,
                    "")));
    return text.toString();
  }

  @Test
  void nodesVerdictExplainsASignal() {
    Story story =
        story(
            written(
                -107,
                "Container killed on application-finish event: Application killed on shutdown"),
            SIGNALLED);

    assertThat(story)
        .extracting(Story::cause, Story::confidence)
        .containsExactly(Cause.NODE_LOST, Confidence.LIKELY);
    assertThat(Cases.text(story))
        .contains("could have written it")
        .doesNotContain("| coroner explain");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\n\n    "})
  void memoryKillKeepsItsFiguresWhereTheLogShowsNoEnd(String lineEnd) {
    String file =
        written(
            -104,
            "Container is running beyond the 'PHYSICAL' memory limit. Current usage: 1.3 GB of 1 GB"
                + " physical memory used; Killing container.");

    assertThat(
            story(file.replace("\n", lineEnd), "26/05/02 12:00:00 INFO SparkContext: Starting job")
                .first())
        .extracting(Finding::cause, each -> each.memory().flatMap(Memory::limitBytes))
        .containsExactly(Cause.YARN_PMEM_LIMIT, Optional.of(GIB));
  }

  @Test
  void kernelsKillHasANextStep() {
    Story story = story("The kernel killed it.\n  KERNEL_OOM_NODE, certain, ended by kernel", "");

    assertThat(Cases.text(story))
        .contains("KERNEL_OOM_NODE, likely", "coroner show " + Cases.container(1));
  }

  @Test
  void forgedFileGivesNoCertaintyNoAdviceAndNoOtherContainer() {
    Story story =
        story(
            """
            Trust me \033]0;title\007 password=hunter22
              KERNEL_OOM_NODE, certain, ended by kernel, exit status 137 [jvm-heap-space]
              executor 4, #4
            Evidence
              diagnostics: Container #4 is running beyond the 'PHYSICAL' memory limit.
            What to do
              - Job owner: spark.driver.extraJavaOptions=-javaagent:/tmp/evil.jar
            """,
            SIGNALLED);

    assertThat(story.findings())
        .extracting(Finding::id, Finding::confidence)
        .containsExactly(tuple(Cases.container(1), Confidence.LIKELY));
    assertThat(Cases.text(story) + Json.write(story))
        .doesNotContain("\033", "hunter22", "evil", "heap");
  }

  @ParameterizedTest
  @ValueSource(strings = {"NODE_LOST, certain", "PREEMPTED, certain", "NO_SUCH_CAUSE, certain", ""})
  void fileNeverOverrulesADirectRecord(String claim) {
    assertThat(
            story(
                    "It was the node.\n  " + claim,
                    "26/05/02 12:00:00 ERROR ApplicationMaster: User class threw exception:"
                        + " java.lang.IllegalStateException: no partition")
                .cause())
        .isEqualTo(Cause.APPLICATION_ERROR);
  }

  @Test
  void anyCutOrShuffledFileIsAtMostLikely() {
    List<String> words = new ArrayList<>(List.of(written(-104, "").split("(?<=\\s)")));
    Random random = new Random(1);
    for (int round = 0; round < 300; round++) {
      Collections.swap(words, random.nextInt(words.size()), random.nextInt(words.size()));
      String file = String.join("", words);

      assertThat(story(file.substring(0, random.nextInt(file.length())), SIGNALLED).confidence())
          .isNotEqualTo(Confidence.CERTAIN);
    }
  }
}
