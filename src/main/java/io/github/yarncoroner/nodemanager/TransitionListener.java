package io.github.yarncoroner.nodemanager;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableSet;
import io.github.yarncoroner.common.model.ImmutableRecordedEnd;
import io.github.yarncoroner.common.model.RecordedEnd;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.track.LifeEvent;
import io.github.yarncoroner.nodemanager.track.LifeEvent.Kind;
import io.github.yarncoroner.nodemanager.watch.Guard;
import io.github.yarncoroner.nodemanager.watch.Watch;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.server.nodemanager.ContainerStateTransitionListener;
import org.apache.hadoop.yarn.server.nodemanager.Context;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.Container;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerEvent;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerImpl;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerKillEvent;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerState;
import org.jspecify.annotations.Nullable;

/**
 * Runs on the NodeManager's dispatcher, where an exception ends the process and a wait stalls every
 * launch.
 */
final class TransitionListener implements ContainerStateTransitionListener {
  private final Context context;
  private final Watch watch;
  private final Guard guard;
  private final Set<ContainerId> recovered;

  /** Containers whose ends were passed on before the NodeManager called them done. */
  private final Set<ContainerId> reportedEarly = ConcurrentHashMap.newKeySet();

  TransitionListener(Context context, Watch watch, Guard guard) {
    this.context = context;
    this.watch = watch;
    this.guard = guard;
    this.recovered = ImmutableSet.copyOf(context.getContainers().keySet());
  }

  Set<String> recovered() {
    return recovered.stream().map(ContainerId::toString).collect(toSet());
  }

  @Override
  public void init(Context unused) {}

  @Override
  public void preTransition(ContainerImpl container, ContainerState before, ContainerEvent event) {}

  @Override
  public void postTransition(
      ContainerImpl container, ContainerState before, ContainerState after, ContainerEvent event) {
    try {
      if (before != after) {
        changed(container, before, after, event);
      }
    } catch (Throwable fault) {
      guard.caught(fault);
    }
  }

  private void changed(
      Container container, ContainerState before, ContainerState after, ContainerEvent event) {
    if (after == ContainerState.RUNNING) {
      offer(Kind.STARTED, container, null);
    } else if (after == ContainerState.KILLING) {
      offer(Kind.STOPPING, container, reason(container, event));
    } else if (after == ContainerState.RELAUNCHING) {
      offer(Kind.RELAUNCHING, container, new YarnContainer(container, context).status());
    } else if (after == ContainerState.DONE && !reportedEarly.remove(container.getContainerId())) {
      offer(
          before == ContainerState.NEW && recovered.contains(container.getContainerId())
              ? Kind.REPLAYED
              : Kind.ENDED,
          container,
          null);
    }
  }

  boolean mayReportEarly(Container container) {
    return watch.isOpen() && !reportedEarly.contains(container.getContainerId());
  }

  /** For an end that is held until it has been judged. */
  void reportEarly(Container container, RecordedEnd status) {
    reportedEarly.add(container.getContainerId());
    offer(Kind.ENDED, container, status);
    watch.hurry();
  }

  /** The event has the reason at hand, where the container would build a whole status for it. */
  private RecordedEnd reason(Container container, ContainerEvent event) {
    if (event instanceof ContainerKillEvent) {
      ContainerKillEvent kill = (ContainerKillEvent) event;
      return ImmutableRecordedEnd.of(
          kill.getContainerExitStatus(), Strings.nullToEmpty(kill.getDiagnostic()));
    }
    return new YarnContainer(container, context).status();
  }

  private void offer(Kind kind, Container container, @Nullable RecordedEnd status) {
    YarnContainer view = new YarnContainer(container, context);
    watch.offer(
        new LifeEvent(
            kind, kind == Kind.STARTED ? view.keepLaunch() : view, status, ServiceClock.SYSTEM));
  }
}
