package io.github.yarncoroner.nodemanager.watch;

import com.google.common.collect.Comparators;
import io.github.yarncoroner.analysis.advise.AdminAdvice;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Condition;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.model.NodeNow;
import io.github.yarncoroner.common.model.RunningContainer;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.time.Schedule;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.linux.host.AvailableMemory;
import io.github.yarncoroner.linux.host.CgroupMemory;
import io.github.yarncoroner.linux.host.Proc;
import io.github.yarncoroner.linux.host.ProcessTable;
import io.github.yarncoroner.nodemanager.alert.Alerts;
import io.github.yarncoroner.nodemanager.health.Guard;
import io.github.yarncoroner.nodemanager.health.Measures;
import io.github.yarncoroner.nodemanager.health.Threads;
import io.github.yarncoroner.nodemanager.kills.KillDescriber;
import io.github.yarncoroner.nodemanager.kills.KillTracker;
import io.github.yarncoroner.nodemanager.pipeline.KernelEvidence;
import io.github.yarncoroner.nodemanager.pipeline.Pipeline;
import io.github.yarncoroner.nodemanager.pipeline.Records;
import io.github.yarncoroner.nodemanager.track.Life;
import io.github.yarncoroner.nodemanager.track.NodeGauge;
import io.github.yarncoroner.nodemanager.track.RiskForecast;
import io.github.yarncoroner.nodemanager.track.Sampler;
import io.github.yarncoroner.store.journal.Journal;
import io.github.yarncoroner.store.journal.StateFolder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * The work of the service's main thread. In each round it moves the deaths along the pipeline. Four
 * times a second it also does a tick, which samples /proc and saves what has changed. Every two
 * seconds, or with each sample if those come faster, it reviews the node's alerts. Each step is
 * guarded alone, so that a fault in one leaves the others working.
 */
final class ServiceLoop {
  private static final Duration TICK = Duration.ofMillis(250);

  /** A held end can't wait a whole tick for its kernel line. */
  private static final Duration PAUSE_WITH_HELD_ENDS = Duration.ofMillis(25);

  /** Past this many, ends wait in the intake's queues. */
  private static final int MAX_UNJUDGED = 10_000;

  private final Tracking tracking;
  private final Measures measures;
  private final Guard guard;
  private final ServiceClock clock;
  private final Journal journal;
  private final Sampler sampler;
  private final NodeGauge gauge;
  private final RiskForecast forecast;
  private final KillTracker kills;
  private final Pipeline pipeline;
  private final AlertDelivery delivery;
  private final Publishing publishing;
  private final Schedule ticks;
  private final Schedule samples;
  private final Schedule newcomers;
  private final Schedule forecasts;
  private final Schedule reviews;
  private final Schedule trims;

  ServiceLoop(Node node, Tracking tracking, Measures measures, Guard guard, ServiceClock clock) {
    Site site = node.site();
    Proc proc = tracking.proc;
    StateFolder state = tracking.state;
    Duration sampleInterval = Settings.SAMPLE_INTERVAL.in(site);
    this.tracking = tracking;
    this.measures = measures;
    this.guard = guard;
    this.clock = clock;
    ticks = new Schedule(TICK, clock);
    samples = new Schedule(sampleInterval, clock);
    newcomers = new Schedule(Duration.ofSeconds(2), clock);
    forecasts = new Schedule(Duration.ofSeconds(1), clock);
    reviews = new Schedule(Comparators.min(sampleInterval, Duration.ofSeconds(2)), clock);
    trims = new Schedule(Duration.ofHours(1), clock);

    journal =
        new Journal(
            state, Settings.JOURNAL_MAX_SIZE.in(site), Settings.JOURNAL_MAX_AGE.in(site), clock);
    publishing = new Publishing(node, journal, clock);
    delivery = new AlertDelivery(node, state, measures, proc.ownPid(), publishing, clock);
    Records records =
        new Records(
            journal, measures, guard, delivery.alerts, Settings.BENIGN_FINDINGS.in(site), clock);

    ProcessTable table = new ProcessTable(proc, clock);
    sampler = new Sampler(tracking.lives, proc, table, tracking.capture, sampleInterval, clock);
    gauge = new NodeGauge(proc, table, node.yarnBytes(), clock);
    // Where YARN gives containers cgroups of their own, they are outside the NodeManager's.
    AvailableMemory memory =
        new AvailableMemory(
            proc, CgroupMemory.limiting(proc).filter(unused -> !site.usesMemoryCgroups()));
    forecast =
        new RiskForecast(
            node.name(),
            site.enforcesMemoryLimits(node.isBefore32()),
            tracking.lives,
            memory,
            clock);
    KillDescriber describer =
        new KillDescriber(node.name(), node.limits(), sampler, table, gauge, proc, clock);
    kills = new KillTracker(site, state, proc, describer, records, clock);

    KernelEvidence kernel = new KernelEvidence(kills, Settings.KERNEL_LINE_WAIT.in(site), clock);
    pipeline =
        new Pipeline(
            tracking.assembler,
            kernel,
            tracking.signatures::current,
            records,
            tracking.teller,
            guard,
            clock);
  }

  void start(Threads threads) {
    // The restored containers must be sampled before the first of the outage's kills is read.
    guard.run(this::sample);
    guard.run(kills::poll);
    publishing.start(threads);
  }

  /**
   * Does one round, and returns how long the thread may sleep unless it is woken.
   *
   * @param stopping the service is about to stop, so no death waits for a kernel line
   */
  Duration next(boolean stopping) {
    takeEnds();
    boolean busy = pipeline.advance(stopping);
    boolean tick = ticks.isDue() || stopping;
    // In a burst, one sync serves all the findings of a tick.
    if (stopping || (pipeline.awaitsJournal() && (tick || !busy))) {
      guard.run(() -> sync(stopping));
    }
    if (tick) {
      guard.run(publishing::refresh);
      guard.run(this::sample);
      guard.run(this::saveLives);
    }
    if (tick && reviews.isDue()) {
      guard.run(kills::poll);
      guard.run(tracking.signatures::refresh);
      guard.run(this::review);
    }
    return busy ? Duration.ZERO : pipeline.hasHeldEnds() ? PAUSE_WITH_HELD_ENDS : ticks.timeLeft();
  }

  private void takeEnds() {
    List<Life> ended = new ArrayList<>();
    tracking.lives.ended().drainTo(ended, MAX_UNJUDGED - pipeline.countUnjudged());
    for (Life life : ended) {
      guard.run(
          () -> {
            tracking.teller.launchEnded(life.basics());
            sampler.close(life).ifPresent(pipeline::add);
          });
    }
  }

  /** A container's file may go, and a log's cursor may move, only once the journal is on disk. */
  private void sync(boolean stopping) {
    if (journal.flush()) {
      pipeline.journalled();
      kills.save(stopping);
    }
  }

  private void sample() {
    if (samples.isDue()) {
      sampler.sample(false);
      gauge.sampled(sampler.knowsAllLeaders());
      if (forecasts.isDue()) {
        publishForecast();
      }
    } else if (sampler.hasNewcomers() && newcomers.isDue()) {
      sampler.sample(true);
    }
  }

  private void publishForecast() {
    NodeNow now = forecast.next();
    delivery.alerts.set(Condition.MEMORY_PRESSURE, now.pressure(), clock.now());
    measures.set(
        Measure.CONTAINERS_AT_RISK,
        now.containers().stream().filter(RunningContainer::atRisk).count());
    tracking.state.write(NodeNow.FILE, now);
  }

  private void saveLives() {
    // In this order, so that a life that ends meanwhile is in one of the two.
    List<Life> lives = tracking.lives.established();
    lives.addAll(tracking.lives.ended());
    List<LiveRecord> records = pipeline.unfinished();
    for (Life life : lives) {
      if (life.needsFile()) {
        guard.run(() -> records.add(life.record()));
      }
    }
    tracking.files.keepOnly(records);
  }

  private void review() {
    Instant now = clock.now();
    Alerts alerts = delivery.alerts;
    publishing.takeTimelineWarning().ifPresent(warning -> alerts.sawRefusal(warning, now));
    alerts.age(now);
    alerts.timeline(publishing.isTimelineFailing(), now);
    alerts.set(Condition.OVERCOMMIT, AdminAdvice.overcommit(gauge.memory()).map(Advice::text), now);
    alerts.set(Condition.BLIND, kills.whyKillsGoUnread(), now);
    if (isIdle() && !kills.isCatchingUp()) {
      kills.verifier().forgetOld();
    }
    if (trims.isDue()) {
      journal.trim();
    }
    tracking.lock.hold();
    sync(false);
    publishing.report(measures);
    measures.set(Measure.KERNEL_LOG_READABLE, kills.blindness().isPresent() ? 0 : 1);
    measures.set(Measure.STATE_WRITABLE, tracking.state.isFailing() ? 0 : 1);
    measures.set(Measure.LIVE_CONTAINERS, tracking.lives.running().size());
    measures.set(Measure.LAST_TICK_SECONDS, now.getEpochSecond());
    delivery.saveIfDue();
  }

  /** Whether every end so far has been judged. */
  boolean isIdle() {
    return tracking.lives.ended().isEmpty() && pipeline.countUnjudged() == 0;
  }

  void stop() {
    tracking.judges.shutdownNow();
    guard.run(pipeline::stop);
    guard.run(delivery::stop);
    guard.run(kills::close);
    guard.run(publishing::stop);
    tracking.lock.release();
  }
}
