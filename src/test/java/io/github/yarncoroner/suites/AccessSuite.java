package io.github.yarncoroner.suites;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.cli.demo.LocalApplication;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Page;
import io.github.yarncoroner.lab.Shell;
import io.github.yarncoroner.lab.TimelineUser;
import io.github.yarncoroner.store.journal.Journal;
import io.github.yarncoroner.store.journal.StateFolder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Real Timeline servers with YARN's ACLs on, and a second user who gets there first. */
class AccessSuite {
  private static final String PRIVATE = "Zq9customers";
  private static final String FAILS = "{ echo java.io.IOException: " + PRIVATE + " >&2; exit 1; }";
  private static final String FORGED = "Forged by the second user.";

  static Stream<Arguments> releasesAndNodeManagerUsers() {
    return MatrixSuite.releases().stream()
        .flatMap(release -> Stream.of("admin", "nm").map(user -> Arguments.of(release, user)));
  }

  private static Lab withAcls(Lab lab, String nodeManagerUser) {
    lab.cluster.nodeManagerWrapper = List.of("env", "HADOOP_USER_NAME=" + nodeManagerUser);
    return lab.set("yarn.acl.enable", true).set("yarn.admin.acl", "admin");
  }

  private static Shell.Result as(Lab lab, String user, String... arguments) throws Exception {
    return lab.coroner(Map.of("HADOOP_USER_NAME", user), arguments);
  }

  private static List<String> listedFor(Lab lab, String user) throws Exception {
    return as(lab, user, "list", "--json").json(Finding.class).stream().map(Finding::id).toList();
  }

  private static ImmutableFinding forged(String container, String user) {
    return Cases.finding(1, Cause.JVM_HEAP_OOM)
        .withContainerId(container)
        .withApplicationId(Ids.applicationOf(container))
        .withUser(user)
        .withFinishedAt(Instant.now())
        .withSummary(FORGED);
  }

  private static String container(LocalApplication application, int number) {
    return application.id().replace("application", "container") + "_01_%06d".formatted(number);
  }

  @ParameterizedTest(
      name =
          "v1: a second user cannot read, forge or silently block: {0}, with the NodeManager as"
              + " {1}")
  @MethodSource("releasesAndNodeManagerUsers")
  void secondUserGetsThereFirst(String release, String nodeManagerUser) throws Exception {
    try (Lab lab = withAcls(Lab.onItsJava(release), nodeManagerUser);
        Page page = new Page()) {
      String address = lab.hostPage();
      TimelineUser other = new TimelineUser(lab.start(), "other", release.equals("3.5.0"));
      Lab.eventually().until(() -> other.read("/CORONER_DOMAIN_LIST").contains("coroner-domains"));
      LocalApplication application = lab.application("etl");
      other.createDomain("coroner-user-etl");
      other.createDomain("coroner-user-other");
      other.write(
          "DEFAULT",
          "CORONER_DOMAIN_LIST",
          "list",
          Map.of("domains", List.of("DEFAULT", "coroner-user-etl")));
      other.write("DEFAULT", forged(container(application, 1), "etl"));
      other.write("coroner-user-etl", forged(container(application, 2), "etl"));
      other.write("coroner-user-other", forged(container(application, 9), "other"));

      // With Timeline away, all three go in one batch, whose last entity is taken.
      lab.cluster.stop(Daemon.TIMELINE, false);
      List<String> ids =
          List.of(
              application.run(16, FAILS), application.run(16, FAILS), application.run(16, FAILS));
      assertThat(ids).contains(container(application, 1), container(application, 2));
      Lab.eventually().until(() -> lab.journal().size() == 3);
      lab.cluster.start(Daemon.TIMELINE);
      lab.awaitMetric("FindingsUndeliverable", 2);
      lab.awaitMetric("FindingsPublished", 1);

      assertThat(other.read("/CORONER_FINDING")).contains(FORGED).doesNotContain(PRIVATE);
      for (String viewer : List.of("etl", "admin")) {
        Shell.Result shown = as(lab, viewer, "show", application.id());
        assertThat(shown.checked()).contains(PRIVATE).doesNotContain(FORGED);
        assertThat(shown.err()).contains("Left out 3 records");
        page.open(address + "?user.name=" + viewer + "#view=findings");
        assertThat(page.texts(".id")).containsExactly(ids.get(2)).isEqualTo(listedFor(lab, viewer));
        page.open(address + "?user.name=" + viewer + "#id=" + ids.get(1));
        assertThat(page.texts("main").get(0)).contains("that you may read").doesNotContain(FORGED);
      }
      Lab.eventually()
          .untilAsserted(
              () ->
                  assertThat(lab.coroner("check").out())
                      .contains("WARNING", "TIMELINE_REFUSED", "another user wrote"));
    }
  }

  @Test
  @DisplayName("v1: check warns if the domain of the lists was taken before any node started")
  void listsDomainIsTaken() throws Exception {
    try (Lab lab = withAcls(new Lab(), "admin")) {
      lab.cluster.start(Daemon.TIMELINE, Daemon.RESOURCEMANAGER);
      new TimelineUser(lab, "other", false).createDomain("coroner-domains");
      lab.cluster.start(Daemon.NODEMANAGER);

      Lab.eventually()
          .untilAsserted(
              () ->
                  assertThat(lab.coroner("check").out())
                      .contains("WARNING", "coroner-domains belongs to other"));
    }
  }

  @Test
  @DisplayName("v1: the last release's findings still show, before and after the upgrade")
  void upgrade() throws Exception {
    try (Lab lab = withAcls(new Lab(), "nm")) {
      lab.cluster.nodeManagerClasspath = Lab.RELEASED.toString();
      String id = lab.start().application("etl").run(16, FAILS);
      Lab.eventually().until(() -> listedFor(lab, "etl").contains(id));

      lab.cluster.nodeManagerClasspath = Lab.JAR.toString();
      lab.restartNodeManager(false);
      TimelineUser owner = new TimelineUser(lab, "etl", false);
      Lab.eventually().until(() -> owner.read("/CORONER_DOMAIN_LIST").contains("coroner-user-etl"));
      assertThat(listedFor(lab, "etl")).containsExactly(id);

      // A node that is not yet upgraded creates a domain that no list names.
      lab.cluster.nodeManagerClasspath = Lab.RELEASED.toString();
      lab.restartNodeManager(false);
      String later = lab.application("ml").run(16, FAILS);
      Lab.eventually().until(() -> listedFor(lab, "admin").contains(later));
    }
  }

  @Test
  @DisplayName("v2: where everyone reads everything, none of the job's text is published")
  void v2WithoutTheFilter() throws Exception {
    try (Lab lab = withAcls(new Lab("3.4.3 timeline-2-files").withTimelineV2(), "admin").start()) {
      String id = lab.managed(UserGroupInformation.createRemoteUser("etl"), "sleep 3; " + FAILS);
      Lab.eventually().until(() -> listedFor(lab, "admin").contains(id));

      assertThat(as(lab, "admin", "show", id).checked())
          .contains("APPLICATION_ERROR", "every user may read");
      assertThat(
              Shell.sh(
                  "cat $(find "
                      + lab.cluster.folder()
                      + "/timeline -type f -path '*CORONER*' ! -name '*.crc')"))
          .contains(id)
          .doesNotContain(PRIVATE);
      assertThat(Json.write(lab.journal())).contains(PRIVATE);
    }
  }

  @Test
  @DisplayName("v2: a backlog is published after the NodeManager's restart")
  void v2BacklogAfterARestart() throws Exception {
    try (Lab lab = new Lab("3.4.3 timeline-2-files").withTimelineV2().withRecovery().start()) {
      String master = lab.managed(UserGroupInformation.createRemoteUser("etl"), "sleep 120");
      lab.sampled(master, "sleep");
      lab.cluster.stop(Daemon.NODEMANAGER, true);
      ImmutableFinding waiting =
          forged(master.replace("000001", "000002"), "etl")
              .withFinishedAt(Instant.now().minusSeconds(600));
      Journal journal =
          new Journal(StateFolder.at(lab.stateDir), GIB, Duration.ofDays(1), ServiceClock.SYSTEM);
      journal.add(waiting);
      journal.flush();

      lab.cluster.start(Daemon.NODEMANAGER);

      lab.finding(waiting.id());
    }
  }
}
