package io.github.yarncoroner.store.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;

import com.google.common.base.Enums;
import com.google.common.hash.Hashing;
import com.google.gson.JsonObject;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.text.Lines;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The journal's files. Each line is an entry's JSON with its type, and each file's name is a rising
 * number.
 */
final class Segments {
  static final String FOLDER = "journal";
  private static final Pattern NAME = Pattern.compile(FOLDER + "/(\\d{1,18})\\.jsonl");

  private Segments() {}

  static NavigableSet<Long> in(StateFolder state) {
    return state.list(FOLDER).stream()
        .map(NAME::matcher)
        .filter(Matcher::matches)
        .map(name -> Long.valueOf(name.group(1)))
        .collect(toCollection(TreeSet::new));
  }

  static String name(long segment) {
    return FOLDER + "/" + segment + ".jsonl";
  }

  static String line(Entry entry) {
    JsonObject json = Json.tree(entry);
    json.addProperty("type", EntryType.of(entry).name());
    return Json.write(json) + "\n";
  }

  /** Without parsing: {@link #line} writes the type last. */
  static boolean isOf(Set<EntryType> types, String line) {
    return types.stream().anyMatch(type -> line.endsWith("\"type\":\"" + type + "\"}"));
  }

  /** Empty for a torn line, and for a type that a later release added. */
  static Optional<Entry> parse(String line) {
    return Json.read(line, JsonObject.class)
        .flatMap(
            json ->
                Json.text(json, "type")
                    .flatMap(type -> Enums.getIfPresent(EntryType.class, type).toJavaUtil())
                    .flatMap(type -> Json.<Entry>read(json, type.javaType())));
  }

  static void eachLine(Path file, long offset, Consumer<String> reader) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      Lines.read(Channels.newInputStream(channel.position(offset)), reader);
    }
  }

  /** What makes two entries the same. A kill that is read twice may be dated differently. */
  static long identity(Entry entry) {
    String key =
        entry instanceof OomKill && !((OomKill) entry).evidence().isEmpty()
            ? ((OomKill) entry).evidence().get(0).text()
            : entry.id();
    return Hashing.farmHashFingerprint64().hashString(key, UTF_8).asLong();
  }
}
