package io.github.yarncoroner.linux.host;

import static java.util.Comparator.comparingLong;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.stream.Collectors.toList;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Comparators;
import com.google.common.collect.ListMultimap;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ProcessUse;
import io.github.yarncoroner.common.time.ServiceClock;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The node's processes, and the container that each belongs to. Each tick is one pass over /proc.
 */
public final class ProcessTable {
  /** Processes outside containers are measured on one tick in this many. */
  private static final int OUTSIDER_TURNS = 10;

  private static final int MAX_ANCESTORS = 64;
  private static final int REMEMBERED_GONE = 4096;

  private final Proc proc;
  private final Map<Integer, Row> rows = new HashMap<>();
  private final Cache<Integer, Row> gone;
  private int tick;

  private static final class Row {
    ProcessStat stat;

    /** Stays when the process leaves its tree or outlives its container. */
    @Nullable String container;

    /**
     * A young process may have been moved to a container's cgroup since it was last looked at. Most
     * new processes are gone by the next tick, so their cgroups are not read until then.
     */
    boolean cgroupUnread;

    int seenOnTick;
    int firstTick;

    Row(ProcessStat stat, int tick) {
      this.stat = stat;
      this.firstTick = tick;
    }
  }

  public ProcessTable(Proc proc, ServiceClock clock) {
    this.gone =
        CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(REMEMBERED_GONE)
            .expireAfterWrite(2, MINUTES)
            .ticker(clock.ticker())
            .build();
    this.proc = proc;
  }

  /**
   * Returns each container's processes.
   *
   * @param leaders container ids, by the pid that the NodeManager started
   * @param onlyNew look just for processes that were not there before
   */
  public ListMultimap<String, ProcessStat> sample(Map<Integer, String> leaders, boolean onlyNew) {
    tick++;
    for (int pid : proc.pids()) {
      Row row = rows.get(pid);
      if (row == null
          || (!onlyNew
              && (row.container != null
                  || (pid + tick) % OUTSIDER_TURNS == 0
                  || tick - row.firstTick < OUTSIDER_TURNS / 2))) {
        row = reread(pid, row);
        if (row != null
            && row.container == null
            && (tick > row.firstTick || tick == 1)
            && tick - row.firstTick < OUTSIDER_TURNS / 2
            && row.stat.residentBytes > 0) {
          row.cgroupUnread = true;
        }
      }
      if (row != null) {
        row.seenOnTick = tick;
      }
    }
    ListMultimap<String, ProcessStat> members = ArrayListMultimap.create();
    for (Iterator<Row> each = rows.values().iterator(); each.hasNext(); ) {
      Row row = each.next();
      row.container = containerOf(row, leaders);
      if (row.container == null && row.cgroupUnread) {
        // Docker's and runc's processes are no descendants of anything that the NodeManager
        // started.
        row.container = Ids.containerIn(proc.cgroups(row.stat.pid)).orElse(null);
      }
      row.cgroupUnread = false;
      if (row.seenOnTick != tick) {
        gone.put(row.stat.pid, row);
        each.remove();
      } else if (row.container != null && row.stat.isAlive()) {
        members.put(row.container, row.stat);
      }
    }
    return members;
  }

  private @Nullable Row reread(int pid, @Nullable Row known) {
    Optional<ProcessStat> stat = proc.stat(pid);
    if (!stat.isPresent()) {
      return null;
    }
    if (known != null && known.stat.startTicks == stat.get().startTicks) {
      known.stat = stat.get();
      return known;
    }
    Row row = new Row(stat.get(), tick);
    rows.put(pid, row);
    return row;
  }

  /** The leader starts a session, which also holds the children whose parents have ended. */
  private @Nullable String containerOf(Row start, Map<Integer, String> leaders) {
    Row row = start;
    for (int i = 0; row != null && i < MAX_ANCESTORS; i++, row = rows.get(row.stat.parent)) {
      String container =
          row.container != null
              ? row.container
              : leaders.getOrDefault(row.stat.pid, leaders.get(row.stat.session));
      if (container != null) {
        return container;
      }
    }
    return null;
  }

  /**
   * Resident sizes count a shared page once for each process, so the kernel's totals cap their sum.
   */
  public long outsideBytes() {
    long resident =
        rows.values().stream()
            .filter(row -> row.container == null)
            .mapToLong(row -> row.stat.residentBytes)
            .sum();
    return Math.min(
        resident, proc.memoryBytes("AnonPages").orElse(0L) + proc.memoryBytes("Shmem").orElse(0L));
  }

  public List<ProcessUse> largest(int count) {
    return rows.values().stream()
        .map(row -> row.stat)
        .collect(
            Comparators.greatest(count, comparingLong((ProcessStat stat) -> stat.residentBytes)))
        .stream()
        .map(ProcessStat::use)
        .collect(toList());
  }

  /** Whether a process of this pid was seen, now or lately. */
  public boolean knows(int pid) {
    return lately(pid).isPresent();
  }

  /**
   * Seen on several ticks and in no container. What the NodeManager started may be a container's.
   */
  public boolean isOutsider(int pid, String name, int nodeManager) {
    Optional<Row> row =
        lately(pid)
            .filter(
                each ->
                    each.container == null
                        && each.stat.name.equals(name)
                        && each.seenOnTick > each.firstTick);
    Optional<Row> ancestor = row;
    for (int i = 0;
        ancestor.isPresent() && i < MAX_ANCESTORS;
        i++, ancestor = lately(ancestor.get().stat.parent)) {
      if (ancestor.get().stat.parent == nodeManager) {
        return false;
      }
    }
    return row.isPresent();
  }

  private Optional<Row> lately(int pid) {
    return Optional.ofNullable(rows.containsKey(pid) ? rows.get(pid) : gone.getIfPresent(pid));
  }
}
