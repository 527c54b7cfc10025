package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.collect.ObjectArrays;
import com.google.common.collect.Streams;
import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.Incidents;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.MadeUpCluster;
import io.github.yarncoroner.lab.Page;
import io.github.yarncoroner.lab.RandomWeeks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;

/**
 * The page in real Chromium: live on real Timeline servers, and as a file. It leaves screenshots in
 * target.
 */
class BrowserSuite {
  private final Deque<AutoCloseable> running = new ArrayDeque<>();

  @AfterEach
  void stop() throws Exception {
    while (!running.isEmpty()) {
      running.pop().close();
    }
  }

  @TestFactory
  Stream<DynamicTest> onTheOldestReleaseAndAsAFile() throws Exception {
    return cases("2.10.2", true);
  }

  @TestFactory
  Stream<DynamicTest> onTheNewestRelease() throws Exception {
    return cases("3.5.0", false);
  }

  /** The oldest release has every case, and the newest those that depend on Timeline's JSON. */
  private Stream<DynamicTest> cases(String release, boolean everyCase) throws Exception {
    Lab lab = Lab.onItsJava(release);
    running.push(lab);
    Page page = new Page();
    running.push(page);
    // The folder's own address redirects, which would load the page anew for each view.
    String folder = lab.hostPage();
    String live = folder + "index.html";
    lab.cluster.start(Daemon.TIMELINE, Daemon.RESOURCEMANAGER);
    page.open(folder);
    assertThat(page.one("main").getText()).contains("There is no finding here");
    page.leave();

    // The node publishes them from its journal, with its own release's client.
    List<ImmutableFinding> findings = PageCases.findings();
    Cases.journal(lab.stateDir, Lists.transform(findings, MadeUpCluster::unnamed));
    MadeUpCluster.recordApplications(
        lab, findings, Incidents.otherRunsBefore(PageCases.END), release.equals("3.5.0"));
    lab.cluster.start(Daemon.NODEMANAGER);
    lab.awaitMetric("FindingsPublished", findings.size());
    lab.cluster.stop(Daemon.NODEMANAGER, true);
    Map<String, Executable> cases =
        new LinkedHashMap<>(new PageCases(page, live, lab).all(release));
    ProblemPageCases problems = new ProblemPageCases(page, live);
    cases.put("has the healed jobs apart", problems::hasHealedJobsApart);
    if (everyCase) {
      cases.putAll(problems.all());
      cases.putAll(new LivePageCases(page, live, lab).all());
      cases.put("asks who the viewer is", () -> asksWhoTheViewerIs(page, live, lab));
    } else {
      cases
          .keySet()
          .removeIf(
              name ->
                  !name.matches(
                      "has the report's figures|finds every.*|shows a.*|has the healed.*"));
      cases.put("leads from any id to its application", problems::leadsToTheApplication);
      cases.put("says when it is cut off or refused", () -> losesTimeline(page, live, lab));
    }
    return Streams.concat(
        tests("file", page, everyCase ? asAFile(page, lab) : Map.of()),
        tests(release, page, cases));
  }

  private static Stream<DynamicTest> tests(
      String source, Page page, Map<String, Executable> cases) {
    return cases.entrySet().stream()
        .map(
            each ->
                DynamicTest.dynamicTest(
                    source + " " + each.getKey(),
                    () -> {
                      each.getValue().execute();
                      assertThat(page.errors()).isEmpty();
                    }));
  }

  private static String saved(Lab lab, String... options) throws Exception {
    Path file = Files.createTempFile(lab.cluster.folder(), "page", ".html");
    lab.coroner(
            ObjectArrays.concat(
                new String[] {"report", "--html", file.toString()}, options, String.class))
        .checked();
    return file.toUri().toString();
  }

  private static Map<String, Executable> asAFile(Page page, Lab lab) throws Exception {
    String file = saved(lab);
    page.open(file);
    assertThat(page.driver.executeScript("return performance.getEntriesByType('resource').length"))
        .isEqualTo(0L);
    Map<String, Executable> cases = new LinkedHashMap<>(new PageCases(page, file, lab).all("file"));
    cases.putAll(new ProblemPageCases(page, file).all());
    cases.put("has the healed jobs apart", new ProblemPageCases(page, file)::hasHealedJobsApart);
    cases.put(
        "with filters has the verdict on nodes, no other finding and no warning",
        () -> filteredFile(page, lab));
    for (long seed = 2; seed <= 3; seed++) {
      Path state = lab.cluster.folder().resolve("weeks-" + seed);
      Cases.journal(state, RandomWeeks.findings(seed, Instant.now()));
      cases.put(
          "leads from each number to that many findings, with seed " + seed,
          () ->
              new ProblemPageCases(page, saved(lab, "--journal", state.toString()))
                  .followsEveryNumber());
    }
    return cases;
  }

  private static void filteredFile(Page page, Lab lab) throws Exception {
    String file = saved(lab, "--since", "3d", "--node", "worker-07");
    page.open(file);
    assertThat(page.one("#notices").getText()).isEmpty();
    assertThat(page.texts("#sick tbody th")).containsExactly("worker-07");
    assertThat(page.texts(".change")).isNotEmpty();
    page.open(file + "#since=all");
    assertThat(page.texts("#nodes tbody th")).containsExactly("worker-07");
    assertThat(page.one("#notices").getText()).contains("incomplete");
  }

  private static void asksWhoTheViewerIs(Page page, String live, Lab lab) throws Exception {
    lab.cluster.stop(Daemon.TIMELINE, false);
    lab.set("yarn.acl.enable", true).set("yarn.admin.acl", "admin").cluster.start(Daemon.TIMELINE);
    page.open(live);
    assertThat(page.one("main").getText())
        .contains("say who you are")
        .doesNotContain("No container");
    page.focus("form input");
    page.press("steps");
    page.one("form button").click();
    Lab.eventually().until(() -> page.texts("#failures").equals(List.of("2")));
  }

  private static void losesTimeline(Page page, String live, Lab lab) throws Exception {
    page.open(live);
    long failures = page.number("#failures");
    lab.cluster.stop(Daemon.TIMELINE, false);
    page.skipTime(Duration.ofSeconds(31));
    Lab.eventually().until(() -> page.one("#notices").getText().contains("does not answer"));
    assertThat(page.number("#failures")).isEqualTo(failures);

    for (String filter :
        List.of("yarn.timeline-service.http-authentication.", "hadoop.http.authentication.")) {
      lab.set(filter + "simple.anonymous.allowed", false);
    }
    lab.cluster.start(Daemon.TIMELINE);
    Lab.eventually().until(() -> page.one("#notices").getText().contains("refused you"));
    page.open(live + "?user.name=etl");
    assertThat(page.number("#failures")).isEqualTo(failures);
  }
}
