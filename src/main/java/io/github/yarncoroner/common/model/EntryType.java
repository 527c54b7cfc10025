package io.github.yarncoroner.common.model;

import com.google.common.collect.Sets;
import java.util.Set;

/** The kinds of entry. The first two are also the names of Timeline's entity types. */
public enum EntryType {
  CORONER_FINDING(Finding.class),
  CORONER_OOM_KILL(OomKill.class),
  CORONER_ALERT(AlertChange.class);

  public static final Set<EntryType> IN_TIMELINE =
      Sets.immutableEnumSet(CORONER_FINDING, CORONER_OOM_KILL);

  private final Class<? extends Entry> type;

  EntryType(Class<? extends Entry> type) {
    this.type = type;
  }

  public static EntryType of(Entry entry) {
    return entry instanceof Finding
        ? CORONER_FINDING
        : entry instanceof OomKill ? CORONER_OOM_KILL : CORONER_ALERT;
  }

  public static boolean isBenign(Entry entry) {
    return entry instanceof Finding && ((Finding) entry).countedCause().isBenign();
  }

  public Class<? extends Entry> javaType() {
    return type;
  }
}
