package io.github.yarncoroner.store.timeline;

import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Access;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Query;
import io.github.yarncoroner.common.model.RecordedEnd;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.text.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Reads Timeline v1 and v1.5, and passes on only the entities that the NodeManagers wrote. */
final class V1Archive implements Archive {
  static final String ROOT = "/ws/v1/timeline";
  private static final String INFO = "fields=OTHERINFO";
  private static final String WITH_EVENTS = INFO + ",EVENTS";

  /** A larger page outlives the young heap, and copying it then costs more than the requests. */
  private static final int PAGE = 500;

  private static final Executor AHEAD =
      Executors.newCachedThreadPool(new ThreadFactoryBuilder().setDaemon(true).build());

  private final Http http;
  private final String url;
  private final Site site;
  private final Applications applications;
  private final Set<String> ignored = new HashSet<>();

  V1Archive(Http http, Site site, String url) {
    this.http = http;
    this.url = url;
    this.site = site;
    this.applications =
        new Applications(
            http,
            site,
            id ->
                http.tryGet(url, ROOT + "/YARN_APPLICATION/" + Http.escape(id) + "?" + WITH_EVENTS)
                    .map(V1Archive::readApplication),
            (since, reader) ->
                page(
                    "YARN_APPLICATION",
                    since.map(time -> WITH_EVENTS + startingAt(time)).orElse(INFO),
                    PAGE,
                    entity -> {
                      reader.accept(readApplication(entity));
                      return true;
                    }));
  }

  @Override
  public String name() {
    return "Timeline at " + url;
  }

  @Override
  public void read(EntryType type, Query query, Predicate<Entry> reader) {
    String window =
        query.since().map(V1Archive::startingAt).orElse("")
            + query.until().map(until -> "&windowEnd=" + until.toEpochMilli()).orElse("");
    TrustedDomains trusted = new TrustedDomains(this::listedDomains, this::ownerOf);
    page(
        type.name(),
        INFO + filters(query) + window,
        PAGE,
        entity -> {
          Optional<Entry> entry =
              Json.<Entry>read(V1Entities.info(entity), type.javaType()).filter(query::matches);
          if (entry.isPresent() && !trusted.holdsOurs(V1Entities.domain(entity), entry.get())) {
            ignored.add(V1Entities.id(entity));
            return true;
          }
          return entry.map(reader::test).orElse(true);
        });
  }

  /** windowStart is exclusive. */
  private static String startingAt(Instant since) {
    return "&windowStart=" + (since.toEpochMilli() - 1);
  }

  private Set<String> listedDomains() {
    List<List<String>> lists = new ArrayList<>();
    page(
        Domains.LIST_TYPE,
        INFO,
        2 * Domains.LISTS_READ,
        entity -> {
          Optional.of(Domains.namedBy(entity))
              .filter(names -> !names.isEmpty())
              .ifPresent(lists::add);
          return lists.size() < Domains.LISTS_READ;
        });
    return ImmutableSet.copyOf(Iterables.concat(lists));
  }

  private Optional<String> ownerOf(String domain) {
    return http.tryGet(url, Domains.pathOf(domain)).flatMap(Domains::ownerIn);
  }

  @Override
  public Optional<String> remark() {
    return ignored.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Left out "
                + Texts.count(ignored.size(), "record")
                + " that no NodeManager is known to have written. Another user may have forged"
                + " them, and coroner check warns on a node whose finding they block.");
  }

  /** Only one primary filter counts, and a benign finding has none but its application. */
  private static String filters(Query query) {
    if (query.applicationId().isPresent()) {
      return filter("primaryFilter", "applicationId", query.applicationId().get());
    }
    if (query.cause().isPresent()) {
      return filter(
          query.cause().get().isBenign() ? "secondaryFilter" : "primaryFilter",
          "cause",
          query.cause().get().name());
    }
    String kind =
        query.category().filter(category -> category != Category.BENIGN).isPresent()
            ? "primaryFilter"
            : "secondaryFilter";
    Optional<String> narrowest =
        query.node().isPresent()
            ? query.node().map(node -> filter(kind, "node", node))
            : query.user().map(user -> filter(kind, "user", user));
    // Secondary filters are split at commas.
    return narrowest
        .filter(text -> !text.contains("%2C"))
        .orElse(
            query
                .category()
                .map(category -> filter("secondaryFilter", "category", category.name()))
                .orElse(""));
  }

  /** Values are parsed as JSON, so that user 12345 is found only in quotes. */
  private static String filter(String kind, String name, String value) {
    return "&" + kind + "=" + Http.escape(name + ":" + new JsonPrimitive(value));
  }

  /** The server makes each page while the one before it is read. */
  private void page(String type, String parameters, int size, Predicate<JsonObject> reader) {
    String path = ROOT + "/" + type + "?" + parameters + "&limit=" + size;
    String from = "";
    List<JsonObject> entities = entitiesAt(path);
    while (!entities.isEmpty()) {
      String last = V1Entities.id(entities.get(entities.size() - 1));
      CompletableFuture<List<JsonObject>> next =
          entities.size() < size || last.equals(from)
              ? CompletableFuture.completedFuture(emptyList())
              : CompletableFuture.supplyAsync(
                  () -> entitiesAt(path + "&fromId=" + Http.escape(last)), AHEAD);
      for (JsonObject entity : entities) {
        // fromId is inclusive.
        if (!V1Entities.id(entity).equals(from) && !reader.test(entity)) {
          return;
        }
      }
      from = last;
      try {
        entities = next.join();
      } catch (CompletionException failure) {
        Throwables.throwIfUnchecked(requireNonNull(failure.getCause()));
        throw failure;
      }
    }
  }

  private List<JsonObject> entitiesAt(String path) {
    return Http.objects(
        http.get(url, path)
            .filter(JsonElement::isJsonObject)
            .orElseThrow(() -> Http.notTimeline(url))
            .getAsJsonObject()
            .get("entities"));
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

  /** Timeline hides what may not be read, without a word. It shows a domain only to the admins. */
  @Override
  public Access accessTo(String owner) {
    if (ownerOf(Domains.of(owner)).isPresent() || http.viewer().equals(owner)) {
      return Access.ALLOWED;
    }
    if (!site.get("yarn.timeline-service.enabled").isPresent()) {
      return Access.UNKNOWN;
    }
    List<String> admins =
        Splitter.onPattern("[, ]").splitToList(site.get("yarn.admin.acl").orElse("*"));
    boolean acls = site.get("yarn.acl.enable").map(Boolean::parseBoolean).orElse(false);
    return !acls || admins.contains("*") || admins.contains(http.viewer())
        ? Access.ALLOWED
        : Access.DENIED;
  }

  @Override
  public Optional<RecordedEnd> recordedEnd(String containerId) {
    return http.tryGet(url, ROOT + "/YARN_CONTAINER/" + Http.escape(containerId))
        .flatMap(
            entity ->
                V1Entities.events(entity).stream()
                    .map(Archives::recordedEnd)
                    .filter(Optional::isPresent)
                    .map(Optional::get)
                    .findFirst());
  }

  /** Its end is among its events. */
  private static Applications.Application readApplication(JsonObject entity) {
    JsonObject facts = V1Entities.info(entity);
    V1Entities.events(entity).forEach(event -> event.asMap().forEach(facts.asMap()::putIfAbsent));
    return Applications.Application.fromTimeline(V1Entities.id(entity), facts);
  }
}
