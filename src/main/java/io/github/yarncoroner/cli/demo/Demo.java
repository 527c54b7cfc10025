package io.github.yarncoroner.cli.demo;

import static io.github.yarncoroner.common.text.Sizes.KIB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableQuery;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Texts;
import io.github.yarncoroner.linux.host.Proc;
import io.github.yarncoroner.linux.host.ProcessStat;
import io.github.yarncoroner.store.timeline.Archives;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Lets real containers die on a real local cluster. It never provokes this machine's OOM killer.
 */
public final class Demo {
  private static final int SETTLE_MILLIS = 4000;
  private static final int SHOWN_LINES = 5;

  private final LocalCluster cluster;
  private final Consumer<String> progress;
  private final Path kernelLog;
  private final String java;

  public Demo(LocalCluster cluster, Consumer<String> progress) {
    this.cluster = cluster;
    this.progress = progress;
    this.kernelLog = cluster.folder().resolve("simulated-kernel.log");
    this.java =
        "'"
            + cluster.javaHome.resolve("bin/java")
            + "' -XX:+UseSerialGC -XX:-UsePerfData -cp '"
            + cluster.nodeManagerClasspath
            + "' ";
  }

  /** Returns the findings, as they were read back from Timeline. */
  public List<Finding> run() throws IOException, InterruptedException {
    Files.createFile(kernelLog);
    cluster.settings.put(Settings.KERNEL_LOG.name(), kernelLog.toString());
    cluster.settings.put(Settings.CHECK_KERNEL_LINES.name(), "false");
    cluster.settings.put(Settings.SAMPLE_INTERVAL.name(), "500ms");
    progress.accept(
        "Starting a ResourceManager, a Timeline server and a NodeManager with Coroner, on"
            + " loopback...");
    cluster.start(Daemon.values());
    UserGroupInformation.setConfiguration(LocalApplication.configuration(cluster));
    try (LocalApplication application =
        new LocalApplication(
            cluster, UserGroupInformation.createRemoteUser("etl"), "demo", "default")) {
      List<String> containers = letDie(application);
      progress.accept("Reading the findings back from Timeline...");
      return readBack(containers);
    }
  }

  private List<String> letDie(LocalApplication application)
      throws IOException, InterruptedException {
    String victim = " " + Victim.class.getName() + " ";
    progress.accept(
        "Running containers that overflow their heap, pass their limit, throw, or can't start...");
    List<String> containers =
        Lists.newArrayList(
            application.run(256, java + "-Xmx64m -XX:OnOutOfMemoryError='kill %p'" + victim + 100),
            application.run(128, java + "-Xmx256m" + victim + 160),
            application.run(256, java + "-Xmx32m" + victim + "N/A"),
            application.run(64, "./no-such-program"));
    String sacrificed = application.run(256, java + "-Xmx128m" + victim + 64);
    String killed = application.run(64, "sleep 120");
    String stopped = application.run(64, "sleep 120");
    ProcessStat jvm = awaitProcess(sacrificed, "java");
    Thread.sleep(SETTLE_MILLIS);
    progress.accept("Stopping one container, and sending SIGKILL to two.");
    application.stop(stopped);
    LocalCluster.signal("KILL", singletonList(awaitProcess(killed, "sleep").pid));
    long residentKb = Proc.ofThisMachine().stat(jvm.pid).orElse(jvm).residentBytes / KIB;
    LocalCluster.signal("KILL", singletonList(jvm.pid));
    progress.accept(
        "For pid "
            + jvm.pid
            + ", the demo writes a SIMULATED kernel line to a log of its own. This machine did not"
            + " run out of memory.");
    Files.write(
        kernelLog,
        singletonList(
            OffsetDateTime.now(ZoneId.systemDefault())
                + " simulated kernel: Out of memory: Killed process "
                + jvm.pid
                + " (java) total-vm:2400000kB, anon-rss:"
                + residentKb
                + "kB, file-rss:0kB"),
        UTF_8,
        StandardOpenOption.APPEND);
    containers.addAll(asList(sacrificed, killed, stopped));
    showDiagnostics(application.awaitDiagnostics(containers.get(0)));
    return containers;
  }

  private void showDiagnostics(String diagnostics) {
    Map<Boolean, List<String>> lines =
        Splitter.on('\n')
            .trimResults()
            .omitEmptyStrings()
            .splitToStream(diagnostics)
            .distinct()
            .collect(Collectors.partitioningBy(line -> line.contains("]Coroner: ")));
    progress.accept("");
    progress.accept("Before: YARN tells the application this of its first container.");
    requireNonNull(lines.get(false)).stream()
        .limit(SHOWN_LINES)
        .forEach(line -> progress.accept("  " + Texts.shorten(line, 110)));
    progress.accept("After: with tell-applications on, the same text ends with this.");
    requireNonNull(lines.get(true)).forEach(line -> progress.accept("  " + line));
    progress.accept("");
  }

  private ProcessStat awaitProcess(String container, String name) {
    Proc proc = Proc.ofThisMachine();
    return until(
        "a process to start",
        () ->
            cluster.processesOf(container).stream()
                .map(proc::stat)
                .filter(Optional::isPresent)
                .map(Optional::get)
                .filter(stat -> stat.name.equals(name))
                .findFirst());
  }

  private List<Finding> readBack(List<String> containers) {
    Archive timeline = Archives.open(new Site(cluster.settings), cluster.url(Daemon.TIMELINE));
    List<Finding> findings =
        until(
            "the findings",
            () ->
                Optional.of(
                        timeline.all(
                            EntryType.CORONER_FINDING,
                            Finding.class,
                            ImmutableQuery.builder().build()))
                    .filter(all -> all.size() >= containers.size()));
    return findings.stream()
        .sorted(comparing(Finding::id))
        .map(timeline::withApplication)
        .collect(toList());
  }

  private <T> T until(String what, Supplier<Optional<T>> attempt) {
    RetryPolicy<Optional<T>> policy =
        RetryPolicy.<Optional<T>>builder()
            .handleResultIf(result -> !result.isPresent())
            .withDelay(Duration.ofMillis(200))
            .withMaxRetries(-1)
            .withMaxDuration(cluster.patience)
            .build();
    return Failsafe.with(policy)
        .get(attempt::get)
        .orElseThrow(
            () ->
                new Problem(
                    "The demo waited too long for " + what + ".",
                    "Run it with --keep, and read the NodeManager's log."));
  }
}
