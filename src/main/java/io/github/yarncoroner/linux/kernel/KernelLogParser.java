package io.github.yarncoroner.linux.kernel;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.ImmutableOomKill;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.OomKill.Scope;
import io.github.yarncoroner.common.text.Texts;
import io.github.yarncoroner.common.time.LogTime;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns the lines of a kernel or system log into OOM kills. It matches wordings and never kernel
 * versions, because vendors backport. Its patterns are written without white space.
 */
public final class KernelLogParser {
  /** Lines further apart than this belong to different reports. */
  static final int REPORT_SECONDS = 30;

  private static final int REPEAT_SECONDS = 60;
  private static final int REMEMBERED_VICTIMS = 4096;
  private static final int LINES_AFTER_KILL = Unwrapper.MAX_PARTS;
  private static final int LINES_IN_REPORT = 400;

  private static final Pattern INVOKED = Pattern.compile("invokedoom-killer");
  // oom-kill:constraint=CONSTRAINT_MEMCG,...,oom_memcg=/a,task_memcg=/a/b,task=java,pid=7,uid=0
  private static final Pattern CONSTRAINT =
      Pattern.compile(
          "oom-kill:constraint=(\\w{1,40}),.{0,600}?(?:,oom_memcg=(.{1,999}?))?"
              + "(?:,task_memcg=(.{1,999}?))?,task=.{0,15},pid=(\\d{1,9}),uid=\\d",
          Pattern.DOTALL);
  // Task in /a/b killed as a result of limit of /a
  private static final Pattern TASK_IN =
      Pattern.compile("Taskin(/.{0,999}?)killedasaresultoflimitof(/.{0,999}?)(?:memory:|Memory|$)");
  // Tasks in /a/b are going to be killed due to memory.oom.group set
  private static final Pattern GROUP = Pattern.compile("Tasksin(/.{0,999}?)aregoingtobekilled");

  // Out of memory: Kill process 7 (java) score 21 or sacrifice child
  // Out of memory: Killed process 7 (java) total-vm:8kB, anon-rss:4kB, file-rss:0kB, UID:0
  // Killed process 7, UID 498, (java) total-vm:8kB, anon-rss:4kB, file-rss:0kB
  private static final Pattern VICTIM =
      Pattern.compile(
          "(?:(Memorycgroup)?([Oo]utof[Mm]emory)(?:\\(oom_kill_allocating_task\\))?:)?"
              + "(?:([Kk]ill)|Killed)process(\\d{1,9})(?:,UID(\\d{1,10}),)?"
              + "\\((?:(.{0,40}?)\\)(?=score\\d|(?:,UID\\d{1,10},)?(?:total-vm|vsz):)|(.{0,15})\\))"
              + "(?:,UID(\\d{1,10}),)?(?:(?:total-vm|vsz):(\\d{1,15})kB)?(?:,anon-rss:(\\d{1,15})kB)?"
              + "(?:,file-rss:\\d{1,15}kB,shmem-rss:\\d{1,15}kB,UID:(\\d{1,10})pg)?");

  private final String source;
  private final KillListener listener;
  private final JsonEntries entries = new JsonEntries(this::acceptWhole);
  private final Unwrapper unwrapper = new Unwrapper(this::read);
  private final Map<String, KernelLine> victims = new LinkedHashMap<>();
  private OomReport report = new OomReport();
  private OomReport lastReport = report;
  private @Nullable Choice choice;
  private int attention = LINES_IN_REPORT;
  private String skipped = "";

  /**
   * An older kernel names its choice, and then on another line the victim, which may be a child.
   */
  private static final class Choice {
    final ImmutableOomKill kill;
    final KernelLine line;

    Choice(ImmutableOomKill kill, KernelLine line) {
      this.kill = kill;
      this.line = line;
    }
  }

  public KernelLogParser(String source, KillListener listener) {
    this.source = source;
    this.listener = listener;
  }

  public void accept(String line) {
    if (!isIdle() && entries.take(line)) {
      attention = LINES_IN_REPORT;
    } else {
      acceptWhole(line);
    }
  }

  private void acceptWhole(String line) {
    if (Needles.isIn(line)) {
      if (isIdle() && !KernelLine.of(line).prefixed()) {
        // A paste wrapped this line, so its time and its first words are on the one before.
        unwrapper.accept(KernelLine.of(skipped));
      }
      skipped = "";
      attention = Math.max(attention, LINES_AFTER_KILL);
    } else if (isIdle()) {
      skipped = line;
      return;
    }
    attention--;
    unwrapper.accept(KernelLine.of(line));
    if (isIdle()) {
      unwrapper.finish();
    }
  }

  /** While this holds, only a line with one of the needles matters, and the line before it. */
  boolean isIdle() {
    return attention <= 0;
  }

  /** For a log that is still being written: there are no more lines for now. */
  void pause() {
    entries.finish();
    unwrapper.pause();
  }

  public void finish() {
    entries.finish();
    unwrapper.finish();
    settleChoice();
  }

  private void read(KernelLine line) {
    String text = line.message();
    if (report.readFigures(text)) {
      attention = LINES_IN_REPORT;
      return;
    }
    if (!text.contains("ill") && !text.contains("SIG") && !text.contains("oom")) {
      return;
    }
    SpacelessText message = new SpacelessText(text);
    UserspaceKills.in(message)
        .ifPresent(kill -> emit(kill.withEvidence(quote(source, line)), line));
    if (line.posesAsKernel()) {
      return;
    }
    if (INVOKED.matcher(message.text()).find()) {
      settleChoice();
      report = new OomReport();
      attention = LINES_IN_REPORT;
    }
    readPlacement(line, message);
    for (Matcher victim = VICTIM.matcher(message.text()); victim.find(); ) {
      readVictim(line, message, victim);
    }
  }

  private void readPlacement(KernelLine line, SpacelessText message) {
    Matcher constraint = CONSTRAINT.matcher(message.text());
    Matcher taskIn = TASK_IN.matcher(message.text());
    Matcher group = GROUP.matcher(message.text());
    if (group.find()) {
      report = lastReport.forGroup(line, group.group(1));
    } else if (constraint.find()) {
      settleChoice();
      report = report.isOfGroup() ? new OomReport() : report;
      Scope scope = constraint.group(1).endsWith("MEMCG") ? Scope.CGROUP : Scope.NODE;
      report.place(
          line,
          Integer.valueOf(constraint.group(4)),
          constraint.group(3),
          constraint.group(2),
          scope);
    } else if (taskIn.find()) {
      settleChoice();
      report.place(line, null, taskIn.group(1), taskIn.group(2), Scope.CGROUP);
      attention = LINES_IN_REPORT;
    }
  }

  private void readVictim(KernelLine line, SpacelessText message, Matcher victim) {
    boolean headed = victim.group(2) != null;
    boolean isChoice = victim.group(3) != null;
    if (isChoice && !headed && !message.text().startsWith("score", victim.end())) {
      return;
    }
    ImmutableOomKill kill =
        ImmutableOomKill.builder()
            .killer(Killer.KERNEL)
            .scope(!headed ? Scope.UNKNOWN : victim.group(1) != null ? Scope.CGROUP : Scope.NODE)
            .pid(Integer.valueOf(victim.group(4)))
            .name(message.enclosed(victim, victim.group(6) != null ? 6 : 7))
            .uid(number(victim, 5, 8, 11))
            .totalVmKb(number(victim, 9))
            .anonRssKb(number(victim, 10))
            .addEvidence(quote(source, line))
            .build();
    if (isChoice) {
      choose(kill, line);
    } else if (choice != null && !headed && line.secondsFrom(choice.line) <= REPORT_SECONDS) {
      Choice chosen = choice;
      choice = null;
      emitKernelKill(
          kill.withScope(chosen.kill.scope())
              .withEvidence(Iterables.concat(kill.evidence(), chosen.kill.evidence())),
          line);
    } else {
      settleChoice();
      emitKernelKill(kill, line);
    }
  }

  private void choose(ImmutableOomKill kill, KernelLine line) {
    boolean printedTwice =
        choice != null
            && choice.kill.pid().equals(kill.pid())
            && line.secondsFrom(choice.line) <= REPEAT_SECONDS;
    if (!printedTwice) {
      settleChoice();
    }
    choice = new Choice(kill, line);
  }

  /** A choice that no "Killed process" line follows is itself the kill. */
  private void settleChoice() {
    Choice chosen = choice;
    choice = null;
    if (chosen != null) {
      emitKernelKill(chosen.kill, chosen.line);
    }
  }

  private void emitKernelKill(ImmutableOomKill kill, KernelLine line) {
    ImmutableOomKill described = report.describe(kill, line, source);
    if (!report.isOfGroup()) {
      report.endWith(described, line);
      lastReport = report;
      report = new OomReport();
    }
    attention = LINES_AFTER_KILL;
    emit(described, line);
  }

  private void emit(ImmutableOomKill kill, KernelLine line) {
    Optional<LogTime> time = line.time();
    OomKill timed = kill.withLogTime(time).withTime(time.flatMap(LogTime::exactly));
    KernelLine earlier = kill.pid().isPresent() ? victims.get(kill.victim()) : null;
    if (earlier != null && line.secondsFrom(earlier) <= REPEAT_SECONDS) {
      listener.repeated(timed);
      return;
    }
    victims.put(kill.victim(), line);
    if (victims.size() > REMEMBERED_VICTIMS) {
      victims.remove(victims.keySet().iterator().next());
    }
    listener.killed(timed);
  }

  static Evidence quote(String source, KernelLine line) {
    return Evidence.of(source, Texts.shorten(line.whole(), 500));
  }

  private static Optional<Long> number(Matcher match, int... groups) {
    return Arrays.stream(groups)
        .mapToObj(match::group)
        .filter(Objects::nonNull)
        .findFirst()
        .map(Long::valueOf);
  }
}
