package io.github.yarncoroner.cli.retry;

import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Streams;
import io.github.yarncoroner.common.text.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The command line of one of Spark's launchers, whose settings can be read and changed. */
final class SubmitCommand {
  /** The options of spark-submit that take a value, beside those of {@link #SETTING_OF_FLAG}. */
  private static final Pattern WITH_VALUE =
      Pattern.compile(
          "-c|--(?:conf|(?:extra-)?properties-file|name|class|queue|jars|files|py-files|archives|(?:exclude-)?packages"
              + "|repositories|driver-(?:cores|class-path|library-path)|num-executors|total-executor-cores"
              + "|principal|keytab|proxy-user|remote)");

  private static final ImmutableMap<String, String> SETTING_OF_FLAG =
      ImmutableMap.of(
          "--executor-memory", "spark.executor.memory",
          "--executor-cores", "spark.executor.cores",
          "--driver-memory", "spark.driver.memory",
          "--driver-java-options", "spark.driver.extraJavaOptions",
          "--deploy-mode", "spark.submit.deployMode",
          "--master", "spark.master");

  private static final ImmutableSet<String> WITHOUT_VALUE =
      ImmutableSet.of(
          "--verbose", "-v", "--supervise", "--load-spark-defaults", "--help", "-h", "--version");

  /** The launcher, and the words before it. */
  final List<String> program;

  private final List<Option> options;
  private final List<String> job;

  private static final class Option {
    final String flag;
    final String value;
    final List<String> words;

    Option(String flag, String value, List<String> words) {
      this.flag = flag;
      this.value = value;
      this.words = words;
    }

    static Option of(String flag, String value) {
      return new Option(flag, value, asList(flag, value));
    }

    boolean isConf() {
      return (flag.equals("--conf") || flag.equals("-c")) && value.contains("=");
    }

    /** The name of the setting that it gives, or "". */
    String setting() {
      return isConf()
          ? value.substring(0, value.indexOf('='))
          : SETTING_OF_FLAG.getOrDefault(flag, "");
    }

    String settingsValue() {
      return isConf() ? value.substring(value.indexOf('=') + 1) : value;
    }
  }

  private SubmitCommand(List<String> program, List<Option> options, List<String> job) {
    this.program = program;
    this.options = options;
    this.job = job;
  }

  /** Empty unless it runs one of Spark's launchers, and nothing else. */
  static Optional<SubmitCommand> parse(List<String> words) {
    int at = Launchers.indexIn(words);
    if (at < 0) {
      return Optional.empty();
    }
    boolean mixed = !words.get(at).matches("(?s).*(?:submit|example)[^/]*");
    return Optional.of(of(words.subList(0, at + 1), words.subList(at + 1, words.size()), mixed));
  }

  /**
   * With {@code mixed}, as for spark-sql and the shells, Spark's options can follow the program's
   * own.
   */
  static SubmitCommand of(List<String> program, List<String> arguments, boolean mixed) {
    List<Option> options = new ArrayList<>();
    int at = 0;
    while (at < arguments.size() && (mixed || arguments.get(at).startsWith("-"))) {
      String word = arguments.get(at);
      int equals = word.startsWith("--") ? word.indexOf('=') : -1;
      Option option =
          equals > 0
              ? new Option(
                  word.substring(0, equals), word.substring(equals + 1), singletonList(word))
              : (mixed ? !takesValue(word) : WITHOUT_VALUE.contains(word))
                      || at + 1 == arguments.size()
                  ? new Option(word, "", singletonList(word))
                  : Option.of(word, arguments.get(at + 1));
      options.add(option);
      at += option.words.size();
    }
    return new SubmitCommand(program, options, arguments.subList(at, arguments.size()));
  }

  private static boolean takesValue(String flag) {
    return SETTING_OF_FLAG.containsKey(flag) || WITH_VALUE.matcher(flag).matches();
  }

  /** The launcher's name, without its folder. */
  String launcher() {
    return program.get(program.size() - 1).replaceFirst("(?s).*/", "");
  }

  boolean isSql() {
    return launcher().contains("sql");
  }

  /** The words that are not Spark's: the job's file and its arguments, or a shell's own options. */
  List<String> jobWords() {
    return Streams.concat(
            options.stream()
                .filter(option -> !takesValue(option.flag) && !WITHOUT_VALUE.contains(option.flag))
                .flatMap(option -> option.words.stream()),
            job.stream())
        .collect(toList());
  }

  /** The last value counts. A flag outranks --conf, except for the driver's, which rank alike. */
  Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    options.forEach(option -> settings.put(option.setting(), option.settingsValue()));
    options.stream()
        .filter(option -> !option.isConf() && !option.flag.startsWith("--driver-"))
        .forEach(option -> settings.put(option.setting(), option.value));
    settings.remove("");
    return settings;
  }

  /** The last value of a flag, which is "" for one that takes none. */
  Optional<String> flag(String name) {
    return Streams.findLast(options.stream().filter(option -> option.flag.equals(name)))
        .map(option -> option.value);
  }

  SubmitCommand with(Map<String, String> settings) {
    List<Option> changed = new ArrayList<>(options);
    changed.removeIf(option -> settings.containsKey(option.setting()));
    settings.forEach((name, value) -> changed.add(optionFor(name, value)));
    return new SubmitCommand(program, changed, job);
  }

  /** The words that give these settings, as they could be pasted into a shell. */
  String describe(Map<String, String> settings) {
    return settings.entrySet().stream()
        .flatMap(each -> optionFor(each.getKey(), each.getValue()).words.stream())
        .map(Texts::forShell)
        .collect(joining(" "));
  }

  /** The setting's flag if the command uses that, or else --conf. */
  private Option optionFor(String name, String value) {
    return options.stream()
        .filter(option -> !option.isConf() && option.setting().equals(name))
        .findFirst()
        .map(option -> Option.of(option.flag, value))
        .orElse(Option.of("--conf", name + "=" + value));
  }

  List<String> words() {
    List<String> words = new ArrayList<>(program);
    options.forEach(option -> words.addAll(option.words));
    words.addAll(job);
    return words;
  }
}
