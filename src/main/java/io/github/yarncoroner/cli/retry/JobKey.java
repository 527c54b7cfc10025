package io.github.yarncoroner.cli.retry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import com.google.common.io.Files;
import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.cli.report.JobNames;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells one job from the others in a file of remembered settings. It stays the same from night to
 * night, and holds none of the job's arguments, which may be secret.
 */
final class JobKey {
  private static final int ID_DIGITS = 8;
  private static final int LABEL_CHARS = 60;

  /** A part of a date or a counter, which only the word before it shows to be one. */
  private static final Pattern NAMED_NUMBER =
      Pattern.compile("(?i)(?<![a-z])(year|month|day|hour|run|attempt)(?:[-_]?id)?[-_= ]\\d+");

  /**
   * JobNames would leave it out. In an argument it is a customer's or a shard's, and so makes
   * another job.
   */
  private static final Pattern LONE_NUMBER =
      Pattern.compile("(?<!\\d[-_/.:T+]?)\\d{3,5}(?![-_/.:]?\\d)");

  /** For the reader: its name, or else its file's. */
  final String label;

  /** A hash of its name, its class, its files and its arguments. */
  final String id;

  JobKey(String label, String id) {
    this.label = label;
    this.id = id;
  }

  static JobKey of(SubmitCommand command, Redactor redactor) {
    List<String> words = command.jobWords();
    boolean hasFile = command.launcher().contains("submit") && !words.isEmpty();
    String name =
        JobNames.of(
            redactor.clean(
                command
                    .flag("--name")
                    .orElse(command.settings().getOrDefault("spark.app.name", ""))));
    List<String> parts =
        Lists.newArrayList(
            command.flag("--class").orElse(""),
            command.flag("--properties-file").map(JobKey::absolute).orElse(""),
            command.flag("--files").map(JobKey::absolute).orElse(""),
            hasFile ? "" : scriptOnStandardInput());
    for (int at = 0; at < words.size(); at++) {
      boolean isFile = at == 0 ? hasFile : !hasFile && words.get(at - 1).matches("-[fiI]");
      parts.add(isFile ? absolute(words.get(at)) : words.get(at));
    }
    String label =
        !name.isEmpty()
            ? name
            : hasFile
                ? JobNames.of(redactor.clean(words.get(0)).replaceAll("(?s)\\?.*|.*/", ""))
                : command.launcher();
    String steady = name + "\n" + withoutDates(redactor.clean(String.join(" ", parts)));
    return new JobKey(
        Ascii.truncate(label.replaceAll("[^\\p{L}\\p{N}._-]+", "_"), LABEL_CHARS, ""),
        Hashing.sha256().hashString(steady, UTF_8).toString().substring(0, ID_DIGITS));
  }

  private static String withoutDates(String text) {
    String rest =
        NAMED_NUMBER
            .matcher(text.replaceAll("(?i)(?<![a-z0-9])(?:" + JobNames.RANDOM_ID + ")", ""))
            .replaceAll("$1");
    // JobNames keeps a name that is nothing but a date, so each word gets a letter before it.
    StringBuilder steady = new StringBuilder();
    Splitter.on(CharMatcher.whitespace())
        .split(rest)
        .forEach(word -> steady.append(JobNames.of("x " + word)));
    for (Matcher number = LONE_NUMBER.matcher(rest); number.find(); ) {
      steady.append(' ').append(number.group());
    }
    return steady.toString();
  }

  private static String absolute(String file) {
    File local = new File(file);
    return local.isFile() ? Files.simplifyPath(local.getAbsolutePath()) : file;
  }

  private static String scriptOnStandardInput() {
    try {
      return Descriptors.path(0).toFile().isFile()
          ? Descriptors.path(0).toRealPath().toString()
          : "";
    } catch (IOException deletedHereDocument) {
      return "";
    }
  }
}
