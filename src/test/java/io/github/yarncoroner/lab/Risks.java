package io.github.yarncoroner.lab;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.NodeNow;
import io.github.yarncoroner.common.model.RunningContainer;
import io.github.yarncoroner.store.journal.StateFolder;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Follows a node's outlook, and remembers when each container was first at risk. */
public final class Risks implements AutoCloseable {
  private final Map<String, Instant> first = new ConcurrentHashMap<>();
  private final Set<String> seen = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService poller = Executors.newSingleThreadScheduledExecutor();

  public Risks(Lab... nodes) {
    for (Lab node : nodes) {
      poller.scheduleWithFixedDelay(() -> read(node), 0, 500, TimeUnit.MILLISECONDS);
    }
  }

  private void read(Lab node) {
    StateFolder.at(node.stateDir)
        .read(NodeNow.FILE, NodeNow.class)
        .ifPresent(now -> now.containers().forEach(container -> note(container, now.time())));
  }

  private void note(RunningContainer container, Instant time) {
    seen.add(container.containerId());
    if (container.atRisk()) {
      first.putIfAbsent(container.containerId(), time);
    }
  }

  public Optional<Instant> since(String container) {
    assertThat(seen).contains(container);
    return Optional.ofNullable(first.get(container));
  }

  public void assertNoneIn(String application) {
    assertThat(seen)
        .filteredOn(id -> Ids.applicationOf(id).equals(Optional.of(application)))
        .as("its containers, none of which is at risk")
        .isNotEmpty()
        .noneMatch(first::containsKey);
  }

  @Override
  public void close() {
    poller.shutdownNow();
  }
}
