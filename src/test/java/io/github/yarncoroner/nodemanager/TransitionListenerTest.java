package io.github.yarncoroner.nodemanager;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.RETURNS_DEEP_STUBS;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.health.Guard;
import io.github.yarncoroner.nodemanager.health.Measures;
import io.github.yarncoroner.nodemanager.watch.Watch;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.yarn.server.nodemanager.Context;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerImpl;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerState;
import org.junit.jupiter.api.Test;

class TransitionListenerTest {
  @Test
  void evenAnErrorIsCountedAndNeverReachesTheDispatcher() {
    Measures measures = new Measures();
    Guard guard = new Guard(measures);
    Context context = mock(Context.class, RETURNS_DEEP_STUBS);
    when(context.getContainers()).thenReturn(new ConcurrentHashMap<>());
    ContainerImpl container = mock(ContainerImpl.class);
    when(container.cloneAndGetContainerStatus()).thenThrow(new NoSuchMethodError("another Hadoop"));

    new TransitionListener(context, new Watch(measures, guard, ServiceClock.SYSTEM), null, guard)
        .postTransition(container, ContainerState.RUNNING, ContainerState.KILLING, null);

    assertThat(measures.get(Measure.INTERNAL_ERRORS)).isEqualTo(1);
  }
}
