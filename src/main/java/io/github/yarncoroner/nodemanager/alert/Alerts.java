package io.github.yarncoroner.nodemanager.alert;

import com.google.common.base.Ascii;
import com.google.common.collect.EvictingQueue;
import io.github.yarncoroner.common.model.AlertState;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Condition;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableAlertState;
import io.github.yarncoroner.common.model.ImmutableFiring;
import io.github.yarncoroner.common.model.ImmutableMemoryKill;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.text.Texts;
import io.github.yarncoroner.nodemanager.health.Measures;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/** A node's conditions. Each fires once, resolves, and carries on across a restart. */
public final class Alerts {
  private static final int MAX_MEMORY_KILLS = 2000;

  /** Someone had to step in for the node's sake. A JVM's own heap error is the job's affair. */
  private static final Set<Killer> ENFORCERS =
      EnumSet.of(Killer.KERNEL, Killer.EARLYOOM, Killer.SYSTEMD_OOMD, Killer.NODEMANAGER);

  /** Is told when an alert fires, and when it resolves. */
  public interface Listener {
    void changed(AlertState.Firing alert, boolean firing);
  }

  private final Duration window;
  private final int stormKills;
  private final int stormApplications;
  private final Duration longOutage;
  private final Measures measures;
  private final Listener listener;
  private final Map<Condition, AlertState.Firing> firing = new EnumMap<>(Condition.class);
  private final Queue<AlertState.MemoryKill> memoryKills = EvictingQueue.create(MAX_MEMORY_KILLS);
  private Optional<Instant> timelineDownSince;

  public Alerts(Site site, Optional<AlertState> saved, Measures measures, Listener listener) {
    this.window = Settings.ALERT_WINDOW.in(site);
    this.stormKills = Settings.STORM_KILLS.in(site);
    this.stormApplications = Settings.STORM_APPLICATIONS.in(site);
    this.longOutage = Settings.TIMELINE_OUTAGE.in(site);
    this.measures = measures;
    this.listener = listener;
    this.timelineDownSince = saved.flatMap(AlertState::timelineDownSince);
    saved.ifPresent(
        state -> {
          state.firing().forEach(alert -> firing.put(alert.condition(), alert));
          memoryKills.addAll(state.memoryKills());
        });
    measures.firing().addAll(firing.keySet());
  }

  public void saw(OomKill kill, Instant now) {
    String when = kill.time().map(time -> " at " + time.truncatedTo(ChronoUnit.SECONDS)).orElse("");
    if (kill.scope() == OomKill.Scope.NODE || kill.hitSharedLimit()) {
      raise(
          Condition.NODE_OOM,
          (kill.hitSharedLimit()
                  ? "The shared cgroup " + kill.limitCgroup().orElse("")
                  : "The node")
              + " ran out of memory, and "
              + kill.victim()
              + " was killed"
              + when
              + ".",
          now);
    }
    if (kill.outsideYarn().orElse(false)) {
      raise(
          Condition.DAEMON_KILLED,
          kill.victim() + ", which was not in a container, was killed for memory" + when + ".",
          now);
    }
  }

  public void saw(Finding finding, Instant now) {
    if (finding.category() == Category.MEMORY
        && finding.killer().filter(ENFORCERS::contains).isPresent()) {
      memoryKills.add(
          ImmutableMemoryKill.builder()
              .time(now)
              .applicationId(finding.applicationId().orElse(""))
              .build());
    }
  }

  public void sawRefusal(String summary, Instant now) {
    raise(Condition.TIMELINE_REFUSED, summary, now);
  }

  /** For a condition that is a state: it holds for as long as there is a summary. */
  public void set(Condition condition, Optional<String> summary, Instant now) {
    if (summary.isPresent()) {
      raise(condition, summary.get(), now);
    } else {
      resolve(condition);
    }
  }

  /** {@code failing} is empty while it is not yet known, as after a restart with a backlog. */
  public void timeline(Optional<Boolean> failing, Instant now) {
    failing.ifPresent(
        fails ->
            timelineDownSince =
                fails ? Optional.of(timelineDownSince.orElse(now)) : Optional.empty());
    set(
        Condition.TIMELINE_UNREACHABLE,
        timelineDownSince
            .filter(since -> !since.plus(longOutage).isAfter(now))
            .map(
                since ->
                    "Timeline has accepted nothing since "
                        + since.truncatedTo(ChronoUnit.SECONDS)
                        + ". Findings wait in the journal."),
        now);
  }

  /** Ends what has not recurred within the window. */
  public void age(Instant now) {
    memoryKills.removeIf(kill -> isOutsideWindow(kill.time(), now));
    long applications =
        memoryKills.stream().map(AlertState.MemoryKill::applicationId).distinct().count();
    if (memoryKills.size() >= stormKills && applications >= stormApplications) {
      raise(
          Condition.KILL_STORM,
          Texts.count(memoryKills.size(), "container")
              + " of "
              + Texts.count(applications, "application")
              + " were killed for memory within "
              + window.getSeconds()
              + " s.",
          now);
    } else if (memoryKills.size() * 2 < stormKills) {
      // Well under the threshold, or a steady rate would fire and resolve by turns.
      resolve(Condition.KILL_STORM);
    }
    for (Condition condition :
        EnumSet.of(
            Condition.NODE_OOM,
            Condition.DAEMON_KILLED,
            Condition.KILL_STORM,
            Condition.TIMELINE_REFUSED)) {
      AlertState.Firing alert = firing.get(condition);
      if (alert != null && isOutsideWindow(alert.lastSeen(), now)) {
        resolve(condition);
      }
    }
  }

  /** In either direction, since the clock may have been set back. */
  private boolean isOutsideWindow(Instant time, Instant now) {
    return Duration.between(time, now).abs().compareTo(window) > 0;
  }

  private void raise(Condition condition, String summary, Instant now) {
    AlertState.Firing before = firing.get(condition);
    AlertState.Firing alert =
        ImmutableFiring.builder()
            .condition(condition)
            .since(before == null ? now : before.since())
            .lastSeen(now)
            .summary(summary)
            .build();
    firing.put(condition, alert);
    if (before == null) {
      measures.firing().add(condition);
      listener.changed(alert, true);
    }
  }

  private void resolve(Condition condition) {
    AlertState.Firing alert = firing.remove(condition);
    if (alert != null) {
      measures.firing().remove(condition);
      listener.changed(alert, false);
    }
  }

  public ImmutableAlertState state(Instant now) {
    ImmutableAlertState.Builder state =
        ImmutableAlertState.builder()
            .heartbeat(now)
            .firing(firing.values())
            .memoryKills(memoryKills)
            .timelineDownSince(timelineDownSince);
    for (Measure measure : Measure.values()) {
      state.putMeasures(Ascii.toLowerCase(measure.name()), measures.get(measure));
    }
    return state.build();
  }
}
