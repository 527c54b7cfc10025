package io.github.yarncoroner.nodemanager.watch;

import io.github.yarncoroner.analysis.advise.AdminAdvice;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Condition;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Texts;
import io.github.yarncoroner.common.text.Trouble;
import io.github.yarncoroner.common.time.Schedule;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.linux.host.Proc;
import io.github.yarncoroner.linux.host.ProcessTable;
import io.github.yarncoroner.nodemanager.alert.Alerts;
import io.github.yarncoroner.nodemanager.alert.Measures;
import io.github.yarncoroner.nodemanager.capture.LogCapture;
import io.github.yarncoroner.nodemanager.kills.KillDescriber;
import io.github.yarncoroner.nodemanager.kills.KillTracker;
import io.github.yarncoroner.nodemanager.tell.Teller;
import io.github.yarncoroner.nodemanager.track.Change;
import io.github.yarncoroner.nodemanager.track.Lifecycle;
import io.github.yarncoroner.nodemanager.track.LiveFiles;
import io.github.yarncoroner.nodemanager.track.NodeGauge;
import io.github.yarncoroner.nodemanager.track.Outlook;
import io.github.yarncoroner.nodemanager.track.TrackedContainers;
import io.github.yarncoroner.store.journal.Journal;
import io.github.yarncoroner.store.journal.StateFolder;
import io.github.yarncoroner.store.journal.StateLock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Wires the parts together, and gives each its turn. Only the loop's thread touches any of them.
 */
final class ServiceLoop {
  private static final Logger LOG = LoggerFactory.getLogger(ServiceLoop.class);

  private final Trouble stateTrouble =
      new Trouble(LOG::warn, "Coroner can write its state folder again.");
  private final Measures measures;
  private final Guard guard;
  private final ServiceClock clock;
  private final StateLock lock;
  private final Journal journal;
  private final TrackedContainers tracked;
  private final NodeGauge gauge;
  private final Warnings warnings;
  private final KillTracker kills;
  private final SiteSignatures signatures;
  private final Judging judging;
  private final Lifecycle lifecycle;
  private final Alarm alarm;
  private final Publishing publishing;
  private final Schedule samples;
  private final Schedule newcomers;
  private final Schedule polls;
  private final Schedule reviews;
  private final Schedule trims;
  private int looksForNewcomers;

  /**
   * @throws Problem if another NodeManager uses the state folder
   */
  ServiceLoop(Node node, LogCapture capture, Measures measures, Guard guard, ServiceClock clock) {
    Site site = node.site();
    Proc proc = new Proc(node.proc());
    this.measures = measures;
    this.guard = guard;
    this.clock = clock;
    samples = new Schedule(Settings.SAMPLE_INTERVAL.in(site), clock);
    newcomers = new Schedule(Duration.ofMillis(500), clock);
    polls = new Schedule(Duration.ofMillis(250), clock);
    reviews = new Schedule(Duration.ofSeconds(1), clock);
    trims = new Schedule(Duration.ofHours(1), clock);

    StateFolder state =
        new StateFolder(Settings.stateDir(site), Settings.STATE_GROUP.in(site), stateTrouble);
    state.prepare(LOG::warn);
    lock = new StateLock(state);
    if (!lock.hold()) {
      throw new Problem(
          "Another NodeManager has locked the state folder "
              + Settings.stateDir(site)
              + ", so Coroner does not watch this one.",
          "Give each NodeManager its own " + Settings.STATE_DIR.name() + ", and restart this one.");
    }
    journal =
        new Journal(
            state, Settings.JOURNAL_MAX_SIZE.in(site), Settings.JOURNAL_MAX_AGE.in(site), clock);
    publishing = new Publishing(node, journal, clock);
    alarm = new Alarm(node, state, measures, proc.ownPid(), publishing, clock);
    Records records =
        new Records(journal, measures, alarm.alerts, Settings.BENIGN_FINDINGS.in(site), clock);

    ProcessTable table = new ProcessTable(proc, clock);
    LiveFiles files =
        new LiveFiles(
            state,
            file ->
                records.unreadable(
                    file + " in its state folder", "that container's cause of death"));
    tracked =
        new TrackedContainers(
            files, proc, table, capture, Settings.SAMPLE_INTERVAL.in(site), clock);
    gauge = new NodeGauge(proc, table, node.yarnBytes(), clock);
    warnings =
        new Warnings(
            new Outlook(
                node.name(), site.enforcesMemoryLimits(node.isBefore32()), tracked, proc, clock),
            alarm.alerts,
            measures,
            state,
            clock);
    KillDescriber describer =
        new KillDescriber(node.name(), node.limits(), tracked, table, gauge, proc.ownPid(), clock);
    kills = new KillTracker(site, state, proc, describer, records, clock);

    signatures = new SiteSignatures(Settings.SIGNATURES.in(site), LOG::warn);
    signatures.refresh();
    judging =
        new Judging(
            new Examination(node, proc, clock),
            new PendingDeaths(kills, Settings.KERNEL_LINE_WAIT.in(site), clock),
            signatures::current,
            records,
            new Teller(node.heldEnds(), capture, Settings.PAGE_URL.in(site)),
            guard,
            clock);
    guard.run(judging::warmUp);
    lifecycle = new Lifecycle(tracked, capture, clock, judging::add);
    guard.run(() -> lifecycle.restore(node.recovered()));
    publishing.start();
  }

  /**
   * One round. Each step is guarded alone, so that a fault in one leaves the others working.
   *
   * @param stopping the service is about to stop, so no death waits for a kernel line
   */
  void next(List<Change> changes, boolean stopping) {
    for (Change change : changes) {
      guard.run(() -> lifecycle.accept(change));
    }
    if (polls.isDue() || stopping || !changes.isEmpty() || judging.hasBacklog()) {
      guard.run(publishing::refresh);
      guard.run(this::sample);
      guard.run(() -> judging.dropFinishedTasks(tracked::forget));
      guard.run(tracked::save);
      guard.run(kills::poll);
      guard.run(() -> judging.takeTurn(stopping));
      guard.run(() -> persist(stopping));
    }
    if (reviews.isDue()) {
      guard.run(signatures::refresh);
      guard.run(this::review);
    }
  }

  /** Whether logs wait to be read, so that the next round should come soon. */
  boolean hasBacklog() {
    return judging.hasBacklog();
  }

  private void sample() {
    // A container can die younger than one interval, so its first processes are looked for early.
    looksForNewcomers = tracked.findLeaders() ? 2 : looksForNewcomers;
    if (samples.isDue()) {
      tracked.sample(false);
      gauge.sampled(tracked.knowsAllLeaders());
      guard.run(warnings::review);
    } else if (looksForNewcomers > 0 && newcomers.isDue()) {
      looksForNewcomers--;
      tracked.sample(true);
    }
  }

  /** A container's file may go, and a log's cursor may move, only once the journal is on disk. */
  private void persist(boolean stopping) {
    if (journal.flush()) {
      judging.confirm(tracked::forget);
      kills.save(stopping);
    }
  }

  private void review() {
    Instant now = clock.now();
    Alerts alerts = alarm.alerts;
    publishing.takeTimelineWarning().ifPresent(warning -> alerts.sawRefusal(warning, now));
    alerts.age(now);
    alerts.timeline(publishing.isTimelineFailing(), now);
    alerts.set(Condition.OVERCOMMIT, AdminAdvice.overcommit(gauge.memory()).map(Advice::text), now);
    Optional<String> unread =
        Optional.of(kills.counter().unread())
            .filter(count -> count > 0)
            .map(
                count ->
                    "The kernel counted "
                        + Texts.count(count, "OOM kill")
                        + " that no readable log explains.");
    alerts.set(
        Condition.BLIND,
        kills.blindness().isPresent() ? kills.blindness().map(Problem::line) : unread,
        now);
    if (judging.isIdle() && !kills.isCatchingUp()) {
      kills.verifier().forgetOld();
    }
    if (trims.isDue()) {
      journal.trim();
    }
    lock.hold();
    publishing.report(measures);
    measures.set(Measure.KERNEL_LOG_READABLE, kills.blindness().isPresent() ? 0 : 1);
    measures.set(Measure.STATE_WRITABLE, stateTrouble.current().isPresent() ? 0 : 1);
    measures.set(Measure.LIVE_CONTAINERS, tracked.size());
    measures.set(Measure.LAST_TICK_SECONDS, now.getEpochSecond());
    journal.flush();
    alarm.saveIfDue();
  }

  void stop() {
    guard.run(judging::stop);
    guard.run(alarm::stop);
    guard.run(kills::close);
    guard.run(publishing::stop);
    lock.release();
  }
}
