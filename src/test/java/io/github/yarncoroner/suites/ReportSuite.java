package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.Report;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.lab.Figures;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.MadeUpCluster;
import io.github.yarncoroner.lab.Page;
import io.github.yarncoroner.lab.Shell;
import io.github.yarncoroner.store.publish.Sink;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A benchmark of report and the page on 100,000 findings in a real Timeline server. */
class ReportSuite {
  private static final int FINDINGS = 100_000;

  @Test
  void reportOnAHundredThousandFindings() throws Exception {
    Figures figures = new Figures();
    try (Lab lab = new Lab()) {
      lab.cluster.javaOptions.remove("-XX:TieredStopAtLevel=1");
      lab.cluster.javaOptions.add("-Xmx1g");
      String live = lab.hostPage();
      lab.cluster.start(Daemon.TIMELINE, Daemon.RESOURCEMANAGER);
      List<ImmutableFinding> findings = MadeUpCluster.findings(FINDINGS, Instant.now());
      MadeUpCluster.recordApplications(lab, findings, List.of(), false);
      try (Sink sink = lab.sink()) {
        for (List<ImmutableFinding> batch : Lists.partition(findings, 500)) {
          assertThat(sink.send(List.copyOf(Lists.transform(batch, MadeUpCluster::unnamed))))
              .isEmpty();
        }
      }
      Path page = lab.cluster.folder().resolve("page.html");
      Stopwatch clock = Stopwatch.createStarted();
      Shell.Result result =
          Shell.run(
              Map.of(
                  "HADOOP_CONF_DIR", lab.cluster.confDir().toString(), "CORONER_OPTS", "-Xmx256m"),
              List.of("scripts/coroner", "report", "--json", "--html", page.toString()));
      double seconds = Figures.seconds(clock);
      Report report = result.json(Report.class).get(0);

      assertThat(report.failures() + report.benign()).isEqualTo(FINDINGS);
      assertThat(result.err()).contains("Read 50,000 findings");
      figures.row("report, in a 256 MB heap (under 30 s)", seconds < 30, "%.1f s", seconds);
      try (Page browser = new Page()) {
        clock.reset().start();
        browser.open(page.toUri().toString());
        assertThat(browser.number("#failures")).isEqualTo(report.failures());
        figures.row(
            "The file opens (under 3 s)",
            Figures.seconds(clock) < 3,
            "%.1f s for %s",
            Figures.seconds(clock),
            Sizes.describe(Files.size(page)));
        double slowest =
            Stream.of(
                    "user=etl",
                    "node=worker-07",
                    "cause=JVM_HEAP_OOM",
                    "queue=batch",
                    "since=7d",
                    "name=geo-join",
                    "view=findings&q=_099999",
                    "view=jobs",
                    "")
                .mapToDouble(browser::millisToShow)
                .max()
                .orElseThrow();
        figures.row(
            "The slowest of nine filters (under 200 ms)", slowest < 200, "%.0f ms", slowest);
      }
      try (Page browser = new Page()) {
        clock.reset().start();
        browser.driver.get(live);
        Lab.eventually()
            .pollInterval(Duration.ofMillis(20))
            .until(() -> !browser.texts("#failures").isEmpty());
        figures.row(
            "The live page's first figures (under 2 s)",
            Figures.seconds(clock) < 2,
            "%.1f s",
            Figures.seconds(clock));
        assertThat(browser.texts("#status").get(0)).startsWith("Loading");
        browser.settle();
        assertThat(browser.number("#failures")).isEqualTo(report.failures());
        figures.row(
            "All of them (under 30 s)",
            Figures.seconds(clock) < 30,
            "%.1f s",
            Figures.seconds(clock));
      }
    }
    figures.assertAllMet();
  }
}
