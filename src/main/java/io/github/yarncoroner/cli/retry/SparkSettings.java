package io.github.yarncoroner.cli.retry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.emptyList;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Sizes;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/** The settings that a run had, from every place where spark-submit looks for them. */
final class SparkSettings {
  private static final ImmutableMap<String, String> SETTING_OF_VARIABLE =
      ImmutableMap.of(
          "SPARK_DRIVER_MEMORY", "spark.driver.memory",
          "SPARK_EXECUTOR_MEMORY", "spark.executor.memory",
          "SPARK_EXECUTOR_CORES", "spark.executor.cores",
          "DEPLOY_MODE", "spark.submit.deployMode");

  private static final ImmutableList<String> JAVA_OPTION_VARIABLES =
      ImmutableList.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  /** A JVM that lives this long is always seen, if it runs on this machine. */
  private static final Duration TIME_TO_SEE_JVM = Duration.ofSeconds(5);

  private final Map<String, String> values = new HashMap<>();
  private final Map<String, String> environment = new HashMap<>();
  private final List<String> javaOptions;

  /** Present if only the command line's settings are known, and says why. */
  private Optional<String> unread = Optional.empty();

  SparkSettings(SubmitCommand command, Run run, Map<String, String> ownEnvironment) {
    this(
        command,
        run.jvm(),
        () ->
            run.jvm().isPresent()
                ? environmentOf(run.jvm().get())
                : environmentOfUnseenJvm(command, run, ownEnvironment));
  }

  /**
   * As far as they show before it runs: spark-env.sh or a site's launcher may still add to them.
   */
  static SparkSettings beforeRun(SubmitCommand command, Map<String, String> ownEnvironment) {
    return new SparkSettings(
        command, Optional.empty(), () -> environmentOfLauncher(command, ownEnvironment));
  }

  private interface Environment {
    Map<String, String> read() throws IOException;
  }

  private SparkSettings(SubmitCommand command, Optional<SubmitJvm> jvm, Environment variables) {
    javaOptions = jvm.map(seen -> seen.javaOptions).orElse(emptyList());
    SubmitCommand actual =
        jvm.filter(seen -> !seen.arguments.isEmpty())
            .map(seen -> SubmitCommand.of(command.program, seen.arguments, false))
            .orElse(command);
    try {
      environment.putAll(variables.read());
      Map<String, String> inFiles =
          readFiles(actual, jvm.map(seen -> seen.folder).orElse(Paths.get("")));
      SETTING_OF_VARIABLE.forEach(
          (variable, name) ->
              Optional.ofNullable(environment.get(variable))
                  .ifPresent(value -> values.put(name, value)));
      values.putAll(inFiles);
    } catch (IOException | IllegalArgumentException failure) {
      unread =
          Optional.of(
              failure.getMessage()
                  + (failure instanceof FileSystemException ? " can't be read" : ""));
    }
    values.putAll(command.settings());
    values.putAll(actual.settings());
    if (!isClusterMode()) {
      Launch driver = ImmutableLaunch.builder().words(javaOptions).build();
      driver.heapBytes().ifPresent(heap -> values.put("spark.driver.memory", Sizes.withUnit(heap)));
    }
  }

  private static Map<String, String> environmentOf(SubmitJvm jvm) throws IOException {
    return jvm.environment.orElseThrow(() -> new IOException("spark-submit ran as another user"));
  }

  private static Map<String, String> environmentOfLauncher(
      SubmitCommand command, Map<String, String> own) throws IOException {
    List<String> before = command.program.subList(0, command.program.size() - 1);
    if (Launchers.runElsewhere(before)) {
      throw new IOException("spark-submit ran through " + before.get(0));
    }
    Map<String, String> expected = new HashMap<>(own);
    expected.putAll(SubmitJvm.variables(before));
    if (expected.getOrDefault("SPARK_HOME", "").isEmpty()) {
      expected.put(
          "SPARK_HOME",
          homeOf(command.program.get(command.program.size() - 1), expected).toString());
    }
    return expected;
  }

  /** What Spark's own scripts would have passed to it, if nothing else may have had a say. */
  private static Map<String, String> environmentOfUnseenJvm(
      SubmitCommand command, Run run, Map<String, String> own) throws IOException {
    Map<String, String> expected = environmentOfLauncher(command, own);
    List<String> before = command.program.subList(0, command.program.size() - 1);
    if (!before.isEmpty()
        && !String.join("\0", before).matches("(?s)(?:[\\w/]*/)?env(?:\0\\w+=[^\0]*)*")) {
      throw new IOException("spark-submit ran through " + before.get(0));
    }
    Path script = confFolder(expected).resolve("spark-env.sh");
    if (Files.exists(script)
        && Files.readAllLines(script, ISO_8859_1).stream()
            .anyMatch(line -> !line.matches("\\s*(?:#.*)?"))) {
      throw new IOException(script + " may set it");
    }
    if (!Files.exists(script.getParent())
        && run.startedAt().plus(TIME_TO_SEE_JVM).isBefore(run.endedAt())) {
      throw new IOException("spark-submit's JVM was not seen on this machine");
    }
    return expected;
  }

  private static Path homeOf(String program, Map<String, String> environment) throws IOException {
    Path script =
        program.contains("/")
            ? Paths.get(program)
            : Splitter.on(':')
                .splitToStream(environment.getOrDefault("PATH", ""))
                .map(folder -> Paths.get(folder, program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElse(Paths.get(program));
    return script.toRealPath().resolveSibling("..").normalize();
  }

  private static Path confFolder(Map<String, String> environment) {
    String named = environment.getOrDefault("SPARK_CONF_DIR", "");
    return named.isEmpty()
        ? Paths.get(environment.getOrDefault("SPARK_HOME", ""), "conf")
        : Paths.get(named);
  }

  private Map<String, String> readFiles(SubmitCommand command, Path folder) throws IOException {
    if (command.flag("--extra-properties-file").isPresent()) {
      throw new IOException("retry doesn't read --extra-properties-file");
    }
    Optional<String> named = command.flag("--properties-file");
    Path defaults = folder.resolve(confFolder(environment)).resolve("spark-defaults.conf");
    Properties properties = new Properties();
    if ((!named.isPresent() || command.flag("--load-spark-defaults").isPresent())
        && !Files.notExists(defaults)) {
      load(properties, defaults);
    }
    if (named.isPresent()) {
      load(properties, folder.resolve(named.get()));
    }
    return Maps.transformValues(Maps.fromProperties(properties), String::trim);
  }

  private static void load(Properties properties, Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new FileSystemException(file.toString());
    }
    properties.load(new StringReader(new String(Files.readAllBytes(file), UTF_8)));
  }

  /**
   * Empty if it was not set.
   *
   * @throws Problem if that is not known
   */
  Optional<String> get(String name) {
    if (!isKnown(name)) {
      throw new Problem(
          "It is not known what " + name + " was, because " + unread.orElse("") + ".",
          "Give it on the command line.");
    }
    return getIfKnown(name);
  }

  boolean isKnown(String name) {
    return values.containsKey(name) || !unread.isPresent();
  }

  Optional<String> getIfKnown(String name) {
    return Optional.ofNullable(values.get(name));
  }

  boolean isClusterMode() {
    return "cluster".equals(values.get("spark.submit.deployMode"))
        || "yarn-cluster".equals(values.get("spark.master"));
  }

  /**
   * Every list of options that a role's JVM may have been given. {@code role} is its settings'
   * prefix.
   */
  List<String> javaOptionLists(String role) {
    List<String> lists = new ArrayList<>();
    lists.add(values.getOrDefault(role + "defaultJavaOptions", ""));
    boolean runsHere = role.equals(SparkSizes.DRIVER) && !isClusterMode();
    String prefix =
        role.equals(SparkSizes.EXECUTOR) ? "spark.executorEnv." : "spark.yarn.appMasterEnv.";
    for (String variable : JAVA_OPTION_VARIABLES) {
      lists.add(
          runsHere
              ? environment.getOrDefault(variable, "")
              : values.getOrDefault(prefix + variable, ""));
    }
    if (runsHere) {
      lists.add(environment.getOrDefault("SPARK_SUBMIT_OPTS", ""));
      javaOptions.stream().filter(word -> word.startsWith("-XX:")).forEach(lists::add);
    }
    return lists;
  }

  /** The values that the job may print, and that retry must not repeat. */
  List<String> secrets() {
    return ImmutableList.copyOf(
        Iterables.concat(Redactor.secretsIn(values), Redactor.secretsIn(environment)));
  }
}
