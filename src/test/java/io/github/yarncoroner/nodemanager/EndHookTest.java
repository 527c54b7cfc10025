package io.github.yarncoroner.nodemanager;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.nodemanager.health.Guard;
import io.github.yarncoroner.nodemanager.health.Measures;
import io.github.yarncoroner.nodemanager.tell.HeldEnds;
import io.github.yarncoroner.nodemanager.watch.Watch;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.event.AsyncDispatcher;
import org.apache.hadoop.yarn.event.EventHandler;
import org.apache.hadoop.yarn.server.nodemanager.Context;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.ContainerManagerImpl;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerDiagnosticsUpdateEvent;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerEvent;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerEventType;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerImpl;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerKillEvent;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerState;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The hook and the listener on a real dispatcher, with a container whose states the test sets. */
class EndHookTest {
  private static final ContainerId ID = ContainerId.fromString(Cases.container(2));

  private final Measures measures = new Measures();
  private final Guard guard = new Guard(measures);
  private final List<Runnable> timer = new CopyOnWriteArrayList<>();
  private final HeldEnds held = new HeldEnds((delay, task) -> timer.add(task));
  private final List<String> handled = new CopyOnWriteArrayList<>();
  private final AsyncDispatcher dispatcher = new AsyncDispatcher();
  private final ContainerImpl container = mock(ContainerImpl.class);
  private TransitionListener listener;

  @BeforeEach
  void setHook() throws ReflectiveOperationException {
    ContainerManagerImpl manager = mock(ContainerManagerImpl.class);
    when(manager.getServices()).thenReturn(List.of(dispatcher));
    Context context = mock(Context.class);
    when(context.getContainerManager()).thenReturn(manager);
    when(context.getConf()).thenReturn(new Configuration(false));
    when(context.getContainers()).thenReturn(new ConcurrentHashMap<>(Map.of(ID, container)));
    when(container.getContainerId()).thenReturn(ID);
    diagnose("");
    EventHandler<ContainerEvent> original =
        event ->
            handled.add(
                event instanceof ContainerDiagnosticsUpdateEvent update
                    ? update.getDiagnosticsUpdate().substring(0, 16)
                    : event.getType().name());
    dispatcher.register(ContainerEventType.class, original);
    EndHook.set(context, held, guard);
    listener =
        new TransitionListener(
            context, new Watch(measures, guard, ServiceClock.SYSTEM), held, guard);
    dispatcher.init(new Configuration(false));
    dispatcher.start();
  }

  @AfterEach
  void stop() {
    dispatcher.stop();
    assertThat(measures.get(Measure.INTERNAL_ERRORS)).isZero();
  }

  private void diagnose(String text) {
    when(container.cloneAndGetContainerStatus())
        .thenReturn(ContainerStatus.newInstance(ID, null, text, 1));
  }

  private void end(int killStatus, ContainerState exit) {
    ContainerState before = ContainerState.RUNNING;
    if (killStatus != 0) {
      listener.postTransition(
          container, before, ContainerState.KILLING, new ContainerKillEvent(ID, killStatus, ""));
      before = ContainerState.KILLING;
    }
    listener.postTransition(container, before, exit, null);
    post(ContainerEventType.CONTAINER_RESOURCES_CLEANEDUP);
  }

  @SuppressWarnings("unchecked")
  private void post(ContainerEventType type) {
    dispatcher.getEventHandler().handle(new ContainerEvent(ID, type));
  }

  /** Returns what the NodeManager's own handler has had since the last call. */
  private List<String> drain() {
    post(ContainerEventType.INIT_CONTAINER);
    Lab.eventually()
        .pollInterval(Duration.ofMillis(1))
        .until(() -> handled.remove("INIT_CONTAINER"));
    List<String> events = List.copyOf(handled);
    handled.clear();
    return events;
  }

  @ParameterizedTest(name = "{0} is held: {3}")
  @CsvSource({
    "a failure, 0, EXITED_WITH_FAILURE, true",
    "a failed localization, 0, LOCALIZATION_FAILED, true",
    "a kill at the limit, -104, CONTAINER_CLEANEDUP_AFTER_KILL, true",
    "one whose handler exits 0, -104, EXITED_WITH_SUCCESS, true",
    "a success, 0, EXITED_WITH_SUCCESS, false",
    "a stop that was asked for, -105, CONTAINER_CLEANEDUP_AFTER_KILL, false"
  })
  void onlyAFailureIsHeldAndItsLineComesBeforeItsEnd(
      String claim, int killStatus, ContainerState exit, boolean expected) {
    end(killStatus, exit);
    assertThat(drain()).isEqualTo(expected ? List.of() : List.of("CONTAINER_RESOURCES_CLEANEDUP"));

    timer.forEach(Runnable::run);
    held.stop();
    assertThat(drain())
        .isEqualTo(
            expected ? List.of("Coroner: UNKNOWN", "CONTAINER_RESOURCES_CLEANEDUP") : List.of());
  }

  @Test
  void lineThatWouldPushOutYarnsFiguresIsLeftOut() {
    diagnose("Current usage: 2 GB of 1 GB" + "x".repeat(9950));
    end(-104, ContainerState.CONTAINER_CLEANEDUP_AFTER_KILL);
    drain();
    timer.forEach(Runnable::run);

    assertThat(drain()).containsExactly("CONTAINER_RESOURCES_CLEANEDUP");
  }
}
