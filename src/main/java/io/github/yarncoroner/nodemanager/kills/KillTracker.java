package io.github.yarncoroner.nodemanager.kills;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptySet;

import io.github.yarncoroner.common.model.Checkpoint;
import io.github.yarncoroner.common.model.ImmutableCheckpoint;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Texts;
import io.github.yarncoroner.common.text.Trouble;
import io.github.yarncoroner.common.time.Schedule;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.linux.host.Proc;
import io.github.yarncoroner.linux.kernel.Feeds;
import io.github.yarncoroner.linux.kernel.Follower;
import io.github.yarncoroner.store.journal.StateFolder;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows the kernel's log and its counter, and keeps their place across restarts. */
public final class KillTracker {
  private static final Logger LOG = LoggerFactory.getLogger(KillTracker.class);
  private static final String CHECKPOINT = "kernel.json";

  private final Trouble kernelLog =
      new Trouble(LOG::warn, "Coroner can read the kernel's log again.");
  private final StateFolder state;
  private final KillCounter counter;
  private final KillVerifier verifier;
  private final Follower follower;
  private final Schedule checkpoints;
  private final KillRecorder recorder;
  private final Set<String> logsOfLastRun;
  private boolean lostPlace;
  private boolean hasOpenedLog;
  private ImmutableCheckpoint checkpoint;
  private boolean saved;

  public KillTracker(
      Site site,
      StateFolder state,
      Proc proc,
      KillDescriber describer,
      KillRecorder recorder,
      ServiceClock clock) {
    this.state = state;
    this.recorder = recorder;
    this.checkpoints = new Schedule(Duration.ofSeconds(5), clock);
    Optional<Checkpoint> last = state.read(CHECKPOINT, Checkpoint.class);
    Optional<Checkpoint> ofThisBoot = last.filter(each -> each.bootId().equals(proc.bootId()));
    logsOfLastRun = last.map(each -> each.cursors().keySet()).orElse(emptySet());
    lostPlace = !last.isPresent() && state.has(CHECKPOINT);
    if (lostPlace) {
      recorder.unreadable(
          CHECKPOINT + " in its state folder, which is damaged",
          "OOM kills from while the NodeManager was down");
    }
    checkpoint =
        ImmutableCheckpoint.builder()
            .firstStart(last.map(Checkpoint::firstStart).orElseGet(clock::now))
            .bootId(proc.bootId())
            .nodeManagerPid(proc.ownPid())
            .build();
    ofThisBoot.map(Checkpoint::nodeManagerPid).ifPresent(describer::knowFormerNodeManager);
    // The counter starts again at each boot. At the first start, what it has counted is history.
    Optional<Long> counted = ofThisBoot.flatMap(Checkpoint::killCounter);
    Optional<Long> start =
        counted.isPresent()
            ? counted
            : proc.killCounter().map(now -> last.isPresent() && !ofThisBoot.isPresent() ? 0 : now);
    boolean checks = Settings.CHECK_KERNEL_LINES.in(site);
    counter =
        new KillCounter(
            start.filter(unused -> checks), Settings.ALERT_WINDOW.in(site), recorder, clock);
    verifier =
        new KillVerifier(
            proc,
            counter,
            describer,
            recorder,
            checks,
            checkpoint.withRecentKills(last.map(Checkpoint::recentKills).orElse(emptyList())),
            clock);
    follower =
        new Follower(
            new Feeds(
                Settings.KERNEL_LOG.in(site), proc.bootId(), proc.bootTime(clock.now()), clock),
            last.map(Checkpoint::cursors).orElse(Collections.emptyMap()),
            verifier,
            kernelLog,
            clock);
  }

  public void poll() {
    follower.poll();
    verifier.review();
    if (!hasOpenedLog) {
      follower.kernelLog().ifPresent(this::noteFirstLog);
    }
  }

  /** A log that the last run did not follow is read from its end. */
  private void noteFirstLog(String name) {
    hasOpenedLog = true;
    if (!logsOfLastRun.isEmpty() && !logsOfLastRun.contains(name)) {
      lostPlace = true;
      recorder.unreadable(
          "what " + name + " got before this start, because it followed another log until now",
          "OOM kills from while the NodeManager was down");
    }
  }

  /** Call only when the journal holds every kill that has been read. */
  public void save(boolean now) {
    List<OomKill> kills = verifier.recentInContainers();
    if (!verifier.isWaiting()
        && (now || !saved || !kills.equals(checkpoint.recentKills()) || checkpoints.isDue())) {
      ImmutableCheckpoint current =
          checkpoint
              .withCursors(follower.cursors())
              .withKillCounter(counter.settledCount())
              .withRecentKills(kills);
      saved =
          (saved && current.equals(checkpoint) && state.has(CHECKPOINT))
              || state.write(CHECKPOINT, current);
      checkpoint = current;
    }
  }

  public KillCounter counter() {
    return counter;
  }

  public KillVerifier verifier() {
    return verifier;
  }

  /** Why no kernel log can be read, if none can. */
  public Optional<Problem> blindness() {
    return kernelLog.current();
  }

  /** Present while no log can be read, or the log lacks kills that the kernel has counted. */
  public Optional<String> whyKillsGoUnread() {
    if (blindness().isPresent() || counter.unread() == 0) {
      return blindness().map(Problem::line);
    }
    return Optional.of(
        "The kernel counted "
            + Texts.count(counter.unread(), "OOM kill")
            + " that no readable log explains.");
  }

  /** Whether a kill has been counted or claimed, and its line is still expected. */
  public boolean awaitsLine() {
    return !blindness().isPresent() && (counter.awaitsLine() || verifier.isWaiting());
  }

  /** Whether what was logged while the NodeManager was down may still be unread. */
  public boolean isCatchingUp() {
    return follower.isCatchingUp();
  }

  /** Whether what was logged while the NodeManager was down will never be read. */
  public boolean hasLostPlace() {
    return lostPlace;
  }

  public void close() {
    follower.close();
  }
}
