package io.github.yarncoroner.analysis.log;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.yarncoroner.analysis.signature.Search;
import io.github.yarncoroner.common.model.Hit;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.Signature.Speaker;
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

  public static Launch parse(String command, Search search) {
    List<String> words = split(command.substring(0, Math.min(command.length(), MAX_LENGTH)));
    // A class path or an option may name any framework, so only the main class and its arguments
    // count.
    String program =
        String.join(
            " ",
            Iterables.skip(
                words,
                Math.max(0, Iterables.indexOf(words, word -> word.startsWith("org.apache.")))));
    List<Hit> hits = search.in(program, Speaker.COMMAND);
    ImmutableLaunch.Builder launch = ImmutableLaunch.builder();
    Lists.reverse(hits).forEach(hit -> launch.from(shownBy(hit)));
    return launch.words(words).build();
  }

  /** A JVM's command within a launch script, a process dump or a shell's message. */
  static Optional<Launch> in(String text, Search search) {
    int start = text.indexOf("bin/java");
    String rest = start < 0 ? "" : text.substring(start).replace('\n', ' ');
    // A driver prints its executors' command with a backslash after each word.
    if (!rest.startsWith("bin/java ") || rest.startsWith("bin/java \\")) {
      return Optional.empty();
    }
    Matcher end = REDIRECTION.matcher(rest);
    return Optional.of(parse(end.find() ? rest.substring(0, end.start()) : rest, search));
  }

  static Launch shownBy(Hit hit) {
    ImmutableLaunch.Builder launch = ImmutableLaunch.builder();
    hit.group("setting")
        .ifPresent(name -> hit.group("value").ifPresent(value -> launch.putSettings(name, value)));
    return launch
        .framework(hit.signature.framework())
        .role(hit.signature.role())
        .executorId(hit.group("executor"))
        .task(hit.group("task"))
        .vertex(hit.group("vertex"))
        .build();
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
