package io.github.yarncoroner.nodemanager.watch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.AlertState;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.FakeContainer;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import io.github.yarncoroner.nodemanager.health.Guard;
import io.github.yarncoroner.nodemanager.tell.HeldEnd;
import io.github.yarncoroner.nodemanager.tell.HeldEnds;
import io.github.yarncoroner.nodemanager.track.ContainerView;
import io.github.yarncoroner.nodemanager.track.LifeEvent;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The whole service on its own threads, given random events, hangs and errors. */
class RealThreadsTest {
  private static final int CONTAINERS = 300;
  private static final int[] STATUSES = {0, 1, 3, 137, 143, -104, -105, -1000};

  /** A container whose methods now and then hang or throw, as a NodeManager's might. */
  private static ContainerView unreliable(FakeContainer container, long seed, Set<String> failed) {
    Random random = new Random(seed);
    return (ContainerView)
        Proxy.newProxyInstance(
            ContainerView.class.getClassLoader(),
            new Class<?>[] {ContainerView.class},
            (proxy, method, arguments) -> {
              int luck = random.nextInt(200);
              if (luck == 0) {
                Thread.sleep(30);
              } else if (luck < 3) {
                failed.add(container.id());
                throw luck == 1 ? new IllegalStateException() : new NoSuchMethodError();
              }
              return method.invoke(container, arguments);
            });
  }

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(ints = {1, 2})
  void eachEndGivesOneFindingOrIsCountedAndEachHeldEndIsReleasedOnce(int seed, @TempDir Path folder)
      throws Exception {
    Random random = new Random(seed);
    FakeNode node = new FakeNode(folder);
    node.settings.put(Settings.TELL_APPLICATIONS.name(), "true");
    node.settings.put(Settings.KERNEL_LINE_WAIT.name(), "0s");
    node.settings.put("yarn.nodemanager.log-dirs", folder.resolve("logs").toString());
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    HeldEnds held =
        new HeldEnds((delay, task) -> timer.schedule(task, delay.toMillis(), MILLISECONDS));
    Watch watch = new Watch(node.measures, new Guard(node.measures), ServiceClock.SYSTEM);
    // The loop hangs when it opens this, until the test reads it.
    Path blocker = Files.createDirectories(node.state).resolve(AlertState.FILE + ".new");
    Shell.sh("mkfifo " + blocker);
    watch.start(() -> Optional.of(node.node()));

    Set<String> failed = ConcurrentHashMap.newKeySet();
    List<String> deaths = new ArrayList<>();
    List<String> holds = new ArrayList<>();
    List<String> released = new CopyOnWriteArrayList<>();
    for (int i = 0; i < CONTAINERS; i++) {
      String id = Cases.container(i);
      int status = STATUSES[random.nextInt(STATUSES.length)];
      FakeContainer container = new FakeContainer(id, 0, Cases.EXECUTOR, status);
      ContainerView view = unreliable(container, random.nextLong(), failed);
      node.writeLog(id, "stderr", "working\n".repeat(random.nextInt(5000)));
      offer(watch, LifeEvent.Kind.STARTED, view, null);
      boolean relaunched = status > 0 && random.nextInt(5) == 0;
      if (relaunched) {
        offer(watch, LifeEvent.Kind.FAILED_AND_RESTARTS, view, null);
        offer(watch, LifeEvent.Kind.STARTED, view, null);
        deaths.add(id + "-1");
      } else if (status < 0 && random.nextBoolean()) {
        offer(watch, LifeEvent.Kind.STOPPING, view, null);
      }
      if (status != 0) {
        deaths.add(id);
        held.expect(id);
        holds.add(id);
      }
      offer(watch, LifeEvent.Kind.ENDED, view, held.of(id).orElse(null));
      container.ended().set(true);
      held.hold(id, line -> released.add(id));
      Thread.sleep(random.nextInt(4));
      if (i == CONTAINERS / 2) {
        Files.readAllBytes(blocker);
        Files.deleteIfExists(node.state.resolve(AlertState.FILE));
      }
    }
    Lab.eventually().until(() -> released.size() >= holds.size());
    watch.stop();
    held.stop();
    timer.shutdownNow();

    List<String> found =
        Shell.sh("cat " + node.state + "/journal/*")
            .lines()
            .map(line -> Json.read(line, Finding.class).orElseThrow().id())
            .toList();
    assertThat(released).containsExactlyInAnyOrderElementsOf(holds);
    assertThat(found).doesNotHaveDuplicates().isSubsetOf(deaths);
    assertThat(deaths)
        .filteredOn(id -> !found.contains(id))
        .allMatch(id -> failed.contains(id.replace("-1", "")));
    assertThat(node.measures.get(Measure.INTERNAL_ERRORS))
        .isGreaterThanOrEqualTo(failed.size())
        .isPositive();
    assertThat(node.measures.get(Measure.THREADS_STOPPED)).isZero();
  }

  private static void offer(Watch watch, LifeEvent.Kind kind, ContainerView view, HeldEnd held) {
    watch.offer(new LifeEvent(kind, view, null, held, ServiceClock.SYSTEM));
  }
}
