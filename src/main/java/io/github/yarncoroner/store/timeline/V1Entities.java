package io.github.yarncoroner.store.timeline;

import com.google.common.collect.Lists;
import com.google.gson.JsonObject;
import io.github.yarncoroner.common.json.Json;
import java.util.List;

/** Reads the JSON of Timeline v1's entities. Hadoop 3.5 renamed its fields, so both names count. */
final class V1Entities {
  private V1Entities() {}

  static String id(JsonObject entity) {
    return text(entity, "entity", "entityId");
  }

  static String domain(JsonObject entity) {
    return text(entity, "domain", "domainId");
  }

  static JsonObject info(JsonObject entity) {
    return object(entity, "otherinfo", "otherInfo");
  }

  /** The info of each of its events. */
  static List<JsonObject> events(JsonObject entity) {
    return Lists.transform(
        Http.objects(entity.get("events")), event -> object(event, "eventinfo", "eventInfo"));
  }

  private static String text(JsonObject json, String oldName, String newName) {
    return Json.text(json, json.has(oldName) ? oldName : newName).orElse("");
  }

  private static JsonObject object(JsonObject json, String oldName, String newName) {
    return Json.object(json, json.has(oldName) ? oldName : newName).orElseGet(JsonObject::new);
  }
}
