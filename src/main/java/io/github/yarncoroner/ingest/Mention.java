package io.github.yarncoroner.ingest;

import static java.util.Arrays.asList;
import static java.util.Comparator.comparingInt;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import io.github.yarncoroner.model.Ids;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place where text names a container, or something that ran in one. */
final class Mention {
  /** How the text names it. Each pattern is tried only where its needle stands. */
  enum Kind {
    CONTAINER("container_", "(" + Ids.CONTAINER + ")"),
    APPLICATION_MASTER(
        "AM Container for", "AM Container for appattempt_(\\d{1,19}_\\d{1,10}_\\d{1,10})"),
    ATTEMPT(
        "attempt_", "(?<=Task Id : |report from |AttemptI[Dd]:|Task: |\\d to )(attempt_\\w{1,60})"),
    TEZ_ATTEMPT("TaskAttempt ", "TaskAttempt (\\d{1,9}) (?:failed|killed), info="),
    LOST_TASK(
        "Lost task ",
        "Lost task \\S{1,20} in stage \\S{1,20} \\(TID (?:[^:]{0,300}?executor (\\d{1,9}))?"),
    EXECUTOR(
        "xecutor",
        "xecutor(?:(?<=Lost executor|Failure \\(executor) | with ID |\\(s\\) (?=\\d)|s? (?=[\\d,"
            + " ]{1,999}(?:with no recent|for reason|because it has been idle|removed due to"
            + " idle|on \\S{1,255} killed by driver)))(\\d{1,9}(?:, ?\\d{1,9}){0,200})");

    private final String needle;
    private final String regex;

    Kind(String needle, String regex) {
      this.needle = needle;
      this.regex = regex;
    }
  }

  private static final Map<Kind, Pattern> PATTERNS =
      Maps.toMap(asList(Kind.values()), kind -> Pattern.compile(kind.regex));

  final Kind kind;

  /** Empty for a lost task whose executor is not given. Executors may come as a list. */
  final String name;

  final int start;
  final int end;

  private Mention(Kind kind, Matcher match) {
    this.kind = kind;
    this.name = Strings.nullToEmpty(match.group(1));
    this.start = match.start();
    this.end = match.end();
  }

  /** In order. An id within a path is a folder's name, and no mention. */
  static List<Mention> in(String text) {
    return find(text, false);
  }

  static List<Mention> inPaths(String text) {
    return find(text, true);
  }

  private static List<Mention> find(String text, boolean inPaths) {
    List<Mention> mentions = new ArrayList<>();
    PATTERNS.forEach(
        (kind, pattern) -> {
          for (int at = text.indexOf(kind.needle);
              at >= 0;
              at = text.indexOf(kind.needle, at + 1)) {
            Matcher match =
                pattern.matcher(text).region(at, text.length()).useTransparentBounds(true);
            if (text.startsWith("/", at - 1) == inPaths && match.lookingAt()) {
              mentions.add(new Mention(kind, match));
            }
          }
        });
    mentions.sort(comparingInt(mention -> mention.start));
    return mentions;
  }

  boolean isExecutor() {
    return kind == Kind.EXECUTOR || kind == Kind.LOST_TASK;
  }
}
