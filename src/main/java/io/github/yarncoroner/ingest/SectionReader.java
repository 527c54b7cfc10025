package io.github.yarncoroner.ingest;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import com.google.common.base.CharMatcher;
import io.github.yarncoroner.model.Excerpt.Voice;
import io.github.yarncoroner.model.Ids;
import io.github.yarncoroner.model.ImmutableLaunch;
import io.github.yarncoroner.model.Launch;
import io.github.yarncoroner.model.Role;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers a section's lines into messages, and hands a quoted tail to a reader of its own. */
final class SectionReader {
  private static final int MAX_MESSAGE_CHARS = 16 * 1024;
  private static final int MAX_FRAMES = 24;
  private static final int MAX_DEPTH = 2;
  private static final Pattern TAIL = Pattern.compile("Last (\\d{1,6}) bytes of \\S{1,80} ?:");
  private static final Pattern CUT_ID =
      Pattern.compile("container_(?:e\\d*_?)?(?:\\d+_){0,3}\\d{0,13}$");
  private static final String EXITED = "Container exited with a non-zero exit code ";

  private final Dossiers dossiers;
  private final List<Section> sections;
  private final Section section;
  private final Attribution attribution;
  private final int depth;
  private final StringBuilder message = new StringBuilder();
  private String lastHeader = "";
  private String previous = "";
  private int frames;
  private boolean skipping;
  private boolean sawFailedJob;
  private String exitSentence = "";
  private @Nullable SectionReader tail;
  private int tailBytesLeft;

  SectionReader(Dossiers dossiers, List<Section> sections, Section section) {
    this(dossiers, sections, section, 0);
  }

  private SectionReader(Dossiers dossiers, List<Section> sections, Section section, int depth) {
    this.dossiers = dossiers;
    this.sections = sections;
    this.section = section;
    this.attribution = new Attribution(dossiers, section);
    this.depth = depth;
    sections.add(section);
  }

  void accept(String raw) {
    if (tail == null && (LogLines.isRoutine(raw) || LogLines.isMeasurement(raw))) {
      flush();
      Facts.readTask(section.writer, raw);
      lastHeader = raw;
      skipping = true;
      return;
    }
    String line = LogLines.clean(raw);
    if (line.isEmpty()) {
      return;
    }
    if (tail != null && !endsTail(tail, line)) {
      tailBytesLeft -= line.length() + 1;
      tail.accept(line);
    } else {
      closeTail();
      read(line);
    }
    previous = line;
  }

  private boolean endsTail(SectionReader open, String line) {
    if (tailBytesLeft <= 0
        || line.contains("For more detailed output")
        || line.startsWith(", ExitStatus:")) {
      return true;
    }
    if (line.contains(EXITED)) {
      return exitSentence.equals(exitSentence(line));
    }
    boolean ofWorker =
        open.section.owner != null
            && section.writer.watcher
            && !open.section.owner.current().leads();
    if (line.equals(".") || line.startsWith("Driver stacktrace")) {
      return ofWorker;
    }
    List<String> outsiders =
        section.daemon ? Wordings.DAEMONS : ofWorker ? Wordings.WATCHERS : emptyList();
    return (LogLines.isHeader(line)
            && Wordings.has(line.substring(0, Math.min(line.length(), 200)), outsiders))
        || (open.tail == null
            && TAIL.matcher(line).lookingAt()
            && !previous.contains(EXITED)
            && !previous.endsWith("prelaunch.err :"))
        || (open.lastHeader.isEmpty()
            && open.message.length() == 0
            && TAIL.matcher(line).lookingAt());
  }

  private static String exitSentence(String line) {
    int at = line.indexOf(EXITED) + EXITED.length();
    return CharMatcher.inRange('0', '9')
        .retainFrom(line.substring(at, Math.min(line.length(), at + 4)));
  }

  private void read(String line) {
    boolean header = LogLines.isHeader(line);
    if (header || skipping || LogLines.isOutburst(line)) {
      flush();
      attribution.begin(header ? line : "");
      skipping = false;
    }
    if (header) {
      lastHeader = line;
      Facts.readTask(section.writer, line);
    }
    if (line.startsWith("Driver stacktrace")) {
      endQuote();
    }
    sawFailedJob |= line.contains("Job aborted") || line.contains("Lost task");
    exitSentence = line.contains(EXITED) ? exitSentence(line) : exitSentence;
    Matcher opener = TAIL.matcher(line);
    int openerEnd = -1;
    for (boolean possible = depth < MAX_DEPTH && line.contains(" bytes of ");
        possible && opener.find(); ) {
      openerEnd = opener.end();
      tailBytesLeft = Integer.parseInt(opener.group(1));
    }
    append(openerEnd < 0 ? line : line.substring(0, openerEnd));
    if (openerEnd >= 0) {
      flush();
      Section quote = new Section(section.source, dossiers.open(), attribution.quoted());
      tail = new SectionReader(dossiers, sections, quote, depth + 1);
      tail.accept(line.substring(openerEnd) + " ");
    }
  }

  /** What came before was a task's or an executor's text, even if the cut took its beginning. */
  private void endQuote() {
    flush();
    if (!sawFailedJob) {
      boolean ofExecutor = previous.equals(".") || section.writer.launch.is(Role.EXECUTOR);
      section.writer.notes.disown(ofExecutor ? Voice.ABOUT_WORKERS : Voice.TASK);
      section.writer.launch = ImmutableLaunch.copyOf(Launch.unknown());
      section.writer.unfinishedTasks.clear();
      section.writer.watcher = true;
    }
    attribution.beginAfterQuote(previous.equals("."));
  }

  private void append(String line) {
    frames = LogLines.isFrame(line) ? frames + 1 : 0;
    if (frames > MAX_FRAMES) {
      return;
    }
    if (message.length() + line.length() > MAX_MESSAGE_CHARS) {
      flush();
    }
    if (message.length() > 0 && !completesId(line)) {
      message.append('\n');
    }
    message.append(line);
  }

  /** A terminal wraps at its edge, even within an id. */
  private boolean completesId(String line) {
    if (!previous.contains("container_")
        || !(Character.isDigit(line.charAt(0)) || line.charAt(0) == '_')) {
      return false;
    }
    String last = previous.substring(previous.lastIndexOf("container_"));
    return CUT_ID.matcher(last).matches() && !(Ids.isContainer(last) && last.matches(".*_\\d{6,}"));
  }

  private void flush() {
    if (message.length() > 0) {
      attribution.read(message.toString());
      message.setLength(0);
    }
  }

  private void closeTail() {
    if (tail != null) {
      tail.finish();
      tail = null;
    }
  }

  void finish() {
    closeTail();
    flush();
    Dossier writer = section.writer;
    boolean pasted = section.owner == null;
    writer.notes.age(lastHeader);
    writer.failed =
        writer.notes.holds(Voice.OWN, Wordings.FATAL)
            || writer.notes.holds(Voice.TASK, pasted ? singletonList("") : Wordings.GIVING_UP)
            || (pasted && writer.notes.holds(Voice.OWN, Wordings.ERRORS))
            || (pasted && writer.notes.holds(Voice.ABOUT_WORKERS, singletonList("FetchFailed")));
    if (!writer.failed && !pasted) {
      // Of thousands of containers in one input, most lived.
      writer.notes.keepLast(MAX_MESSAGE_CHARS);
    }
  }
}
