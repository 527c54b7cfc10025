package io.github.yarncoroner.ingest;

import static java.util.Collections.singletonList;

import com.google.common.base.Splitter;
import io.github.yarncoroner.model.Excerpt;
import io.github.yarncoroner.model.Excerpt.Voice;
import io.github.yarncoroner.model.Framework;
import io.github.yarncoroner.model.ImmutableLaunch;
import io.github.yarncoroner.model.Role;
import io.github.yarncoroner.model.Texts;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts a logger's message into passages, and gives each to the container that it is about. */
final class Attribution {
  /** A name and a container id this close together mean the same container. */
  private static final int LINK_CHARS = 300;

  private static final int LEAD_CHARS = 45;
  private static final int SENTENCE_CHARS = 100;
  private static final int GIST_CHARS = 800;

  private final Dossiers dossiers;
  private final Section section;

  /** Whom the last passage was about, or null for the writer itself. */
  private @Nullable Dossier subject;

  private @Nullable Dossier lastNamed;
  private Voice ownVoice = Voice.OWN;
  private String header = "";
  private String tezTask = "";
  private boolean justCompleted;

  Attribution(Dossiers dossiers, Section section) {
    this.dossiers = dossiers;
    this.section = section;
  }

  /** A new message begins, under this header line or none. */
  void begin(String newHeader) {
    header = newHeader;
    subject = null;
    ownVoice = Voice.OWN;
    String logger = header.substring(0, Math.min(header.length(), 200));
    section.daemon |= Wordings.has(logger, Wordings.DAEMONS) && section.owner == null;
    section.writer.watcher |= Wordings.has(logger, Wordings.WATCHERS);
  }

  /** A driver repeats the task's error under its own stack trace. */
  void beginAfterQuote(boolean ofExecutor) {
    ownVoice =
        ofExecutor || subject != null || ownVoice == Voice.ABOUT_WORKERS
            ? Voice.ABOUT_WORKERS
            : Voice.TASK;
    subject = null;
  }

  /** Whose output a tail that is quoted next will be. */
  Dossier quoted() {
    return subject != null ? subject.current() : unnamed("");
  }

  /** Takes the current message, or the next part of it. */
  void read(String text) {
    String flat = text.replace('\n', ' ');
    List<Mention> mentions = Mention.in(flat);
    int from = 0;
    for (int i = 0; i < mentions.size(); ) {
      int next = endOfGroup(mentions, i);
      List<Mention> group = mentions.subList(i, next);
      int start = i == 0 ? startOfFirst(text, flat, group.get(0)) : from;
      int end =
          next == mentions.size()
              ? text.length()
              : cut(text, flat, mentions.get(next - 1), mentions.get(next));
      if (start > from) {
        readUnnamed(text.substring(from, start));
      }
      int task = flat.lastIndexOf("taskId=", group.get(0).start);
      tezTask = task < 0 ? tezTask : flat.substring(task, Math.min(flat.length(), task + 48));
      readNamed(group, text.substring(start, end));
      from = end;
      i = next;
    }
    if (mentions.isEmpty()) {
      readUnnamed(text);
    }
    justCompleted = flat.contains("Completed container");
  }

  /**
   * Mentions that follow each other closely and don't contradict each other are of one container.
   */
  private static int endOfGroup(List<Mention> mentions, int first) {
    Map<Mention.Kind, String> names = new EnumMap<>(Mention.Kind.class);
    for (int i = first; i < mentions.size(); i++) {
      Mention mention = mentions.get(i);
      Mention.Kind kind = mention.isExecutor() ? Mention.Kind.EXECUTOR : mention.kind;
      String known = names.getOrDefault(kind, "");
      boolean opens =
          mention.kind == Mention.Kind.LOST_TASK
              || mention.kind == Mention.Kind.TEZ_ATTEMPT
              || mention.kind == Mention.Kind.APPLICATION_MASTER;
      boolean near = i > first && mention.start - mentions.get(i - 1).end <= LINK_CHARS;
      boolean inAmReport =
          kind == Mention.Kind.CONTAINER && names.containsKey(Mention.Kind.APPLICATION_MASTER);
      if (i > first
          && (opens || (known.isEmpty() ? !near && !inAmReport : !known.equals(mention.name)))) {
        return i;
      }
      names.put(kind, mention.name);
    }
    return mentions.size();
  }

  private int startOfFirst(String text, String flat, Mention first) {
    boolean leadsIn =
        subject == null
            && (first.start <= LINK_CHARS
                || Wordings.has(flat.substring(0, first.start), Wordings.REPORTS));
    return leadsIn ? 0 : startOfSentence(text, flat, first);
  }

  private static int cut(String text, String flat, Mention previous, Mention next) {
    int start = startOfSentence(text, flat, next);
    return start >= previous.end
        ? start
        : Math.max(Math.min(previous.end, next.start), lead(flat, next));
  }

  private static int startOfSentence(String text, String flat, Mention mention) {
    return Math.min(text.lastIndexOf('\n', mention.start) + 1, lead(flat, mention));
  }

  private static int lead(String flat, Mention mention) {
    int from = Math.max(0, mention.start - LEAD_CHARS);
    int word =
        flat.substring(from, mention.start)
            .lastIndexOf(mention.kind == Mention.Kind.CONTAINER ? "Container " : "Lost ");
    return word < 0 ? mention.start : from + word;
  }

  private void readNamed(List<Mention> group, String text) {
    String flat = text.replace('\n', ' ');
    boolean lostTask = group.get(0).kind == Mention.Kind.LOST_TASK;
    boolean endedExecutor =
        flat.contains("ExecutorLostFailure") || flat.contains("lang.OutOfMemoryError");
    if (lostTask && (!endedExecutor || flat.contains("FetchFailed"))) {
      subject = null;
      ownVoice = flat.contains("FetchFailed") ? Voice.ABOUT_WORKERS : Voice.TASK;
      section.writer.watcher = true;
      note(section.writer, ownVoice, text);
      return;
    }
    if (Wordings.has(flat, Wordings.GIVING_UP) && !section.daemon) {
      note(section.writer, Voice.ABOUT_WORKERS, Texts.shorten(text, GIST_CHARS));
    }
    for (Dossier each : subjectsOf(group)) {
      subject = each;
      lastNamed = each;
      section.named.add(each);
      if (lostTask) {
        each.startedTask(
            flat.substring(
                flat.indexOf("Lost task ") + "Lost task ".length(),
                flat.indexOf(" (TID", flat.indexOf("Lost task "))));
      }
      report(each, text);
    }
  }

  private List<Dossier> subjectsOf(List<Mention> group) {
    Optional<Dossier> container =
        group.stream()
            .filter(each -> each.kind == Mention.Kind.CONTAINER)
            .findFirst()
            .map(each -> dossiers.container(each.name));
    Set<Dossier> subjects = new LinkedHashSet<>();
    container.ifPresent(subjects::add);
    for (Mention mention : group) {
      if (mention.kind == Mention.Kind.CONTAINER) {
        continue;
      }
      for (String id : Splitter.on(',').trimResults().omitEmptyStrings().split(mention.name)) {
        String name = nameOf(mention, id);
        Dossier dossier =
            container.isPresent() ? dossiers.link(name, container.get()) : dossiers.named(name);
        describe(dossier, mention, id);
        subjects.add(dossier);
      }
    }
    return subjects.isEmpty() ? singletonList(unnamed("a lost task")) : new ArrayList<>(subjects);
  }

  private String nameOf(Mention mention, String id) {
    if (mention.kind == Mention.Kind.APPLICATION_MASTER) {
      return Resolution.masterName(id);
    }
    return mention.isExecutor()
        ? Dossiers.executorName(section.attempt(), id)
        : mention.kind == Mention.Kind.TEZ_ATTEMPT ? tezTask + " " + id : id;
  }

  private void describe(Dossier dossier, Mention mention, String id) {
    if (mention.kind == Mention.Kind.APPLICATION_MASTER) {
      dossier.sawLaunch(ImmutableLaunch.builder().role(Role.APPLICATION_MASTER).build());
      return;
    }
    section.writer.watcher = true;
    if (mention.isExecutor()) {
      dossier.sawLaunch(ImmutableLaunch.builder().executorId(id).build());
      dossier.sawRole(Framework.SPARK, Role.EXECUTOR);
    } else {
      Role role = LaunchCommands.roleOfAttempt(id);
      dossier.sawRole(role == Role.TASK ? Framework.TEZ : Framework.MAPREDUCE, role);
    }
  }

  private void readUnnamed(String text) {
    String flat = text.replace('\n', ' ');
    int sentence = Wordings.first(flat, Wordings.REPORTS);
    // "Timed out after" is MapReduce's report only in its own sentence.
    boolean reports =
        (sentence >= 0 && (!flat.startsWith("Timed out", sentence) || flat.contains(" secs")))
            || (header.isEmpty() && flat.contains("Exit status: "));
    if (subject != null) {
      report(subject.current(), text);
    } else if (reports) {
      // What stands before YARN's words, such as the rest of a cut tail, is the process's own.
      int line = header.isEmpty() ? text.lastIndexOf('\n', firstReport(flat)) : -1;
      if (line > LINK_CHARS) {
        readOwn(text.substring(0, line));
      }
      int from = Math.max(0, sentence);
      subject =
          continuesLastReport(flat)
              .orElseGet(
                  () ->
                      unnamed(
                          flat.substring(from, Math.min(flat.length(), from + SENTENCE_CHARS))));
      report(subject, line > LINK_CHARS ? text.substring(line + 1) : text);
    } else if (!section.daemon) {
      readOwn(text);
    }
  }

  private static int firstReport(String flat) {
    return Stream.concat(Wordings.REPORTS.stream(), Stream.of("Exit status: "))
        .mapToInt(flat::indexOf)
        .filter(at -> at >= 0)
        .min()
        .orElse(0);
  }

  /** Spark and the NodeManager give a container's id in one message and the reason in the next. */
  private Optional<Dossier> continuesLastReport(String flat) {
    Optional<Integer> status = Facts.status(flat);
    return Optional.ofNullable(lastNamed)
        .map(Dossier::current)
        .filter(
            last ->
                justCompleted
                    || (section.daemon
                        && status.isPresent()
                        && status.get().equals(last.exitStatus)));
  }

  private Dossier unnamed(String sentence) {
    if (section.diagnostics && section.owner != null) {
      return section.owner.current();
    }
    return section.unnamedReports.computeIfAbsent(sentence, unused -> dossiers.open()).current();
  }

  private void report(Dossier about, String text) {
    Facts.readReport(about, text.replace('\n', ' '), header);
    if (!section.daemon) {
      section.writer.workers.add(about);
    }
    if (about.reportedDead || !section.daemon) {
      note(about, Voice.REPORT, text);
    }
  }

  private void readOwn(String text) {
    String flat = text.replace('\n', ' ');
    boolean inTask =
        flat.contains("Exception in task ")
            && !flat.contains("lang.OutOfMemoryError")
            && !flat.contains("DirectMemoryError");
    if (inTask || flat.contains("FetchFailed")) {
      ownVoice = inTask ? Voice.TASK : Voice.ABOUT_WORKERS;
    }
    if (ownVoice == Voice.OWN) {
      Facts.readOwn(section.writer, flat);
      // A Python traceback shows the paths of the driver, wherever it ran.
      if (section.owner == null && section.idsInPaths.size() < 2 && !flat.contains("File \"")) {
        Mention.inPaths(flat).stream()
            .filter(each -> each.kind == Mention.Kind.CONTAINER)
            .forEach(each -> section.idsInPaths.add(each.name));
      }
    }
    note(section.writer, ownVoice, text);
  }

  private void note(Dossier dossier, Voice voice, String text) {
    dossiers.note(dossier, Excerpt.of(section.source, voice, text), header);
  }
}
