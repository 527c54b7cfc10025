package io.github.yarncoroner.common.json;

import com.google.common.base.Enums;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.ToNumberPolicy;
import com.google.gson.TypeAdapter;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.GsonAdaptersModel;
import io.github.yarncoroner.common.model.Sample;
import io.github.yarncoroner.common.text.Texts;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The one way to and from JSON. */
public final class Json {
  private static final Gson GSON =
      new GsonBuilder()
          .registerTypeAdapterFactory(new GsonAdaptersModel())
          .registerTypeHierarchyAdapter(Sample.class, new SampleAdapter())
          .registerTypeAdapter(Cause.class, orElse(Cause.class, Cause.UNKNOWN))
          .registerTypeAdapter(Confidence.class, orElse(Confidence.class, Confidence.UNSURE))
          .registerTypeAdapter(Instant.class, new InstantAdapter().nullSafe())
          .setObjectToNumberStrategy(ToNumberPolicy.LONG_OR_DOUBLE)
          .disableHtmlEscaping()
          .create();

  private Json() {}

  /** One line, with nothing in it that a terminal would act on. */
  public static String write(Object value) {
    return Texts.printable(GSON.toJson(value));
  }

  public static JsonObject tree(Object value) {
    return GSON.toJsonTree(value).getAsJsonObject();
  }

  /** Plain maps, lists, strings and numbers, for Hadoop's clients. */
  public static Map<String, Object> map(Object value) {
    return GSON.fromJson(tree(value), new TypeToken<Map<String, Object>>() {}.getType());
  }

  /** Empty if the text is not JSON of that type. */
  public static <T> Optional<T> read(String json, Class<T> type) {
    return attempt(() -> GSON.fromJson(json, JsonElement.class)).flatMap(tree -> read(tree, type));
  }

  public static <T> Optional<T> read(JsonElement json, Class<? extends T> type) {
    return attempt(() -> GSON.fromJson(json, type));
  }

  /**
   * A name that this release doesn't know is read as the default. Where it is optional, as none.
   */
  private static <E extends Enum<E>> JsonDeserializer<E> orElse(Class<E> type, E byDefault) {
    return (json, unused, context) -> Enums.getIfPresent(type, json.getAsString()).or(byDefault);
  }

  /** A field that holds text or a number. */
  public static Optional<String> text(JsonObject object, String field) {
    JsonElement value = object.get(field);
    return value != null && value.isJsonPrimitive()
        ? Optional.of(value.getAsString())
        : Optional.empty();
  }

  public static Optional<JsonObject> object(JsonObject object, String field) {
    JsonElement value = object.get(field);
    return value != null && value.isJsonObject()
        ? Optional.of(value.getAsJsonObject())
        : Optional.empty();
  }

  private static <T> Optional<T> attempt(Supplier<T> parse) {
    try {
      return Optional.ofNullable(parse.get());
    } catch (RuntimeException | StackOverflowError malformed) {
      // Gson, the builders and the time parser each throw their own kind.
      return Optional.empty();
    }
  }

  private static final class SampleAdapter extends TypeAdapter<Sample> {
    @Override
    public void write(JsonWriter out, Sample value) throws IOException {
      out.beginArray().value(value.seconds()).value(value.bytes()).endArray();
    }

    @Override
    public Sample read(JsonReader in) throws IOException {
      in.beginArray();
      Sample sample = Sample.of(in.nextLong(), in.nextLong());
      in.endArray();
      return sample;
    }
  }

  private static final class InstantAdapter extends TypeAdapter<Instant> {
    @Override
    public void write(JsonWriter out, Instant value) throws IOException {
      out.value(value.toString());
    }

    @Override
    public Instant read(JsonReader in) throws IOException {
      return Instant.parse(in.nextString());
    }
  }
}
