package io.github.yarncoroner.common.render;

import static java.util.stream.Collectors.toList;

import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.text.Texts;
import java.util.List;
import java.util.Optional;

/**
 * A story's settings in the form that its job's client takes. The page's advice.js does the same.
 */
final class PasteLines {
  private PasteLines() {}

  static List<String> of(Story story) {
    boolean hive =
        story.underHive() || story.conf().stream().anyMatch(line -> line.startsWith("hive."));
    boolean spark = story.first().framework().equals(Optional.of(Framework.SPARK));
    return story.conf().stream().map(line -> of(line, spark, hive)).collect(toList());
  }

  private static String of(String assignment, boolean spark, boolean hive) {
    if (spark || assignment.startsWith("spark.")) {
      return "--conf " + Texts.forShell(assignment);
    }
    if (!hive) {
      return "-D" + Texts.forShell(assignment);
    }
    // Hive starts its session's ApplicationMaster before it reads any statement.
    return assignment.startsWith("tez.am.")
        ? "--hiveconf " + Texts.forShell(assignment)
        : "SET " + assignment.replace(";", "\\;") + ";";
  }
}
