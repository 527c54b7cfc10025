package io.github.yarncoroner.lab;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Story;
import java.util.ArrayList;
import java.util.List;

/** Counts the jobs that pass when they are first rerun with their advice. */
public final class Reruns {
  private final List<String> failed = new ArrayList<>();
  private int count;

  public void add(String scenario, boolean passed) {
    count++;
    if (!passed) {
      failed.add(scenario);
    }
  }

  public void assertNineInTenPassed() {
    System.out.printf(
        "  %d of %d passed on the first rerun. Not: %s%n", count - failed.size(), count, failed);
    assertThat(failed.size() * 10).isLessThanOrEqualTo(count);
  }

  /** Both show and report print all of the settings that the job is rerun with. */
  public static void assertPrinted(Lab lab, Story story) throws Exception {
    assertThat(story.conf()).isNotEmpty();
    assertThat(lab.coroner("show", story.applicationId().orElseThrow()).checked())
        .contains(story.conf());
    assertThat(lab.coroner("report", "--app", story.applicationId().orElseThrow()).checked())
        .contains(Advice.conf(story.first().advice()));
  }
}
