package io.github.yarncoroner.nodemanager.watch;

import io.github.yarncoroner.common.model.Condition;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.model.NodeNow;
import io.github.yarncoroner.common.model.RunningContainer;
import io.github.yarncoroner.common.time.Schedule;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.alert.Alerts;
import io.github.yarncoroner.nodemanager.alert.Measures;
import io.github.yarncoroner.nodemanager.track.Outlook;
import io.github.yarncoroner.store.journal.StateFolder;
import java.time.Duration;

/** Passes the outlook on to the alerts, the metrics and the file that {@code top} reads. */
final class Warnings {
  private static final Duration LEAST_GAP = Duration.ofSeconds(1);

  private final Outlook outlook;
  private final Alerts alerts;
  private final Measures measures;
  private final StateFolder state;
  private final Schedule reviews;
  private final ServiceClock clock;

  Warnings(
      Outlook outlook, Alerts alerts, Measures measures, StateFolder state, ServiceClock clock) {
    this.outlook = outlook;
    this.alerts = alerts;
    this.measures = measures;
    this.state = state;
    this.clock = clock;
    this.reviews = new Schedule(LEAST_GAP, clock);
  }

  void review() {
    if (reviews.isDue()) {
      NodeNow now = outlook.next();
      alerts.set(Condition.MEMORY_PRESSURE, now.pressure(), clock.now());
      measures.set(
          Measure.CONTAINERS_AT_RISK,
          now.containers().stream().filter(RunningContainer::atRisk).count());
      state.write(NodeNow.FILE, now);
    }
  }
}
