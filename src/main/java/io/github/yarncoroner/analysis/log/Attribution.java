package io.github.yarncoroner.analysis.log;

import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;

import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.Hit;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Signature.Meaning;
import io.github.yarncoroner.common.model.Signature.ShowsEnd;
import io.github.yarncoroner.common.text.Texts;
import io.github.yarncoroner.common.time.LogTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts a logger's message into passages, and gives each to the container that it is about. */
final class Attribution {
  private static final int SENTENCE_CHARS = 100;
  private static final int GIST_CHARS = 400;

  /** A daemon tells of one container in several messages, within so many seconds. */
  private static final int SAME_EVENT_SECONDS = 2;

  private final KnownContainers containers;
  private final Section section;

  /** Whom the last passage was about, or null for the writer itself. */
  private @Nullable KnownContainer subject;

  private @Nullable KnownContainer lastNamed;
  private String lastNamedHeader = "";
  private Voice ownVoice = Voice.OWN;
  private String header = "";
  private String tezTask = "";
  private boolean justCompleted;
  private final Echoes echoes = new Echoes();
  private long message;
  private boolean chainGoesOn;

  /** Whether the section has told of a lost task or an aborted job so far. */
  boolean sawFailedJob;

  Attribution(KnownContainers containers, Section section) {
    this.containers = containers;
    this.section = section;
    this.message = containers.nextMessage();
  }

  /** A new message begins, under this header line or none. */
  void begin(String newHeader) {
    header = newHeader;
    if (chainGoesOn && newHeader.isEmpty()) {
      // Python's chained tracebacks are one message.
      return;
    }
    message = containers.nextMessage();
    subject = null;
    ownVoice = Voice.OWN;
  }

  /** A driver repeats the task's error under its own stack trace. */
  void beginAfterQuote(boolean ofExecutor) {
    boolean ofWorker = ofExecutor || subject != null || ownVoice == Voice.ABOUT_WORKERS;
    ownVoice = ofWorker ? Voice.ABOUT_WORKERS : Voice.TASK;
    subject = null;
  }

  /** Whose output a tail that is quoted next will be. */
  KnownContainer quoted() {
    return subject != null ? subject.current() : unnamed("");
  }

  /** Takes the current message, or the next part of it. */
  void read(String text) {
    String flat = text.replace('\n', ' ');
    List<List<Mention>> groups = Mention.groupsIn(flat, containers.search);
    containers.sawApplicationsIn(flat);
    int from = groups.isEmpty() ? text.length() : startOfFirst(text, flat, groups.get(0).get(0));
    if (from > 0) {
      readUnnamed(text.substring(0, from));
    }
    for (int i = 0, searched = 0; i < groups.size(); i++) {
      List<Mention> group = groups.get(i);
      int end =
          i + 1 == groups.size()
              ? text.length()
              : groups.get(i + 1).get(0).startAfter(group.get(group.size() - 1), text, flat);
      int start = group.get(0).start;
      tezTask = Mention.tezTaskIn(flat.substring(searched, start)).orElse(tezTask);
      searched = start;
      readNamed(group, text.substring(from, end));
      from = end;
    }
    justCompleted = flat.contains("Completed container");
  }

  private int startOfFirst(String text, String flat, Mention first) {
    boolean leadsIn =
        subject == null
            && (first.start <= Mention.LINK_CHARS
                || opening(containers.search.in(text.substring(0, first.start))).isPresent());
    return leadsIn ? 0 : first.startOfSentence(text, flat);
  }

  /** The words that make a passage a report, even with no id beside them. */
  private static Optional<Hit> opening(List<Hit> hits) {
    return hits.stream()
        .filter(hit -> hit.signature.isReport() && hit.signature.showsEnd() == ShowsEnd.ALWAYS)
        .findFirst();
  }

  private Excerpt search(String text) {
    Excerpt said =
        new Excerpt(section.source, message, Voice.REPORT, text, containers.search.in(text));
    section.sawClues(said.hits);
    Facts.readDags(section, said.hits);
    sawFailedJob |= said.has(row -> row.has(Clue.JOB_ABORTED));
    chainGoesOn = said.means(Meaning.CHAINED);
    return said;
  }

  private void readNamed(List<Mention> group, String text) {
    Excerpt said = search(text);
    Mention first = group.get(0);
    sawFailedJob |= first.kind == Mention.Kind.LOST_TASK;
    boolean endedExecutor = opening(said.hits).isPresent() || said.has(Attribution::endsExecutor);
    if (first.kind == Mention.Kind.LOST_TASK && (!endedExecutor || said.means(Meaning.RELAYING))) {
      subject = null;
      ownVoice = Voice.TASK;
      section.writer.watcher = true;
      section.writer.sawLaunch(Mention.DRIVER);
      readOwn(said);
      return;
    }
    if (isOwnersWords(group, said)) {
      subject = null;
      readOwn(said);
      return;
    }
    keepGivingUp(said);
    // What a driver says before "Lost task" is about its own job.
    int lost = first.kind == Mention.Kind.LOST_TASK ? text.indexOf("Lost task") : 0;
    said.hits.removeIf(hit -> hit.start < lost && hit.signature.means() != Meaning.WRAPPER);
    for (KnownContainer each : subjectsOf(group)) {
      subject = each;
      lastNamed = each;
      lastNamedHeader = header;
      section.named.add(each);
      said.hits.forEach(hit -> section.saidOfNamed.add(hit.signature.id()));
      first.lostTask().ifPresent(each::startedTask);
      report(each, said);
    }
  }

  private static boolean endsExecutor(Signature row) {
    return row.isCause(Rank.MEMORY) || row.isCause(Rank.CRASH);
  }

  /** A container's log names its own id, and a worker's names others, without reporting on them. */
  private boolean isOwnersWords(List<Mention> group, Excerpt said) {
    if (section.diagnostics || section.daemon) {
      return false;
    }
    boolean reports = said.has(row -> row.isReport() && row.means() != Meaning.DETAIL);
    // A task names its own attempt before its loggers have shown that it is one.
    boolean mayBeOwnAttempt =
        !section.writer.watcher
            && group.get(0).kind == Mention.Kind.ATTEMPT
            && !said.has(row -> row.cause().isPresent() || row.isReport());
    boolean seemsWorker = section.writer.launch.role().filter(Role::isWorker).isPresent();
    // A master's files name a worker's classes too, as Tez's history does in its settings.
    boolean isMaster = section.owner != null && section.owner.current().leads();
    if (!isMaster && (mayBeOwnAttempt || (seemsWorker && !reports))) {
      return true;
    }
    if (section.owner == null) {
      return !reports
          && !section.writer.watcher
          && group.stream().allMatch(each -> each.kind == Mention.Kind.CONTAINER)
          && !Facts.status(said.hits).isPresent()
          && !said.has(Signature::isFatal)
          && said.has(row -> row.cause().isPresent());
    }
    String ownId = section.owner.current().containerId;
    return group.stream().anyMatch(each -> each.name.equals(ownId))
        && (section.untrusted || !reports);
  }

  /** A master says that it gives up in the same breath as it tells of the last worker's death. */
  private void keepGivingUp(Excerpt said) {
    List<Hit> hits = new ArrayList<>(said.hits);
    hits.removeIf(hit -> !hit.signature.isCause(Rank.WORKERS));
    if (!hits.isEmpty() && !section.daemon) {
      String gist = Texts.shorten(said.text, hits.get(hits.size() - 1).end + GIST_CHARS);
      hits.forEach(hit -> Facts.read(section.writer, hit));
      keep(section.writer, said.withText(gist, hits).withVoice(Voice.ABOUT_WORKERS));
    }
  }

  private Collection<KnownContainer> subjectsOf(List<Mention> group) {
    Optional<KnownContainer> container =
        group.stream()
            .filter(each -> each.kind == Mention.Kind.CONTAINER)
            .findFirst()
            .map(each -> containers.withId(each.name));
    Set<KnownContainer> subjects = new LinkedHashSet<>();
    container.ifPresent(subjects::add);
    for (Mention mention : group) {
      for (String id : mention.otherNames()) {
        String name = mention.key(id, section.attempt(), tezTask);
        KnownContainer known =
            container.isPresent() ? containers.link(name, container.get()) : containers.named(name);
        known.sawLaunch(mention.describe(id));
        section.writer.watcher |= mention.kind != Mention.Kind.APPLICATION_MASTER;
        subjects.add(known);
      }
    }
    return subjects.isEmpty() ? singletonList(unnamed("a lost task")) : subjects;
  }

  private void readUnnamed(String text) {
    Excerpt said = search(text);
    Optional<Hit> opening =
        section.diagnostics
            ? said.hits.stream()
                .filter(hit -> hit.signature.isReport() && hit.signature.means() != Meaning.DETAIL)
                .findFirst()
            : opening(said.hits);
    int line =
        header.isEmpty() ? text.lastIndexOf('\n', opening.map(hit -> hit.start).orElse(0)) : 0;
    if (subject != null) {
      keepGivingUp(said);
      report(subject.current(), said);
    } else if (line > Mention.LINK_CHARS) {
      // What stands before YARN's words, such as the rest of a cut tail, is the process's own.
      readUnnamed(text.substring(0, line));
      readUnnamed(text.substring(line + 1));
    } else if (continuesLastReport(said, opening.isPresent())) {
      subject = requireNonNull(lastNamed).current();
      report(subject, said);
    } else if (opening.isPresent() && !said.means(Meaning.ROUTINE)) {
      int from = opening.get().start;
      keepGivingUp(said);
      subject = unnamed(text.substring(from, Math.min(text.length(), from + SENTENCE_CHARS)));
      report(subject, said);
    } else if (!section.daemon) {
      readOwn(said);
    }
  }

  /** Spark and the NodeManager give a container's id in one message and the reason in the next. */
  private boolean continuesLastReport(Excerpt said, boolean opens) {
    if (lastNamed == null || !section.daemon) {
      return lastNamed != null && opens && justCompleted;
    }
    Optional<Integer> status = Facts.status(said.hits);
    if (status.isPresent() || opens) {
      return status.isPresent() && status.get().equals(lastNamed.current().exitStatus);
    }
    return said.has(row -> row.isReport() && row.showsEnd() == ShowsEnd.NEVER)
        && LastWords.secondsBetween(LogTime.in(lastNamedHeader), LogTime.in(header))
            <= SAME_EVENT_SECONDS;
  }

  private KnownContainer unnamed(String sentence) {
    boolean ofOwner = section.diagnostics || (!section.untrusted && !section.writer.watcher);
    if (ofOwner && section.owner != null) {
      return section.owner.current();
    }
    return section.unnamedReports.computeIfAbsent(sentence, unused -> containers.open()).current();
  }

  private void report(KnownContainer about, Excerpt said) {
    if (said.means(Meaning.ROUTINE)) {
      return;
    }
    Passage passage = new Passage(section, header, said);
    Facts.readReport(about, passage, containers.search);
    if (!section.daemon) {
      section.writer.workers.add(about);
      if (!about.leads() && !section.isOwnedBy(about)) {
        echoes.remember(said);
      }
      about.sawLaunch(
          ImmutableLaunch.builder().framework(section.writer.launch.framework()).build());
    }
    if (about.reportedDead || said.has(row -> row.means() != Meaning.DETAIL)) {
      containers.keep(about, passage);
    }
  }

  private void readOwn(Excerpt said) {
    if (said.means(Meaning.RELAYING)) {
      relay(said);
    } else if (ownVoice == Voice.OWN && echoes.isEcho(said, header)) {
      ownVoice = Voice.ABOUT_WORKERS;
    } else if (said.means(Meaning.TASK_ERROR) && !said.has(Attribution::endsExecutor)) {
      ownVoice = ownVoice == Voice.OWN ? Voice.TASK : ownVoice;
    }
    for (Hit hit : said.hits) {
      if (!hit.signature.isReport() && (ownVoice == Voice.OWN || hit.signature.isFatal())) {
        Facts.read(section.writer, hit);
      }
    }
    if (ownVoice == Voice.OWN) {
      LaunchCommands.in(said.text, containers.search).ifPresent(section.writer::sawLaunch);
      // A Python traceback shows the paths of the driver, wherever it ran.
      if (section.owner == null
          && section.idsInPaths.size() < 2
          && !said.text.contains("File \"")) {
        section.idsInPaths.addAll(Mention.idsInPaths(said.text));
      }
    }
    Passage passage = new Passage(section, header, said.withVoice(ownVoice));
    section.writer.taskFailures.read(passage);
    containers.keep(section.writer, passage);
  }

  /** The error is a worker's, which the passage doesn't name. */
  private void relay(Excerpt said) {
    ownVoice = Voice.ABOUT_WORKERS;
    KnownContainer worker =
        section.unnamedReports.computeIfAbsent("a relayed error", unused -> containers.open());
    List<Hit> hits = new ArrayList<>(said.hits);
    hits.removeIf(hit -> hit.signature.role().filter(Role::leadsApplication).isPresent());
    worker.sawLaunch(ImmutableLaunch.builder().role(Role.TASK).build());
    worker.relayed = true;
    worker.reportedDead = true;
    report(worker, said.withText(said.text, hits));
  }

  private void keep(KnownContainer container, Excerpt excerpt) {
    containers.keep(container, new Passage(section, header, excerpt));
  }
}
