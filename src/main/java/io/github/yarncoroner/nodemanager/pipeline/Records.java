package io.github.yarncoroner.nodemanager.pipeline;

import com.google.common.collect.ImmutableMap;
import com.google.common.util.concurrent.RateLimiter;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.text.Texts;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.alert.Alerts;
import io.github.yarncoroner.nodemanager.health.Guard;
import io.github.yarncoroner.nodemanager.health.Measures;
import io.github.yarncoroner.nodemanager.kills.KillRecorder;
import io.github.yarncoroner.nodemanager.track.EndPolicy;
import io.github.yarncoroner.nodemanager.track.EndedContainer;
import io.github.yarncoroner.store.journal.Journal;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where findings and kills go: the journal, the metrics, the alerts and one line in the log. */
public final class Records implements KillRecorder {
  private static final Logger LOG = LoggerFactory.getLogger(Records.class);
  private static final Map<OomKill.Scope, Measure> BY_SCOPE =
      ImmutableMap.of(
          OomKill.Scope.NODE,
          Measure.OOM_KILLS_NODE,
          OomKill.Scope.CGROUP,
          Measure.OOM_KILLS_CGROUP);

  private final Journal journal;
  private final Measures measures;
  private final Guard guard;
  private final Alerts alerts;
  private final ServiceClock clock;
  private final boolean keepsBenign;
  private final RateLimiter forgeryWarnings = RateLimiter.create(1.0 / 60);

  public Records(
      Journal journal,
      Measures measures,
      Guard guard,
      Alerts alerts,
      boolean keepsBenign,
      ServiceClock clock) {
    this.journal = journal;
    this.measures = measures;
    this.guard = guard;
    this.alerts = alerts;
    this.clock = clock;
    this.keepsBenign = keepsBenign;
  }

  /** Returns false for a clean exit that proved to be no failure. */
  boolean add(Death death, Finding finding) {
    if (death.logsMissed()) {
      measures.count(Measure.LOGS_MISSED);
    }
    EndPolicy.Outcome outcome = EndPolicy.outcomeOf(death, finding, keepsBenign);
    if (outcome == EndPolicy.Outcome.IGNORED) {
      return false;
    }
    if (outcome == EndPolicy.Outcome.JOURNALLED && !journal.add(finding)) {
      // It was judged before a restart, and counted then.
      return true;
    }
    measures.count(finding.cause());
    alerts.saw(finding, clock.now());
    if (!finding.cause().isBenign()) {
      LOG.info(
          "CORONER_FINDING {} {} {}: {}",
          finding.id(),
          finding.cause(),
          finding.confidence(),
          Texts.printable(finding.summary()));
    }
    return true;
  }

  void finishedTask(EndedContainer task) {
    if (!task.exitedWith(ExitStatus.SUCCESS)) {
      measures.count(Cause.STOPPED_BY_APPLICATION);
    }
  }

  @Override
  public void add(OomKill kill, boolean mayAlert) {
    if (!journal.add(kill)) {
      return;
    }
    measures.count(BY_SCOPE.getOrDefault(kill.scope(), Measure.OOM_KILLS_UNKNOWN));
    LOG.info(
        "CORONER_OOM_KILL {} {}{}",
        Texts.printable(kill.victim()),
        kill.cause(),
        kill.containerId().map(id -> " in " + id).orElse(""));
    if (mayAlert) {
      alerts.saw(kill, clock.now());
    }
  }

  @Override
  public void contradicted(OomKill kill) {
    measures.count(Measure.LINES_CONTRADICTED);
    if (forgeryWarnings.tryAcquire()) {
      LOG.warn(
          "Coroner ignores a log line about a kill of {}: the kernel counted none, or the process"
              + " lives on. If the log isn't this kernel's, set {} to false.",
          Texts.printable(kill.victim()),
          Settings.CHECK_KERNEL_LINES.name());
    }
  }

  @Override
  public void countedOnly() {
    measures.count(Measure.KILLS_UNREAD);
  }

  @Override
  public void unreadable(String what, String lost) {
    guard.unreadable(what, lost);
  }
}
