package io.github.yarncoroner.common.json;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ImmutableList;
import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.MemoryShape;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Retry;
import io.github.yarncoroner.common.model.Role;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets an entry open that a later release wrote with names unknown to this one. A fleet is upgraded
 * node by node, so that is no fault.
 */
final class LaterNames implements TypeAdapterFactory {
  private static final String CAUSE = "cause";
  private static final String LATER_CAUSE = "laterCause";

  /** Each field's names, and what stands in for another. Without a stand-in, it is left out. */
  private static final List<Field> FIELDS =
      ImmutableList.of(
          new Field(CAUSE, Cause.values(), Cause.UNKNOWN),
          new Field("confidence", Confidence.values(), Confidence.UNSURE),
          new Field("audience", Advice.Audience.values(), Advice.Audience.OWNER),
          new Field("scope", OomKill.Scope.values(), OomKill.Scope.UNKNOWN),
          new Field("killer", Killer.values(), null),
          new Field("framework", Framework.values(), null),
          new Field("role", Role.values(), null),
          new Field("retry", Retry.values(), null),
          new Field("shape", MemoryShape.values(), null));

  private static final class Field {
    final String name;
    final Set<String> known;
    final @Nullable Enum<?> standIn;

    Field(String name, Enum<?>[] known, @Nullable Enum<?> standIn) {
      this.name = name;
      this.known = Stream.of(known).map(Enum::name).collect(toSet());
      this.standIn = standIn;
    }
  }

  /** Changes {@code json} so that it holds only known names, and returns it. */
  static JsonElement replace(JsonElement json) {
    if (json.isJsonArray()) {
      json.getAsJsonArray().forEach(LaterNames::replace);
    } else if (json.isJsonObject()) {
      JsonObject object = json.getAsJsonObject();
      object.asMap().values().forEach(LaterNames::replace);
      FIELDS.forEach(field -> replace(object, field));
    }
    return json;
  }

  private static void replace(JsonObject object, Field field) {
    Optional<String> later =
        Json.text(object, field.name).filter(name -> !field.known.contains(name));
    if (!later.isPresent()) {
      return;
    }
    object.remove(field.name);
    if (field.standIn != null) {
      object.addProperty(field.name, field.standIn.name());
    }
    if (field.name.equals(CAUSE)) {
      object.addProperty(LATER_CAUSE, later.get());
    }
  }

  /** Writes a finding with the cause that it was read with. */
  @Override
  public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
    if (!Finding.class.isAssignableFrom(type.getRawType())) {
      return null;
    }
    TypeAdapter<T> plain = gson.getDelegateAdapter(this, type);
    return new TypeAdapter<T>() {
      @Override
      public void write(JsonWriter out, T value) throws IOException {
        if (!(value instanceof Finding) || !((Finding) value).laterCause().isPresent()) {
          plain.write(out, value);
          return;
        }
        JsonObject json =
            gson.toJsonTree(
                    ImmutableFinding.copyOf((Finding) value).withLaterCause(Optional.empty()))
                .getAsJsonObject();
        json.addProperty(CAUSE, ((Finding) value).causeName());
        gson.toJson(json, out);
      }

      @Override
      public T read(JsonReader in) throws IOException {
        return plain.read(in);
      }
    };
  }
}
