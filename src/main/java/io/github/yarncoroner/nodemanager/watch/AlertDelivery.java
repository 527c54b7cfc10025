package io.github.yarncoroner.nodemanager.watch;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;

import com.google.common.net.UrlEscapers;
import io.github.yarncoroner.common.model.AlertState;
import io.github.yarncoroner.common.model.ImmutableAlertChange;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.text.Texts;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.alert.Alerts;
import io.github.yarncoroner.nodemanager.health.Measures;
import io.github.yarncoroner.store.journal.StateFolder;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Delivers alerts, and keeps their state on disk for the next start and for {@code check}. */
final class AlertDelivery {
  private static final Logger LOG = LoggerFactory.getLogger(AlertDelivery.class);

  final Alerts alerts;
  private final StateFolder state;
  private final String node;
  private final Optional<String> link;
  private final int pid;
  private final Publishing publishing;
  private final ServiceClock clock;
  private final Measures measures;
  private long savedAt;
  private List<Long> savedHealth = emptyList();
  private boolean changed = true;

  AlertDelivery(
      Node node,
      StateFolder state,
      Measures measures,
      int pid,
      Publishing publishing,
      ServiceClock clock) {
    this.state = state;
    this.measures = measures;
    this.node = node.name();
    this.link =
        Optional.of(Settings.PAGE_URL.in(node.site()))
            .filter(url -> !url.isEmpty())
            .map(url -> url + "#node=" + UrlEscapers.urlFormParameterEscaper().escape(node.name()));
    this.pid = pid;
    this.publishing = publishing;
    this.clock = clock;
    this.alerts =
        new Alerts(
            node.site(), state.read(AlertState.FILE, AlertState.class), measures, this::deliver);
  }

  private void deliver(AlertState.Firing alert, boolean firing) {
    changed = true;
    LOG.warn(
        "CORONER_ALERT {} {} severity={} node={}: {}",
        firing ? "FIRING" : "RESOLVED",
        alert.condition(),
        alert.condition().severity(),
        node,
        Texts.printable(alert.summary()) + link.map(url -> " See " + url).orElse(""));
    publishing.announce(
        ImmutableAlertChange.builder()
            .alert(alert)
            .firing(firing)
            .time(clock.now())
            .node(node)
            .link(link)
            .build());
  }

  void saveIfDue() {
    List<Long> health =
        asList(measures.get(Measure.STATE_WRITABLE), measures.get(Measure.THREADS_STOPPED));
    if (changed || !health.equals(savedHealth) || clock.hasPassed(AlertState.HEARTBEAT, savedAt)) {
      savedHealth = health;
      changed = !state.write(AlertState.FILE, alerts.state(clock.now()).withPid(pid));
      savedAt = clock.nanos();
    }
  }

  void stop() {
    state.write(AlertState.FILE, alerts.state(clock.now()));
  }
}
