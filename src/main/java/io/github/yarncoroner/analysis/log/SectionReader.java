package io.github.yarncoroner.analysis.log;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.Hit;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature.Meaning;
import io.github.yarncoroner.common.model.Signature.Speaker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers a section's lines into messages, and hands a quoted tail to a reader of its own. */
public final class SectionReader {
  private static final int MAX_MESSAGE_CHARS = 16 * 1024;
  private static final int MAX_FRAMES = 24;
  private static final int MAX_DEPTH = 2;
  private static final int MAX_LOGGERS = 1000;

  /** The loggers of a section's first lines say who writes it, even where the lines are routine. */
  private static final int OPENING_LINES = 40;

  private static final Pattern TAIL = Pattern.compile("Last (\\d{1,6}) bytes of \\S{1,80} ?:");
  private static final Pattern LAST_ID = Pattern.compile("(?:container|attempt)_\\w{0,60}$");
  private static final Pattern WHOLE_ID =
      Pattern.compile("container_.*_\\d\\d+_\\d{6,}|attempt_.*_\\d{6}_\\d+");
  private static final String EXITED = "Container exited with a non-zero exit code ";

  private final KnownContainers containers;
  private final Section section;
  private final Attribution attribution;
  private final int depth;
  private final Map<String, List<Hit>> loggers = new HashMap<>();
  private final StringBuilder message = new StringBuilder();
  private String previous = "";
  private int frames;

  private String exitSentence = "";

  /** The last line, if it was passed over as routine. It may yet prove to be a message's start. */
  private @Nullable String skipped;

  private @Nullable SectionReader tail;
  private int tailBytesLeft;

  public SectionReader(KnownContainers containers, Section section) {
    this(containers, section, 0);
  }

  private SectionReader(KnownContainers containers, Section section, int depth) {
    this.containers = containers;
    this.section = section;
    this.attribution = new Attribution(containers, section);
    this.depth = depth;
  }

  public void readAll(String text) {
    Splitter.on('\n').omitEmptyStrings().split(text.replace('\r', '\n')).forEach(this::accept);
    finish();
  }

  public void accept(String raw) {
    Optional<String> event = JsonLogs.asPlainText(raw);
    if (!event.isPresent()) {
      acceptPlain(raw);
      return;
    }
    boolean withinTail = tail != null;
    Splitter.on('\n').omitEmptyStrings().split(event.get()).forEach(this::accept);
    if (!withinTail) {
      // A tail that an event quotes ends with it.
      closeTail();
    }
  }

  private void acceptPlain(String raw) {
    int info = tail == null && section.lines >= OPENING_LINES ? LogLines.afterInfo(raw) : -1;
    // An INFO line is routine if it only starts or ends a task, or holds no signature's words.
    if (info >= 0
        && (Facts.readTask(section.writer, raw) || !containers.search.mayMatter(raw, info))) {
      flush();
      section.sawHeader(raw);
      section.lines++;
      skipped = raw;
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
    if (LogLines.isHeader(line)) {
      Meaning outsider = section.daemon ? Meaning.DAEMON : Meaning.WATCHER;
      return (section.daemon || ofWorker)
          && Excerpt.has(loggerOf(line), row -> row.means() == outsider);
    }
    return TAIL.matcher(line).lookingAt()
        && ((open.tail == null
                && !previous.contains(EXITED)
                && !previous.endsWith("prelaunch.err :"))
            || open.section.lines == 0);
  }

  private List<Hit> loggerOf(String header) {
    if (loggers.size() == MAX_LOGGERS) {
      loggers.clear();
    }
    return loggers.computeIfAbsent(
        LogLines.logger(header), name -> containers.search.in(name, Speaker.LOGGER));
  }

  private static String exitSentence(String line) {
    int at = line.indexOf(EXITED) + EXITED.length();
    return CharMatcher.inRange('0', '9')
        .retainFrom(line.substring(at, Math.min(line.length(), at + 4)));
  }

  private void read(String line) {
    if (LogLines.isHeader(line)) {
      begin(line);
    } else if (LogLines.isOutburst(line)) {
      flush();
      attribution.begin("");
    } else if (skipped != null) {
      previous = LogLines.clean(skipped);
      begin(previous);
      message.append(previous);
    }
    skipped = null;
    if (line.startsWith("Driver stacktrace")) {
      endQuote();
    }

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
      Section quote = containers.openSection(section.source, attribution.quoted());
      quote.isWhole = false;
      quote.untrusted = section.untrusted || section.diagnostics;
      tail = new SectionReader(containers, quote, depth + 1);
      tail.accept(line.substring(openerEnd) + " ");
    }
  }

  private void begin(String header) {
    flush();
    attribution.begin(header);
    section.sawHeader(header);
    Facts.readTask(section.writer, header);
    List<Hit> hits = loggerOf(header);
    section.sawClues(hits);
    for (Hit logger : hits) {
      section.daemon |= logger.signature.means() == Meaning.DAEMON && section.owner == null;
      section.writer.watcher |= logger.signature.means() == Meaning.WATCHER;
      Facts.read(section.writer, logger);
    }
  }

  /** What came before was a task's or an executor's text, even if the cut took its beginning. */
  private void endQuote() {
    flush();
    if (!attribution.sawFailedJob) {
      boolean ofExecutor = previous.equals(".") || section.writer.launch.is(Role.EXECUTOR);
      section.endsOfCutQuotes.put(section.lines, ofExecutor ? Voice.ABOUT_WORKERS : Voice.TASK);
      section.writer.launch = ImmutableLaunch.copyOf(Launch.unknown());
      section.writer.unfinishedTasks.clear();
      section.writer.watcher = true;
    }
    section.writer.sawLaunch(Mention.DRIVER);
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
    section.lines += frames == 0 ? 1 : 0;
  }

  /** A terminal wraps at its edge, even within an id. */
  private boolean completesId(String line) {
    if (!Character.isDigit(line.charAt(0)) && line.charAt(0) != '_') {
      return false;
    }
    Matcher id = LAST_ID.matcher(previous.substring(Math.max(0, previous.length() - 80)));
    return id.find() && !WHOLE_ID.matcher(id.group()).matches();
  }

  private void flush() {
    if (message.length() > 0) {
      // A passage keeps its header and its text, which are one string where it has one line.
      attribution.read(previous.contentEquals(message) ? previous : message.toString());
      message.setLength(0);
    }
  }

  private void closeTail() {
    if (tail != null) {
      tail.finish();
      tail = null;
    }
  }

  public void finish() {
    closeTail();
    flush();
    section.writer.judgeOwnLogs();
    if (!section.writer.failed && section.isWhole) {
      // Of thousands of containers in one input, most lived.
      section.writer.passages.keepLast(MAX_MESSAGE_CHARS);
    }
  }
}
