package io.github.yarncoroner.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.cli.demo.Demo;
import io.github.yarncoroner.cli.demo.LocalCluster;
import io.github.yarncoroner.cli.report.PageFiles;
import io.github.yarncoroner.cli.report.Period;
import io.github.yarncoroner.cli.report.Tally;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.text.Problem;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A real local YARN with Coroner in it. */
@Command(
    name = "demo",
    description =
        "Start a real local YARN with Coroner, let containers die in several ways, and print the"
            + " findings.")
final class DemoCommand implements Callable<Integer> {
  @Mixin private final Output output = new Output();

  @Option(
      names = "--keep",
      description = "Leave the cluster running and its folder in place, to query it.")
  private boolean keep;

  private volatile boolean leaveRunning;

  @Override
  public Integer call() throws IOException, InterruptedException, URISyntaxException {
    if (getClass()
            .getResource("/org/apache/hadoop/yarn/server/resourcemanager/ResourceManager.class")
        == null) {
      throw new Problem(
          "The demo needs Hadoop's jars.",
          "In a checkout, run scripts/coroner demo. Otherwise set HADOOP_HOME, and run bin/coroner"
              + " demo.");
    }
    System.setProperty(
        "log4j.configuration", "io/github/yarncoroner/cli/demo/quiet-log4j.properties");
    Path jar = Paths.get(getClass().getProtectionDomain().getCodeSource().getLocation().toURI());
    // Only jars: a folder on the class path holds a real cluster's settings.
    String hadoop =
        Splitter.on(':')
            .splitToStream(System.getProperty("java.class.path"))
            .filter(entry -> entry.endsWith(".jar"))
            .map(entry -> Paths.get(entry).toAbsolutePath().toString())
            .collect(joining(":"));
    LocalCluster cluster =
        new LocalCluster(Files.createTempDirectory("coroner-demo-"), hadoop, jar);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(cluster)));

    PageFiles.copyTo(cluster.folder().resolve("web"));
    String livePage = cluster.hostPage(cluster.folder().resolve("web"));
    if (keep) {
      cluster.settings.put(Settings.PAGE_URL.name(), livePage);
    }
    List<Finding> findings = new Demo(cluster, output::remark).run();
    output.remark("");
    findings.forEach(output::finding);
    Path page = Files.createTempFile("coroner-report-", ".html");
    ReportCommand.writePage(
        page,
        saved -> {
          findings.forEach(saved::add);
          Tally tally =
              new Tally(
                  new Period(Optional.empty(), Optional.empty(), Instant.now()), Optional.empty());
          findings.forEach(tally::add);
          saved.finish(tally, "");
        });
    output.remark("");
    if (keep) {
      leaveRunning = true;
      output.remark(
          "The cluster runs on. Try: coroner list --timeline " + cluster.url(Daemon.TIMELINE));
      output.remark("Its live page is at " + livePage);
      output.remark(
          "To end it: kill "
              + cluster.pid(Daemon.NODEMANAGER)
              + " "
              + cluster.pid(Daemon.RESOURCEMANAGER)
              + " "
              + cluster.pid(Daemon.TIMELINE)
              + "; rm -r "
              + cluster.folder());
    }
    String closing = "The report is at " + page;
    if (output.json) {
      output.remark(closing);
    } else {
      output.screen().line(closing);
    }
    return 0;
  }

  private void cleanUp(LocalCluster cluster) {
    try {
      if (!leaveRunning) {
        cluster.close();
      }
      if (!keep) {
        MoreFiles.deleteRecursively(cluster.folder(), RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException failure) {
      output.remark("Could not remove " + cluster.folder() + ": " + Problem.reason(failure) + ".");
    }
  }
}
