package io.github.yarncoroner.suites;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.MadeUpCluster;
import io.github.yarncoroner.lab.Page;
import io.github.yarncoroner.store.journal.Journal;
import io.github.yarncoroner.store.journal.StateFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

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

  private Stream<DynamicTest> cases(String release, boolean alsoAsFile) throws Exception {
    Lab lab = Lab.onItsJava(release);
    running.push(lab);
    Page page = new Page();
    running.push(page);
    String live = lab.hostPage();
    lab.cluster.start(Daemon.TIMELINE, Daemon.RESOURCEMANAGER);
    page.open(live);
    assertThat(page.one("main").getText()).contains("There is no finding here");

    // The node publishes them from its journal, with its own release's client.
    List<ImmutableFinding> findings = PageCases.findings();
    Journal journal =
        new Journal(StateFolder.at(lab.stateDir), GIB, Duration.ofDays(9), ServiceClock.SYSTEM);
    for (List<ImmutableFinding> batch : Lists.partition(findings, 500)) {
      batch.forEach(each -> journal.add(MadeUpCluster.unnamed(each)));
      journal.flush();
    }
    MadeUpCluster.recordApplications(lab, findings, release.equals("3.5.0"));
    lab.cluster.start(Daemon.NODEMANAGER);
    lab.awaitMetric("FindingsPublished", findings.size());
    lab.cluster.stop(Daemon.NODEMANAGER, true);
    Path file = lab.cluster.folder().resolve("page.html");
    lab.coroner("report", "--html", file.toString()).checked();
    page.open(file.toUri().toString());
    assertThat(page.driver.executeScript("return performance.getEntriesByType('resource').length"))
        .isEqualTo(0L);

    return Streams.concat(
        alsoAsFile ? new PageCases(page, file.toUri().toString(), lab).all("file") : Stream.empty(),
        new PageCases(page, live, lab).all(release),
        Stream.of(
            DynamicTest.dynamicTest(
                release + " says when it is cut off or refused",
                () -> losesTimeline(page, live, lab))));
  }

  private static void losesTimeline(Page page, String live, Lab lab) throws Exception {
    page.open(live);
    long failures = page.number("#failures");
    lab.cluster.stop(Daemon.TIMELINE, false);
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
