package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.Incidents;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.MadeUpCluster;
import io.github.yarncoroner.lab.Page;
import io.github.yarncoroner.lab.RandomWeeks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.function.Executable;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;

/** What the page must do, wherever its findings come from. */
final class PageCases {
  private static final String HOSTILE =
      "</script><img src=x"
          + " onerror=document.title='broken'>\"><script>document.title='broken'</script>";
  static final Instant END = Instant.now().truncatedTo(ChronoUnit.MINUTES);
  private static final String HOSTILE_ID = "container_1700000000000_9999_01_000001";

  private final Page page;
  private final String address;
  private final Lab lab;

  PageCases(Page page, String address, Lab lab) {
    this.page = page;
    this.address = address;
    this.lab = lab;
  }

  /**
   * More than a page of Timeline's, with every name of job-names.txt and one finding that is all
   * markup.
   */
  static List<ImmutableFinding> findings() throws IOException {
    List<ImmutableFinding> findings = new ArrayList<>(MadeUpCluster.findings(3300, END));
    for (String line :
        Files.readAllLines(Path.of("src/test/resources/job-names.txt")).stream().skip(1).toList()) {
      findings.add(
          findings
              .get(findings.size() % 100)
              .withCause(Cause.LOG_LIMIT)
              .withUser("names")
              .withApplicationName(line.split(" \\| ")[0])
              .withApplicationId("application_1700000000000_" + findings.size())
              .withContainerId("container_1700000000000_" + findings.size() + "_01_000001"));
    }
    // Two executors of one application tell of its failed task, and one of an application in which
    // a container failed too.
    for (String id : List.of("9998_01_000002", "9998_01_000003", "9999_01_000002")) {
      findings.add(
          Cases.withFailedTask(2)
              .withContainerId("container_1700000000000_" + id)
              .withApplicationId("application_1700000000000_" + id.substring(0, 4))
              .withApplicationName(id.startsWith("9998") ? "notebook" : HOSTILE)
              .withUser("analyst")
              .withQueue("root.adhoc")
              .withStartedAt(END.minusSeconds(7200))
              .withFinishedAt(END.minusSeconds(3600)));
    }
    findings.add(
        findings
            .get(0)
            .withCause(Cause.NATIVE_CRASH)
            .withContainerId(HOSTILE_ID)
            .withStartedAt(END.minusSeconds(7200))
            .withFinishedAt(END.minusSeconds(5400))
            .withApplicationId("application_1700000000000_9999")
            .withApplicationName(HOSTILE)
            .withUser(HOSTILE)
            .withSummary(HOSTILE)
            .withExitStatus(99)
            .withEvidence(Evidence.of(HOSTILE, HOSTILE))
            .withAdvice(Advice.toOwner(HOSTILE).withSetting(HOSTILE).withSuggested(HOSTILE)));
    findings.addAll(Incidents.before(END));
    findings.addAll(RandomWeeks.findings(1, END));
    return findings;
  }

  Map<String, Executable> all(String source) {
    return ImmutableMap.of(
        "has the report's figures", () -> new SameFiguresCase(page, address, lab).check(END),
        "filters exactly on a click, and goes back", this::clicksFilter,
        "finds every finding", this::findsEveryFinding,
        "has charts that touch and keys can read", this::chartsCanBeRead,
        "shows a finding's memory and copies settings", this::showsAFinding,
        "counts a client-mode job's failed task once", this::countsAFailedTask,
        "keeps focus, scroll and selection on Back and Show more", this::keepsThePlace,
        "keeps markup as text", this::markupStaysText,
        "fits wide and narrow, light and dark", () -> fits(source));
  }

  private void open(String place) {
    page.open(address + "#" + place);
  }

  private void clicksFilter() {
    open("");
    long all = page.number("#failures");
    assertThat(page.texts("#sick tbody th")).containsExactly("worker-07");
    page.click("#users tr:has(a[href$='user=bi']) td:last-child");
    assertThat(page.place()).isEqualTo("user=bi");
    assertThat(page.texts("#users tbody th")).containsExactly("bi");
    long ofUser = page.number("#failures");
    page.click(".u-over");
    assertThat(page.place()).matches("user=bi&since=.*T00:00&until=.*T00:00");
    page.back();
    assertThat(page.number("#failures")).isEqualTo(ofUser).isLessThan(all);
    page.click("#node option[value=worker-03]");
    assertThat(page.texts("#nodes tbody th")).containsExactly("worker-03");
    page.click("#clear");
    assertThat(page.number("#failures")).isEqualTo(all);
    String promised = page.one("#fixes li a").getText();
    page.click("#fixes li a");
    assertThat(page.texts("h2")).containsExactly(promised);
  }

  private void countsAFailedTask() throws Exception {
    open("user=analyst");
    assertThat(page.number("#failures")).isOne();
    assertThat(lab.coroner("report", "--name=notebook").checked()).startsWith("1 container failed");
    assertThat(page.one("#fixes").getText()).contains("notebook", "--py-files");
    open("id=container_1700000000000_9998_01_000002");
    assertThat(page.one("#verdict").getText()).contains("APPLICATION_ERROR, likely", "geoip2");
  }

  private void findsEveryFinding() {
    open("");
    page.focus("#search");
    page.press("_0001_01_000000");
    assertThat(page.texts(".id"))
        .as("the oldest")
        .containsExactly("container_1700000000000_0001_01_000000");
    assertThat(page.one("tbody tr").getText())
        .containsPattern("-20260001\\s+(etl|ml|bi)\\s+worker-");
    page.back();
    assertThat(page.place()).isEmpty();
    open("view=findings&q=99");
    assertThat(page.texts(".id")).as("by exit status").containsExactly(HOSTILE_ID);
    open("view=findings&q=nowhere");
    assertThat(page.one("main").getText()).contains("Nothing in this period matches");
  }

  private void chartsCanBeRead() {
    open("cause=JVM_HEAP_OOM");
    String colour = page.one(".legend .dot").getCssValue("background-color");
    open("");
    assertThat(page.one(".legend [title=JVM_HEAP_OOM] .dot").getCssValue("background-color"))
        .isEqualTo(colour);
    new Actions(page.driver)
        .setActivePointer(PointerInput.Kind.TOUCH, "finger")
        .click(page.one(".u-over"))
        .perform();
    assertThat(page.one(".readout").getText()).containsPattern("UTC, [\\d,]+ failures");
    assertThat(page.place()).as("a first tap only reads").isEmpty();
    page.focus(".chart");
    page.press(Keys.END, Keys.ENTER);
    assertThat(page.place()).startsWith("since=");
  }

  private void showsAFinding() {
    open("view=findings&cause=KERNEL_OOM_NODE&user=bi");
    page.click("tbody td");
    assertThat(page.one("#holders").getText()).contains("datanode", "21 GiB of 8 GiB");
    assertThat(page.one("#holders .bar .over").getSize().width).isPositive();
    page.focus("#curve .chart");
    page.press(Keys.END);
    assertThat(page.one(".readout").getText()).isEqualTo("After 22 min: 2 GiB of 3 GiB");
    page.click(".settings button");
    open("view=findings");
    new Actions(page.driver)
        .click(page.one("#search"))
        .keyDown(Keys.CONTROL)
        .sendKeys("v")
        .keyUp(Keys.CONTROL)
        .perform();
    assertThat(page.one("#search").getDomProperty("value"))
        .isEqualTo("yarn.nodemanager.resource.memory-mb=54016");
  }

  private void keepsThePlace() {
    open("view=findings");
    page.focus("tbody tr:nth-child(40) a");
    page.select("tbody tr:nth-child(41) .id");
    List<?> inList = page.spot();
    page.driver.executeScript("document.activeElement.click()");
    page.settle();
    page.focus("#verdict a");
    page.select("#evidence h2");
    List<?> inFinding = page.spot();
    page.driver.executeScript("document.activeElement.click()");
    page.settle();
    page.back();
    assertThat(page.spot()).isEqualTo(inFinding);
    page.back();
    assertThat(page.spot()).isEqualTo(inList);

    page.focus(".more button");
    List<?> atTheEnd = page.spot();
    page.press(Keys.ENTER);
    assertThat(page.texts("tbody tr")).hasSize(100);
    assertThat(page.spot()).isEqualTo(atTheEnd);
  }

  private void markupStaysText() {
    for (String place :
        List.of(
            "cause=NATIVE_CRASH",
            "view=jobs&cause=NATIVE_CRASH",
            "view=findings&q=99",
            "id=" + HOSTILE_ID)) {
      open(place);
      assertThat(page.one("main").getText()).as(place).contains(HOSTILE);
      assertThat(page.texts("img")).isEmpty();
    }
    assertThatThrownBy(() -> page.driver.executeScript("document.body.innerHTML = '<b>'"))
        .hasMessageContaining("TrustedHTML");
    assertThat(page.errors()).as("the policy's own complaint").hasSize(1);
    assertThat(page.driver.getTitle()).isEqualTo(HOSTILE_ID + " · Coroner");
  }

  private void fits(String source) throws IOException {
    open("view=findings&cause=KERNEL_OOM_NODE&user=bi");
    Map<String, String> views =
        Map.of(
            "overview",
            "",
            "jobs",
            "view=jobs",
            "job",
            "view=jobs&name=geo-join",
            "findings",
            "view=findings",
            "application",
            "app=" + Incidents.APPLICATION,
            "finding",
            "id=" + page.texts(".id").get(0));
    Set<String> backgrounds = new HashSet<>();
    for (int width : new int[] {375, 1280}) {
      page.emulate(width, width == 375 ? "dark" : "light");
      for (Map.Entry<String, String> view : views.entrySet()) {
        open(view.getValue());
        page.screenshot(source + "-" + view.getKey() + "-" + width, width, 1500);
        assertThat(page.driver.executeScript("return document.documentElement.scrollWidth"))
            .as(view.getKey())
            .isEqualTo((long) width);
        assertThat(page.one("main").getText()).doesNotContain("0.000", "undefined", "NaN");
        assertThat(page.brokenWords()).as(view.getKey()).isEmpty();
      }
      backgrounds.add(page.one("body").getCssValue("background-color"));
    }
    assertThat(backgrounds).hasSize(2);
    open("");
    Rectangle firstFix = page.one("#fixes li").getRect();
    assertThat(firstFix.y + firstFix.height).as("above a laptop's fold").isLessThan(650);
  }
}
