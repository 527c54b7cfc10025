package io.github.yarncoroner.nodemanager;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ImmutableSet;
import io.github.yarncoroner.watch.ContainerView;
import io.github.yarncoroner.watch.Guard;
import io.github.yarncoroner.watch.LifeEvent;
import io.github.yarncoroner.watch.LifeEvent.Kind;
import io.github.yarncoroner.watch.Watch;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.server.nodemanager.ContainerStateTransitionListener;
import org.apache.hadoop.yarn.server.nodemanager.Context;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.Container;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerEvent;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerImpl;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerState;

/**
 * Runs on the NodeManager's dispatcher, where an exception ends the process and a wait stalls every
 * launch.
 */
final class TransitionListener implements ContainerStateTransitionListener {
  private final Context context;
  private final Watch watch;
  private final Guard guard;
  private final Set<ContainerId> recovered;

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
        changed(container, before, after);
      }
    } catch (Throwable fault) {
      guard.caught(fault);
    }
  }

  private void changed(Container container, ContainerState before, ContainerState after) {
    if (after == ContainerState.RUNNING) {
      offer(Kind.STARTED, container, false);
    } else if (after == ContainerState.KILLING) {
      offer(Kind.STOPPING, container, true);
    } else if (after == ContainerState.RELAUNCHING) {
      offer(Kind.RELAUNCHING, container, true);
    } else if (after == ContainerState.DONE) {
      offer(
          before == ContainerState.NEW && recovered.contains(container.getContainerId())
              ? Kind.REPLAYED
              : Kind.ENDED,
          container,
          false);
    }
  }

  private void offer(Kind kind, Container container, boolean statusWillChange) {
    ContainerView view = new YarnContainer(container, context);
    watch.offer(new LifeEvent(kind, view, statusWillChange ? view.status() : null));
  }
}
