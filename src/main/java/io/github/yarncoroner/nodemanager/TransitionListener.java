package io.github.yarncoroner.nodemanager;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableSet;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.ImmutableRecordedEnd;
import io.github.yarncoroner.common.model.RecordedEnd;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.health.Guard;
import io.github.yarncoroner.nodemanager.tell.HeldEnd;
import io.github.yarncoroner.nodemanager.tell.HeldEnds;
import io.github.yarncoroner.nodemanager.track.LifeEvent;
import io.github.yarncoroner.nodemanager.track.LifeEvent.Kind;
import io.github.yarncoroner.nodemanager.watch.Watch;
import java.util.Set;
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

  /** Present where applications are told their verdicts. */
  private final @Nullable HeldEnds held;

  TransitionListener(Context context, Watch watch, @Nullable HeldEnds held, Guard guard) {
    this.context = context;
    this.watch = watch;
    this.held = held;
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
      offer(Kind.STARTED, new YarnContainer(container, context).keepLaunch(), null);
    } else if (after == ContainerState.KILLING) {
      RecordedEnd reason = reason(container, event);
      if (ExitStatus.isKillAtLimit(reason.exitStatus())) {
        expect(container);
      }
      offer(Kind.STOPPING, new YarnContainer(container, context), reason);
    } else if (after == ContainerState.RELAUNCHING
        || (after == ContainerState.SCHEDULED && before == ContainerState.RUNNING)) {
      // The second is the rollback of an upgrade that crashed, which has no exit state.
      YarnContainer view = new YarnContainer(container, context);
      offer(Kind.FAILED_AND_RESTARTS, view, view.status());
    } else if (after == ContainerState.SCHEDULED && isReinitializing(before)) {
      offer(Kind.REINITIALIZED, new YarnContainer(container, context), null);
    } else if (YarnContainer.isEnded(after) && !YarnContainer.isEnded(before)) {
      ended(container, before, after);
    }
  }

  private static boolean isReinitializing(ContainerState state) {
    return state == ContainerState.REINITIALIZING
        || state == ContainerState.REINITIALIZING_AWAITING_KILL;
  }

  private void ended(Container container, ContainerState before, ContainerState after) {
    if (after == ContainerState.EXITED_WITH_FAILURE
        || after == ContainerState.LOCALIZATION_FAILED) {
      expect(container);
    }
    boolean replayed =
        before == ContainerState.NEW && recovered.contains(container.getContainerId());
    YarnContainer view = new YarnContainer(container, context);
    HeldEnd end = held == null ? null : held.of(view.id()).orElse(null);
    watch.offer(
        new LifeEvent(replayed ? Kind.REPLAYED : Kind.ENDED, view, null, end, ServiceClock.SYSTEM));
  }

  /** Only a failure is held. The ResourceManager writes the status of a stop that it asked for. */
  private void expect(Container container) {
    if (held != null && watch.isOpen()) {
      held.expect(container.getContainerId().toString());
    }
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

  private void offer(Kind kind, YarnContainer view, @Nullable RecordedEnd status) {
    watch.offer(new LifeEvent(kind, view, status, null, ServiceClock.SYSTEM));
  }
}
