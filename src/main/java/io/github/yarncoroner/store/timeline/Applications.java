package io.github.yarncoroner.store.timeline;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;

import com.google.common.primitives.Longs;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableApplicationEnd;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.RunMode;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.text.Problem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Applications' names, queues and final statuses, which no NodeManager knows. */
final class Applications {
  /** After this many single lookups, one listing is cheaper. */
  private static final int SINGLE_LOOKUPS = 20;

  /** What the ResourceManager or Timeline says of one. */
  static final class Application {
    final String id;
    final Optional<String> name;
    final Optional<String> queue;
    final Optional<String> user;
    final Optional<String> startedMillis;
    final Optional<String> finalStatus;
    final Optional<String> diagnostics;
    final Optional<String> lastMaster;
    final Optional<String> type;

    /** For Spark: whether its driver ran outside YARN, if that is known. */
    final Optional<Boolean> inClientMode;

    Application(String id, JsonObject json, String name, String queue, String user) {
      this.id = id;
      this.name = Json.text(json, name);
      this.queue = Json.text(json, queue);
      this.user = Json.text(json, user);
      this.lastMaster = Json.text(json, "amContainerLogs").flatMap(Ids::containerIn);
      this.type = either(json, "applicationType", "YARN_APPLICATION_TYPE");
      // Timeline has the master's command. To the ResourceManager, only a driver gives a port.
      this.inClientMode =
          Json.text(json, "amRPCAddress").filter(address -> !address.endsWith(":0")).isPresent()
              ? Optional.of(false)
              : Optional.ofNullable(json.get("YARN_AM_CONTAINER_LAUNCH_COMMAND"))
                  .map(JsonElement::toString)
                  .filter(command -> command.contains("org.apache.spark.deploy.yarn."))
                  .map(command -> command.contains(".yarn.ExecutorLauncher"));
      this.startedMillis = either(json, "startedTime", "YARN_APPLICATION_SUBMITTED_TIME");
      this.finalStatus =
          either(json, "finalStatus", "YARN_APPLICATION_FINAL_STATUS")
              .filter(status -> !status.equals("UNDEFINED"));
      this.diagnostics = either(json, "diagnostics", "YARN_APPLICATION_DIAGNOSTICS_INFO");
    }

    private static Optional<String> either(JsonObject json, String inReport, String inTimeline) {
      return Json.text(json, json.has(inReport) ? inReport : inTimeline);
    }

    static Application fromTimeline(String id, JsonObject info) {
      return new Application(
          id, info, "YARN_APPLICATION_NAME", "YARN_APPLICATION_QUEUE", "YARN_APPLICATION_USER");
    }
  }

  /** Lists those in Timeline. Only with a start does it read their ends, which costs more. */
  interface Listing {
    void read(Optional<Instant> since, Consumer<Application> reader);
  }

  private final Http http;
  private final List<String> resourceManagers;
  private final Function<String, Optional<Application>> oneFromTimeline;
  private final Listing allFromTimeline;
  private final Map<String, Optional<Application>> known = new HashMap<>();
  private boolean listed;

  Applications(
      Http http,
      Site site,
      Function<String, Optional<Application>> oneFromTimeline,
      Listing allFromTimeline) {
    this.http = http;
    this.resourceManagers = new ArrayList<>(site.resourceManagerUrls());
    this.oneFromTimeline = oneFromTimeline;
    this.allFromTimeline = allFromTimeline;
  }

  Finding describe(Finding finding) {
    return finding
        .applicationId()
        .flatMap(this::find)
        .<Finding>map(
            app ->
                ImmutableFinding.copyOf(finding).withApplicationName(app.name).withQueue(app.queue))
        .orElse(finding);
  }

  /** The ResourceManager is asked first, since Timeline hears of an end later. */
  Optional<ApplicationEnd> end(String id) {
    Optional<Application> reported = inResourceManager(id);
    return (reported.isPresent() ? reported : find(id))
        .map(app -> endOf(app, () -> find(id).flatMap(each -> each.inClientMode)));
  }

  /** Each comes once, from the ResourceManager if it still has it. */
  void readSince(Instant since, Consumer<ApplicationEnd> reader) {
    Set<String> seen = new HashSet<>();
    Consumer<Application> once =
        app -> {
          if (seen.add(app.id)) {
            reader.accept(endOf(app, Optional::empty));
          }
        };
    inResourceManagerSince(since).forEach(once);
    allFromTimeline.read(Optional.of(since), once);
  }

  private static ApplicationEnd endOf(Application app, Supplier<Optional<Boolean>> lookUpMode) {
    return ImmutableApplicationEnd.builder()
        .id(app.id)
        .mode(modeOf(app, lookUpMode))
        .name(app.name)
        .user(app.user)
        .startedAt(app.startedMillis.map(Longs::tryParse).map(Instant::ofEpochMilli))
        .finalStatus(app.finalStatus)
        .lastMaster(app.lastMaster)
        .diagnostics(app.diagnostics.orElse(""))
        .build();
  }

  private static Optional<RunMode> modeOf(Application app, Supplier<Optional<Boolean>> lookUp) {
    if (!app.type.equals(Optional.of("SPARK"))) {
      return app.type.filter("TEZ"::equals).map(type -> RunMode.SESSION);
    }
    Optional<Boolean> client = app.inClientMode.isPresent() ? app.inClientMode : lookUp.get();
    return client.isPresent()
        ? Optional.of(RunMode.CLIENT).filter(unused -> client.get())
        : Optional.of(RunMode.CLIENT_OR_CLUSTER);
  }

  private Optional<Application> find(String id) {
    if (!listed && !known.containsKey(id) && known.size() >= SINGLE_LOOKUPS) {
      listed = true;
      allFromTimeline.read(Optional.empty(), app -> known.put(app.id, Optional.of(app)));
      inResourceManagerSince(Instant.EPOCH).forEach(app -> known.put(app.id, Optional.of(app)));
    }
    if (!listed && !known.containsKey(id)) {
      Optional<Application> app = oneFromTimeline.apply(id).filter(each -> each.name.isPresent());
      known.put(id, app.isPresent() ? app : inResourceManager(id));
    }
    return known.getOrDefault(id, Optional.empty());
  }

  Optional<Application> inResourceManager(String id) {
    return ask("/ws/v1/cluster/apps/" + Http.escape(id))
        .flatMap(json -> Json.object(json, "app"))
        .map(Applications::fromReport);
  }

  /** Newest first. */
  List<Application> inResourceManagerSince(Instant since) {
    return Http.objects(
            ask("/ws/v1/cluster/apps?deSelects=resourceRequests&startedTimeBegin="
                    + since.toEpochMilli())
                .flatMap(json -> Json.object(json, "apps"))
                .map(apps -> apps.get("app"))
                .orElse(null))
        .stream()
        .map(Applications::fromReport)
        .sorted(comparing((Application app) -> app.startedMillis.orElse("")).reversed())
        .collect(toList());
  }

  boolean hasResourceManager() {
    return !resourceManagers.isEmpty();
  }

  private Optional<JsonObject> ask(String path) {
    for (Iterator<String> each = resourceManagers.iterator(); each.hasNext(); ) {
      try {
        return http.get(each.next(), path)
            .filter(JsonElement::isJsonObject)
            .map(JsonElement::getAsJsonObject);
      } catch (Problem unreachable) {
        each.remove();
      }
    }
    return Optional.empty();
  }

  private static Application fromReport(JsonObject report) {
    return new Application(Json.text(report, "id").orElse(""), report, "name", "queue", "user");
  }
}
