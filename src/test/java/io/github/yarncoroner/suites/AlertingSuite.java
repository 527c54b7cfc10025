package io.github.yarncoroner.suites;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpServer;
import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.cli.demo.LocalApplication;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Real Prometheus and Alertmanager beside a real NodeManager. */
class AlertingSuite {
  private final List<JsonObject> fromCoroner = new CopyOnWriteArrayList<>();
  private final List<JsonObject> fromAlertmanager = new CopyOnWriteArrayList<>();
  private final List<Process> servers = new ArrayList<>();
  private final AtomicInteger refusals = new AtomicInteger(2);
  private HttpServer receiver;
  private String prometheus;

  @AfterEach
  void stop() {
    servers.forEach(Process::destroyForcibly);
    Optional.ofNullable(receiver).ifPresent(server -> server.stop(0));
  }

  @Test
  void promtoolAcceptsTheRulesAndTheirTests() throws Exception {
    assertThat(
            Shell.sh(
                "promtool check rules conf/prometheus-rules.yml; promtool test rules"
                    + " src/test/resources/prometheus-rules-test.yml"))
        .contains("SUCCESS");
  }

  @Test
  void killFiresAndResolvesAndScaleDownsFireNothing() throws Exception {
    String hooks = startReceiver();
    try (Lab lab =
            new Lab()
                .set("hadoop.prometheus.endpoint.enabled", true)
                .set(Settings.ALERT_WINDOW, "10s")
                .set(Settings.WEBHOOK_URL, hooks + "/coroner")
                .set("yarn.nodemanager.resource.memory-mb", 512)
                .start();
        LocalApplication application = lab.application("etl")) {
      startPrometheus(lab, hooks);
      for (String id :
          application.run(20, 16, LocalApplication.command("sleep 120", new HashMap<>()))) {
        application.release(id);
      }
      Lab.eventually()
          .ignoreExceptions()
          .until(
              () ->
                  values("coroner:deaths:total{cause='stopped_by_resourcemanager'}")
                      .equals(List.of("20")));
      assertThat(values("ALERTS")).isEmpty();
      assertThat(lab.logged("CORONER_ALERT")).isEmpty();
      assertThat(lab.coroner("check").checked()).startsWith("CORONER OK");

      for (int kill = 0; kill < 2; kill++) {
        lab.killAndLog(lab.sampled(application.run(16, "sleep 120"), "sleep"), "sleep");
      }
      Lab.eventually().until(() -> fromAlertmanager.size() == 2 && fromCoroner.size() == 2);

      assertThat(fromCoroner)
          .extracting(
              json -> json.get("alert").getAsString() + " " + json.get("status").getAsString())
          .containsExactly("NODE_OOM firing", "NODE_OOM resolved");
      assertThat(fromCoroner.get(0).get("text").getAsString())
          .matches("Critical: NODE_OOM on \\S+ `The node ran out of memory, and sleep .*`");
      assertThat(fromAlertmanager)
          .extracting(
              json ->
                  json.getAsJsonObject("commonLabels").get("alertname").getAsString()
                      + " "
                      + json.get("status").getAsString())
          .containsExactly("CoronerNodeOutOfMemory firing", "CoronerNodeOutOfMemory resolved");
      assertThat(lab.logged("CORONER_ALERT")).hasSize(2);
      assertThat(dashboardQueries())
          .hasSizeGreaterThan(5)
          .allSatisfy(query -> assertThat(values(query)).as(query).isNotEmpty());
    }
  }

  private String startReceiver() throws IOException {
    receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    receiver.createContext(
        "/",
        exchange -> {
          JsonObject body =
              JsonParser.parseString(new String(exchange.getRequestBody().readAllBytes(), UTF_8))
                  .getAsJsonObject();
          boolean direct = exchange.getRequestURI().getPath().equals("/coroner");
          // Its first tries fail, so that delivery has to retry.
          boolean refused = direct && refusals.getAndDecrement() > 0;
          if (!refused) {
            (direct ? fromCoroner : fromAlertmanager).add(body);
          }
          exchange.sendResponseHeaders(refused ? 503 : 200, -1);
          exchange.close();
        });
    receiver.start();
    return "http://127.0.0.1:" + receiver.getAddress().getPort();
  }

  private void startPrometheus(Lab lab, String hooks) throws IOException {
    Path folder = lab.cluster.folder();
    String alertmanager = "127.0.0.1:" + Lab.freePort();
    prometheus = "127.0.0.1:" + Lab.freePort();
    Files.writeString(
        folder.resolve("alertmanager.yml"),
        """
        route: {receiver: test, group_by: [alertname], group_wait: 0s, group_interval: 1s}
        receivers: [{name: test, webhook_configs: [{url: "%s/alertmanager", send_resolved: true}]}]
        """
            .formatted(hooks));
    Files.writeString(
        folder.resolve("prometheus.yml"),
        """
        global: {scrape_interval: 1s, evaluation_interval: 1s}
        rule_files: ["%s"]
        alerting: {alertmanagers: [{static_configs: [{targets: ["%s"]}]}]}
        scrape_configs: [{job_name: nodemanager, metrics_path: /prom, static_configs: [{targets: ["127.0.0.1:%d"]}]}]
        """
            .formatted(
                Path.of("conf/prometheus-rules.yml").toAbsolutePath(),
                alertmanager,
                lab.cluster.port(Daemon.NODEMANAGER)));
    for (String command :
        List.of(
            "prometheus-alertmanager --config.file=alertmanager.yml --storage.path=alertmanager"
                + " --cluster.listen-address= --web.listen-address="
                + alertmanager,
            "prometheus --config.file=prometheus.yml --storage.tsdb.path=prometheus"
                + " --web.listen-address="
                + prometheus)) {
      servers.add(
          new ProcessBuilder(command.split(" "))
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .redirectOutput(folder.resolve(command.split(" ")[0] + ".log").toFile())
              .start());
    }
  }

  private List<String> values(String query) throws IOException {
    JsonObject answer =
        JsonParser.parseString(
                Lab.get(
                    "http://"
                        + prometheus
                        + "/api/v1/query?query="
                        + URLEncoder.encode(query, UTF_8)))
            .getAsJsonObject();
    return answer.getAsJsonObject("data").getAsJsonArray("result").asList().stream()
        .map(series -> series.getAsJsonObject().getAsJsonArray("value").get(1).getAsString())
        .toList();
  }

  private static List<String> dashboardQueries() throws IOException {
    return JsonParser.parseString(Files.readString(Path.of("conf/grafana-dashboard.json")))
        .getAsJsonObject()
        .getAsJsonArray("panels")
        .asList()
        .stream()
        .flatMap(panel -> panel.getAsJsonObject().getAsJsonArray("targets").asList().stream())
        .map(target -> target.getAsJsonObject().get("expr").getAsString())
        .toList();
  }
}
