package io.github.yarncoroner.ingest;

import io.github.yarncoroner.model.Framework;
import io.github.yarncoroner.model.ImmutableLaunch;
import io.github.yarncoroner.model.Launch;
import io.github.yarncoroner.model.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a container's launch command. */
public final class LaunchCommands {
  private static final int MAX_LENGTH = 64 * 1024;
  private static final Pattern REDIRECTION = Pattern.compile(" (?:[12]?>|\\|- )");

  private LaunchCommands() {}

  public static Launch parse(String command) {
    List<String> words = split(command.substring(0, Math.min(command.length(), MAX_LENGTH)));
    ImmutableLaunch launch = ImmutableLaunch.builder().words(words).build();
    for (String word : words) {
      Optional<ImmutableLaunch> known =
          word.startsWith("org.apache.") ? byMainClass(word, launch) : Optional.empty();
      if (known.isPresent()) {
        return known.get();
      }
    }
    return launch;
  }

  /** A JVM's command within a launch script, a process dump or a shell's message. */
  static Optional<Launch> in(String text) {
    int start = text.indexOf("bin/java ");
    // A driver prints its executors' command with a backslash after each word.
    if (start < 0 || text.startsWith("bin/java \\", start)) {
      return Optional.empty();
    }
    Matcher end = REDIRECTION.matcher(text);
    return Optional.of(parse(text.substring(start, end.find(start) ? end.start() : text.length())));
  }

  private static Optional<ImmutableLaunch> byMainClass(String name, ImmutableLaunch launch) {
    if (name.endsWith("CoarseGrainedExecutorBackend")) {
      Optional<String> id =
          launch.argument("--executor-id").filter(word -> word.matches("\\d{1,9}"));
      return as(launch.withExecutorId(id), Framework.SPARK, Role.EXECUTOR);
    }
    switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "ApplicationMaster":
        return name.contains(".spark.")
            ? as(launch, Framework.SPARK, Role.DRIVER)
            : Optional.of(launch.withRole(Role.APPLICATION_MASTER));
      case "ExecutorLauncher":
        return as(launch, Framework.SPARK, Role.APPLICATION_MASTER);
      case "YarnChild":
        return as(launch, Framework.MAPREDUCE, roleOfAttempt(launch.option("attempt_").orElse("")));
      case "MRAppMaster":
        return as(launch, Framework.MAPREDUCE, Role.APPLICATION_MASTER);
      case "TezChild":
        return as(launch, Framework.TEZ, Role.TASK);
      case "DAGAppMaster":
        return as(launch, Framework.TEZ, Role.APPLICATION_MASTER);
      case "YarnTaskExecutorRunner":
        return as(launch, Framework.FLINK, Role.TASK);
      case "YarnJobClusterEntrypoint":
      case "YarnSessionClusterEntrypoint":
      case "YarnApplicationClusterEntryPoint":
        return as(launch, Framework.FLINK, Role.APPLICATION_MASTER);
      default:
        return Optional.empty();
    }
  }

  static Role roleOfAttempt(String attempt) {
    return attempt.contains("_m_") ? Role.MAP : attempt.contains("_r_") ? Role.REDUCE : Role.TASK;
  }

  private static Optional<ImmutableLaunch> as(
      ImmutableLaunch launch, Framework framework, Role role) {
    return Optional.of(launch.withFramework(framework).withRole(role));
  }

  /** As the shell would, but forgiving: a pasted command is often cut inside a quote. */
  private static List<String> split(String command) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    char quote = 0;
    for (int i = 0; i < command.length(); i++) {
      char c = command.charAt(i);
      if (c == '\\' && quote != '\'' && i + 1 < command.length()) {
        word.append(command.charAt(++i));
      } else if (c == quote || (quote == 0 && (c == '\'' || c == '"'))) {
        quote = quote == 0 ? c : 0;
      } else if (quote != 0 || !Character.isWhitespace(c)) {
        word.append(c);
      } else if (word.length() > 0) {
        words.add(word.toString());
        word.setLength(0);
      }
    }
    if (word.length() > 0) {
      words.add(word.toString());
    }
    return words;
  }
}
