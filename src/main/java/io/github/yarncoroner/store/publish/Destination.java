package io.github.yarncoroner.store.publish;

import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.settings.Settings;
import java.util.EnumSet;
import java.util.Set;

/** Where entries go: a sink, what it is sent, and how the NodeManager's log speaks of it. */
public final class Destination {
  private static final int TIMELINE_BATCH = 100;

  /** Also the name of its cursor's file. */
  public final String name;

  public final Set<EntryType> types;
  public final Sink sink;

  /** More than 1 only if sending an entry again does no harm. */
  final int batch;

  final String title;
  final String fix;

  private Destination(
      String name, Set<EntryType> types, Sink sink, int batch, String title, String fix) {
    this.name = name;
    this.types = types;
    this.sink = sink;
    this.batch = batch;
    this.title = title;
    this.fix = fix;
  }

  public static Destination timeline(Sink sink, String address) {
    return new Destination(
        "timeline",
        EntryType.IN_TIMELINE,
        sink,
        TIMELINE_BATCH,
        "Timeline at " + address,
        "Check that the Timeline server runs, and the yarn.timeline-service.* settings.");
  }

  /** Its URL may hold a token, so it is not named. */
  public static Destination webhook(Sink sink) {
    return new Destination(
        "webhook",
        EnumSet.of(EntryType.CORONER_ALERT),
        sink,
        1,
        "the webhook",
        "Check the receiver, and " + Settings.WEBHOOK_URL.name() + ".");
  }
}
