package io.github.yarncoroner.nodemanager.health;

import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Condition;
import io.github.yarncoroner.common.model.Measure;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;

/** Every count and gauge. Any thread may use them, and none ever waits. */
public final class Measures {
  private final AtomicLongArray health = new AtomicLongArray(Measure.values().length);
  private final AtomicLongArray deaths = new AtomicLongArray(Cause.values().length);
  private final Set<Condition> firing = ConcurrentHashMap.newKeySet();

  @SuppressWarnings("EnumOrdinal")
  private static int slot(Enum<?> key) {
    return key.ordinal();
  }

  public void count(Measure measure) {
    health.incrementAndGet(slot(measure));
  }

  public void count(Cause cause) {
    deaths.incrementAndGet(slot(cause));
  }

  public void set(Measure measure, long value) {
    health.set(slot(measure), value);
  }

  public long get(Measure measure) {
    return health.get(slot(measure));
  }

  public long get(Cause cause) {
    return deaths.get(slot(cause));
  }

  public Set<Condition> firing() {
    return firing;
  }
}
