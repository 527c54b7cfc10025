package io.github.yarncoroner.analysis.log;

import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Signature.Meaning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One exception of a stack trace or a traceback: its class, its message and where it stands. */
public final class ThrownError {
  private static final int MAX_MESSAGE_CHARS = 2000;

  /** A vague message stays so with this little after it, such as "by peer". */
  private static final int VAGUE_REST_CHARS = 24;

  private static final Pattern NAME =
      Pattern.compile(
          "(?m)(?<![\\w.$/-])(?<!Suppressed: |NotFoundException: |FoundError: )(?:"
              // Any class, where only an exception can stand.
              + "(?<=Caused by: |Exception\\()[a-z][\\w.]{0,200}\\.[A-Z][\\w$]{1,80}(?=\\)?:|$)"
              // Hive leaves out the colon, and some of Python's modules use small letters.
              + "|(?<=FAILED: )\\w{1,80}Exception\\b"
              + "|^[a-z]{1,20}\\.(?:[a-z]{0,9}error|timeout)(?=: )"
              // MapReduce and Tez put this in place of the class.
              + "|(?:^|(?<=\\[|: ))(?:Error|Exception)(?=: \\S)"
              + "|[\\w.$]{1,200}(?:Exception|Error|Throwable)"
              + "(?=\\)?:|$| at [a-z]{2,6}\\.|\\(message:|\\\\n)"
              + "|(?:java|scala|org)\\.[\\w.$]{1,200}(?:Exception|Error)(?=[,;)}\\]]))");

  private static final Pattern BEFORE_MESSAGE = Pattern.compile("(?:\\(message)?\\)?:? ?");

  /** A line break, also one that JSON has escaped, or a frame on the same line. */
  private static final Pattern END_OF_LINE =
      Pattern.compile("\n|\\\\n| at [a-z]\\w*\\.\\S{1,300}\\(");

  private static final String NEXT_LINE = "\n(?!at |Caused by|\\.\\.\\.|File \")";

  /** The lines of a message that a paste has wrapped, which end at the first frame. */
  private static final Pattern WRAPPED_LINES =
      Pattern.compile("(?:" + NEXT_LINE + "[^\n]{1,200}(?<!:)){1,3}(?=\nat [a-z])");

  /** The lines after a message that ends in a colon. */
  private static final Pattern ANNOUNCED_LINES =
      Pattern.compile("(?:" + NEXT_LINE + "[^\n]{1,200}:(?=\n)){0,2}" + NEXT_LINE + "[^\n]+");

  /** Spark's [UNRESOLVED_COLUMN.WITH_SUGGESTION], and Hive's [Error 20004]. */
  private static final Pattern CODE =
      Pattern.compile("^\\[([A-Z_][A-Z\\d_.]{5,120})]|\\[(Error \\d{5})]");

  public final Excerpt excerpt;
  public final int start;
  public final int end;
  private final String name;
  private final int messageStart;

  /** Its message up to the first exception that the message quotes. */
  private final int ownEnd;

  private ThrownError(Excerpt excerpt, MatchResult name, int nextStart) {
    String text = excerpt.text;
    this.excerpt = excerpt;
    this.start = name.start();
    this.name = name.group();
    Matcher gap = BEFORE_MESSAGE.matcher(text).region(name.end(), text.length());
    boolean hasMessage = gap.lookingAt() && !text.startsWith(" at ", name.end());
    this.messageStart = hasMessage ? gap.end() : name.end();
    this.end =
        messageStart == name.end() ? messageStart : endOfMessage(text, messageStart, nextStart);
    this.ownEnd = Math.max(messageStart, Math.min(end, nextStart));
  }

  /** In the order of the text, which for Java is from the outermost to the deepest cause. */
  public static List<ThrownError> in(Excerpt excerpt) {
    List<MatchResult> names = new ArrayList<>();
    boolean mayHold =
        Stream.of("Exception", "rror", "Caused by", "Traceback").anyMatch(excerpt.text::contains);
    for (Matcher name = NAME.matcher(mayHold ? excerpt.text : ""); name.find(); ) {
      names.add(name.toMatchResult());
    }
    List<ThrownError> errors = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      int next = i + 1 < names.size() ? names.get(i + 1).start() : excerpt.text.length();
      errors.add(new ThrownError(excerpt, names.get(i), next));
    }
    return errors;
  }

  /** Whether a passage has a wrapper, and no error beside it. */
  public static boolean onlyWrappersIn(Excerpt excerpt) {
    return excerpt.means(Meaning.WRAPPER) && in(excerpt).stream().allMatch(ThrownError::isWrapper);
  }

  private static int endOfMessage(String text, int from, int nextStart) {
    int limit = Math.min(text.length(), from + MAX_MESSAGE_CHARS);
    Matcher lineEnd = END_OF_LINE.matcher(text).region(from, limit);
    int end = lineEnd.find() ? lineEnd.start() : limit;
    boolean goesOn = end == from || text.charAt(end - 1) == ':';
    Matcher more = (goesOn ? ANNOUNCED_LINES : WRAPPED_LINES).matcher(text).region(end, limit);
    // A logger repeats its exception on the next line, which is then no part of the message.
    return more.lookingAt() && (goesOn || nextStart < end || nextStart >= more.end())
        ? more.end()
        : end;
  }

  /** It only passes on another error. */
  public boolean isWrapper() {
    return (ownEnd < end && ownMessage().isEmpty()) || matches(Meaning.WRAPPER, start);
  }

  /** Whether its own message says what went wrong. */
  public boolean isSpecific() {
    return !ownMessage().isEmpty()
        && !matches(Meaning.WRAPPER, start)
        && !matches(Meaning.VAGUE, Math.max(start, ownEnd - VAGUE_REST_CHARS));
  }

  /** Whether such a row matches within this exception, and ends after {@code place}. */
  private boolean matches(Meaning meaning, int place) {
    return excerpt.hits.stream()
        .anyMatch(hit -> hit.signature.means() == meaning && hit.start < ownEnd && hit.end > place);
  }

  private String ownMessage() {
    return excerpt.text.substring(messageStart, ownEnd).trim();
  }

  /** On one line. */
  public String message() {
    return excerpt.text.substring(messageStart, end).replace('\n', ' ').trim();
  }

  /** Without its package. */
  public String simpleName() {
    int dot = name.lastIndexOf('.');
    return Character.isUpperCase(name.charAt(dot + 1)) ? name.substring(dot + 1) : name;
  }

  /** Its error code, or else its class. Empty if the text gives neither. */
  public Optional<String> kind() {
    Matcher code = CODE.matcher(ownMessage());
    if (code.find()) {
      return Optional.of(code.group(code.group(1) != null ? 1 : 2));
    }
    return Optional.of(name).filter(each -> !each.equals("Error"));
  }
}
