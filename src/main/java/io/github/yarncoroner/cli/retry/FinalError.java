package io.github.yarncoroner.cli.retry;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the part of a run's output that says why the run ended. What comes before it may hold
 * errors that the job survived.
 */
final class FinalError {
  /** A driver that logs an error and exits takes no longer than this to stop Spark. */
  private static final Duration ERROR_TO_EXIT = Duration.ofSeconds(5);

  private static final Pattern UNCAUGHT = Pattern.compile("Exception in thread \"main\"");

  /** The start of a chain of tracebacks, and not a later one in it. */
  private static final Pattern TRACEBACK =
      Pattern.compile(
          "(?m)^(?<!(?:exception occurred:|following exception:|stack trace"
              + " below\\.)\\s{1,4})Traceback \\(most recent call last\\)");

  private static final String BEFORE_LEVEL = "(?:[\\[\\d][^\\n]{0,60}?[ \\[])?";
  private static final Pattern LOGGED_ERROR = Pattern.compile("(?m)^" + BEFORE_LEVEL + "ERROR\\b");
  private static final Pattern ROUTINE_LINE =
      Pattern.compile("\\s*$|\\[Stage \\d|" + BEFORE_LEVEL + "(?:DEBUG|INFO|WARN)\\b");

  /**
   * A frame, an exception, a logged error, or the full stop after the diagnostics that Spark
   * quotes.
   */
  private static final Pattern ERROR_LINE =
      Pattern.compile(
          "\\s|\\.$|Driver stacktrace|(?:Caused by: |: )?[\\w.$]{0,200}(?:Error|Exception)\\b|"
              + BEFORE_LEVEL
              + "ERROR\\b");

  private static final Pattern BACK_AT_WORK = Pattern.compile("Starting job: |Job \\d+ finished");
  private static final Pattern DIAGNOSTICS =
      Pattern.compile("(?m)^\\s*diagnostics: |Application diagnostics message: ");

  private static final Pattern ABORTED_JOB =
      Pattern.compile("(?m)^org\\.apache\\.spark\\.SparkException: Job aborted");

  /** An exception, or for an error in the statement itself only its message. */
  private static final Pattern SQL_ERROR =
      Pattern.compile(
          "(?m)^(?:[a-z][\\w.$]{0,200}(?:Error|Exception): |\\[[A-Z_.]{6,200}\\] |Error in query:"
              + " )");

  private FinalError() {}

  /** In cluster mode: YARN's last word on the application, which the client repeats. */
  static Optional<String> ofApplication(Run run) {
    return fromLast(DIAGNOSTICS, run.output());
  }

  /**
   * In client mode: the error that nothing caught, or else one that was logged just before the
   * exit.
   */
  static Optional<String> ofDriver(Run run) {
    boolean exitedOnError =
        run.status() == 1 && run.lastErrorAt().plus(ERROR_TO_EXIT).isAfter(run.endedAt());
    // spark-submit sends a Python driver's standard error to standard output.
    return Stream.of(
            fromLast(UNCAUGHT, run.stderr()),
            fromLast(TRACEBACK, run.stdout()).filter(FinalError::wasLastWord),
            fromLast(TRACEBACK, run.stderr()).filter(FinalError::wasLastWord),
            fromLast(LOGGED_ERROR, run.stderr()).filter(text -> exitedOnError && wasLastWord(text)))
        .flatMap(Streams::stream)
        .findFirst();
  }

  /**
   * spark-sql catches a statement's error, prints it, and exits. An aborted job's error is tried
   * first, because it can quote an executor's log with further exceptions.
   */
  static Optional<String> ofSql(Run run) {
    String lastStatement = run.stderr().substring(run.stderr().lastIndexOf("\nTime taken: ") + 1);
    return Stream.of(
            fromLast(UNCAUGHT, lastStatement),
            fromLast(ABORTED_JOB, lastStatement),
            fromLast(SQL_ERROR, lastStatement))
        .flatMap(Streams::stream)
        .findFirst();
  }

  /** A job can print an error that it has caught, and carry on. */
  private static boolean wasLastWord(String text) {
    return !BACK_AT_WORK.matcher(text).find()
        && Streams.findLast(
                Splitter.onPattern("[\\r\\n]")
                    .splitToStream(text)
                    .filter(line -> !ROUTINE_LINE.matcher(line).lookingAt()))
            .filter(line -> ERROR_LINE.matcher(line).lookingAt())
            .isPresent();
  }

  private static Optional<String> fromLast(Pattern start, String text) {
    int last = -1;
    for (Matcher each = start.matcher(text); each.find(); ) {
      last = each.start();
    }
    return last < 0 ? Optional.empty() : Optional.of(text.substring(last));
  }
}
