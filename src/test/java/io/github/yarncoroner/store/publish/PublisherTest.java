package io.github.yarncoroner.store.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.github.yarncoroner.common.model.AlertChange;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Condition;
import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableAlertChange;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableFiring;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.FakeClock;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.nodemanager.alert.Webhook;
import io.github.yarncoroner.store.journal.Journal;
import io.github.yarncoroner.store.journal.StateFolder;
import io.github.yarncoroner.store.timeline.V2Sink;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublisherTest {
  @TempDir Path folder;
  private final FakeClock clock = new FakeClock();
  private final List<String> log = new ArrayList<>();
  private final List<Entry> taken = new ArrayList<>();
  private final Finding first = Cases.finding(1, Cause.UNKNOWN);
  private final Finding second = Cases.finding(2, Cause.UNKNOWN);

  private Publisher publisher(Destination destination, Entry... entries) {
    Journal journal = new Journal(StateFolder.at(folder), Sizes.GIB, Duration.ofDays(9), clock);
    Publisher publisher = new Publisher(destination, journal, clock, log::add);
    Stream.of(entries).forEach(journal::add);
    journal.flush();
    return publisher;
  }

  private Publisher toTimeline(Sink sink, Entry... entries) {
    return publisher(Destination.timeline(sink, "here"), entries);
  }

  private AlertChange alert(boolean firing) {
    return ImmutableAlertChange.builder()
        .firing(firing)
        .time(clock.now())
        .node("worker-01")
        .alert(
            ImmutableFiring.builder()
                .condition(Condition.NODE_OOM)
                .since(clock.now())
                .lastSeen(clock.now())
                .summary("Out.")
                .build())
        .build();
  }

  @Test
  void outageIsRetriedEverMoreSlowlyAndLoggedOnce() {
    Publisher publisher =
        toTimeline(
            entries -> {
              throw new IOException("refused");
            },
            first,
            second);

    List<Duration> waits = Stream.generate(publisher::sendNext).limit(80).toList();

    assertThat(waits.get(0)).isBetween(Duration.ofMillis(500), Duration.ofMillis(1500));
    assertThat(waits.get(79)).isBetween(Duration.ofSeconds(15), Duration.ofSeconds(45));
    assertThat(log).singleElement().asString().contains("can't publish to Timeline", "refused");
    assertThat(List.of(publisher.backlog(), publisher.refused())).containsExactly(2L, 0L);
  }

  @Test
  void entryThatMustWaitNeitherHoldsUpNorRepeatsTheOthers() {
    Map<Entry, Answer> answers = new HashMap<>(Map.of(first, Answer.tryAgain("busy")));
    Publisher publisher =
        toTimeline(
            entries -> {
              entries.stream().filter(entry -> !answers.containsKey(entry)).forEach(taken::add);
              return answers;
            },
            first,
            second,
            alert(true));

    IntStream.range(0, 9).forEach(i -> publisher.sendNext());
    answers.clear();
    publisher.sendNext();

    assertThat(taken).containsExactly(second, first);
    assertThat(List.of(publisher.taken(), publisher.backlog(), publisher.refused()))
        .containsExactly(2L, 0L, 0L);
  }

  @Test
  void entryThatTheServerFailsOnIsGivenUpAlone() {
    Publisher publisher =
        toTimeline(
            entries -> {
              if (entries.contains(first)) {
                throw new IOException("500");
              }
              return Map.of();
            },
            first,
            second);

    IntStream.range(0, 3).forEach(i -> publisher.sendNext());

    assertThat(List.of(publisher.taken(), publisher.backlog(), publisher.refused()))
        .containsExactly(1L, 0L, 1L);
  }

  @Test
  void alertThatTheWebhookMissedIsPostedAfterARestart() throws IOException {
    int port = Lab.freePort();
    Destination webhook = Destination.webhook(new Webhook("http://127.0.0.1:" + port + "/", clock));
    assertThat(publisher(webhook, alert(true), first, alert(false)).sendNext()).isPositive();
    List<String> bodies = new CopyOnWriteArrayList<>();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    server.createContext(
        "/",
        exchange -> {
          bodies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    server.start();

    Publisher restarted = publisher(webhook);
    IntStream.range(0, 5).forEach(i -> restarted.sendNext());
    server.stop(0);

    assertThat(bodies)
        .extracting(body -> body.replaceAll(".*\"status\":\"(\\w+).*", "$1"))
        .containsExactly("firing", "resolved");
  }

  @Test
  void collectorThatFailsIsTriedForAsLongAsItMayLinger() throws IOException {
    Configuration conf = new YarnConfiguration();
    conf.set("yarn.timeline-service.enabled", "true");
    conf.set("yarn.timeline-service.version", "2.0");
    Map<String, String> running =
        new HashMap<>(Map.of(Cases.APPLICATION, "127.0.0.1:" + Lab.freePort()));
    try (Sink sink = new V2Sink(conf, () -> Optional.of(running), entry -> entry, clock)) {
      Publisher publisher = toTimeline(sink, first);
      sink.refresh();
      running.clear();

      IntStream.range(0, 5).forEach(i -> publisher.sendNext());
      assertThat(List.of(publisher.backlog(), publisher.refused())).containsExactly(1L, 0L);

      clock.advance(Duration.ofMinutes(2));
      publisher.sendNext();
      assertThat(List.of(publisher.backlog(), publisher.refused())).containsExactly(0L, 1L);
    }
  }

  @Test
  void backlogWaitsForTheCollectorsThatARestartedNodeHasYetToHearOf() throws IOException {
    AtomicReference<Map<String, String>> known = new AtomicReference<>();
    try (Sink sink =
        new V2Sink(
            new YarnConfiguration(),
            () -> Optional.ofNullable(known.get()),
            entry -> entry,
            clock)) {
      Publisher publisher =
          toTimeline(
              sink, ImmutableFinding.copyOf(first).withFinishedAt(clock.now().minusSeconds(600)));

      publisher.sendNext();
      clock.advance(Duration.ofMinutes(10));
      publisher.sendNext();
      known.set(Map.of());
      publisher.sendNext();
      clock.advance(Duration.ofSeconds(30));
      publisher.sendNext();
      assertThat(List.of(publisher.backlog(), publisher.refused())).containsExactly(1L, 0L);
      clock.advance(Duration.ofMinutes(1));
      publisher.sendNext();
      assertThat(List.of(publisher.backlog(), publisher.refused())).containsExactly(0L, 1L);
    }
  }
}
