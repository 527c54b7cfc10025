package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import io.github.yarncoroner.lab.Incidents;
import io.github.yarncoroner.lab.Page;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.function.Executable;
import org.openqa.selenium.Keys;

/** What the page must say of {@link Incidents}, wherever its findings come from. */
record ProblemPageCases(Page page, String address) {

  Map<String, Executable> all() {
    return ImmutableMap.<String, Executable>builder()
        .put("leads from each number to that many findings", this::followsEveryNumber)
        .put("has a problem for each error", this::problemForEachError)
        .put("advises the commonest size", this::advisesTheCommonestSize)
        .put("keeps a job's steps apart", this::keepsStepsApart)
        .put("takes a driver's word on missed heartbeats", this::takesTheDriversWord)
        .put("leaves no problem out silently", this::leavesNoProblemOut)
        .put("keeps a sick node sick under any filter", this::sickNodeStaysSick)
        .put("says that a fixed job has ended, and charts its quiet days", this::fixedJobHasEnded)
        .put("gives no verdict on time that it hasn't seen", this::noVerdictOnUnseenTime)
        .put("leads from any id to its application", this::leadsToTheApplication)
        .put("has a job's advice and all its runs", this::hasAJobsAdviceAndRuns)
        .put("searches the words on the screen", this::searchesWords)
        .put("copies alternatives apart, and marks a curve's axis", this::showsDetails)
        .put("takes a typed date as one step", this::typedDateIsOneStep)
        .buildOrThrow();
  }

  private void open(String place) {
    page.open(address + "#" + place);
  }

  void followsEveryNumber() {
    for (String place :
        List.of("since=7d", "since=all&user=ann", "view=jobs&since=3d&queue=team")) {
      open(place);
      Map<String, List<Long>> followed = page.followNumbers();

      assertThat(followed).as(place).hasSizeGreaterThan(3);
      followed.forEach(
          (link, counts) -> assertThat(counts.get(1)).as(link).isEqualTo(counts.get(0)));
    }
  }

  void hasHealedJobsApart() {
    open("user=healing");
    assertThat(page.texts("#fixes .target"))
        .containsExactlyInAnyOrder(
            "each-night (healing)", "flaky (healing)", "broken (healing)", "HIVE (healing)");
    assertThat(page.texts("#healed tbody :is(th, td:last-child)"))
        .containsExactly("steadier (healing)", "3", "mended (healing)", "2");
    open("view=jobs&user=healing&name=mended");
    assertThat(page.one("#fixes").getText()).contains("Nothing is left to fix");
  }

  private void problemForEachError() {
    open("user=errors");
    assertThat(page.texts("#fixes li a")).containsExactly("6 findings", "1 finding");
    assertThat(page.texts("#fixes li").get(1)).contains("Parquet").doesNotContain("does not exist");
  }

  private void advisesTheCommonestSize() {
    open("user=sizes");
    assertThat(page.texts("#fixes code")).containsExactly("spark.executor.memory=32g");
  }

  private void keepsStepsApart() {
    open("view=jobs&user=steps");
    assertThat(page.texts("tbody th")).containsExactly("etl-step-1", "etl-step-2");
  }

  private void takesTheDriversWord() {
    open("user=silent");
    assertThat(page.number("#benign")).isZero();
    assertThat(page.texts("#fixes h3")).containsExactly("It stopped answeringfrozen (silent)");
    page.leave();
    open("id=" + Incidents.SILENT_EXECUTOR + ",");
    assertThat(page.one("main").getText()).contains("HEARTBEAT_TIMEOUT", "heartbeat timed out");
  }

  private void leavesNoProblemOut() {
    open("user=crowd&since=24h");
    assertThat(page.texts(".more").subList(0, 1)).containsExactly("and 30 more Show more");
    assertThat(page.texts("#fixes .target")).contains("quick (crowd)");
    assertThat(page.texts(".change")).hasSize(8).startsWith("New: 0 → 300");
    page.click("#changes button");
    assertThat(page.one("#changes .more").getText()).startsWith("and 22 more");
  }

  private void sickNodeStaysSick() {
    open("since=7d");
    long deaths = page.number("#sick td a");
    page.click("#sick tbody th a");
    assertThat(page.place()).endsWith("node=worker-07");
    assertThat(page.number("#sick td a")).isEqualTo(deaths);
    assertThat(page.driver.getTitle()).isEqualTo("worker-07 · Overview · Coroner");
    open("user=steps");
    assertThat(page.one("#sick").getText()).contains("hide its deaths: worker-07");
  }

  private void fixedJobHasEnded() {
    for (String since : List.of("all", "7d")) {
      open("user=fixed&name=nightly&since=" + since);
      assertThat(page.texts(".change")).singleElement().asString().startsWith("Ended");
      page.focus(".chart");
      page.press(Keys.END);
      assertThat(page.one(".readout").getText()).endsWith(", 0 failures.");
    }
  }

  private void noVerdictOnUnseenTime() {
    Instant tomorrow = Instant.now().plus(Duration.ofDays(1));
    open("user=crowd&since=10m&until=" + tomorrow);
    assertThat(page.one("#changes").getText()).contains("No problem is new, worse or ended");
    open("since=" + tomorrow + "&until=" + tomorrow.plus(Duration.ofDays(2)));
    assertThat(page.one("#changes").getText()).contains("Nothing is known after");
  }

  void leadsToTheApplication() {
    for (String pasted :
        List.of(
            "job_1800000000000_1234,",
            "appattempt_1800000000000_1234_000001",
            "Task attempt_1800000000000_1234_m_000000_0.",
            "dag_1800000000000_1234_1",
            "container_e07_1800000000000_1234_01_000009",
            Incidents.APPLICATION + ",")) {
      open("user=nobody&since=1h&view=findings&q=" + pasted);
      assertThat(page.texts("#application code"))
          .containsExactly("coroner show " + Incidents.APPLICATION);
      assertThat(page.one("#first").getText())
          .contains("The heap was full", "spark.executor.memory=4g");
      assertThat(page.texts("summary"))
          .containsExactly("Stopped by the ResourceManager12 findings");
    }
    assertThat(page.driver.getTitle()).isEqualTo(Incidents.APPLICATION + " · Coroner");
    page.click("#first a");
    page.click("#verdict a[href*='node=']");
    assertThat(page.place()).as("no filter that could not be seen").isEqualTo("node=worker-01");
  }

  private void hasAJobsAdviceAndRuns() {
    open("view=jobs&name=wide-join");
    assertThat(page.texts("#fixes code")).containsExactly("spark.executor.memory=32g");
    assertThat(page.texts("#runs tbody tr")).hasSize(41);
  }

  private void searchesWords() {
    open("view=findings&user=owner&q=heap was full");
    assertThat(page.texts(".id")).hasSize(2);
    open("view=findings&q=not a parquet file");
    assertThat(page.texts(".id")).hasSize(1);
  }

  private void showsDetails() {
    open("node=worker-07&cause=KERNEL_OOM_NODE&user=bi");
    assertThat(page.one("#fixes").getText()).as("a setting's reason").contains("YARN may hand out");
    open("id=" + Incidents.OVER_VIRTUAL_LIMIT);
    assertThat(page.texts(".settings button"))
        .hasSameSizeAs(page.texts(".settings code"))
        .hasSizeGreaterThan(1);
    page.driver.executeScript(
        "const canvas = CanvasRenderingContext2D.prototype, {fillText} = canvas; window.marks = [];"
            + " canvas.fillText = function (text, ...rest) {"
            + " marks.push(text); fillText.call(this, text, ...rest); };"
            + " canvas.clearRect = function () { marks = []; };");
    page.millisToShow("id=" + Incidents.OVER_VIRTUAL_LIMIT.replaceFirst("2$", "3"));
    page.settle();
    assertThat((List<?>) page.driver.executeScript("return marks"))
        .doesNotHaveDuplicates()
        .asString()
        .containsPattern("3 min\\b");
    page.leave();
  }

  private void typedDateIsOneStep() {
    open("since=2020-01-01");
    page.focus("#since");
    page.press("03", "04", "2021");
    assertThat(page.place()).isEqualTo("since=2021-03-04T00:00");
    page.back();
    assertThat(page.place()).isEqualTo("since=2020-01-01");
  }
}
