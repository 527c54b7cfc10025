package io.github.yarncoroner.analysis.correlate;

import static java.util.Comparator.comparingLong;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.common.model.Holder;
import io.github.yarncoroner.common.model.ImmutableHolder;
import io.github.yarncoroner.common.model.ImmutableNodeMemory;
import io.github.yarncoroner.common.model.ImmutableOomKill;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.ProcessUse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/** Works out who held a node's memory. */
public final class Holders {
  private static final int LARGEST = 8;

  private Holders() {}

  /**
   * Adds the largest holders to a kill, by its own task table or else by {@code sampled}.
   *
   * @param containerOf the container that a pid belongs to
   * @param allocations bytes, by container id
   */
  public static OomKill describe(
      OomKill kill,
      List<ProcessUse> sampled,
      IntFunction<Optional<String>> containerOf,
      Map<String, Long> allocations) {
    List<ProcessUse> processes = kill.tasks().isEmpty() ? sampled : kill.tasks();
    if (processes.isEmpty() || (kill.scope() != OomKill.Scope.NODE && !kill.hitSharedLimit())) {
      return kill;
    }
    Map<String, Long> containers = new HashMap<>();
    Map<String, Long> others = new HashMap<>();
    for (ProcessUse process : processes) {
      boolean victim =
          kill.pid().equals(Optional.of(process.pid())) && kill.containerId().isPresent();
      Optional<String> container = victim ? kill.containerId() : containerOf.apply(process.pid());
      (container.isPresent() ? containers : others)
          .merge(container.orElse(process.name()), process.residentBytes(), Long::sum);
    }
    List<Holder> holders = new ArrayList<>();
    containers.forEach(
        (id, bytes) ->
            holders.add(
                ImmutableHolder.builder()
                    .containerId(id)
                    .bytes(bytes)
                    .allocatedBytes(Optional.ofNullable(allocations.get(id)))
                    .build()));
    others.forEach(
        (name, bytes) -> holders.add(ImmutableHolder.builder().name(name).bytes(bytes).build()));
    holders.sort(comparingLong(Holder::bytes).reversed().thenComparing(Holder::describe));
    ImmutableNodeMemory.Builder memory = ImmutableNodeMemory.builder();
    kill.nodeMemory().ifPresent(memory::from);
    return ImmutableOomKill.copyOf(kill)
        .withNodeMemory(memory.holders(Iterables.limit(holders, LARGEST)).build());
  }
}
