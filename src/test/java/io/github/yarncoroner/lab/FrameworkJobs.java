package io.github.yarncoroner.lab;

import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.github.yarncoroner.common.model.Framework;
import java.io.IOException;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Submits the MapReduce, Tez and Flink jobs of src/test/jobs, and waits for their end. Their
 * masters listen on every interface, so this refuses to run where there is more than loopback.
 */
public final class FrameworkJobs {
  private static final Pattern APPLICATION = Pattern.compile("application_\\d+_\\d+");
  private static final String QUICK = "-XX:TieredStopAtLevel=1 -Djava.net.preferIPv4Stack=true";
  private static final String OPENS =
      " --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED";

  private final Lab lab;
  private final Path conf;
  private List<String> wrapper = List.of();

  /** A finished run, and what its client printed. */
  public record Run(String applicationId, boolean passed, String output) {
    /** For a run under retry. */
    public void assertEndsWithWhatShowPrints(Lab lab) throws Exception {
      System.out.println(output.substring(output.indexOf("coroner retry: ")).indent(4));
      assertThat(output)
          .containsOnlyOnce("is not run again")
          .endsWith(lab.coroner("show", applicationId).checked());
    }
  }

  public FrameworkJobs(Lab lab) throws IOException {
    requireLoopbackAlone();
    this.lab = lab;
    this.conf = lab.cluster.confDir();
  }

  /** The same, with each client run by coroner retry. */
  public FrameworkJobs underRetry() throws IOException {
    FrameworkJobs wrapped = new FrameworkJobs(lab);
    wrapped.wrapper = retry(lab);
    return wrapped;
  }

  static List<String> retry(Lab lab) {
    return List.of(
        "env",
        "HADOOP_CONF_DIR=" + lab.cluster.confDir(),
        Lab.JAVA,
        "-jar",
        Lab.JAR.toString(),
        "retry",
        "--");
  }

  static void requireLoopbackAlone() throws IOException {
    for (NetworkInterface each : Collections.list(NetworkInterface.getNetworkInterfaces())) {
      assertThat(each.isLoopback() || !each.isUp())
          .as(each + " is up. Run this with scripts/suite.")
          .isTrue();
    }
  }

  /** Call before the NodeManager starts. The service's jars are taken from that framework's. */
  public static Lab withShuffle(Lab lab, String framework) throws Exception {
    // Hive's own Netty 4 is another release than Hadoop's.
    String netty = framework.equals("hive") ? "netty-3" : "netty-";
    lab.cluster.nodeManagerClasspath +=
        ":"
            + Shell.sh(
                    "ls "
                        + jars(framework)
                        + "/{hadoop-mapreduce-client-{shuffle,core,common}-,"
                        + netty
                        + "}*.jar")
                .replace('\n', ':');
    lab.cluster.writeConf("mapred-site.xml", Map.of("mapreduce.shuffle.port", "0"));
    return lab.set("yarn.nodemanager.aux-services", "mapreduce_shuffle,coroner")
        .set(
            "yarn.nodemanager.aux-services.mapreduce_shuffle.class",
            "org.apache.hadoop.mapred.ShuffleHandler");
  }

  static String jars(String framework) throws Exception {
    return Shell.sh("scripts/lib/framework-jars " + framework);
  }

  /** {@code job} is a MapReduce job's "java" or "python ARGUMENT", or the others' own argument. */
  public Run run(Framework framework, String name, String job, List<String> settings)
      throws Exception {
    Path work = Files.createTempDirectory(lab.cluster.folder().resolve("tmp"), name);
    return switch (framework) {
      case MAPREDUCE -> mapReduce(name, job, settings, work);
      case TEZ -> tez(name, job, settings, work);
      default -> flink(name, job, settings, work);
    };
  }

  private Run mapReduce(String name, String job, List<String> settings, Path work)
      throws Exception {
    String libraries = jars("mapreduce") + "/*";
    String quick = QUICK + " -XX:+UseSerialGC";
    Path input =
        Files.write(
            work.resolve("input"), IntStream.range(0, 1000).mapToObj(String::valueOf).toList());
    List<String> options =
        options(
            settings,
            "mapreduce.framework.name=yarn",
            "mapreduce.job.name=" + name,
            "yarn.app.mapreduce.am.staging-dir=" + work.resolve("staging"),
            "mapreduce.application.classpath=" + conf + "," + libraries,
            "mapreduce.jobhistory.address=127.0.0.1:" + Lab.freePort(),
            "yarn.app.mapreduce.client.max-retries=1",
            "ipc.client.connect.max.retries=1",
            "yarn.app.mapreduce.am.admin-command-opts=" + quick + OPENS,
            "mapreduce.admin.map.child.java.opts=" + quick,
            "mapreduce.admin.reduce.child.java.opts=" + quick,
            "yarn.app.mapreduce.am.resource.mb=768",
            "yarn.app.mapreduce.am.command-opts=-Xmx400m",
            "yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms=200",
            "mapreduce.am.max-attempts=1",
            "mapreduce.map.memory.mb=512",
            "mapreduce.reduce.memory.mb=512",
            "mapreduce.task.io.sort.mb=10",
            "mapreduce.map.maxattempts=2",
            "mapreduce.reduce.maxattempts=2",
            "mapreduce.job.maps=1",
            "mapreduce.job.reduces=0");
    if (job.equals("java")) {
      options.add(0, "Jobs");
      options.addAll(List.of(input.toString(), work + "/output"));
    } else {
      String mapper =
          Shell.sh("python3 -c 'import sys; print(sys.executable)'")
              + " "
              + Path.of("src/test/jobs/mapreduce/mapper.py").toAbsolutePath();
      options.add(0, "org.apache.hadoop.streaming.HadoopStreaming");
      options.addAll(
          List.of(
              "-input",
              input.toString(),
              "-output",
              work + "/output",
              "-mapper",
              job.replace("python", mapper)));
    }
    return submit(compiled("mapreduce", libraries) + ":" + libraries, options, Map.of());
  }

  private Run tez(String name, String job, List<String> settings, Path work) throws Exception {
    String libraries = jars("mapreduce") + "/*:" + jars("tez") + "/*";
    String classpath = compiled("tez", libraries) + ":" + libraries;
    List<String> options =
        options(
            settings,
            "tez.staging-dir=" + work,
            "tez.ignore.lib.uris=true",
            "tez.am.mode.session=true",
            "tez.cluster.additional.classpath.prefix=" + classpath + ":" + conf,
            "tez.am.tez-ui.webservice.enable=false",
            "tez.am.resource.memory.mb=768",
            "tez.task.resource.memory.mb=512",
            "tez.am.launch.cluster-default.cmd-opts=" + QUICK + OPENS,
            "tez.task.launch.cluster-default.cmd-opts=" + QUICK + OPENS,
            "tez.am.launch.cmd-opts=-XX:+UseSerialGC",
            "tez.task.launch.cmd-opts=-XX:+UseSerialGC",
            "tez.am.max.app.attempts=1",
            "tez.am.task.max.failed.attempts=2",
            "tez.dag.recovery.enabled=false");
    options.add(0, "Jobs");
    options.addAll(List.of(name, job));
    return submit(classpath, options, Map.of());
  }

  private Run flink(String name, String job, List<String> settings, Path work) throws Exception {
    String jars = jars("flink");
    Files.copy(Path.of("src/test/jobs/flink/log4j.properties"), work.resolve("log4j.properties"));
    Files.write(
        work.resolve("flink-conf.yaml"),
        List.of(
            "env.java.opts.all: " + QUICK + " -XX:+UseSerialGC" + OPENS,
            "jobmanager.memory.process.size: 896m",
            "taskmanager.memory.process.size: 1024m",
            "yarn.application.name: " + name,
            "yarn.application-attempts: 1",
            "yarn.staging-directory: file://" + work,
            "yarn.flink-dist-jar: file://" + Shell.sh("ls " + jars + "/flink-yarn-*.jar"),
            "flink.yarn.timeline-service.enabled: false",
            "flink.yarn.application.classpath: "
                + conf
                + ","
                + lab.cluster.classpath.replace(':', ',')));
    List<String> arguments =
        Lists.newArrayList(
            "org.apache.flink.client.cli.CliFrontend", "run-application", "-t", "yarn-application");
    settings.forEach(setting -> arguments.add("-D" + setting));
    arguments.addAll(List.of("-c", "Jobs", compiled("flink", jars + "/*")));
    arguments.addAll(List.of(job.split(" ")));
    Run run =
        submit(
            jars + "/*:" + lab.cluster.classpath,
            arguments,
            Map.of(
                "FLINK_CONF_DIR",
                work.toString(),
                "FLINK_LIB_DIR",
                jars,
                "HADOOP_CONF_DIR",
                conf.toString()));
    return new Run(
        run.applicationId, lab.finalStatus(run.applicationId).equals("SUCCEEDED"), run.output);
  }

  /** The last value of a key wins. */
  private static List<String> options(List<String> settings, String... defaults) {
    return Streams.concat(
            Stream.of("fs.defaultFS=file:///", "yarn.timeline-service.enabled=false"),
            Stream.of(defaults),
            settings.stream())
        .flatMap(setting -> Stream.of("-D", setting))
        .collect(toCollection(ArrayList::new));
  }

  private String compiled(String framework, String libraries) throws Exception {
    Path jar = lab.cluster.folder().resolve(framework + "-jobs.jar");
    if (Files.notExists(jar)) {
      String classes = jar + ".classes";
      Shell.sh(
          "javac -nowarn -proc:none -cp '"
              + libraries
              + "' -d "
              + classes
              + " src/test/jobs/"
              + framework
              + "/Jobs.java; jar cf "
              + jar
              + " -C "
              + classes
              + " .");
    }
    return jar.toString();
  }

  private Run submit(String classpath, List<String> arguments, Map<String, String> environment)
      throws Exception {
    List<String> command =
        Lists.newArrayList("timeout", "600", Lab.JAVA, "-Xmx256m", "-cp", conf + ":" + classpath);
    command.addAll(List.of((QUICK + OPENS).split(" ")));
    command.addAll(arguments);
    command.addAll(0, wrapper);
    Shell.Result result = Shell.run(environment, command);
    String output = result.out() + result.err();
    String id =
        APPLICATION
            .matcher(output)
            .results()
            .findFirst()
            .orElseThrow(() -> new AssertionError(output))
            .group();
    lab.finalStatus(id);
    return new Run(id, result.status() == 0, output);
  }
}
