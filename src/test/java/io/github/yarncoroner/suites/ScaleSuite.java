package io.github.yarncoroner.suites;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableMemory;
import io.github.yarncoroner.common.model.ImmutableQuery;
import io.github.yarncoroner.common.model.Sample;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.Figures;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import io.github.yarncoroner.store.journal.Journal;
import io.github.yarncoroner.store.journal.StateFolder;
import io.github.yarncoroner.store.publish.Answer;
import io.github.yarncoroner.store.publish.Destination;
import io.github.yarncoroner.store.publish.Publisher;
import io.github.yarncoroner.store.publish.Sink;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

/** A thousand nodes, each with its own journal and publisher, against one real Timeline server. */
class ScaleSuite {
  private static final int NODES = 1000;
  private static final int FINDINGS_PER_PHASE = 10;

  private final List<Journal> journals = new ArrayList<>();
  private final List<Publisher> publishers = new ArrayList<>();

  /** The seconds at which each try began. */
  private final Multiset<Long> tries = ConcurrentHashMultiset.create();

  private final Stopwatch clock = Stopwatch.createStarted();
  private final ImmutableFinding typical = Cases.typical();
  private int made;

  @Test
  void thousandNodesAndAnOutage() throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Lab lab = new Lab()) {
      lab.cluster.javaOptions.remove("-XX:TieredStopAtLevel=1");
      lab.cluster.javaOptions.add("-Xmx1g");
      lab.cluster.start(Daemon.TIMELINE);
      for (int node = 0; node < NODES; node++) {
        journals.add(
            new Journal(
                StateFolder.at(lab.cluster.folder().resolve("node" + node)),
                GIB,
                Duration.ofDays(1),
                ServiceClock.SYSTEM));
        publishers.add(
            new Publisher(
                Destination.timeline(counted(lab.sink()), lab.cluster.url(Daemon.TIMELINE)),
                journals.get(node),
                ServiceClock.SYSTEM,
                line -> {}));
        threads.execute(publishers.get(node));
      }
      everyNodeFinds();
      awaitPublished();
      Stopwatch warm = Stopwatch.createStarted();
      everyNodeFinds();
      awaitPublished();
      System.out.printf(
          "Steady: %.0f findings a second%n", NODES * FINDINGS_PER_PHASE / Figures.seconds(warm));

      lab.cluster.stop(Daemon.TIMELINE, false);
      everyNodeFinds();
      Thread.sleep(60_000);
      tries.clear();
      Thread.sleep(30_000);
      int busiest =
          tries.entrySet().stream().mapToInt(Multiset.Entry::getCount).max().orElseThrow();
      System.out.printf(
          "Outage: %d tries in 30 s, at most %d in one second%n", tries.size(), busiest);
      assertThat(busiest).as("nodes back off, and not in step").isLessThan(NODES / 4);
      lab.cluster.start(Daemon.TIMELINE);
      warm.reset().start();
      tries.clear();
      awaitPublished();
      System.out.printf(
          "Return: the backlog of %d was in after %.0f s and %d sends%n",
          NODES * FINDINGS_PER_PHASE, Figures.seconds(warm), tries.size());

      Set<String> stored = new HashSet<>();
      lab.timeline()
          .read(
              EntryType.CORONER_FINDING,
              ImmutableQuery.builder().build(),
              entry -> stored.add(entry.id()));
      assertThat(stored).hasSize(made);
      System.out.printf(
          "Size: %d bytes of JSON and %d in the store for each finding%n",
          Json.write(typical).length(),
          Long.parseLong(Shell.sh("du -sb " + lab.cluster.folder() + "/timeline | cut -f1"))
              / made);
    } finally {
      threads.shutdownNow();
    }
  }

  private void everyNodeFinds() {
    Random random = new Random(made);
    for (int node = 0; node < NODES; node++) {
      for (int i = 0; i < FINDINGS_PER_PHASE; i++) {
        // Real curves differ, and so compress far worse than copies of one.
        List<Sample> curve =
            typical.memory().orElseThrow().samples().stream()
                .map(
                    point ->
                        Sample.of(point.seconds(), point.bytes() + random.nextInt(9999) * 4096L))
                .toList();
        journals
            .get(node)
            .add(
                typical
                    .withContainerId(Cases.container(++made))
                    .withNode("worker-" + node)
                    .withFinishedAt(Instant.now())
                    .withMemory(
                        ImmutableMemory.copyOf(typical.memory().orElseThrow()).withSamples(curve)));
      }
      journals.get(node).flush();
    }
  }

  private void awaitPublished() {
    Lab.eventually()
        .atMost(Duration.ofMinutes(10))
        .until(() -> publishers.stream().mapToLong(Publisher::taken).sum() == made);
  }

  private Sink counted(Sink real) {
    return new Sink() {
      @Override
      public Map<Entry, Answer> send(List<Entry> entries) throws IOException {
        tries.add(clock.elapsed(SECONDS));
        return real.send(entries);
      }

      @Override
      public void close() {
        real.close();
      }
    };
  }
}
