package io.github.yarncoroner.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.yarncoroner.common.model.Ids;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Runs the scenarios of src/test/jobs/hive/queries.sql in Hive's own command line, on Tez, with a
 * metastore in memory.
 */
public final class HiveQueries {
  public static final String HADOOP = "3.3.6";
  private static final Path SCENARIOS = Path.of("src/test/jobs/hive/queries.sql");
  private static final String QUICK = "-XX:TieredStopAtLevel=1 -Djava.net.preferIPv4Stack=true";

  private static final String CANCEL_WHEN_HUNG =
      """
      "$@" &
      while kill -0 $! && ! grep -qs 'Out \\?Of \\?Memory' "$0"/*/*/stderr; do sleep 1; done
      sleep 5; kill $!; wait $!
      """;

  private final Lab lab;

  /** Hive logs through log4j 2, and Tez through Hadoop's log4j 1. They can't share a class path. */
  private final String log4j2;

  private final String libraries;

  public HiveQueries(Lab lab) throws Exception {
    FrameworkJobs.requireLoopbackAlone();
    this.lab = lab;
    String jars = FrameworkJobs.jars("hive");
    Path links = Files.createDirectory(lab.cluster.folder().resolve("hive"));
    Shell.sh("cd " + links + "; ln -s " + jars + "/*.jar .; rm *reload4j-*.jar log4j-*.jar");
    this.log4j2 = Shell.sh("ls " + jars + "/log4j-*.jar").replace('\n', ':');
    this.libraries = links + "/*:" + lab.cluster.confDir() + ":" + lab.cluster.classpath;
  }

  public static List<String> scenarios() throws IOException {
    return Files.readAllLines(SCENARIOS).stream()
        .filter(line -> line.matches("-- [a-z].*"))
        .map(line -> line.split(" ")[1])
        .toList();
  }

  /**
   * @param pasted statements to put before the scenario's own
   * @param hangs its query is cancelled, once a task's stderr names an OutOfMemoryError
   */
  public FrameworkJobs.Run run(
      String scenario, List<String> pasted, boolean hangs, boolean underRetry) throws Exception {
    Path work = Files.createTempDirectory(lab.cluster.folder().resolve("tmp"), scenario);
    Shell.sh("mkdir " + work + "/orders; seq 10000 >" + work + "/orders/data");
    List<String> parts = List.of(Files.readString(SCENARIOS).split("(?m)^-- (?=[a-z])"));
    List<String> own =
        parts.stream()
            .filter(part -> part.matches("(?s)" + scenario + "\\s.*"))
            .findFirst()
            .orElseThrow()
            .lines()
            .toList();
    Path script =
        Files.write(
            work.resolve("query.sql"),
            Iterables.concat(List.of(parts.get(0)), pasted, Iterables.skip(own, 1)));

    List<String> command = Lists.newArrayList("timeout", "600", "env", "-C", work.toString());
    if (underRetry) {
      command.addAll(0, FrameworkJobs.retry(lab));
    }
    if (hangs) {
      command.addAll(
          0, List.of("bash", "-c", CANCEL_WHEN_HUNG, lab.cluster.folder() + "/userlogs"));
    }
    command.add(lab.cluster.javaHome.resolve("bin/java").toString());
    command.addAll(
        List.of((QUICK + " -Xmx512m -XX:+UseSerialGC -Djava.io.tmpdir=" + work).split(" ")));
    command.addAll(
        List.of("-cp", log4j2 + ":" + libraries, "org.apache.hadoop.hive.cli.CliDriver"));
    Stream.concat(defaults(work).stream(), Stream.of(own.get(0).split(" ")).skip(1))
        .forEach(setting -> command.addAll(List.of("--hiveconf", setting)));
    command.addAll(List.of("--hivevar", "work=" + work, "-f", script.toString()));
    Shell.Result result = Shell.run(Map.of(), command);
    String output = result.out() + result.err();
    Set<String> named = Ids.applicationsIn(output + Shell.sh("cat " + work + "/hive.log || true"));
    assertThat(named).as(output).hasSize(1);
    return new FrameworkJobs.Run(named.iterator().next(), result.status() == 0, output);
  }

  private List<String> defaults(Path work) {
    return List.of(
        "javax.jdo.option.ConnectionURL=jdbc:derby:memory:metastore;create=true",
        "datanucleus.schema.autoCreateAll=true",
        "hive.metastore.schema.verification=false",
        "hive.stats.autogather=false",
        "fs.defaultFS=file:///",
        "hive.metastore.warehouse.dir=" + work + "/warehouse",
        "hive.exec.scratchdir=" + work + "/scratch",
        "hive.user.install.directory=" + work + "/user",
        "hive.log.dir=" + work,
        "hive.execution.engine=tez",
        "hive.fetch.task.conversion=none",
        "hive.cli.tez.session.async=false",
        "mapreduce.framework.name=yarn",
        "yarn.timeline-service.enabled=false",
        "tez.ignore.lib.uris=true",
        "tez.am.tez-ui.webservice.enable=false",
        "tez.am.task.max.failed.attempts=2",
        "tez.cluster.additional.classpath.prefix=" + libraries,
        "tez.am.launch.cluster-default.cmd-opts=" + QUICK,
        "tez.task.launch.cluster-default.cmd-opts=" + QUICK);
  }
}
