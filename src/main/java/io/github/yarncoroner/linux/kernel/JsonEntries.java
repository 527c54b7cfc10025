package io.github.yarncoroner.linux.kernel;

import com.google.gson.JsonObject;
import io.github.yarncoroner.common.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Puts a journal entry that was wrapped, or printed with json-pretty, back on one line. Read line
 * by line, its message would lose the field that says whether the kernel wrote it.
 */
final class JsonEntries {
  private static final int MAX_PARTS = 100;
  private static final int MAX_PART_CHARS = 4096;

  private final Consumer<String> consumer;
  private final List<String> parts = new ArrayList<>();

  JsonEntries(Consumer<String> consumer) {
    this.consumer = consumer;
  }

  /** Returns whether it took the line, which it then passes on with the rest of its entry. */
  boolean take(String line) {
    String trimmed = line.trim();
    boolean opens = trimmed.startsWith("{\"") || trimmed.equals("{");
    if (opens || line.length() > MAX_PART_CHARS || parts.size() == MAX_PARTS) {
      finish();
    }
    if (line.length() > MAX_PART_CHARS || (parts.isEmpty() && (!opens || trimmed.endsWith("}")))) {
      return false;
    }
    parts.add(line);
    if (trimmed.endsWith("}")) {
      join();
    }
    return true;
  }

  private void join() {
    // A terminal cuts at its edge, and an editor at a space, which it drops.
    boolean cutAtEdge =
        parts.subList(0, parts.size() - 1).stream().map(String::length).distinct().count() == 1;
    String entry = String.join(cutAtEdge && parts.size() > 2 ? "" : " ", parts);
    if (Json.read(entry, JsonObject.class).filter(json -> json.has("MESSAGE")).isPresent()) {
      parts.clear();
      consumer.accept(entry);
    }
  }

  /** What is held was no entry after all. */
  void finish() {
    parts.forEach(consumer);
    parts.clear();
  }
}
