package io.github.yarncoroner.analysis.log;

import static io.github.yarncoroner.common.text.Sizes.KIB;
import static io.github.yarncoroner.common.text.Sizes.MIB;

import com.google.common.collect.Streams;
import com.google.common.primitives.Ints;
import io.github.yarncoroner.analysis.signature.Search;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Dag;
import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Hit;
import io.github.yarncoroner.common.model.ImmutableDag;
import io.github.yarncoroner.common.model.ProcessUse;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Signature.ShowsEnd;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.common.time.LogTime;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes statuses, pids, sizes and roles out of a passage, once it is known whose it is. */
final class Facts {
  // |- 8910 8854 8854 8854 (java) 18 16 2981494784 73054 /usr/bin/java
  private static final Pattern DUMPED_PROCESS =
      Pattern.compile(
          "\\|-\\s(\\d{1,9})(?:\\s\\d{1,9}){3}\\s\\((.{1,20}?)\\)(?:\\s\\d{1,19}){3}\\s(\\d{1,12})");

  private static final long PAGE_BYTES = 4 * KIB;

  private Facts() {}

  /** A signature's named groups, its framework and its role all describe the one it is about. */
  static void read(KnownContainer subject, Hit hit) {
    Signature row = hit.signature;
    hit.group("status").map(Ints::tryParse).ifPresent(subject::sawStatus);
    hit.group("pid").map(Ints::tryParse).ifPresent(subject::sawPid);
    hit.group("node").ifPresent(host -> subject.node = host);
    hit.group("allocated")
        .flatMap(size -> Sizes.parse(size, 1))
        .ifPresent(bytes -> subject.allocatedBytes = bytes);
    hit.group("megabytes")
        .flatMap(size -> Sizes.parse(size, MIB))
        .ifPresent(bytes -> subject.allocatedBytes = bytes);
    // A paste can hold the words of several frameworks, and one's roles are not another's.
    if (row.framework().map(subject.launch::mayBe).orElse(row.role().isPresent())) {
      subject.sawLaunch(LaunchCommands.shownBy(hit));
    }
  }

  /** A DAG's name is logged at its start, and its number only at its end. */
  static void readDags(Section section, List<Hit> hits) {
    for (Hit hit : hits) {
      if (hit.signature.has(Clue.DAG_STARTED)) {
        section.runningDag = hit.group("1");
      } else if (hit.signature.has(Clue.DAG_ENDED)) {
        Dag dag =
            ImmutableDag.builder()
                .number(hit.group("1").map(Ints::tryParse).orElse(0))
                .name(section.runningDag)
                .state(hit.group("2"))
                .build();
        section.writer.sawDag(dag);
        section.runningDag = Optional.empty();
      }
    }
  }

  static void readReport(KnownContainer subject, Passage report, Search search) {
    Excerpt excerpt = report.excerpt;
    excerpt.hits.stream()
        .filter(hit -> subject.leads() || !isAboutTheMaster(hit.signature, subject))
        .forEach(hit -> read(subject, hit));
    if (status(excerpt.hits).orElse(0) == 0 && !excerpt.has(Facts::endsSubject)) {
      return;
    }
    subject.reportedDead = true;
    if (subject.end == null) {
      Optional<String> stamp = first(excerpt.hits, "time");
      subject.end = LogTime.in(stamp.orElse(report.header)).orElse(null);
    }
    for (Matcher row = DUMPED_PROCESS.matcher(excerpt.text); row.find(); ) {
      int pid = Integer.parseInt(row.group(1));
      subject.sawPid(pid);
      subject.processes.put(
          pid, ProcessUse.of(pid, row.group(2), Long.parseLong(row.group(3)) * PAGE_BYTES));
    }
    LaunchCommands.in(excerpt.text, search).ifPresent(subject::sawLaunch);
  }

  /** A report on a worker may end in the stack frames of the master that wrote it. */
  private static boolean isAboutTheMaster(Signature row, KnownContainer subject) {
    return row.isCause(Rank.WORKERS)
        || (subject.containerId != null
            && !row.cause().isPresent()
            && row.role().filter(Role::leadsApplication).isPresent());
  }

  private static boolean endsSubject(Signature row) {
    return row.isReport() ? row.showsEnd() != ShowsEnd.NEVER : row.isFatal();
  }

  static Optional<Integer> status(List<Hit> hits) {
    return first(hits, "status").map(Ints::tryParse);
  }

  private static Optional<String> first(List<Hit> hits, String group) {
    return hits.stream().flatMap(hit -> Streams.stream(hit.group(group))).findFirst();
  }

  /**
   * Follows "Running task 0.1 in stage 1.0 (TID 5)" and its ends, and returns whether the line is
   * one of those. It runs on every line, so it uses no pattern.
   */
  static boolean readTask(KnownContainer owner, String line) {
    int bracket = line.indexOf('(');
    while (bracket >= 0 && !line.startsWith(" (TID ", bracket - 1)) {
      bracket = line.indexOf('(', bracket + 1);
    }
    int end = bracket - 1;
    // A task's name has no k, and one letter is found much faster than the word " task ".
    int start = end < 0 ? -1 : line.lastIndexOf('k', end) - " tas".length();
    if (!line.startsWith(" task ", start) || start + " task ".length() > end || end - start > 60) {
      return false;
    }
    String task = line.substring(start + " task ".length(), end);
    if (endsAt(line, start, "Running")) {
      owner.startedTask(task);
      owner.taskFailures.started(task);
    } else if (endsAt(line, start, "Finished")) {
      owner.finishedTask(task);
      owner.taskFailures.finished(task, line);
    } else if (endsAt(line, start, "killed")) {
      owner.unfinishedTasks.remove(task);
    } else {
      return false;
    }
    return true;
  }

  private static boolean endsAt(String line, int end, String word) {
    return line.startsWith(word, end - word.length());
  }
}
