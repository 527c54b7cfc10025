package io.github.yarncoroner.cli.report;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.yarncoroner.common.model.Cause;

/** What the page's causes.json says of each cause. */
final class CauseFacts {
  private static final JsonObject ALL =
      JsonParser.parseString(PageFiles.text("causes.json")).getAsJsonObject();

  private CauseFacts() {}

  static String words(Cause cause) {
    return ALL.getAsJsonObject(cause.name()).get("words").getAsString();
  }

  /** Whether such a death is its node's doing, whatever job it ran. */
  static boolean isOfNode(Cause cause) {
    return ALL.getAsJsonObject(cause.name()).get("ofNode").getAsBoolean();
  }
}
