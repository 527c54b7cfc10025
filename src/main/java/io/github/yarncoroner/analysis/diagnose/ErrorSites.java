package io.github.yarncoroner.analysis.diagnose;

import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.log.ThrownError;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says where in the job's own code an error was thrown, which is where its owner should start. */
final class ErrorSites {
  private static final Pattern FRAME =
      Pattern.compile("\\bat ([\\w.$<>]{1,200})\\(([\\w$]{1,80}\\.\\w{1,6}):(\\d{1,6})\\)");
  private static final Pattern PYTHON_FRAME =
      Pattern.compile("File \"([^\"\\n<]{1,400})\", line (\\d{1,6})");
  private static final Pattern NOT_THE_JOBS =
      Pattern.compile(
          "(?:javax?|jdk|sun|scala|py4j|akka|oracle|net\\.razorvine|okhttp3|shaded|software\\.amazon"
              + "|org\\.(?:apache|codehaus|datanucleus|postgresql|mariadb|spark_?project|xerial|json4s)"
              + "|com\\.(?:sun|google|amazon(?:aws)?|microsoft|mysql|fasterxml|esotericsoftware|twitter"
              + "|datastax|zaxxer|ctc)|io\\.(?:netty|delta))\\..*"
              + "|.*(?:\\.(?:shaded|org\\.apache|com\\.(?:amazonaws|google))\\.|-packages|pyspark|py4j|/lib(?:64)?/python).*");

  private ErrorSites() {}

  /** Empty if no frame is the job's own. */
  static Optional<String> of(ThrownError error, ErrorChain chain) {
    String text = error.excerpt.text;
    return Streams.concat(
            Stream.of(inPython(text.substring(0, error.start))),
            chain.excerpts.stream().map(each -> inPython(each.text)),
            Stream.of(inJava(text.substring(error.start))),
            chain.excerpts.stream().map(each -> inJava(each.text)))
        .flatMap(Streams::stream)
        .findFirst()
        .map(site -> "Thrown at " + site + ".");
  }

  /** A traceback ends with its innermost frame. */
  private static Optional<String> inPython(String text) {
    String site = null;
    for (Matcher frame = PYTHON_FRAME.matcher(text); frame.find(); ) {
      if (!NOT_THE_JOBS.matcher(frame.group(1)).matches()) {
        site = frame.group(1).replaceFirst(".*/", "") + ", line " + frame.group(2);
      }
    }
    return Optional.ofNullable(site);
  }

  private static Optional<String> inJava(String text) {
    for (Matcher frame = FRAME.matcher(text); frame.find(); ) {
      if (!NOT_THE_JOBS.matcher(frame.group(1)).matches()) {
        return Optional.of(frame.group(2) + ", line " + frame.group(3));
      }
    }
    return Optional.empty();
  }
}
