package io.github.yarncoroner.nodemanager;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.Arrays.asList;

import com.google.common.base.Suppliers;
import io.github.yarncoroner.analysis.engine.WithoutJobText;
import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.health.CoronerMetrics;
import io.github.yarncoroner.nodemanager.health.Guard;
import io.github.yarncoroner.nodemanager.health.Measures;
import io.github.yarncoroner.nodemanager.health.Threads;
import io.github.yarncoroner.nodemanager.tell.HeldEnds;
import io.github.yarncoroner.nodemanager.track.Recovery;
import io.github.yarncoroner.nodemanager.watch.ImmutableNode;
import io.github.yarncoroner.nodemanager.watch.Node;
import io.github.yarncoroner.nodemanager.watch.Watch;
import io.github.yarncoroner.store.publish.Sink;
import io.github.yarncoroner.store.timeline.V1Sink;
import io.github.yarncoroner.store.timeline.V2Sink;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.service.AbstractService;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.service.ServiceStateChangeListener;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.api.ResourceManagerConstants;
import org.apache.hadoop.yarn.server.api.records.AppCollectorData;
import org.apache.hadoop.yarn.server.nodemanager.Context;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.nodemanager.util.NodeManagerHardwareUtils;
import org.apache.hadoop.yarn.util.YarnVersionInfo;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ties the watch to its NodeManager. An auxiliary service is told neither exit statuses nor pids,
 * so this waits for the NodeManager to finish its init and then listens to its containers.
 */
final class Attachment implements ServiceStateChangeListener {
  private static final Logger LOG = LoggerFactory.getLogger(CoronerService.class);

  private final Measures measures = new Measures();
  private final Guard guard = new Guard(measures);
  private final Watch watch = new Watch(measures, guard, ServiceClock.SYSTEM);
  private final Thread initThread = Thread.currentThread();
  private boolean attached;
  private @Nullable HeldEnds held;
  private @Nullable ScheduledExecutorService timer;

  void init() {
    AbstractService.registerGlobalListener(this);
  }

  @Override
  public void stateChanged(Service service) {
    // A mini cluster has several NodeManagers, and ours is the one that this thread is making.
    if (service instanceof NodeManager
        && service.isInState(Service.STATE.INITED)
        && initThread.equals(Thread.currentThread())) {
      guard.run(() -> attach((NodeManager) service));
    }
  }

  private void attach(NodeManager ours) {
    AbstractService.unregisterGlobalListener(this);
    Context context = ours.getNMContext();
    Site site = site(ours.getConfig());
    if (Settings.TELL_APPLICATIONS.in(site)) {
      holdEnds(context);
    }
    TransitionListener transitions = new TransitionListener(context, watch, held, guard);
    ((NodeManager.DefaultContainerStateListener) context.getContainerStateTransitionListener())
        .addListener(transitions);
    attached = true;
    // The watch's thread asks at once, while the recovered containers' files are still there.
    Supplier<Recovery> recovery =
        Suppliers.memoize(() -> new Recovery(transitions.recovered(), site.localDirs()));
    watch.start(
        () -> {
          Recovery recovered = recovery.get();
          return Optional.ofNullable(context.getNodeId())
              .map(id -> describe(id.getHost(), ours, recovered));
        });
    if (YarnConfiguration.timelineServiceV2Enabled(ours.getConfig())) {
      PrometheusEndpoint.repairOnceStarted(ours, guard);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void holdEnds(Context context) {
    ScheduledThreadPoolExecutor ownTimer =
        new ScheduledThreadPoolExecutor(1, new Threads(measures, guard).factory("Coroner timer"));
    // Its thread is started now, so that no callback has to.
    ownTimer.prestartCoreThread();
    timer = ownTimer;
    HeldEnds ends =
        new HeldEnds(
            (delay, task) -> ownTimer.schedule(task, delay.toMillis(), TimeUnit.MILLISECONDS));
    try {
      EndHook.set(context, ends, guard);
      held = ends;
    } catch (ReflectiveOperationException | RuntimeException | LinkageError differs) {
      LOG.warn(
          "Coroner can't add its line to containers' diagnostics on this release of Hadoop ({}). It"
              + " goes on watching. Please report this.",
          differs.toString());
    }
  }

  void start() {
    if (!attached) {
      AbstractService.unregisterGlobalListener(this);
      LOG.warn(
          "Coroner was added to a running NodeManager, and can't see its containers. Restart the"
              + " NodeManager.");
      return;
    }
    guard.run(
        () ->
            DefaultMetricsSystem.instance()
                .register(
                    CoronerMetrics.NAME, "Why containers died", new CoronerMetrics(measures)));
  }

  static Site site(Configuration conf) {
    Map<String, String> values = new HashMap<>();
    for (Map.Entry<String, String> each : conf) {
      if (each.getKey().startsWith("yarn.") || each.getKey().contains("coroner")) {
        values.put(each.getKey(), conf.get(each.getKey()));
      }
    }
    // A NodeManager doesn't use this setting, so Hadoop's default says nothing of the cluster.
    String maximum = YarnConfiguration.RM_SCHEDULER_MAXIMUM_ALLOCATION_MB;
    if (Arrays.equals(conf.getPropertySources(maximum), new String[] {"yarn-default.xml"})) {
      values.remove(maximum);
    }
    return new Site(values);
  }

  private Node describe(String host, NodeManager nodeManager, Recovery recovery) {
    Configuration conf = new Configuration(nodeManager.getConfig());
    Site site = site(conf);
    Settings.check(site).forEach(problem -> LOG.warn(problem.line()));
    return ImmutableNode.builder()
        .name(host)
        .site(site)
        .isBefore32(YarnVersionInfo.getVersion().matches("(?:2|3\\.[01])\\..*"))
        .recovery(recovery)
        .yarnBytes(NodeManagerHardwareUtils.getContainerMemoryMB(conf) * MIB)
        .sink(sink(conf, site, nodeManager.getNMContext()))
        .build();
  }

  private static Optional<Sink> sink(Configuration conf, Site site, Context context) {
    if (!site.timelineEnabled()) {
      LOG.warn(
          "Timeline is off, so Coroner's findings stay in this node's journal. Read them with"
              + " --journal, or set yarn.timeline-service.enabled to true.");
      return Optional.empty();
    }
    if (!site.timelineIsV2()) {
      return Optional.of(new V1Sink(conf, site.timelineUrl()));
    }
    UnaryOperator<Entry> forReaders =
        V2Sink.ignoresAcls(conf) ? WithoutJobText::of : UnaryOperator.identity();
    return Optional.of(
        new V2Sink(conf, () -> collectors(context), forReaders, ServiceClock.SYSTEM));
  }

  private static Optional<Map<String, String>> collectors(Context context) {
    if (context.getNodeStatusUpdater().getRMIdentifier()
        == ResourceManagerConstants.RM_INVALID_IDENTIFIER) {
      return Optional.empty();
    }

    Map<String, String> addresses = new HashMap<>();
    // One on this node is first among those that wait for the next heartbeat.
    for (Map<ApplicationId, AppCollectorData> each :
        asList(context.getRegisteringCollectors(), context.getKnownCollectors())) {
      each.forEach(
          (application, collector) ->
              addresses.put(application.toString(), collector.getCollectorAddr()));
    }
    return Optional.of(addresses);
  }

  void stop() {
    AbstractService.unregisterGlobalListener(this);
    Optional.ofNullable(held).ifPresent(HeldEnds::stop);
    Optional.ofNullable(timer).ifPresent(ScheduledExecutorService::shutdown);
    watch.stop();
    DefaultMetricsSystem.instance().unregisterSource(CoronerMetrics.NAME);
  }
}
