package io.github.yarncoroner.linux.kernel;

import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableNodeMemory;
import io.github.yarncoroner.common.model.ImmutableOomKill;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.ProcessUse;
import io.github.yarncoroner.common.text.Sizes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the kernel prints between "invoked oom-killer" and its victim. */
final class OomReport {
  private static final int MAX_TASKS = 50_000;
  private static final long SMALL_PAGE = 4 * Sizes.KIB;
  private static final long LARGE_PAGE = 64 * Sizes.KIB;

  // [  pid  ]   uid  tgid total_vm      rss pgtables_bytes swapents oom_score_adj name
  // [19690]  1003 19690  2564438   676252    1499        0             0 java
  private static final Pattern TASK =
      Pattern.compile(
          "\\[ {0,9}(\\d{1,9})] +\\d+ +\\d+ +\\d+ +(\\d{1,12})(?: +-?\\d+){2,8} (.{1,40})$");
  private static final Pattern TOTAL =
      Pattern.compile(
          "(Free swap|Total swap) += (\\d{1,15})kB|\\b(\\d{1,12}) (pages RAM|pages reserved)"
              + "|(memory): usage \\d+kB, limit (\\d{1,15})kB");

  private final List<ProcessUse> tasksInPages = new ArrayList<>();
  private final Map<String, Long> totals = new HashMap<>();
  private @Nullable KernelLine placement;
  private @Nullable Integer placedPid;
  private @Nullable String cgroup;
  private @Nullable String limitCgroup;
  private OomKill.Scope scope = OomKill.Scope.UNKNOWN;

  private @Nullable KernelLine victimLine;
  private boolean ofGroup;

  /** Keeps what ran out, which an older kernel says only where it names its choice. */
  void endWith(OomKill victim, KernelLine line) {
    scope = victim.scope();
    victimLine = line;
  }

  /** With memory.oom.group, this report also stands for the rest of the victim's cgroup. */
  OomReport forGroup(KernelLine line, String group) {
    if (victimLine != null && line.secondsFrom(victimLine) > KernelLogParser.REPORT_SECONDS) {
      return new OomReport().forGroup(line, group);
    }
    ofGroup = true;
    placement = line;
    placedPid = null;
    cgroup = group;
    return this;
  }

  boolean isOfGroup() {
    return ofGroup;
  }

  /** Takes a row of the task table or a total. Returns false for any other line. */
  boolean readFigures(String message) {
    Matcher task = TASK.matcher(message);
    if (message.startsWith("[") && task.lookingAt()) {
      if (tasksInPages.size() < MAX_TASKS) {
        tasksInPages.add(
            ProcessUse.of(
                Integer.parseInt(task.group(1)), task.group(3), Long.parseLong(task.group(2))));
      }
      return true;
    }
    if (message.contains("swap") || message.contains("pages ") || message.contains("usage")) {
      for (Matcher total = TOTAL.matcher(message); total.find(); ) {
        int name = total.group(1) != null ? 1 : total.group(4) != null ? 4 : 5;
        totals.put(total.group(name), Long.valueOf(total.group(name == 4 ? 3 : name + 1)));
      }
    }
    return false;
  }

  /** Notes where the victim lived and what ran out. Older kernels don't give its pid here. */
  void place(
      KernelLine line,
      @Nullable Integer pid,
      @Nullable String cgroup,
      @Nullable String limitCgroup,
      OomKill.Scope scope) {
    this.placement = line;
    this.placedPid = pid;
    this.cgroup = cgroup;
    this.limitCgroup = limitCgroup;
    this.scope = scope;
  }

  /** Adds what this report shows, unless it is another victim's. */
  ImmutableOomKill describe(ImmutableOomKill kill, KernelLine line, String source) {
    if (placement == null) {
      return withFigures(kill);
    }
    boolean own =
        placedPid != null
            ? kill.pid().equals(Optional.of(placedPid))
            : line.secondsFrom(placement) <= KernelLogParser.REPORT_SECONDS
                && (ofGroup ? isListed(kill) : kill.scope() != OomKill.Scope.NODE);
    if (!own) {
      return kill;
    }
    return withFigures(
        ImmutableOomKill.builder()
            .from(kill)
            .scope(kill.scope() == OomKill.Scope.UNKNOWN ? scope : kill.scope())
            .cgroup(Optional.ofNullable(cgroup))
            .limitCgroup(Optional.ofNullable(limitCgroup))
            .containerId(Optional.ofNullable(cgroup).flatMap(Ids::containerIn))
            .addEvidence(KernelLogParser.quote(source, placement))
            .build());
  }

  private boolean isListed(OomKill kill) {
    return tasksInPages.isEmpty()
        || tasksInPages.stream().anyMatch(task -> kill.pid().equals(Optional.of(task.pid())));
  }

  private ImmutableOomKill withFigures(ImmutableOomKill kill) {
    long page = pageBytes(kill);
    ImmutableOomKill.Builder described = ImmutableOomKill.builder().from(kill);
    for (ProcessUse task : tasksInPages) {
      described.addTasks(ProcessUse.of(task.pid(), task.name(), task.residentBytes() * page));
    }
    if (kill.scope() == OomKill.Scope.CGROUP) {
      described.limitKb(total("memory"));
    } else if (totals.containsKey("pages RAM")) {
      long reserved = total("pages reserved").orElse(0L);
      described.nodeMemory(
          ImmutableNodeMemory.builder()
              .totalBytes(total("pages RAM").map(pages -> (pages - reserved) * page))
              .swapTotalBytes(total("Total swap").map(kb -> kb * Sizes.KIB))
              .swapFreeBytes(total("Free swap").map(kb -> kb * Sizes.KIB))
              .build());
    }
    return described.build();
  }

  private Optional<Long> total(String name) {
    return Optional.ofNullable(totals.get(name));
  }

  /** The table counts pages. The victim's row beside its size in kB shows how large they are. */
  private long pageBytes(OomKill kill) {
    long anonBytes = kill.anonRssKb().orElse(0L) * Sizes.KIB;
    boolean large =
        tasksInPages.stream()
            .filter(task -> kill.pid().equals(Optional.of(task.pid())))
            .anyMatch(task -> anonBytes > 4 * SMALL_PAGE * task.residentBytes());
    return large ? LARGE_PAGE : SMALL_PAGE;
  }
}
