package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.lab.Incidents;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Page;
import io.github.yarncoroner.store.publish.Sink;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.function.Executable;

/** What the live page must do while findings come late, and Timeline fails. */
record LivePageCases(Page page, String address, Lab lab) {
  private static final String LATE = "application_1600000000000_0001";

  Map<String, Executable> all() {
    return ImmutableMap.of(
        "waits for a finding that has yet to come", this::waitsForAFinding,
        "asks again for a finding and for a name", this::asksAgain,
        "has findings without names if their list fails", this::worksWithoutNames,
        "says how far back it is live, and reloads a backlog", this::reloadsABacklog,
        "keeps focus, scroll and selection through an update and an outage", this::keepsThePlace);
  }

  private void load(String place) {
    page.leave();
    page.open(address + "#" + place);
  }

  private String publish(int container, Duration ago) throws Exception {
    Finding finding =
        Incidents.placed(Incidents.heapOf(2), LATE, container, Instant.now().minus(ago));
    try (Sink sink = lab.sink()) {
      assertThat(sink.send(List.of(finding))).isEmpty();
    }
    return finding.id();
  }

  private void awaitText(String selector, String text) {
    Lab.eventually()
        .untilAsserted(() -> assertThat(page.texts(selector).toString()).contains(text));
  }

  private void waitsForAFinding() throws Exception {
    load("id=container_1600000000000_0001_01_000001");
    assertThat(page.one("main").getText()).contains("the page keeps asking");
    publish(1, Duration.ZERO);
    awaitText("#verdict", "JVM_HEAP_OOM");
  }

  private void asksAgain() {
    page.block("*/CORONER_FINDING/*", "*/YARN_APPLICATION/*");
    load("id=" + Incidents.OVER_VIRTUAL_LIMIT);
    assertThat(page.one("main").getText()).contains("The page keeps trying");
    page.block("*/YARN_APPLICATION/*");
    awaitText("#notices", "names");
    assertThat(page.one("#verdict").getText()).contains("YARN_VMEM_LIMIT").doesNotContain("mapper");
    page.block();
    awaitText("#verdict", "mapper");
    assertThat(page.one("#notices").getText()).isEmpty();
  }

  private void worksWithoutNames() {
    page.block("*/YARN_APPLICATION*");
    load("user=steps");
    assertThat(page.number("#failures")).isEqualTo(2);
    assertThat(page.one("#notices").getText()).contains("names");
    page.block();
    awaitText("#jobs", "etl-step-1");
  }

  private void reloadsABacklog() throws Exception {
    load("view=findings&q=_1600000000000_");
    String late = publish(2, Duration.ofDays(3));
    assertThat(page.one("#status").getText()).startsWith("Live for deaths since");
    page.click("#reload");
    awaitText(".id", late);
  }

  private void keepsThePlace() throws Exception {
    load("view=findings");
    page.focus("tbody tr:nth-child(30) a");
    page.select("tbody tr:nth-child(31) .id");
    List<?> spot = page.spot();

    String fresh = publish(3, Duration.ZERO);
    page.skipTime(Duration.ofSeconds(31));
    awaitText(".id", fresh);
    assertThat(page.spot()).isEqualTo(spot);
    page.block("*/timeline/*");
    page.skipTime(Duration.ofSeconds(31));
    awaitText("#notices", "does not answer");
    assertThat(page.spot()).isEqualTo(spot);
    page.block();
    awaitText("#status", "Live");
    assertThat(page.spot()).isEqualTo(spot);
    page.leave();
  }
}
