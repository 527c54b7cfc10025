package io.github.yarncoroner.nodemanager;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.nodemanager.health.Guard;
import java.lang.reflect.Field;
import org.apache.hadoop.http.HttpServer2;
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
      HttpServer2 http = ((WebApp) field(WebServer.class, "webApp").get(server)).httpServer();
      sink = field(HttpServer2.class, "prometheusMetricsSink").get(http);
    } catch (ReflectiveOperationException absent) {
      // Hadoop has no /prom before 3.3. If a later one keeps its sink elsewhere, doctor says that
      // /prom is empty.
      return;
    }
    // There is none while /prom is off.
    if (sink instanceof MetricsSink) {
      DefaultMetricsSystem.instance()
          .register("prometheus-nodemanager", "The NodeManager's /prom", (MetricsSink) sink);
    }
  }

  private static Field field(Class<?> type, String name) throws NoSuchFieldException {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
