package io.github.yarncoroner.store.timeline;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.store.publish.Answer;
import io.github.yarncoroner.store.publish.Sink;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.VersionInfo;
import org.apache.hadoop.util.VersionUtil;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.CollectorInfo;
import org.apache.hadoop.yarn.api.records.timelineservice.TimelineEntity;
import org.apache.hadoop.yarn.client.api.TimelineV2Client;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** Writes to Timeline v2, which takes an entity only through its application's own collector. */
public final class V2Sink implements Sink {
  /**
   * A collector lingers for a minute after its application, and the NodeManager forgets it at once.
   */
  private static final int LINGER_SECONDS = 90;

  /** A node hears of a new collector with its next heartbeat. */
  private static final Duration ANNOUNCEMENT = Duration.ofSeconds(5);

  /**
   * After a restart, it hears of all collectors only once it has registered and sent a heartbeat.
   */
  private static final Duration FIRST_ANNOUNCEMENT = Duration.ofMinutes(1);

  /** One collector that keeps failing must not hold the cursor back for ever. */
  private static final Duration LONGEST_FAILURE = Duration.ofMinutes(5);

  private static final int MAX_CLIENTS = 4;

  private final Configuration conf;
  private final Supplier<Optional<Map<String, String>>> running;
  private final UnaryOperator<Entry> forReaders;

  private volatile Optional<Long> registeredAt = Optional.empty();
  private final ServiceClock clock;
  private final Cache<String, String> collectors;
  private final Cache<String, Long> failingSince =
      CacheBuilder.newBuilder().maximumSize(1000).build();
  private final Cache<String, TimelineV2Client> clients =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumSize(MAX_CLIENTS)
          .expireAfterAccess(LINGER_SECONDS, SECONDS)
          .<String, TimelineV2Client>removalListener(
              removed -> requireNonNull(removed.getValue()).stop())
          .build();

  /**
   * @param running gives the collectors' addresses by application id, and is empty until the node
   *     has registered with the ResourceManager
   * @param forReaders takes out of an entry what this Timeline's readers may not see
   */
  public V2Sink(
      Configuration cluster,
      Supplier<Optional<Map<String, String>>> running,
      UnaryOperator<Entry> forReaders,
      ServiceClock clock) {
    this.forReaders = forReaders;
    this.clock = clock;
    this.collectors =
        CacheBuilder.newBuilder()
            .ticker(clock.ticker())
            .expireAfterWrite(LINGER_SECONDS, SECONDS)
            .build();
    this.running = running;
    this.conf = new Configuration(cluster);
    conf.setInt("yarn.timeline-service.client.max-retries", 0);
  }

  /** Whether users can read findings here that YARN's ACLs would keep from them. */
  public static boolean ignoresAcls(Configuration conf) {
    // Hadoop 2's reader has no filter, and any reader drops it when it has a list of allowed users.
    boolean filters =
        conf.getBoolean("yarn.webapp.filter-entity-list-by-user", false)
            && !conf.getBoolean("yarn.timeline-service.read.authentication.enabled", false)
            && VersionUtil.compareVersions(VersionInfo.getVersion(), "3.1.1") >= 0;
    return conf.getBoolean("yarn.acl.enable", false) && !filters;
  }

  @Override
  public void refresh() {
    running
        .get()
        .ifPresent(
            known -> {
              collectors.putAll(known);
              registeredAt = Optional.of(registeredAt.orElseGet(clock::nanos));
            });
  }

  @Override
  public Map<Entry, Answer> send(List<Entry> entries) {
    refresh();
    Map<Entry, Answer> answers = new HashMap<>();
    entries.stream()
        .collect(groupingBy(entry -> entry.applicationId().orElse("")))
        .forEach(
            (application, its) -> {
              Answer answer = put(application, its);
              its.forEach(entry -> answers.put(entry, answer));
            });
    return answers;
  }

  private Answer put(String application, List<Entry> entries) {
    String collector = collectors.getIfPresent(application);
    if (collector == null) {
      Instant newest = entries.get(entries.size() - 1).when().orElse(Instant.EPOCH);
      boolean mayStillHear =
          newest.plus(ANNOUNCEMENT).isAfter(clock.now())
              || !registeredAt
                  .filter(since -> clock.hasPassed(FIRST_ANNOUNCEMENT, since))
                  .isPresent();
      return !application.isEmpty() && mayStillHear
          ? Answer.tryAgain("this node has not yet heard of an application's collector")
          : Answer.never("Timeline v2 takes no write outside a running application");
    }
    try {
      TimelineV2Client client = clients.get(application, () -> connect(application));
      client.setTimelineCollectorInfo(CollectorInfo.newInstance(collector));
      // As sub-application entities they are also listed under this user, across applications.
      client.putSubAppEntities(
          entries.stream().map(forReaders).map(V2Sink::entity).toArray(TimelineEntity[]::new));
      failingSince.invalidate(application);
      return Answer.TAKEN;
    } catch (IOException | YarnException | ExecutionException | RuntimeException failure) {
      long since = failingSince.asMap().computeIfAbsent(application, unused -> clock.nanos());
      return clock.hasPassed(LONGEST_FAILURE, since)
          ? Answer.never("its collector has failed for " + LONGEST_FAILURE.toMinutes() + " minutes")
          : Answer.tryAgain(Problem.reason(failure));
    }
  }

  private TimelineV2Client connect(String application) {
    TimelineV2Client client =
        TimelineV2Client.createTimelineClient(ApplicationId.fromString(application));
    client.init(conf);
    client.start();
    return client;
  }

  private static TimelineEntity entity(Entry entry) {
    long millis = entry.when().orElse(Instant.EPOCH).toEpochMilli();
    TimelineEntity entity = new TimelineEntity();
    entity.setType(EntryType.of(entry).name());
    entity.setId(entry.id());
    entity.setCreatedTime(millis);
    // Lists rise by this prefix, which makes them newest first.
    entity.setIdPrefix(Long.MAX_VALUE - millis);
    entity.setInfo(new HashMap<>(Json.map(entry)));
    return entity;
  }

  @Override
  public void close() {
    clients.invalidateAll();
  }
}
