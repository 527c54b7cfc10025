package io.github.yarncoroner.ingest;

import static io.github.yarncoroner.model.Sizes.KIB;

import io.github.yarncoroner.model.Framework;
import io.github.yarncoroner.model.ImmutableLaunch;
import io.github.yarncoroner.model.LogTime;
import io.github.yarncoroner.model.ProcessUse;
import io.github.yarncoroner.model.Role;
import io.github.yarncoroner.model.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes statuses, pids, sizes and roles out of a passage, once it is known whose it is. */
final class Facts {
  private static final Pattern STATUS =
      Pattern.compile(
          "(?i)exit ?(?:status|code)(?: from container \\S{1,80})?(?: is)?["
              + " :=(\\]]{1,4}(-?\\d{1,4})\\b");

  /**
   * A live container's status is a placeholder, and recovery replays finished ones with a wrong
   * code.
   */
  private static final Pattern NO_END =
      Pattern.compile("(?i)state[:=] ?(?:RUNNING|NEW|SCHEDULED)|Recovering container");

  // |- 8910 8854 8854 8854 (java) 18 16 2981494784 73054 /usr/bin/java
  private static final Pattern DUMPED_PROCESS =
      Pattern.compile(
          "\\|- (\\d{1,9})(?: \\d{1,9}){3} \\((.{1,20}?)\\)(?: \\d{1,19}){3} (\\d{1,12})");
  private static final Pattern PID =
      Pattern.compile(
          "\\[pid=(\\d{1,9}),|: line \\d{1,9}: (\\d{1,9}) (?:Killed|Aborted|Terminated)");
  private static final Pattern HOST =
      Pattern.compile("(?:on host:?|Lost executor \\d{1,9} on) ([\\w.-]{0,254}\\w)");
  private static final Pattern LIMIT =
      Pattern.compile(" of ([\\d.,]{1,12} ?\\w{1,2}) physical memory used");
  private static final Pattern STAMP =
      Pattern.compile("\\[(\\d{4}-[\\d :.-]{14,20})] ?(?:Container|Exception|Killed)");
  private static final Pattern EXECUTOR_ID = Pattern.compile("Starting executor ID (\\d{1,9})");
  private static final Pattern FINAL_STATUS =
      Pattern.compile("Final app status: FAILED, exitCode: (\\d{1,3})");
  private static final long PAGE_BYTES = 4 * KIB;

  private Facts() {}

  static Optional<Integer> status(String text) {
    List<Integer> statuses = new ArrayList<>();
    if (text.contains("xit") && !NO_END.matcher(text).find()) {
      for (Matcher status = STATUS.matcher(text); status.find(); ) {
        statuses.add(Integer.valueOf(status.group(1)));
      }
    }
    return Stream.concat(statuses.stream().filter(status -> status < 0), statuses.stream())
        .findFirst();
  }

  static void readReport(Dossier subject, String text, String header) {
    Optional<Integer> status = status(text);
    status.ifPresent(subject::sawStatus);
    if (status.orElse(0) == 0
        && !Wordings.has(text, Wordings.REPORTS)
        && !Wordings.has(text, Wordings.ENDS)) {
      return;
    }
    subject.reportedDead = true;
    if (subject.end == null) {
      subject.end = LogTime.in(first(STAMP, text).orElse(header)).orElse(null);
    }
    first(HOST, text).ifPresent(host -> subject.node = host);
    first(LIMIT, text)
        .flatMap(size -> Sizes.parse(size, 1))
        .ifPresent(bytes -> subject.allocatedBytes = bytes);
    for (Matcher pid = PID.matcher(text); pid.find(); ) {
      subject.sawPid(Integer.parseInt(pid.group(pid.group(1) != null ? 1 : 2)));
    }
    for (Matcher row = DUMPED_PROCESS.matcher(text); row.find(); ) {
      int pid = Integer.parseInt(row.group(1));
      subject.sawPid(pid);
      subject.processes.put(
          pid, ProcessUse.of(pid, row.group(2), Long.parseLong(row.group(3)) * PAGE_BYTES));
    }
    LaunchCommands.in(text).ifPresent(subject::sawLaunch);
    if (text.contains("TaskExecutor connection") || text.contains("of TaskManager")) {
      subject.sawRole(Framework.FLINK, Role.TASK);
    } else if (text.contains("killed by YARN for")
        || text.contains("Container marked as failed")
        || text.contains("from a bad node")) {
      subject.sawRole(Framework.SPARK, Role.EXECUTOR);
    }
  }

  static void readOwn(Dossier owner, String text) {
    LaunchCommands.in(text).ifPresent(owner::sawLaunch);
    if (text.contains("Starting executor ID")) {
      owner.sawLaunch(ImmutableLaunch.builder().executorId(first(EXECUTOR_ID, text)).build());
      owner.sawRole(Framework.SPARK, Role.EXECUTOR);
    } else if (text.contains("CoarseGrainedExecutorBackend:")) {
      owner.sawRole(Framework.SPARK, Role.EXECUTOR);
    } else if (text.contains("Final app status")
        || text.contains("org.apache.spark.SparkException: Job aborted")) {
      owner.sawRole(Framework.SPARK, Role.DRIVER);
      first(FINAL_STATUS, text).map(Integer::valueOf).ifPresent(owner::sawStatus);
    } else if (text.contains("mapred.YarnChild")) {
      owner.sawRole(Framework.MAPREDUCE, Role.TASK);
    } else if (text.contains("TezChild")) {
      owner.sawRole(Framework.TEZ, Role.TASK);
    }
  }

  /**
   * Follows "Running task 0.1 in stage 1.0 (TID 5)" and its ends. Runs on every line, so uses no
   * pattern.
   */
  static void readTask(Dossier owner, String line) {
    int bracket = line.indexOf('(');
    while (bracket >= 0 && !line.startsWith(" (TID ", bracket - 1)) {
      bracket = line.indexOf('(', bracket + 1);
    }
    int end = bracket - 1;
    // A task's name has no k, and one letter is found much faster than the word " task ".
    int start = end < 0 ? -1 : line.lastIndexOf('k', end) - " tas".length();
    if (!line.startsWith(" task ", start) || start + " task ".length() > end || end - start > 60) {
      return;
    }
    String task = line.substring(start + " task ".length(), end);
    if (endsAt(line, start, "Running")) {
      owner.startedTask(task);
    } else if (endsAt(line, start, "Finished") || endsAt(line, start, "killed")) {
      owner.unfinishedTasks.remove(task);
    }
  }

  private static boolean endsAt(String line, int end, String word) {
    return line.startsWith(word, end - word.length());
  }

  private static Optional<String> first(Pattern pattern, String text) {
    Matcher match = pattern.matcher(text);
    return match.find() ? Optional.ofNullable(match.group(1)) : Optional.empty();
  }
}
