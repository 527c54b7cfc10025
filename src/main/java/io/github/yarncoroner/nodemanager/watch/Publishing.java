package io.github.yarncoroner.nodemanager.watch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import io.github.yarncoroner.common.model.AlertChange;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.alert.Webhook;
import io.github.yarncoroner.nodemanager.health.Measures;
import io.github.yarncoroner.nodemanager.health.Threads;
import io.github.yarncoroner.store.journal.Journal;
import io.github.yarncoroner.store.publish.Destination;
import io.github.yarncoroner.store.publish.Publisher;
import io.github.yarncoroner.store.publish.Sink;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A publisher on a thread of its own for each destination, and their figures. */
final class Publishing {
  private static final Logger LOG = LoggerFactory.getLogger(Publishing.class);
  private static final Duration LAST_TRY = Duration.ofSeconds(3);

  private final Journal journal;
  private final ServiceClock clock;
  private final Map<Publisher, String> names = new LinkedHashMap<>();
  private final Map<Publisher, Thread> threads = new LinkedHashMap<>();
  private final Optional<Sink> timelineSink;
  private final Optional<Publisher> timeline;
  private final Optional<Publisher> webhook;

  Publishing(Node node, Journal journal, ServiceClock clock) {
    this.journal = journal;
    this.clock = clock;
    this.timelineSink = node.sink();
    this.timeline =
        node.sink()
            .map(
                sink ->
                    add(
                        Destination.timeline(
                            sink,
                            node.site().timelineIsV2()
                                ? "the applications' collectors"
                                : node.site().timelineUrl())));
    this.webhook =
        Optional.of(Settings.WEBHOOK_URL.in(node.site()))
            .filter(url -> !url.isEmpty())
            .map(url -> add(Destination.webhook(new Webhook(url, clock))));
  }

  private Publisher add(Destination destination) {
    Publisher publisher = new Publisher(destination, journal, clock, LOG::warn);
    names.put(publisher, "Coroner publisher to " + destination.name);
    return publisher;
  }

  void start(Threads starter) {
    names.forEach((publisher, name) -> threads.put(publisher, starter.start(name, publisher)));
  }

  /** Journals an alert's change, if a destination will want it. */
  void announce(AlertChange change) {
    webhook.ifPresent(unused -> journal.add(change));
  }

  /** Empty until the first try has had its answer. */
  Optional<Boolean> isTimelineFailing() {
    return timeline.isPresent() ? timeline.get().isFailing() : Optional.of(false);
  }

  /** A short application's collector can come and go while the publisher waits. */
  void refresh() {
    timelineSink.ifPresent(Sink::refresh);
  }

  Optional<String> takeTimelineWarning() {
    return timelineSink.flatMap(Sink::takeWarning);
  }

  void report(Measures measures) {
    measures.set(
        Measure.FINDINGS_DROPPED, journal.dropped() + timeline.map(Publisher::lost).orElse(0L));
    timeline.ifPresent(
        publisher -> {
          measures.set(Measure.JOURNAL_BACKLOG, publisher.backlog());
          measures.set(Measure.FINDINGS_PUBLISHED, publisher.taken());
          measures.set(Measure.FINDINGS_UNDELIVERABLE, publisher.refused());
          measures.set(Measure.LAST_PUBLISH_SECONDS, publisher.lastTakenMillis() / 1000);
        });
    webhook.ifPresent(
        publisher ->
            measures.set(Measure.WEBHOOK_FAILURES, publisher.refused() + publisher.lost()));
  }

  void stop() {
    threads.keySet().forEach(Publisher::finish);
    threads.forEach(
        (publisher, thread) -> {
          if (!publisher.isFailing().orElse(false)) {
            Uninterruptibles.joinUninterruptibly(thread, LAST_TRY.toMillis(), MILLISECONDS);
          }
          thread.interrupt();
        });
  }
}
