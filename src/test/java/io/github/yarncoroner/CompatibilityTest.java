package io.github.yarncoroner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpServer;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.AlertState;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.Checkpoint;
import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.ImmutableQuery;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.NodeNow;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.lab.Shell;
import io.github.yarncoroner.store.journal.Journal;
import io.github.yarncoroner.store.journal.JournalArchive;
import io.github.yarncoroner.store.journal.StateFolder;
import io.github.yarncoroner.store.timeline.Archives;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a release stored opens whole. Never edit the samples: add a folder for a new format. */
class CompatibilityTest {
  private static final Path SAMPLES = Path.of("src/test/resources/format-1");

  /** Fields may have been added, and none lost. */
  private static void assertWhole(JsonElement stored, JsonElement read) {
    if (stored.isJsonObject()) {
      assertThat(read.getAsJsonObject().keySet()).containsAll(stored.getAsJsonObject().keySet());
      stored
          .getAsJsonObject()
          .asMap()
          .forEach((name, value) -> assertWhole(value, read.getAsJsonObject().get(name)));
    } else if (stored.isJsonArray()) {
      assertThat(read.getAsJsonArray()).hasSameSizeAs(stored.getAsJsonArray());
      for (int i = 0; i < stored.getAsJsonArray().size(); i++) {
        assertWhole(stored.getAsJsonArray().get(i), read.getAsJsonArray().get(i));
      }
    } else {
      assertThat(read).isEqualTo(stored);
    }
  }

  private static void assertAllWhole(List<JsonObject> stored, Archive archive, EntryType type) {
    Map<String, Entry> read =
        Maps.uniqueIndex(
            archive.all(type, Entry.class, ImmutableQuery.builder().build()), Entry::id);
    assertThat(read).isNotEmpty().hasSameSizeAs(stored);
    for (JsonObject each : stored) {
      assertWhole(
          each, Json.tree(read.get(Json.<Entry>read(each, type.javaType()).orElseThrow().id())));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"state", "state-with-webhook"})
  void stateFilesOpenWhole(String folder) {
    StateFolder state = StateFolder.at(SAMPLES.resolve(folder));
    Map<String, Class<?>> files =
        new HashMap<>(
            Map.of(
                "kernel.json",
                Checkpoint.class,
                NodeNow.FILE,
                NodeNow.class,
                AlertState.FILE,
                AlertState.class));
    assertThat(state.list("live"))
        .isNotEmpty()
        .allSatisfy(file -> files.put(file, LiveRecord.class));

    files.forEach(
        (name, type) ->
            assertWhole(
                state.read(name, JsonObject.class).orElseThrow(),
                Json.tree(state.read(name, type).orElseThrow())));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({"state, 2", "state-with-webhook, 7"})
  void journalOpensWhole(String folder, int entries) throws IOException {
    Path state = SAMPLES.resolve(folder);
    List<String> lines =
        Files.readAllLines(state.resolve(StateFolder.at(state).list("journal").get(0)));

    assertThat(lines).hasSize(entries);
    lines.stream()
        .map(line -> JsonParser.parseString(line).getAsJsonObject())
        .collect(groupingBy(stored -> EntryType.valueOf(stored.remove("type").getAsString())))
        .forEach((type, stored) -> assertAllWhole(stored, new JournalArchive(state), type));
  }

  private static Journal journalIn(Path copy) {
    return new Journal(StateFolder.at(copy), Sizes.GIB, Duration.ofDays(1), ServiceClock.SYSTEM);
  }

  @Test
  void publishingResumesAtTheCursor(@TempDir Path copy) throws Exception {
    Shell.sh("cp -r " + SAMPLES + "/state/. " + copy);

    assertThat(journalIn(copy).cursor("timeline", EntryType.IN_TIMELINE).next(10))
        .extracting(EntryType::of)
        .containsExactly(EntryType.CORONER_FINDING);
  }

  @Test
  void alertThatTheWebhookHadIsNotPostedAgain(@TempDir Path copy) throws Exception {
    Shell.sh("cp -r " + SAMPLES + "/state-with-webhook/. " + copy);
    Journal journal = journalIn(copy);

    assertThat(journal.cursor("webhook", Set.of(EntryType.CORONER_ALERT)).next(10)).isEmpty();
    assertThat(journal.cursor("another", Set.of(EntryType.CORONER_ALERT)).next(10)).hasSize(1);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "timeline-hadoop-3.4.json, v1, CORONER_FINDING, otherinfo",
    "timeline-hadoop-3.5.json, v1, CORONER_FINDING, otherInfo",
    "timeline-spark-findings.json, v1, CORONER_FINDING, otherinfo",
    "timeline-kills.json, v1, CORONER_OOM_KILL, otherinfo",
    "timeline-v2.json, v2, CORONER_FINDING, info"
  })
  void timelineEntitiesOpenWhole(String file, String version, EntryType type, String field)
      throws IOException {
    String answer = Files.readString(SAMPLES.resolve(file));
    JsonElement tree = JsonParser.parseString(answer);
    List<JsonObject> stored =
        (tree.isJsonArray()
                ? tree.getAsJsonArray()
                : tree.getAsJsonObject().getAsJsonArray("entities"))
            .asList().stream()
                .map(entity -> entity.getAsJsonObject().getAsJsonObject(field))
                .toList();
    // Timeline v2 adds these to each entity.
    stored.forEach(info -> info.keySet().removeAll(Set.of("UID", "YARN_APPLICATION_ID")));

    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/ws/" + version + "/timeline",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          boolean asked = exchange.getRequestURI().getPath().endsWith(type.name());
          exchange.getResponseBody().write((asked ? answer : "{}").getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    try {
      Archive timeline =
          Archives.open(new Site(Map.of()), "127.0.0.1:" + server.getAddress().getPort());

      assertAllWhole(stored, timeline, type);

    } finally {
      server.stop(0);
    }
  }
}
