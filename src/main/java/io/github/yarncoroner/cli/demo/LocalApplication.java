package io.github.yarncoroner.cli.demo;

import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.YarnApplicationAttemptState;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.client.api.AMRMClient.ContainerRequest;
import org.apache.hadoop.yarn.client.api.NMClient;
import org.apache.hadoop.yarn.client.api.NMTokenCache;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.security.AMRMTokenIdentifier;
import org.apache.hadoop.yarn.util.Records;

/** An application whose ApplicationMaster is this process. It runs shell commands as containers. */
public final class LocalApplication implements AutoCloseable {
  private static final int PAUSE_MILLIS = 50;

  private final UserGroupInformation user;
  private final Duration patience;
  private final YarnClient yarn = YarnClient.createYarnClient();
  private final AMRMClient<ContainerRequest> scheduler = AMRMClient.createAMRMClient();
  private final NMClient node = NMClient.createNMClient();
  private final Map<String, Container> containers = new HashMap<>();
  private final Map<String, ContainerStatus> ends = new HashMap<>();
  private final Deque<Container> granted = new ArrayDeque<>();
  private final ApplicationId id;
  private int priority;

  /** Only the local cluster's own settings, whatever else is on the class path. */
  public static Configuration configuration(LocalCluster cluster) {
    Configuration conf = new Configuration(false);
    conf.addResource("core-default.xml");
    conf.addResource("yarn-default.xml");
    cluster.settings.forEach(conf::set);
    conf.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
    return conf;
  }

  public LocalApplication(
      LocalCluster cluster, UserGroupInformation user, String name, String queue)
      throws IOException, InterruptedException {
    this.user = user;
    this.patience = cluster.patience;
    this.id = as(() -> submit(configuration(cluster), name, queue));
  }

  private ApplicationId submit(Configuration conf, String name, String queue)
      throws IOException, YarnException, InterruptedException {
    yarn.init(conf);
    yarn.start();
    ApplicationSubmissionContext submission =
        yarn.createApplication().getApplicationSubmissionContext();
    submission.setApplicationName(name);
    submission.setQueue(queue);
    submission.setUnmanagedAM(true);
    submission.setAMContainerSpec(Records.newRecord(ContainerLaunchContext.class));
    ApplicationId submitted = yarn.submitApplication(submission);
    Stopwatch waited = Stopwatch.createStarted();
    Token<AMRMTokenIdentifier> token;
    while ((token = yarn.getAMRMToken(submitted)) == null
        || yarn.getApplicationAttempts(submitted).get(0).getYarnApplicationAttemptState()
            != YarnApplicationAttemptState.LAUNCHED) {
      pause(waited, "the application to be accepted");
    }
    user.addToken(token);
    NMTokenCache tokens = new NMTokenCache();
    scheduler.setNMTokenCache(tokens);
    node.setNMTokenCache(tokens);
    scheduler.init(conf);
    scheduler.start();
    node.init(conf);
    node.start();
    node.cleanupRunningContainersOnStop(false);
    scheduler.registerApplicationMaster("127.0.0.1", -1, "");
    return submitted;
  }

  public String id() {
    return id.toString();
  }

  public static ContainerLaunchContext command(String script, Map<String, String> environment) {
    // The NodeManager puts the command inside double quotes.
    String quoted = script.replaceAll("[\\\\\"`$]", "\\\\$0");
    return ContainerLaunchContext.newInstance(
        new HashMap<>(),
        environment,
        singletonList(quoted + " 1><LOG_DIR>/stdout 2><LOG_DIR>/stderr"),
        null,
        null,
        null);
  }

  /** Starts a container, and returns its id. */
  public String run(int megabytes, String script) throws IOException, InterruptedException {
    return run(1, megabytes, command(script, new HashMap<>())).get(0);
  }

  public List<String> run(int count, int megabytes, ContainerLaunchContext launch)
      throws IOException, InterruptedException {
    return as(
        () -> {
          Priority own = Priority.newInstance(priority++);
          Deque<ContainerRequest> requests = new ArrayDeque<>();
          for (int i = 0; i < count; i++) {
            requests.add(new ContainerRequest(Resource.newInstance(megabytes, 1), null, null, own));
            scheduler.addContainerRequest(requests.getLast());
          }
          List<String> ids = new ArrayList<>();
          for (Stopwatch waited = Stopwatch.createStarted(); !requests.isEmpty(); ) {
            Container container = granted.poll();
            if (container == null) {
              heartbeat(waited, "a container");
            } else if (container.getPriority().equals(own)) {
              scheduler.removeContainerRequest(requests.remove());
              containers.put(container.getId().toString(), container);
              ids.add(container.getId().toString());
              node.startContainer(container, launch);
            } else {
              scheduler.releaseAssignedContainer(container.getId());
            }
          }
          return ids;
        });
  }

  /** Asks the NodeManager, as MapReduce does. */
  public void stop(String containerId) throws IOException, InterruptedException {
    Container container = requireNonNull(containers.get(containerId));
    as(
        () -> {
          node.stopContainer(container.getId(), container.getNodeId());
          return container;
        });
  }

  /**
   * Starts a running container again with another command, as a service's upgrade does. Unless the
   * upgrade is committed, YARN rolls it back when it fails.
   */
  public void reinitialize(String containerId, ContainerLaunchContext launch, boolean commit)
      throws IOException, InterruptedException {
    as(
        () -> {
          node.reInitializeContainer(ContainerId.fromString(containerId), launch, commit);
          return containerId;
        });
  }

  /** Gives it back to the ResourceManager, as Spark does. */
  public void release(String containerId) throws IOException, InterruptedException {
    scheduler.releaseAssignedContainer(ContainerId.fromString(containerId));
    awaitExit(containerId);
  }

  /** The status that an ApplicationMaster is told. */
  public int awaitExit(String containerId) throws IOException, InterruptedException {
    return awaitEnd(containerId).getExitStatus();
  }

  /** The text that an ApplicationMaster is told. */
  public String awaitDiagnostics(String containerId) throws IOException, InterruptedException {
    return awaitEnd(containerId).getDiagnostics();
  }

  private ContainerStatus awaitEnd(String containerId) throws IOException, InterruptedException {
    return as(
        () -> {
          for (Stopwatch waited = Stopwatch.createStarted(); !ends.containsKey(containerId); ) {
            heartbeat(waited, "the end of " + containerId);
          }
          return requireNonNull(ends.get(containerId));
        });
  }

  private void heartbeat(Stopwatch waited, String what)
      throws IOException, YarnException, InterruptedException {
    pause(waited, what);
    AllocateResponse response = scheduler.allocate(0);
    granted.addAll(response.getAllocatedContainers());
    response
        .getCompletedContainersStatuses()
        .forEach(status -> ends.putIfAbsent(status.getContainerId().toString(), status));
  }

  private void pause(Stopwatch waited, String what) throws IOException, InterruptedException {
    if (waited.elapsed().compareTo(patience) > 0) {
      throw new IOException("waited " + patience.getSeconds() + " s for " + what);
    }
    Thread.sleep(PAUSE_MILLIS);
  }

  private <T> T as(PrivilegedExceptionAction<T> action) throws IOException, InterruptedException {
    return user.doAs(action);
  }

  @Override
  public void close() throws IOException {
    try {
      as(
          () -> {
            scheduler.unregisterApplicationMaster(FinalApplicationStatus.SUCCEEDED, "", "");
            return id;
          });
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    } finally {
      node.stop();
      scheduler.stop();
      yarn.stop();
    }
  }
}
