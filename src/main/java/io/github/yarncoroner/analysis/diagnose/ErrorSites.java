package io.github.yarncoroner.analysis.diagnose;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says where in the job's own code an error was thrown, which is where its owner should start. */
final class ErrorSites {
  private static final int NEARBY_CHARS = 6000;
  private static final Pattern NAME =
      Pattern.compile("(?:\\w+\\.)*([\\w$]{1,80}(?:Error|Exception))\\b");
  private static final Pattern FRAME =
      Pattern.compile("\\bat ([\\w.$<>]{1,200})\\(([\\w$]{1,80}\\.\\w{1,6}:\\d{1,6})\\)");
  private static final Pattern PYTHON_FRAME =
      Pattern.compile("File \"([^\"\\n]{1,400})\", line (\\d{1,6})");
  private static final Pattern NOT_THE_JOBS =
      Pattern.compile(
          "(?:javax?|jdk|sun|scala|py4j|org\\.apache|com\\.(?:sun|google)|io\\.netty|akka)\\..*|.*(?:site-packages|pyspark|py4j|/lib/python).*");

  private ErrorSites() {}

  /** For the error that begins at {@code start}. Empty if it has no name. */
  static Optional<String> sentence(String text, int start) {
    Matcher name = NAME.matcher(text).region(start, Math.min(text.length(), start + 300));
    if (!name.lookingAt()) {
      return Optional.empty();
    }
    String site = "";
    for (Matcher frame =
            PYTHON_FRAME.matcher(text).region(Math.max(0, start - NEARBY_CHARS), start);
        frame.find(); ) {
      site =
          NOT_THE_JOBS.matcher(frame.group(1)).matches()
              ? site
              : frame.group(1).replaceFirst(".*/", "") + ", line " + frame.group(2);
    }
    for (Matcher frame =
            FRAME.matcher(text).region(start, Math.min(text.length(), start + NEARBY_CHARS));
        site.isEmpty() && frame.find(); ) {
      site = NOT_THE_JOBS.matcher(frame.group(1)).matches() ? "" : frame.group(2);
    }
    return Optional.of(
        "Start with the " + name.group(1) + (site.isEmpty() ? "." : " at " + site + "."));
  }
}
