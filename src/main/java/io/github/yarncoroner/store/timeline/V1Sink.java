package io.github.yarncoroner.store.timeline;

import static java.util.Collections.emptyMap;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.store.publish.Answer;
import io.github.yarncoroner.store.publish.Sink;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.VersionInfo;
import org.apache.hadoop.util.VersionUtil;
import org.apache.hadoop.yarn.api.records.timeline.TimelineEntity;
import org.apache.hadoop.yarn.api.records.timeline.TimelinePutResponse.TimelinePutError;
import org.apache.hadoop.yarn.client.api.TimelineClient;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;

/**
 * Writes to Timeline v1 and v1.5, with Hadoop's own client, which knows its release's field names.
 */
public final class V1Sink implements Sink {
  private static final Duration LIST_CHECK = Duration.ofHours(1);
  private static final Duration FIRST_LIST_RETRY = Duration.ofSeconds(1);
  private static final Duration SLOWEST_LIST_RETRY = Duration.ofMinutes(1);

  /** After some starts, a 3.5.0 server words its errors so that its own client reads none. */
  private static final boolean HIDES_ERRORS =
      VersionUtil.compareVersions(VersionInfo.getVersion(), "3.5") >= 0;

  private final Configuration conf;
  private final V1Lookup lookup;
  private final OwnDomains domains;
  private final AtomicReference<Optional<String>> refusal = new AtomicReference<>(Optional.empty());
  private long listCheckedAt = ServiceClock.SYSTEM.nanos();
  private Duration listWait = Duration.ZERO;
  private @Nullable TimelineClient client;

  public V1Sink(Configuration cluster, String address) {
    this.lookup = new V1Lookup(cluster, address);
    this.domains = new OwnDomains(lookup, cluster);
    this.conf = new Configuration(cluster);
    // The publisher retries, with jitter. And a v1.5 server takes v1's puts into its summary store,
    // which is the only one that can be searched across applications.
    conf.setInt("yarn.timeline-service.client.max-retries", 0);
    conf.set("yarn.timeline-service.version", "1.0");
    conf.unset("yarn.timeline-service.versions");
  }

  @Override
  public Map<Entry, Answer> send(List<Entry> entries) throws IOException {
    try {
      List<Entry> fresh = new ArrayList<>();
      for (Entry entry : entries) {
        if (!wouldOverwrite(entry)) {
          fresh.add(entry);
        }
      }
      return fresh.isEmpty() ? emptyMap() : put(fresh);
    } catch (IOException | YarnException | RuntimeException failure) {
      // It may want a new login.
      close();
      throw new IOException(failure);
    }
  }

  /** A finding may have been sent from memory while the disk failed, and a restart forgets that. */
  private boolean wouldOverwrite(Entry entry) throws IOException {
    return entry instanceof Finding
        && ((Finding) entry).afterRestart().orElse(false)
        && domains.isOwn(domainIn(lookup.get(pathOf(entry))));
  }

  /** Returns an answer for each entry that was refused. */
  private Map<Entry, Answer> put(List<Entry> entries) throws IOException, YarnException {
    TimelineClient timeline = connect();
    Map<String, String> byUsualName = new HashMap<>();
    for (Entry entry : entries) {
      if (!byUsualName.containsKey(Domains.of(entry))) {
        byUsualName.put(Domains.of(entry), domains.forEntry(entry, timeline));
      }
    }
    TimelineEntity[] entities =
        entries.stream()
            .map(entry -> entity(entry, requireNonNull(byUsualName.get(Domains.of(entry)))))
            .toArray(TimelineEntity[]::new);
    Map<String, Integer> errors = new HashMap<>();
    for (TimelinePutError error : timeline.putEntities(entities).getErrors()) {
      if (error.getErrorCode() == TimelinePutError.IO_EXCEPTION
          || error.getErrorCode() == TimelinePutError.NO_DOMAIN) {
        throw new IOException("its store failed with error " + error.getErrorCode());
      }
      errors.put(error.getEntityId(), error.getErrorCode());
    }
    List<Entry> doubtful =
        entries.stream()
            .filter(entry -> HIDES_ERRORS || errors.containsKey(entry.id()))
            .collect(toList());
    List<V1Lookup.Reply> stored = lookup.getAll(Lists.transform(doubtful, V1Sink::pathOf));
    Map<Entry, Answer> answers = new HashMap<>();
    for (int i = 0; i < doubtful.size(); i++) {
      Entry entry = doubtful.get(i);
      String domain = domainIn(stored.get(i));
      if (stored.get(i).absent && !errors.containsKey(entry.id())) {
        throw new IOException("it did not store " + entry.id());
      }
      if (!byUsualName.containsValue(domain) && !domains.isOwn(domain)) {
        answers.put(
            entry, refused(entry, errors.getOrDefault(entry.id(), TimelinePutError.ACCESS_DENIED)));
      }
    }
    return answers;
  }

  private Answer refused(Entry entry, int code) {
    String reason =
        code == TimelinePutError.ACCESS_DENIED
            ? "another user wrote an entity with that id first"
            : "it answered with error " + code;
    refusal.set(
        Optional.of(
            "Timeline refused "
                + entry.id()
                + ": "
                + reason
                + ". Read it on this node with --journal."));
    return Answer.never(reason);
  }

  private static String pathOf(Entry entry) {
    return V1Archive.ROOT
        + "/"
        + EntryType.of(entry)
        + "/"
        + Http.escape(entry.id())
        + "?fields=PRIMARYFILTERS";
  }

  private static String domainIn(V1Lookup.Reply reply) {
    return reply.json.map(V1Entities::domain).orElse("");
  }

  /** Keeps the list of domains there, also before the first finding and after the last. */
  @Override
  public void whileIdle() {
    if (!ServiceClock.SYSTEM.hasPassed(listWait, listCheckedAt)) {
      return;
    }
    try {
      domains.publishList(connect());
      listWait = LIST_CHECK;
    } catch (IOException | YarnException | RuntimeException failure) {
      // No finding waits, so this is no outage. The next one to be sent will report it.
      close();
      listWait =
          Comparators.min(listWait.multipliedBy(2).plus(FIRST_LIST_RETRY), SLOWEST_LIST_RETRY);
    }
    listCheckedAt = ServiceClock.SYSTEM.nanos();
  }

  @Override
  public Optional<String> takeWarning() {
    Optional<String> refused = refusal.getAndSet(Optional.empty());
    return domains.warning().isPresent() ? domains.warning() : refused;
  }

  private TimelineClient connect() {
    if (client == null) {
      TimelineClient created = TimelineClient.createTimelineClient();
      created.init(conf);
      created.start();
      client = created;
    }
    return client;
  }

  private static TimelineEntity entity(Entry entry, String domain) {

    TimelineEntity entity = new TimelineEntity();
    entity.setEntityType(EntryType.of(entry).name());
    entity.setEntityId(entry.id());
    entity.setDomainId(domain);
    entity.setStartTime(entry.when().orElse(Instant.EPOCH).toEpochMilli());
    entity.setOtherInfo(Json.map(entry));
    // The store keeps a whole copy for each primary filter.
    entry.applicationId().ifPresent(id -> entity.addPrimaryFilter("applicationId", id));
    if (!EntryType.isBenign(entry)) {
      entry.node().ifPresent(node -> entity.addPrimaryFilter("node", node));
    }
    if (!EntryType.isBenign(entry) && entry instanceof Finding) {
      entity.addPrimaryFilter("cause", ((Finding) entry).countedCause().name());
      entry.user().ifPresent(user -> entity.addPrimaryFilter("user", user));
    }
    return entity;
  }

  @Override
  public void close() {
    if (client != null) {
      client.stop();
      client = null;
    }
  }
}
