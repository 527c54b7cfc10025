package io.github.yarncoroner.nodemanager.alert;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.AlertState;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.ImmutableOomKill;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.nodemanager.health.Measures;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertsTest {
  private static final Instant NOON = Cases.NOON;
  private static final ImmutableOomKill KILL =
      ImmutableOomKill.builder().pid(7).killer(Killer.KERNEL).scope(OomKill.Scope.NODE).build();

  private final List<String> events = new ArrayList<>();
  private Alerts alerts = open(Optional.empty());

  private Alerts open(Optional<AlertState> saved) {
    return new Alerts(
        new Site(Map.of()),
        saved,
        new Measures(),
        (alert, firing) -> events.add((firing ? "+" : "-") + alert.condition()));
  }

  private void deaths(Cause cause, Killer killer, int applications) {
    IntStream.range(0, 20)
        .forEach(
            i ->
                alerts.saw(
                    Cases.finding(i, cause)
                        .withKiller(killer)
                        .withApplicationId("application_1_" + i % applications),
                    NOON));
    alerts.age(NOON);
  }

  @Test
  void firesOnceSurvivesARestartAndResolves() {
    alerts.saw(KILL, NOON);
    alerts = open(Json.read(Json.write(alerts.state(NOON)), AlertState.class));
    alerts.saw(KILL, NOON.plusSeconds(600));
    alerts.age(NOON.plusSeconds(1400));
    assertThat(events).containsExactly("+NODE_OOM");

    alerts.age(NOON.plusSeconds(1600));
    assertThat(events).containsExactly("+NODE_OOM", "-NODE_OOM");
  }

  @Test
  void containersOwnLimitPagesNobodyButADaemonsDeathDoes() {
    alerts.saw(KILL.withScope(OomKill.Scope.CGROUP), NOON);
    assertThat(events).isEmpty();

    alerts.saw(KILL.withScope(OomKill.Scope.CGROUP).withOutsideYarn(true), NOON);
    assertThat(events).containsExactly("+DAEMON_KILLED");
  }

  @ParameterizedTest(name = "{0} by {1} in {2} applications")
  @CsvSource({
    "YARN_PMEM_LIMIT, NODEMANAGER, 3, true",
    "YARN_PMEM_LIMIT, NODEMANAGER, 1, false",
    "JVM_HEAP_OOM, SELF, 9, false",
    "PREEMPTED, NODEMANAGER, 9, false"
  })
  void stormNeedsMemoryKillsAcrossApplications(
      Cause cause, Killer killer, int applications, boolean fires) {
    deaths(cause, killer, applications);

    assertThat(events.contains("+KILL_STORM")).isEqualTo(fires);
  }

  @Test
  void outageAlertsOnlyWhenLongAndCountsAcrossARestart() {
    alerts.timeline(Optional.of(true), NOON);
    alerts = open(Optional.of(alerts.state(NOON)));
    alerts.timeline(Optional.empty(), NOON.plusSeconds(1700));
    assertThat(events).isEmpty();

    alerts.timeline(Optional.of(true), NOON.plusSeconds(1800));
    alerts.timeline(Optional.of(false), NOON.plusSeconds(1900));
    assertThat(events).containsExactly("+TIMELINE_UNREACHABLE", "-TIMELINE_UNREACHABLE");
  }

  @Test
  void clockThatIsSetBackDoesNotKeepAnAlertFiring() {
    alerts.saw(KILL, NOON);
    alerts.age(NOON.minusSeconds(86_400));

    assertThat(events).endsWith("-NODE_OOM");
  }
}
