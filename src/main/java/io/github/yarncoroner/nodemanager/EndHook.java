package io.github.yarncoroner.nodemanager;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.RecordedEnd;
import io.github.yarncoroner.nodemanager.tell.HeldEnds;
import io.github.yarncoroner.nodemanager.tell.OwnersText;
import io.github.yarncoroner.nodemanager.watch.Guard;
import java.lang.reflect.Field;
import java.util.Map;
import org.apache.hadoop.service.CompositeService;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.event.AsyncDispatcher;
import org.apache.hadoop.yarn.event.Dispatcher;
import org.apache.hadoop.yarn.event.EventHandler;
import org.apache.hadoop.yarn.server.nodemanager.Context;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.Container;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerDiagnosticsUpdateEvent;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerEvent;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerEventType;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerState;

/**
 * Stands before the NodeManager's handler of container events, and keeps back the last event of a
 * failed container. YARN keeps only the first complete status, which comes too soon after the exit
 * to read any log. This runs on the dispatcher, and never waits.
 */
final class EndHook implements EventHandler<ContainerEvent> {
  private final EventHandler<ContainerEvent> original;
  private final Dispatcher dispatcher;
  private final Context context;
  private final TransitionListener listener;
  private final HeldEnds held;
  private final Guard guard;
  private final int maxDiagnostics;

  private EndHook(
      EventHandler<ContainerEvent> original,
      Dispatcher dispatcher,
      Context context,
      TransitionListener listener,
      HeldEnds held,
      Guard guard) {
    this.original = original;
    this.dispatcher = dispatcher;
    this.context = context;
    this.listener = listener;
    this.held = held;
    this.guard = guard;
    this.maxDiagnostics =
        context
            .getConf()
            .getInt(
                YarnConfiguration.NM_CONTAINER_DIAGNOSTICS_MAXIMUM_SIZE,
                YarnConfiguration.DEFAULT_NM_CONTAINER_DIAGNOSTICS_MAXIMUM_SIZE);
  }

  /**
   * Call before the dispatcher's thread starts. Hadoop's own method can add a handler, but not
   * replace one.
   */
  @SuppressWarnings("unchecked")
  static void set(Context context, TransitionListener listener, HeldEnds held, Guard guard)
      throws ReflectiveOperationException {
    Field field = AsyncDispatcher.class.getDeclaredField("eventDispatchers");
    field.setAccessible(true);
    for (AsyncDispatcher dispatcher :
        Iterables.filter(
            ((CompositeService) context.getContainerManager()).getServices(),
            AsyncDispatcher.class)) {
      Map<Class<?>, EventHandler<ContainerEvent>> handlers =
          (Map<Class<?>, EventHandler<ContainerEvent>>) field.get(dispatcher);
      EventHandler<ContainerEvent> original = handlers.get(ContainerEventType.class);
      if (original != null) {
        handlers.put(
            ContainerEventType.class,
            new EndHook(original, dispatcher, context, listener, held, guard));
        return;
      }
    }
    throw new NoSuchFieldException("no dispatcher has a handler of container events");
  }

  @Override
  public void handle(ContainerEvent event) {
    if (event.getType() != ContainerEventType.CONTAINER_RESOURCES_CLEANEDUP || !keptBack(event)) {
      original.handle(event);
    }
  }

  private boolean keptBack(ContainerEvent event) {
    boolean kept = false;
    try {
      Container container = context.getContainers().get(event.getContainerID());
      if (container != null && listener.mayReportEarly(container) && hasFailed(container)) {
        RecordedEnd status = new YarnContainer(container, context).status();
        kept =
            held.hold(
                event.getContainerID().toString(),
                line -> release(event, line, status.diagnostics()));
        if (kept) {
          listener.reportEarly(container, status);
        }
      }
    } catch (Throwable fault) {
      guard.caught(fault);
    }
    return kept;
  }

  /** A stop that was asked for is no failure, and the ResourceManager writes its status itself. */
  private static boolean hasFailed(Container container) {
    ContainerState state = container.getContainerState();
    return state == ContainerState.EXITED_WITH_FAILURE
        || state == ContainerState.LOCALIZATION_FAILED
        || (state == ContainerState.CONTAINER_CLEANEDUP_AFTER_KILL
            && ExitStatus.isKillAtLimit(container.cloneAndGetContainerStatus().getExitStatus()));
  }

  /** Both events go to the dispatcher's queue, so the caller takes no container's lock. */
  private void release(ContainerEvent event, String line, String diagnostics) {
    guard.run(
        () -> {
          if (!line.isEmpty() && OwnersText.fits(line, diagnostics, maxDiagnostics)) {
            post(new ContainerDiagnosticsUpdateEvent(event.getContainerID(), line));
          }
        });
    guard.run(() -> post(event));
  }

  @SuppressWarnings("unchecked")
  private void post(ContainerEvent event) {
    dispatcher.getEventHandler().handle(event);
  }
}
