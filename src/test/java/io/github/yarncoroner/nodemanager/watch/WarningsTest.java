package io.github.yarncoroner.nodemanager.watch;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.common.model.AlertState;
import io.github.yarncoroner.common.model.Condition;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.model.NodeNow;
import io.github.yarncoroner.common.model.RunningContainer;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.FakeContainer;
import io.github.yarncoroner.nodemanager.track.LifeEvent;
import io.github.yarncoroner.store.journal.StateFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WarningsTest {
  private static final int PID = 100;
  private FakeNode node;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    node = new FakeNode(folder);
    node.settings.put("yarn.nodemanager.resource.memory.enforced", "false");
  }

  @AfterEach
  void stop() {
    node.stop();
  }

  private NodeNow now() {
    return StateFolder.at(node.state).read(NodeNow.FILE, NodeNow.class).orElseThrow();
  }

  /**
   * The container has 1 GiB. It stays at {@code from} MiB for half a minute, and then grows until
   * it has {@code to}.
   */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a leak                            | python | python job.py  | 100 |  8    | 1000 | 0 | true  | true
          a leak of hours                   | python | python job.py  | 900 | 0.05  | 1020 | 0 | true  | true
          a limit that nothing enforces     | python | python job.py  | 100 |  8    | 1000 | 0 | false | false
          a quick rise to just under it     | python | python job.py  | 100 | 150   |  975 | 0 | true  | false
          growth that is an hour from it    | python | python job.py  | 100 | 0.25  |  150 | 0 | true  | false
          a JVM that fills its heap         | java   | java -Xmx800m  | 100 |  8    |  975 | 0 | true  | false
          one that leaks outside its heap   | java   | java -Xmx800m  | 100 |  8    | 1000 | 1 | true  | true
          one whose heap is above its limit | java   | java -Xmx2g    | 100 |  8    | 1000 | 0 | true  | true
          """)
  void containerIsAtRiskOnlyIfItsGrowthWillKillIt(
      String claim,
      String name,
      String command,
      int from,
      double perSecond,
      int to,
      int virtualShare,
      boolean enforced,
      boolean expected)
      throws IOException {
    node.settings.put("yarn.nodemanager.pmem-check-enabled", String.valueOf(enforced));
    node.start();
    node.tell(LifeEvent.Kind.STARTED, new FakeContainer(Cases.container(2), PID, command, 0));
    double mostSecondsOfWarning = 0;
    for (int second = -30; second < (to - from) / perSecond + 30; second += 2) {
      double megabytes = Math.min(to, from + Math.max(0, second) * perSecond);
      node.proc.process(PID, name, 2, 1, megabytes, 3000 + virtualShare * megabytes);
      node.run(2);
      if (node.measures.get(Measure.CONTAINERS_AT_RISK) == 1) {
        mostSecondsOfWarning = Math.max(mostSecondsOfWarning, (1024 - megabytes) / perSecond);
      }
    }

    assertThat(mostSecondsOfWarning).isBetween(expected ? 30.0 : 0, expected ? 400.0 : 0);
    assertThat(now().containers())
        .extracting(RunningContainer::usedBytes)
        .containsExactly(to * MIB);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a steady fall            | 4000 | 40 |    0 |  0 | at this rate runs out
          with swap to spare       | 4000 | 40 | 9000 |  0 |
          much in use, and level   | 1000 |  0 |    0 |  0 |
          stalls from reading      | 9000 |  0 |    0 | 40 |
          stalls with little left  | 1000 |  0 |    0 | 40 | wait for memory 40%
          next to nothing left     |  200 |  0 |    0 |  0 | 200 MiB of 16 GiB available
          """)
  void pressureNamesTheContainerBehindIt(
      String claim, int availableMb, int fallPerSecond, int swapMb, int stalled, String expected)
      throws IOException {
    node.settings.put("yarn.nodemanager.pmem-check-enabled", "false");
    node.start();
    node.tell(
        LifeEvent.Kind.STARTED, new FakeContainer(Cases.container(2), PID, "python job.py", 0));
    node.proc.write(
        "pressure/memory",
        "some avg10=90.00 avg60=0.00\nfull avg10=" + stalled + ".00 avg60=0.00\n");
    for (int second = 0; second < 30; second += 2) {
      node.proc.process(PID, "python", 2, 1, 2000 + second * fallPerSecond);
      node.proc.write(
          "meminfo",
          "MemTotal: 16777216 kB\nMemFree: 1024 kB\nMemAvailable: "
              + (availableMb - second * fallPerSecond) * 1024
              + " kB\nSwapFree: "
              + swapMb * 1024
              + " kB\n");
      node.run(2);
    }
    List<String> firing =
        node.firing().stream()
            .filter(alert -> alert.condition() == Condition.MEMORY_PRESSURE)
            .map(AlertState.Firing::summary)
            .toList();

    assertThat(firing)
        .hasSize(expected == null ? 0 : 1)
        .allSatisfy(summary -> assertThat(summary).contains(expected, Cases.container(2)));
    node.proc.write("meminfo", "MemTotal: 16777216 kB\nMemAvailable: 9000000 kB\n");
    node.run(35);
    assertThat(now().pressure()).isEmpty();
  }

  @ParameterizedTest(name = "cgroups {0}")
  @CsvSource({
    "v2, 0::/, '', memory.max, memory.current, ''",
    "v2 without a namespace, 0::/pod/nm, pod/, memory.max, memory.current, ''",
    "v1, 4:memory:/docker/nm, memory/, memory.limit_in_bytes, memory.usage_in_bytes, total_"
  })
  void pressureInAPodGoesByItsLimit(
      String kind, String own, String folder, String limit, String usage, String prefix)
      throws IOException {
    String cgroup = "../sys/fs/cgroup/" + folder;
    node.proc.write("meminfo", "MemTotal: 268435456 kB\nMemAvailable: 200000000 kB\n");
    node.proc.write("2/cgroup", own + "\n");
    node.proc.write(cgroup + limit, 16384 * MIB + "\n");
    node.proc.write(cgroup + usage, 16284 * MIB + "\n");
    node.proc.write(cgroup + "memory.stat", prefix + "inactive_file " + 100 * MIB + "\n");
    node.start();
    assertThat(now().pressure().orElseThrow()).contains("200 MiB of 16 GiB available");
  }
}
