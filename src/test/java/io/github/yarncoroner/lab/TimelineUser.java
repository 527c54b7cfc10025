package io.github.yarncoroner.lab;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.ImmutableFinding;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;

/** An ordinary user of a lab's Timeline v1, who calls its REST API. */
public record TimelineUser(Lab lab, String name, boolean newNames) {
  /** Everyone may read it and write to it. */
  public void createDomain(String id) throws Exception {
    assertThat(
            send("PUT", "/domain", Map.of("id", id, "readers", "*", "writers", "*")).statusCode())
        .isEqualTo(200);
  }

  public void write(String domain, ImmutableFinding finding) throws Exception {
    write(domain, "CORONER_FINDING", finding.id(), Json.map(finding));
  }

  public void write(String domain, String type, String id, Map<String, Object> info)
      throws Exception {
    Map<String, Object> entity =
        Map.of(
            newNames ? "entityType" : "entitytype", type,
            newNames ? "entityId" : "entity", id,
            newNames ? "domainId" : "domain", domain,
            newNames ? "startTime" : "starttime", System.currentTimeMillis(),
            newNames ? "primaryFilters" : "primaryfilters",
                Map.of("applicationId", List.of(info.getOrDefault("applicationId", ""))),
            newNames ? "otherInfo" : "otherinfo", info);
    send("POST", "", Map.of("entities", List.of(entity)));
    assertThat(read("/" + type + "/" + id)).contains(domain);
  }

  public String read(String path) throws Exception {
    return send("GET", path, Map.of()).body();
  }

  private HttpResponse<String> send(String method, String path, Object body) throws Exception {
    return HttpClient.newHttpClient()
        .send(
            HttpRequest.newBuilder(
                    URI.create(
                        lab.cluster.url(Daemon.TIMELINE)
                            + "/ws/v1/timeline"
                            + path
                            + "?user.name="
                            + name))
                .headers("Content-Type", "application/json", "Accept", "application/json")
                .method(
                    method,
                    method.equals("GET")
                        ? HttpRequest.BodyPublishers.noBody()
                        : HttpRequest.BodyPublishers.ofString(Json.write(body)))
                .build(),
            HttpResponse.BodyHandlers.ofString());
  }
}
