package io.github.yarncoroner.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.Joiner;
import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.linux.host.Proc;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A real ResourceManager, NodeManager and Timeline server, as child processes on loopback. */
public final class LocalCluster implements AutoCloseable {
  private static final List<String> OPENED =
      ImmutableList.of("lang", "math", "net", "text", "util", "util.concurrent");
  private static final String REGISTERED = "Registered with ResourceManager";

  /** Change these before a daemon starts. */
  public final Map<String, String> settings;

  /** Hadoop's jars. */
  public String classpath;

  /** What only the NodeManager has. */
  public String nodeManagerClasspath;

  public Path javaHome = Paths.get(System.getProperty("java.home"));
  public final List<String> javaOptions =
      Lists.newArrayList(
          "-Xmx256m",
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-Djava.net.preferIPv4Stack=true");

  /** Goes before the NodeManager's command, such as to change its user. */
  public List<String> nodeManagerWrapper = emptyList();

  public Duration patience = Duration.ofMinutes(3);

  private final Path folder;
  private final int basePort = ClusterFiles.freePorts();
  private final Map<Daemon, Process> running = new ConcurrentHashMap<>();
  private long nodeManagerLogStart;
  private boolean closed;

  public LocalCluster(Path folder, String hadoopClasspath, Path coronerJar) throws IOException {
    this.folder = folder;
    this.classpath = hadoopClasspath;
    this.nodeManagerClasspath = coronerJar.toString();
    this.settings = ClusterFiles.defaults(folder, basePort);
  }

  public Path folder() {
    return folder;
  }

  public Path confDir() {
    return folder.resolve("conf");
  }

  public int port(Daemon daemon) {
    return basePort + daemon.webPort;
  }

  public String url(Daemon daemon) {
    String host =
        daemon == Daemon.NODEMANAGER ? settings.get("yarn.nodemanager.hostname") : "127.0.0.1";
    return "http://" + host + ":" + port(daemon);
  }

  /** Has the Timeline server host the page in this folder, and returns its address. */
  public String hostPage(Path web) {
    settings.put("yarn.timeline-service.ui-names", "coroner");
    settings.put("yarn.timeline-service.ui-web-path.coroner", "/coroner");
    settings.put("yarn.timeline-service.ui-on-disk-path.coroner", web.toString());
    return url(Daemon.TIMELINE) + "/coroner/";
  }

  public Path logFile(Daemon daemon) {
    return folder.resolve(daemon.fileName(".log"));
  }

  public String log(Daemon daemon) throws IOException {
    return new String(Files.readAllBytes(logFile(daemon)), UTF_8);
  }

  public int pid(Daemon daemon) throws IOException {
    return Integer.parseInt(
        Files.readAllLines(folder.resolve(daemon.fileName(".pid")), UTF_8).get(0));
  }

  public void writeConf() throws IOException {
    Files.createDirectories(folder.resolve("tmp"));
    ClusterFiles.write(confDir(), settings);
  }

  public void writeConf(String file, Map<String, String> values) throws IOException {
    Files.createDirectories(confDir());
    ClusterFiles.writeXml(confDir().resolve(file), values);
  }

  /** Returns once all of them are ready. */
  public void start(Daemon... daemons) throws IOException, InterruptedException {
    writeConf();
    for (Daemon daemon : daemons) {
      launch(daemon);
    }
    Stopwatch waited = Stopwatch.createStarted();
    for (Daemon daemon : daemons) {
      while (!isReady(daemon)) {
        if (!isRunning(daemon) || waited.elapsed().compareTo(patience) > 0) {
          String log = log(daemon);
          throw new IOException(
              "the "
                  + daemon
                  + " did not start. Its log ends: "
                  + log.substring(Math.max(0, log.length() - 3000)));
        }
        Thread.sleep(200);
      }
    }
  }

  private synchronized void launch(Daemon daemon) throws IOException {
    if (closed) {
      throw new IOException("the cluster was stopped");
    }
    // Java 8 can't ask for a child's pid.
    List<String> command =
        Lists.newArrayList(
            "sh", "-c", "echo $$ >" + daemon.fileName(".pid") + "; exec \"$@\"", "sh");
    command.addAll(daemon == Daemon.NODEMANAGER ? nodeManagerWrapper : emptyList());
    command.add(javaHome.resolve("bin/java").toString());
    command.addAll(javaOptions);
    command.add("-Djava.io.tmpdir=" + folder.resolve("tmp"));
    if (Files.exists(javaHome.resolve("lib/modules"))) {
      OPENED.forEach(name -> command.add("--add-opens=java.base/java." + name + "=ALL-UNNAMED"));
    }
    command.add(daemon.mainClass(new Site(settings).timelineIsV2()));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectInput(new File("/dev/null"))
            .redirectOutput(ProcessBuilder.Redirect.appendTo(logFile(daemon).toFile()));
    builder
        .environment()
        .put(
            "CLASSPATH",
            confDir()
                + ":"
                + classpath
                + (daemon == Daemon.NODEMANAGER ? ":" + nodeManagerClasspath : ""));
    builder.environment().put("JAVA_HOME", javaHome.toString());
    if (daemon == Daemon.NODEMANAGER) {
      nodeManagerLogStart = Files.exists(logFile(daemon)) ? log(daemon).length() : 0;
    }
    running.put(daemon, builder.start());
  }

  private boolean isReady(Daemon daemon) throws IOException {
    if (daemon == Daemon.NODEMANAGER) {
      return log(daemon).indexOf(REGISTERED, (int) nodeManagerLogStart) >= 0;
    }
    // Each opens its web server's port last, or nearly so, and a request then waits for the rest.
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port(daemon))) {
      return socket.isConnected();
    } catch (ConnectException notYet) {
      return false;
    }
  }

  public boolean isRunning(Daemon daemon) {
    Process process = running.get(daemon);
    return process != null && process.isAlive();
  }

  /** With SIGKILL if {@code abruptly}. */
  public void stop(Daemon daemon, boolean abruptly) throws InterruptedException {
    Process process = running.remove(daemon);
    if (process != null) {
      if (!abruptly) {
        process.destroy();
        process.waitFor(patience.getSeconds(), SECONDS);
      }
      process.destroyForcibly().waitFor();
    }
  }

  /**
   * The processes of one of this cluster's containers, or of all for "". They outlive a killed
   * NodeManager.
   */
  public List<Integer> processesOf(String containerId) {
    List<Integer> pids = new ArrayList<>();
    for (int pid : Proc.ofThisMachine().pids()) {
      String environment = environmentOf(pid);
      if (environment.contains("LOCAL_DIRS=" + folder + "/local/")
          && environment.contains("CONTAINER_ID=" + containerId)) {
        pids.add(pid);
      }
    }
    return pids;
  }

  private static String environmentOf(int pid) {
    try {
      return new String(Files.readAllBytes(Paths.get("/proc/" + pid + "/environ")), UTF_8);
    } catch (IOException anothersOrGone) {
      return "";
    }
  }

  public static void signal(String signal, List<Integer> pids)
      throws IOException, InterruptedException {
    if (!pids.isEmpty()) {
      new ProcessBuilder(
              "sh", "-c", "kill -" + signal + " " + Joiner.on(' ').join(pids) + " 2>/dev/null")
          .start()
          .waitFor();
    }
  }

  /** Ends every process that the cluster started. Its folder stays. */
  @Override
  public synchronized void close() throws IOException {
    closed = true;
    try {
      for (Daemon daemon : Lists.reverse(asList(Daemon.values()))) {
        stop(daemon, true);
      }
      // A container that was being launched appears a moment after its NodeManager has gone.
      for (int round = 0; round < 2; round++) {
        signal("KILL", processesOf(""));
        Thread.sleep(200);
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
