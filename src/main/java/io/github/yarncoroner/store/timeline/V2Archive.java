package io.github.yarncoroner.store.timeline;

import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;
import static java.util.Comparator.comparing;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.gson.JsonObject;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Access;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.Query;
import io.github.yarncoroner.common.model.RecordedEnd;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.text.Problem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Reads Timeline v2, which lists entities by application, or on HBase also by the user who wrote
 * them.
 */
final class V2Archive implements Archive {
  static final String ROOT = "/ws/v2/timeline";
  private static final int PAGE = 1000;

  private final Http http;
  private final String url;
  private final Set<String> writers;
  private final Applications applications;

  V2Archive(Http http, Site site, String url) {
    this.http = http;
    this.url = url;
    // The NodeManagers' user is written nowhere, so the likely names are tried.
    String principal =
        site.get("yarn.nodemanager.principal").orElse("yarn").replaceFirst("[/@].*", "");
    this.writers = ImmutableSet.of(principal, "yarn", "hadoop", System.getProperty("user.name"));
    this.applications =
        new Applications(
            http,
            site,
            id ->
                http.tryGet(url, ROOT + "/apps/" + Http.escape(id) + "?fields=INFO")
                    .map(entity -> Applications.Application.fromTimeline(id, info(entity))),
            (since, reader) -> {});
  }

  @Override
  public String name() {
    return "Timeline v2 at " + url;
  }

  @Override
  public void read(EntryType type, Query query, Predicate<Entry> reader) {
    String filters =
        "?fields=INFO"
            + query.since().map(since -> "&createdtimestart=" + since.toEpochMilli()).orElse("");
    Predicate<Entry> matching = entry -> !query.matches(entry) || reader.test(entry);
    if (!query.applicationId().isPresent()) {
      for (String writer : writers) {
        String path = ROOT + "/users/" + Http.escape(writer) + "/entities/" + type + filters;
        if (hasAny(path)) {
          page(path, entity -> entryOf(entity, type).map(matching::test).orElse(true));
          return;
        }
      }
    }
    Map<String, Optional<Applications.Application>> wanted = new LinkedHashMap<>();
    if (query.applicationId().isPresent()) {
      wanted.put(
          query.applicationId().get(), applications.inResourceManager(query.applicationId().get()));
    } else {
      everyApplication().forEach(app -> wanted.put(app.id, Optional.of(app)));
    }
    List<Entry> entries = new ArrayList<>();
    wanted.forEach(
        (id, app) -> {
          for (String flow : flowsOf(app)) {
            page(
                entitiesOf(id, type.name()) + filters + flow,
                entity -> {
                  // An application can write to its own collector, and name another in the entity.
                  entryOf(entity, type)
                      .filter(entry -> entry.applicationId().equals(Optional.of(id)))
                      .ifPresent(entries::add);
                  return true;
                });
          }
        });
    entries.sort(comparing((Entry entry) -> entry.when().orElse(Instant.MIN)).reversed());
    for (Entry entry : entries) {
      if (!matching.test(entry)) {
        return;
      }
    }
  }

  private static Optional<Entry> entryOf(JsonObject entity, EntryType type) {
    return Json.read(info(entity), type.javaType());
  }

  /** With the filter by user, the reader refuses this path to all but that user and the admins. */
  @Override
  public Access accessTo(String owner) {
    return http.isForbidden(url, ROOT + "/users/" + Http.escape(owner) + "/flows/any/runs")
        ? Access.DENIED
        : Access.ALLOWED;
  }

  private List<Applications.Application> everyApplication() {
    List<Applications.Application> all = applications.inResourceManagerSince(Instant.EPOCH);
    if (!applications.hasResourceManager()) {
      throw new Problem(
          "This Timeline v2 lists no findings across applications, and no ResourceManager answers"
              + " to list the applications.",
          "Set HADOOP_CONF_DIR, or give --app ID or --journal DIR.");
    }
    return all;
  }

  private static String entitiesOf(String application, String type) {
    return ROOT + "/apps/" + Http.escape(application) + "/entities/" + type;
  }

  /**
   * The file store can't look an application's flow up. On HBase a wrong guess would hide its
   * entities.
   */
  private List<String> flowsOf(Optional<Applications.Application> application) {
    if (!application.isPresent()
        || http.tryGet(url, ROOT + "/apps/" + Http.escape(application.get().id)).isPresent()) {
      return singletonList("");
    }
    Applications.Application app = application.get();
    String flow =
        "&userid="
            + Http.escape(app.user.orElse(""))
            + "&flowrunid="
            + app.startedMillis.orElse("0")
            + "&flowname="
            + Http.escape(app.name.orElse("").replace('/', '_'));
    // Older releases write a folder for the flow's version, and then read without it.
    return asList(flow, flow + Http.escape("/1"));
  }

  private boolean hasAny(String path) {
    try {
      return !Http.objects(http.get(url, path + "&limit=1").orElse(null)).isEmpty();
    } catch (Problem unsupported) {
      return false;
    }
  }

  private void page(String path, Predicate<JsonObject> reader) {
    String from = "";
    int limit = PAGE;
    while (true) {
      List<JsonObject> entities =
          Http.objects(
              http.getIfAllowed(
                      url,
                      path
                          + "&limit="
                          + limit
                          + (from.isEmpty() ? "" : "&fromid=" + Http.escape(from)))
                  .orElse(null));
      boolean more = entities.size() == limit;
      String last =
          more ? Json.text(info(entities.get(entities.size() - 1)), "FROM_ID").orElse("") : "";
      if (more && last.isEmpty()) {
        // The file store has no paging.
        limit = Integer.MAX_VALUE;
      } else if (!Iterables.all(Iterables.skip(entities, from.isEmpty() ? 0 : 1), reader::test)
          || !more) {
        return;
      }
      from = last;
    }
  }

  @Override
  public Finding withApplication(Finding finding) {
    return applications.describe(finding);
  }

  @Override
  public Optional<ApplicationEnd> application(String id) {
    return applications.end(id);
  }

  @Override
  public void readApplications(Instant since, Consumer<ApplicationEnd> reader) {
    applications.readSince(since, reader);
  }

  @Override
  public Optional<RecordedEnd> recordedEnd(String containerId) {
    String application = Ids.applicationOf(containerId).orElse("");
    String path =
        entitiesOf(application, "YARN_CONTAINER") + "/" + Http.escape(containerId) + "?fields=INFO";
    return flowsOf(applications.inResourceManager(application)).stream()
        .map(flow -> http.tryGet(url, path + flow))
        .filter(Optional::isPresent)
        .map(Optional::get)
        .findFirst()
        .map(V2Archive::info)
        .flatMap(Archives::recordedEnd);
  }

  private static JsonObject info(JsonObject entity) {
    return Json.object(entity, "info").orElseGet(JsonObject::new);
  }
}
