package io.github.yarncoroner.nodemanager.track;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.github.yarncoroner.common.model.ImmutableMember;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.linux.host.ProcessStat;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The processes that one launch has had, and when. It tells whose a kill's victim was. */
final class ProcessHistory {
  private static final int MAX_PROCESSES = 256;

  /** A kill's line may be dated this much before or after the kill. */
  private static final Duration SLACK = Duration.ofSeconds(15);

  private final Map<Integer, Sighting> processes = new LinkedHashMap<>();

  private static final class Sighting {
    final LiveRecord.Member member;
    final Instant first;
    Instant last;

    /** When it was first found missing. Samples can stall, so this may be long after the last. */
    @Nullable Instant missed;

    Sighting(LiveRecord.Member member, Instant time) {
      this.member = member;
      this.first = time;
      this.last = time;
    }
  }

  /** Takes up the processes that the service's last run saw. */
  void restore(LiveRecord record) {
    Instant started = record.startedAt().orElse(Instant.EPOCH);
    record
        .processes()
        .forEach(member -> processes.put(member.pid(), new Sighting(member, started)));
  }

  /** Whether any of these is a process that it already had. */
  boolean knowsAny(List<ProcessStat> alive) {
    return alive.stream().anyMatch(this::knows);
  }

  private boolean knows(ProcessStat process) {
    Sighting known = processes.get(process.pid);
    return known != null
        && known.member.startTicks() == process.startTicks
        && known.member.name().equals(process.name);
  }

  /** Notes which processes are alive now. Returns whether any is new. */
  boolean sample(List<ProcessStat> alive, Instant now) {
    for (Sighting each : processes.values()) {
      each.missed = each.missed == null ? now : each.missed;
    }
    boolean grew = false;
    for (ProcessStat process : alive) {
      if (knows(process)) {
        Sighting known = requireNonNull(processes.get(process.pid));
        known.last = now;
        known.missed = null;
      } else if (processes.containsKey(process.pid)
          || processes.size() < MAX_PROCESSES
          || forgetOne(now)) {
        LiveRecord.Member member =
            ImmutableMember.builder()
                .pid(process.pid)
                .startTicks(process.startTicks)
                .name(process.name)
                .build();
        processes.put(process.pid, new Sighting(member, now));
        grew = true;
      }
    }
    return grew;
  }

  private boolean forgetOne(Instant now) {
    Sighting oldest = Collections.min(processes.values(), comparing(each -> each.last));
    return oldest.last.isBefore(now.minus(SLACK)) && processes.remove(oldest.member.pid()) != null;
  }

  List<LiveRecord.Member> members() {
    return processes.values().stream().map(each -> each.member).collect(toList());
  }

  /** Whether that pid may have been one of its processes at that time. */
  boolean had(int pid, Instant time) {
    Sighting seen = processes.get(pid);
    return seen != null
        && !time.isBefore(seen.first.minus(SLACK))
        && (seen.missed == null || !time.isAfter(seen.missed.plus(SLACK)));
  }

  /** Long after a process was last seen, its pid may be another's, so the name must agree too. */
  boolean hadVictim(OomKill kill, Instant time, Duration sampleInterval) {
    Sighting seen = processes.get(kill.pid().orElse(0));
    return seen != null
        && had(seen.member.pid(), time)
        && (!time.isAfter(seen.last.plus(sampleInterval).plus(SLACK))
            || kill.name().equals(Optional.of(seen.member.name())));
  }
}
