package io.github.yarncoroner.cli.retry;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.graph.Traverser;
import io.github.yarncoroner.linux.host.Proc;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The JVM that spark-submit started, as /proc showed it. By then a site's wrapper and spark-env.sh
 * have had their say, so its arguments and environment are the ones that Spark goes by.
 */
final class SubmitJvm {
  private static final String MAIN_CLASS = "org.apache.spark.deploy.SparkSubmit";

  /** In client mode, these are the driver's. */
  final List<String> javaOptions;

  final List<String> arguments;

  /** Empty if it ran as another user. */
  final Optional<Map<String, String>> environment;

  final Path folder;

  SubmitJvm(List<String> words, Optional<Map<String, String>> environment, Path folder) {
    this.javaOptions = words.subList(0, words.indexOf(MAIN_CLASS));
    this.arguments = words.subList(words.indexOf(MAIN_CLASS) + 1, words.size());
    this.environment = environment;
    this.folder = folder;
  }

  /** Only its environment and its folder, which give the settings that no option overrides. */
  SubmitJvm withoutOptions() {
    return new SubmitJvm(singletonList(MAIN_CLASS), environment, folder);
  }

  /** Looks at a process, and then at its descendants. */
  static Optional<SubmitJvm> under(int root) {
    Proc proc = Proc.ofThisMachine();
    ListMultimap<Integer, Integer> children = ArrayListMultimap.create();
    for (int pid : proc.pids()) {
      proc.stat(pid).ifPresent(stat -> children.put(stat.parent, pid));
    }
    for (int pid : Traverser.<Integer>forGraph(children::get).breadthFirst(root)) {
      Path process = Paths.get("/proc/" + pid);
      List<String> words = RawText.wordsIn(process.resolve("cmdline")).orElse(emptyList());
      // Spark's script and its launcher have that class as an argument too.
      if (words.contains(MAIN_CLASS)
          && words.subList(0, words.indexOf(MAIN_CLASS)).stream()
              .noneMatch(
                  word -> word.endsWith("spark-class") || word.endsWith("spark.launcher.Main"))) {
        return Optional.of(at(process, words));
      }
    }
    return Optional.empty();
  }

  private static SubmitJvm at(Path process, List<String> words) {
    try {
      return new SubmitJvm(
          words,
          RawText.wordsIn(process.resolve("environ")).map(SubmitJvm::variables),
          process.resolve("cwd").toRealPath());
    } catch (IOException anotherUsers) {
      return new SubmitJvm(words, Optional.empty(), Paths.get(""));
    }
  }

  /** Reads words of the form NAME=VALUE. */
  static Map<String, String> variables(List<String> words) {
    Map<String, String> variables = new HashMap<>();
    for (String word : words) {
      List<String> parts = Splitter.on('=').limit(2).splitToList(word);
      variables.put(parts.get(0), Iterables.get(parts, 1, ""));
    }
    return variables;
  }
}
