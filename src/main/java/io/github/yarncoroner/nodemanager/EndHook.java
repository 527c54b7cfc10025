package io.github.yarncoroner.nodemanager;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.nodemanager.health.Guard;
import io.github.yarncoroner.nodemanager.tell.HeldEnds;
import io.github.yarncoroner.nodemanager.tell.OwnersText;
import java.lang.reflect.Field;
import java.util.Map;
import org.apache.hadoop.service.CompositeService;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.event.AsyncDispatcher;
import org.apache.hadoop.yarn.event.Dispatcher;
import org.apache.hadoop.yarn.event.EventHandler;
import org.apache.hadoop.yarn.server.nodemanager.Context;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.Container;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerDiagnosticsUpdateEvent;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerEvent;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerEventType;

/**
 * Stands before the NodeManager's handler of container events, and keeps back the last event of a
 * failed container. YARN keeps only the first complete status, which comes too soon after the exit
 * to read any log. This runs on the dispatcher, and never waits.
 */
final class EndHook implements EventHandler<ContainerEvent> {
  private final EventHandler<ContainerEvent> original;
  private final Dispatcher dispatcher;
  private final Context context;
  private final HeldEnds held;
  private final Guard guard;
  private final int maxDiagnostics;

  private EndHook(
      EventHandler<ContainerEvent> original,
      Dispatcher dispatcher,
      Context context,
      HeldEnds held,
      Guard guard) {
    this.original = original;
    this.dispatcher = dispatcher;
    this.context = context;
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
  static void set(Context context, HeldEnds held, Guard guard) throws ReflectiveOperationException {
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
            ContainerEventType.class, new EndHook(original, dispatcher, context, held, guard));
        return;
      }
    }
    throw new NoSuchFieldException("no dispatcher has a handler of container events");
  }

  @Override
  public void handle(ContainerEvent event) {
    boolean passes =
        event.getType() == ContainerEventType.CONTAINER_RESOURCES_CLEANEDUP
            ? !keptBack(event)
            : !(event instanceof Verdict) || fits((Verdict) event);
    if (passes) {
      original.handle(event);
    }
  }

  private boolean keptBack(ContainerEvent event) {
    try {
      return held.hold(event.getContainerID().toString(), line -> release(event, line));
    } catch (Throwable fault) {
      guard.caught(fault);
      return false;
    }
  }

  /** Both events go to the dispatcher's queue, so the caller never waits for the container. */
  private void release(ContainerEvent event, String line) {
    if (!line.isEmpty()) {
      guard.run(() -> post(new Verdict(event.getContainerID(), line)));
    }
    guard.run(() -> post(event));
  }

  private boolean fits(Verdict verdict) {
    try {
      Container container = context.getContainers().get(verdict.getContainerID());
      return container != null
          && OwnersText.fits(
              verdict.getDiagnosticsUpdate(),
              new YarnContainer(container, context).status().diagnostics(),
              maxDiagnostics);
    } catch (Throwable fault) {
      guard.caught(fault);
      return false;
    }
  }

  /** Coroner's line, on its way to a container's diagnostics. */
  private static final class Verdict extends ContainerDiagnosticsUpdateEvent {
    Verdict(ContainerId container, String line) {
      super(container, line);
    }
  }

  @SuppressWarnings("unchecked")
  private void post(ContainerEvent event) {
    dispatcher.getEventHandler().handle(event);
  }
}
