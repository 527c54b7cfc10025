package io.github.yarncoroner.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.yarncoroner.common.model.Ids;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
    List<String> own = linesOf(scenario);
    Path script = writeScript(work, Iterables.concat(pasted, Iterables.skip(own, 1)));

    List<String> command = Lists.newArrayList("timeout", "600", "env", "-C", work.toString());
    if (underRetry) {
      command.addAll(0, FrameworkJobs.retry(lab));
    }
    if (hangs) {
      command.addAll(
          0, List.of("bash", "-c", CANCEL_WHEN_HUNG, lab.cluster.folder() + "/userlogs"));
    }
    command.addAll(java("org.apache.hadoop.hive.cli.CliDriver", work));
    Stream.concat(defaults(work).stream(), Stream.of(own.get(0).split(" ")).skip(1))
        .forEach(setting -> command.addAll(List.of("--hiveconf", setting)));
    command.addAll(List.of("--hivevar", "work=" + work, "-f", script.toString()));
    Shell.Result result = Shell.run(Map.of(), command);
    String output = result.out() + result.err();
    Set<String> named = Ids.applicationsIn(output + Shell.sh("cat " + work + "/hive.log || true"));
    assertThat(named).as(output).hasSize(1);
    return new FrameworkJobs.Run(named.iterator().next(), result.status() == 0, output);
  }

  /**
   * Runs a scenario in Spark's copy of beeline under coroner retry, with a HiveServer2 of its own.
   */
  public FrameworkJobs.Run inBeeline(String scenario, String... options) throws Exception {
    Path work = Files.createTempDirectory(lab.cluster.folder().resolve("tmp"), scenario);
    Path script = writeScript(work, Iterables.skip(linesOf(scenario), 1));
    int port = Lab.freePort();
    List<String> server = java("org.apache.hive.service.server.HiveServer2", work);
    Stream.concat(
            defaults(work).stream(),
            Stream.of(
                "hive.server2.thrift.bind.host=127.0.0.1",
                "hive.server2.thrift.port=" + port,
                "hive.server2.webui.port=0",
                "hive.server2.enable.doAs=false",
                "hive.notification.event.poll.interval=0"))
        .forEach(setting -> server.addAll(List.of("--hiveconf", setting)));
    Process running =
        new ProcessBuilder(server)
            .directory(work.toFile())
            .redirectErrorStream(true)
            .redirectOutput(work.resolve("server.out").toFile())
            .start();
    try {
      Lab.eventually()
          .failFast(() -> !running.isAlive())
          .until(() -> !Shell.sh("ss -Hlnt sport = " + port).isEmpty());
      List<String> command = new ArrayList<>(FrameworkJobs.retry(lab));
      String jars = System.getenv("CORONER_SPARK") + "/lib/python3.11/site-packages/pyspark/jars/*";
      command.addAll(
          List.of(Lab.JAVA, "-Duser.home=" + work, "-cp", jars, "org.apache.hive.beeline.BeeLine"));
      command.addAll(
          List.of(
              "-u",
              "jdbc:hive2://127.0.0.1:" + port,
              "--hivevar",
              "work=" + work,
              "-f",
              script.toString()));
      command.addAll(List.of(options));
      Shell.Result result = Shell.run(Map.of(), command);
      String output = result.out() + result.err();
      assertThat(Ids.applicationsIn(output)).as(output).hasSize(1);
      return new FrameworkJobs.Run(
          Iterables.getOnlyElement(Ids.applicationsIn(output)), result.status() == 0, output);
    } finally {
      running.destroyForcibly().waitFor();
    }
  }

  private static List<String> parts() throws IOException {
    return List.of(Files.readString(SCENARIOS).split("(?m)^-- (?=[a-z])"));
  }

  /** The first has its name and its settings. */
  private static List<String> linesOf(String scenario) throws IOException {
    return parts().stream()
        .filter(part -> part.matches("(?s)" + scenario + "\\s.*"))
        .findFirst()
        .orElseThrow()
        .lines()
        .toList();
  }

  private static Path writeScript(Path work, Iterable<String> statements) throws Exception {
    Shell.sh("mkdir " + work + "/orders; seq 10000 >" + work + "/orders/data");
    return Files.write(
        work.resolve("query.sql"), Iterables.concat(List.of(parts().get(0)), statements));
  }

  private List<String> java(String mainClass, Path work) {
    List<String> command = Lists.newArrayList(lab.cluster.javaHome.resolve("bin/java").toString());
    command.addAll(
        List.of(
            (QUICK
                    + " -Xmx512m -XX:+UseSerialGC -Djava.io.tmpdir="
                    + work
                    + " -Dhive.log.dir="
                    + work)
                .split(" ")));
    command.addAll(List.of("-cp", log4j2 + ":" + libraries, mainClass));
    return command;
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
