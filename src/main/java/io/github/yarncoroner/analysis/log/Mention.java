package io.github.yarncoroner.analysis.log;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import io.github.yarncoroner.analysis.signature.Search;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature.Speaker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place where text names a container, or something that ran in one. */
final class Mention {
  /** A name and a container id this close together mean the same container. */
  static final int LINK_CHARS = 300;

  /** What the writer of a log that tells of lost tasks is. */
  static final Launch DRIVER =
      ImmutableLaunch.builder().framework(Framework.SPARK).role(Role.DRIVER).build();

  private static final int LEAD_CHARS = 45;
  private static final int REASON_CHARS = 80;
  private static final Pattern TEZ_TASK = Pattern.compile("task_\\d{1,19}(?:_\\d{1,10}){4}");

  /** How the text names it. Each pattern is tried only where its needle stands. */
  enum Kind {
    CONTAINER("container_", "(" + Ids.CONTAINER + ")"),
    APPLICATION_MASTER(
        "appattempt_",
        "(?<=AM Container for |Expired:|Error launching |ApplicationMaster for attempt )"
            + "appattempt_(\\d{1,19}_\\d{1,10}_\\d{1,10})"),
    ATTEMPT(
        "attempt_",
        "(?:(?<=Task Id : |report from |AttemptI[Dd][:=]|Task:? |taskAttempt |TaskAttempt: \\[|\\d"
            + " to |\\d to task )|(?=\\w{1,60} (?:TaskAttempt"
            + " Transitioned|FAILED)))(attempt_\\d\\w{1,60})"),
    TEZ_ATTEMPT("TaskAttempt ", "TaskAttempt (\\d{1,9}) (?:failed|killed), info="),
    LOST_TASK(
        "Lost task ",
        "Lost task \\S{1,20} in stage \\S{1,20} \\(TID (?:[^:]{0,300}?executor (\\d{1,9}))?"),
    EXECUTOR(
        "xecutor",
        "xecutor(?:(?<=Lost executor|Failure \\(executor) | with ID |\\(s\\) (?=\\d)"
            + "|s? (?=[\\d, ]{1,999}for reason))(\\d{1,9}(?:, ?\\d{1,9}){0,200})"),
    /** Any other executor's number counts only where a master's reason for an end follows it. */
    EXECUTOR_BEFORE_REASON(
        "xecutor", "xecutors? (\\d{1,9}(?:, ?\\d{1,9}){0,200}) (?:removed |on \\S{1,255} )?");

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
  private final String whole;

  private Mention(Kind kind, Matcher match) {
    this.kind = kind;
    this.name = Strings.nullToEmpty(match.group(1));
    this.start = match.start();
    this.whole = match.group();
  }

  /**
   * Mentions that follow each other closely and don't contradict each other are of one container.
   */
  static List<List<Mention>> groupsIn(String flat, Search search) {
    List<List<Mention>> groups = new ArrayList<>();
    for (Mention mention : find(flat, false)) {
      if (mention.kind == Kind.EXECUTOR_BEFORE_REASON && !mention.precedesReason(flat, search)) {
        continue;
      }
      if (groups.isEmpty() || !mention.continues(groups.get(groups.size() - 1))) {
        groups.add(new ArrayList<>());
      }
      groups.get(groups.size() - 1).add(mention);
    }
    return groups;
  }

  private boolean precedesReason(String flat, Search search) {
    return search.in(flat.substring(end(), Math.min(flat.length(), end() + REASON_CHARS))).stream()
        .anyMatch(hit -> hit.start == 0 && hit.signature.saidBy() == Speaker.MASTER);
  }

  private boolean continues(List<Mention> group) {
    if (kind == Kind.LOST_TASK || kind == Kind.TEZ_ATTEMPT || kind == Kind.APPLICATION_MASTER) {
      return false;
    }
    for (Mention known : group) {
      if ((known.kind == kind || (known.isExecutor() && isExecutor())) && !known.name.isEmpty()) {
        return known.name.equals(name);
      }
    }
    return start - group.get(group.size() - 1).end() <= LINK_CHARS
        || (kind == Kind.CONTAINER && group.get(0).kind == Kind.APPLICATION_MASTER);
  }

  /** An id within a path is a folder's name, and no mention. */
  static List<String> idsInPaths(String text) {
    List<Mention> mentions = text.contains("/container_") ? find(text, true) : emptyList();
    return mentions.stream()
        .filter(each -> each.kind == Kind.CONTAINER)
        .map(each -> each.name)
        .collect(toList());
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

  private int end() {
    return start + whole.length();
  }

  private boolean isExecutor() {
    return kind == Kind.EXECUTOR || kind == Kind.EXECUTOR_BEFORE_REASON || kind == Kind.LOST_TASK;
  }

  /** Where the passage about this mention begins, if that about {@code previous} is before it. */
  int startAfter(Mention previous, String text, String flat) {
    int sentence = startOfSentence(text, flat);
    return sentence >= previous.end()
        ? sentence
        : Math.max(Math.min(previous.end(), start), lead(flat));
  }

  int startOfSentence(String text, String flat) {
    return Math.min(text.lastIndexOf('\n', start) + 1, lead(flat));
  }

  private int lead(String flat) {
    int from = Math.max(0, start - LEAD_CHARS);
    int word =
        flat.substring(from, start).lastIndexOf(kind == Kind.CONTAINER ? "Container " : "Lost ");
    return word < 0 || flat.substring(from + word, start).contains(". ") ? start : from + word;
  }

  /** What it calls containers by, other than their ids. */
  List<String> otherNames() {
    return kind == Kind.CONTAINER
        ? emptyList()
        : Splitter.on(',').trimResults().omitEmptyStrings().splitToList(name);
  }

  /** A name that means the same container wherever it stands in the input. */
  String key(String id, String applicationAttempt, String tezTask) {
    if (kind == Kind.APPLICATION_MASTER) {
      return KnownContainers.masterName(id);
    }
    return isExecutor()
        ? KnownContainers.executorName(applicationAttempt, id)
        : kind == Kind.TEZ_ATTEMPT ? tezTask.replace("task_", "attempt_") + "_" + id : id;
  }

  Launch describe(String id) {
    ImmutableLaunch.Builder launch = ImmutableLaunch.builder();
    if (kind == Kind.APPLICATION_MASTER) {
      return launch.role(Role.APPLICATION_MASTER).build();
    }
    if (isExecutor()) {
      return launch.framework(Framework.SPARK).role(Role.EXECUTOR).executorId(id).build();
    }
    Role role = id.contains("_m_") ? Role.MAP : id.contains("_r_") ? Role.REDUCE : Role.TASK;
    return launch
        .framework(role == Role.TASK ? Framework.TEZ : Framework.MAPREDUCE)
        .role(role)
        .task(Optional.of(id).filter(unused -> kind == Kind.ATTEMPT))
        .build();
  }

  /** "0.2 in stage 1.0". */
  Optional<String> lostTask() {
    return kind == Kind.LOST_TASK
        ? Optional.of(whole.substring(kind.needle.length(), whole.indexOf(" (TID")))
        : Optional.empty();
  }

  /**
   * Tez numbers a task's attempts after giving the task's id. Returns the last such id in the text.
   */
  static Optional<String> tezTaskIn(String text) {
    String last = null;
    for (Matcher task = TEZ_TASK.matcher(text); task.find(); ) {
      last = task.group();
    }
    return Optional.ofNullable(last);
  }
}
