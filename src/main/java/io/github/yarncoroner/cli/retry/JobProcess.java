package io.github.yarncoroner.cli.retry;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import io.github.yarncoroner.common.text.Problem;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs a command as the shell would have: with the same words, environment, input and signals. */
final class JobProcess {
  private static final int FIRST_LOOK_MILLIS = 20;
  private static final int SLOWEST_LOOK_MILLIS = 250;

  /** spark-submit starts its JVM within seconds, unless a wrapper makes it wait. */
  private static final Duration EAGER_SEARCH = Duration.ofMinutes(1);

  private static final int LATE_LOOK_MILLIS = 5000;

  /**
   * bin/coroner sets LC_ALL for Java's sake. This then holds "LC_ALL=value", or "" if it was unset.
   */
  private static final String OWN_LOCALE = "coroner.callersLocale";

  /** What the shell's process substitution gives. Java closes such descriptors in its children. */
  private static final Pattern DESCRIPTOR = Pattern.compile("/dev/fd/([3-9]|[1-9]\\d{1,3})$");

  private final Signals signals;
  private final StandardInput input;

  JobProcess(Signals signals) throws IOException, InterruptedException {
    this.signals = signals;
    this.input = new StandardInput();
  }

  /** Returns false if the last run may have used up input that the next would lack. */
  boolean restoreInput(List<String> words) throws IOException, InterruptedException {
    return input.rewind()
        && descriptorsIn(words).stream()
            .allMatch(each -> Files.isRegularFile(Descriptors.path(each)));
  }

  Run run(List<String> words) throws IOException, InterruptedException {
    Instant start = Instant.now();
    // One pipe for both keeps their lines in order.
    boolean merged = Files.isSameFile(Descriptors.path(1), Descriptors.path(2));
    Process process = start(words, merged);
    int pid = pidOf(process);
    signals.sendTo(pid);
    OutputCopy out = new OutputCopy(process.getInputStream(), 1);
    OutputCopy err = new OutputCopy(process.getErrorStream(), 2);
    out.start();
    err.start();
    Optional<SubmitJvm> jvm = Optional.empty();
    for (long wait = FIRST_LOOK_MILLIS; !process.waitFor(wait, MILLISECONDS); ) {
      jvm = jvm.isPresent() ? jvm : SubmitJvm.under(pid);
      input.look();
      wait =
          start.plus(EAGER_SEARCH).isAfter(Instant.now())
              ? Math.min(wait + FIRST_LOOK_MILLIS, SLOWEST_LOOK_MILLIS)
              : LATE_LOOK_MILLIS;
    }
    Instant end = Instant.now();
    signals.sendTo(0);
    String first = out.finish();
    String second = err.finish();
    return ImmutableRun.builder()
        .status(process.exitValue())
        .stdout(merged ? "" : first)
        .stderr(merged ? first : second)
        .startedAt(start)
        .endedAt(end)
        .lastErrorAt((merged ? out : err).lastErrorAt())
        .jvm(jvm)
        .outputLost((out.failure().isPresent() ? out : err).failure().map(Problem::reason))
        .readerHasGone(out.readerHasGone() || err.readerHasGone())
        .build();
  }

  private static Process start(List<String> words, boolean merged) throws IOException {
    boolean plain =
        words.stream().allMatch(CharMatcher.ascii()::matchesAllOf)
            && descriptorsIn(words).isEmpty();
    ProcessBuilder builder =
        new ProcessBuilder(plain ? words : throughBash(words))
            .redirectInput(ProcessBuilder.Redirect.INHERIT)
            .redirectErrorStream(merged);
    String locale = System.getProperty(OWN_LOCALE);
    if (locale != null) {
      builder.environment().remove("LC_ALL");
      builder
          .environment()
          .putAll(SubmitJvm.variables(locale.isEmpty() ? emptyList() : singletonList(locale)));
    }
    try {
      return builder.start();
    } catch (IOException failure) {
      throw new Problem(
          "Can't run " + words.get(0) + ": " + Problem.reason(failure) + ".",
          "Check its path, and that it is executable.");
    }
  }

  /** For what Java can't pass on: bytes outside its locale, and open descriptors. */
  private static List<String> throughBash(List<String> words) {
    String reopened =
        descriptorsIn(words).stream()
            .map(each -> " " + each + "</proc/$PPID/fd/" + each)
            .collect(joining());
    List<String> command =
        Lists.newArrayList(
            "bash",
            "-pc",
            "for coroner_word; do printf -v coroner_word %b. \"$coroner_word\";"
                + " coroner_words+=(\"${coroner_word%.}\"); done; exec \"${coroner_words[@]}\""
                + reopened,
            "coroner");
    words.forEach(word -> command.add(RawText.forPrintf(word)));
    return command;
  }

  private static List<Integer> descriptorsIn(List<String> words) {
    return words.stream()
        .map(DESCRIPTOR::matcher)
        .filter(Matcher::find)
        .map(found -> Integer.valueOf(found.group(1)))
        .filter(each -> Files.exists(Descriptors.path(each)))
        .collect(toList());
  }

  /** Java 8 has the pid only in a private field. */
  private static int pidOf(Process process) {
    try {
      try {
        return ((Number) Process.class.getMethod("pid").invoke(process)).intValue();
      } catch (NoSuchMethodException java8) {
        Field pid = process.getClass().getDeclaredField("pid");
        pid.setAccessible(true);
        return pid.getInt(process);
      }
    } catch (ReflectiveOperationException unknownJava) {
      throw new IllegalStateException(unknownJava);
    }
  }
}
