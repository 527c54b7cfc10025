package io.github.yarncoroner.nodemanager.track;

import static java.util.Collections.emptyList;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Maps;
import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.ImmutableLiveRecord;
import io.github.yarncoroner.common.model.ImmutableMember;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Vitals;
import io.github.yarncoroner.linux.host.ProcessStat;
import io.github.yarncoroner.linux.host.VitalsRecorder;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One container under watch, from its start until its finding is in the journal. */
public final class TrackedContainer {
  private static final int MAX_PROCESSES = 256;

  /**
   * A victim was last seen up to a sample before its kill, and its line is dated some seconds
   * after.
   */
  private static final Duration SLACK = Duration.ofSeconds(15);

  final VitalsRecorder recorder = new VitalsRecorder();
  ImmutableLiveRecord record;
  @Nullable ContainerView view;
  Redactor redactor = new Redactor(emptyList());
  @Nullable Integer leader;
  Optional<Long> uid = Optional.empty();

  /** When it was last seen to be at risk. */
  @Nullable Long riskSeen;

  /** Its job's settings, once they have been asked for. */
  @Nullable CompletableFuture<Map<String, String>> settings;

  /** Its file was damaged, so only its id is known until the NodeManager tells of it. */
  boolean damaged;

  /** It differs from its file. */
  boolean changed;

  /** It was running when the NodeManager went down, and has not been seen alive since. */
  boolean unseen;

  /** It was restored with secrets that no event will bring back. */
  private boolean lostLaterSecrets;

  private final Map<Integer, Sighting> processes = new LinkedHashMap<>();

  private static final class Sighting {
    final LiveRecord.Member member;
    final Instant first;
    Instant last;

    Sighting(LiveRecord.Member member, Instant first, Instant last) {
      this.member = member;
      this.first = first;
      this.last = last;
    }
  }

  TrackedContainer(ImmutableLiveRecord record) {
    this.record = record;
  }

  /** Its processes may have died at any time while nobody watched. */
  static TrackedContainer restored(LiveRecord record, Instant now) {
    TrackedContainer container = new TrackedContainer(ImmutableLiveRecord.copyOf(record));
    record
        .processes()
        .forEach(
            member ->
                container.processes.put(
                    member.pid(),
                    new Sighting(member, record.startedAt().orElse(Instant.EPOCH), now)));
    container.unseen = true;
    container.lostLaterSecrets = record.hadLaterSecrets().orElse(false);
    return container;
  }

  /** Whether a restart lost secrets that its output may hold. */
  boolean hasLostSecrets() {
    return lostLaterSecrets || (record.hadSecrets() && view == null);
  }

  public String id() {
    return record.containerId();
  }

  static TrackedContainer damaged(String id, Optional<Integer> relaunch) {
    // Its secrets are unknown, so its logs are not quoted.
    TrackedContainer container =
        new TrackedContainer(
            ImmutableLiveRecord.builder()
                .containerId(id)
                .relaunch(relaunch)
                .user("")
                .allocatedBytes(0)
                .launch(Launch.unknown())
                .hadSecrets(true)
                .bootId("")
                .build());
    container.unseen = true;
    container.damaged = true;
    return container;
  }

  public LiveRecord record() {
    return record;
  }

  public Vitals vitals(long nanos) {
    return recorder.vitals(nanos);
  }

  void update(ImmutableLiveRecord newer) {
    changed |= !newer.equals(record);
    record = newer;
  }

  void saw(List<ProcessStat> alive, Instant now) {
    boolean news = false;
    for (ProcessStat process : alive) {
      Sighting known = processes.get(process.pid);
      if (known != null
          && known.member.startTicks() == process.startTicks
          && known.member.name().equals(process.name)) {
        known.last = now;
        unseen = false;
      } else if (known != null || processes.size() < MAX_PROCESSES || forgetOne(now)) {
        processes.put(
            process.pid,
            new Sighting(
                ImmutableMember.builder()
                    .pid(process.pid)
                    .startTicks(process.startTicks)
                    .name(process.name)
                    .build(),
                now,
                now));
        news = true;
      }
    }
    if (news) {
      update(
          record.withProcesses(
              processes.values().stream().map(each -> each.member).collect(toList())));
    }
  }

  private boolean forgetOne(Instant now) {
    Sighting oldest = Collections.min(processes.values(), comparing(each -> each.last));
    return oldest.last.isBefore(now.minus(SLACK)) && processes.remove(oldest.member.pid()) != null;
  }

  /** Whether that pid was one of its processes at that time. */
  boolean had(int pid, Instant time, Duration sampleInterval) {
    Sighting seen = processes.get(pid);
    return seen != null
        && !time.isBefore(seen.first.minus(SLACK))
        && !time.isAfter(seen.last.plus(sampleInterval).plus(SLACK));
  }

  /** Over a long outage a pid may have been reused, so the name must agree too. */
  boolean mayHaveBeen(OomKill kill) {
    Sighting seen = processes.get(kill.pid().orElse(0));
    return seen != null && (!unseen || kill.name().equals(Optional.of(seen.member.name())));
  }

  /** Adds its job's settings to its record, if they have been read by now. */
  void takeSettings() {
    if (settings != null
        && settings.isDone()
        && !settings.isCompletedExceptionally()
        && record.launch().settings().isEmpty()) {
      update(
          record.withLaunch(
              ImmutableLaunch.copyOf(record.launch())
                  .withSettings(Maps.transformValues(settings.join(), redactor::clean))));
    }
  }
}
