package io.github.yarncoroner.analysis.log;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.util.Optional;

/** Turns a line of Spark's structured logging into the lines that its plain layout would have. */
final class JsonLogs {
  private JsonLogs() {}

  /** Empty for any other line, and for one that was cut. */
  static Optional<String> asPlainText(String line) {
    if (!line.startsWith("{\"ts\":")) {
      return Optional.empty();
    }
    try {
      JsonElement event = JsonParser.parseString(line);
      StringBuilder plain = new StringBuilder(text(event, "ts").replace('T', ' ').replace("Z", ""));
      plain.append(' ').append(text(event, "level")).append(' ').append(text(event, "logger"));
      plain.append(": ").append(text(event, "msg"));
      JsonElement exception = field(event, "exception");
      if (exception.isJsonObject()) {
        appendException(plain, exception);
      }
      return Optional.of(plain.toString());
    } catch (JsonParseException cut) {
      return Optional.empty();
    }
  }

  private static void appendException(StringBuilder plain, JsonElement exception) {
    String message = text(exception, "msg");
    plain.append('\n').append(text(exception, "class"));
    plain.append(message.isEmpty() ? "" : ": ").append(message);
    JsonElement frames = field(exception, "stacktrace");
    for (JsonElement frame : frames.isJsonArray() ? frames.getAsJsonArray() : new JsonArray()) {
      plain.append("\nat ").append(text(frame, "class")).append('.').append(text(frame, "method"));
      plain.append('(').append(text(frame, "file")).append(':').append(text(frame, "line"));
      plain.append(')');
    }
  }

  private static JsonElement field(JsonElement object, String name) {
    return object.isJsonObject() && object.getAsJsonObject().has(name)
        ? object.getAsJsonObject().get(name)
        : JsonNull.INSTANCE;
  }

  private static String text(JsonElement object, String name) {
    JsonElement value = field(object, name);
    return value.isJsonPrimitive() ? value.getAsString() : "";
  }
}
