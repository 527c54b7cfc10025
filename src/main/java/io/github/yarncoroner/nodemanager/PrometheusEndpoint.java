package io.github.yarncoroner.nodemanager;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.nodemanager.health.Guard;
import java.lang.reflect.Field;
import org.apache.hadoop.metrics2.MetricsSink;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.nodemanager.webapp.WebServer;
import org.apache.hadoop.yarn.webapp.WebApp;

/**
 * Gets the metrics to the NodeManager's /prom when Timeline v2's collector runs beside it. Each web
 * server registers the sink behind its /prom under the same name, and only the first succeeds. That
 * is the collector's, so the NodeManager's would stay empty and no alert rule could fire.
 */
final class PrometheusEndpoint {
  private static final String SINK_ATTRIBUTE = "PROMETHEUS_SINK";

  private PrometheusEndpoint() {}

  static void repairOnceStarted(NodeManager nodeManager, Guard guard) {
    for (WebServer server : Iterables.filter(nodeManager.getServices(), WebServer.class)) {
      server.registerServiceListener(
          changed -> {
            if (changed.isInState(Service.STATE.STARTED)) {
              guard.run(() -> registerSink(server));
            }
          });
    }
  }

  private static void registerSink(WebServer server) {
    Object sink;
    try {
      Field webApp = WebServer.class.getDeclaredField("webApp");
      webApp.setAccessible(true);
      sink = ((WebApp) webApp.get(server)).httpServer().getAttribute(SINK_ATTRIBUTE);
    } catch (ReflectiveOperationException differs) {
      throw new IllegalStateException(differs);
    }
    // There is none while /prom is off, and before Hadoop 3.3.
    if (sink instanceof MetricsSink) {
      DefaultMetricsSystem.instance()
          .register("prometheus-nodemanager", "The NodeManager's /prom", (MetricsSink) sink);
    }
  }
}
