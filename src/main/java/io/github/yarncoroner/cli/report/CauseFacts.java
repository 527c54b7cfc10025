package io.github.yarncoroner.cli.report;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.yarncoroner.common.model.Cause;

/** What the page's causes.json says of each cause. Its causes.js names the columns. */
final class CauseFacts {
  private static final JsonObject ALL =
      JsonParser.parseString(PageFiles.text("causes.json")).getAsJsonObject();

  private CauseFacts() {}

  static String column(Cause cause, int index) {
    return ALL.getAsJsonArray(cause.name()).get(index).getAsString();
  }

  static String words(Cause cause) {
    return column(cause, 0);
  }

  /** Whether such a death is its node's doing, whatever job it ran. */
  static boolean isOfNode(Cause cause) {
    return column(cause, 3).equals("node");
  }

  /** Whether it covers many errors, each of which needs a different fix. */
  static boolean hasManyErrors(Cause cause) {
    return column(cause, 3).equals("error");
  }
}
