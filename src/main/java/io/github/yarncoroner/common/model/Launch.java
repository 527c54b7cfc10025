package io.github.yarncoroner.common.model;

import io.github.yarncoroner.common.text.Sizes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/** What a container's launch command, or failing that its logs, say that it is. */
@Value.Immutable
public interface Launch {
  static Launch unknown() {
    return ImmutableLaunch.builder().build();
  }

  Optional<Framework> framework();

  Optional<Role> role();

  Optional<String> executorId();

  /** The task attempt that it ran, by its framework's id. */
  Optional<String> task();

  /** The Tez vertex or Flink operator that the task belonged to. */
  Optional<String> vertex();

  /** The command's words, without the shell's quotes. Empty if the command was not seen. */
  List<String> words();

  /** The job's own settings, where they could be read. */
  Map<String, String> settings();

  default boolean is(Framework framework) {
    return framework().equals(Optional.of(framework));
  }

  default boolean mayBe(Framework framework) {
    return framework().orElse(framework) == framework;
  }

  default boolean is(Role role) {
    return role().equals(Optional.of(role));
  }

  /** Whether it is a Spark executor whose driver may run outside YARN. */
  default boolean mayServeAClient() {
    return is(Role.EXECUTOR) && !"cluster".equals(settings().get("spark.submit.deployMode"));
  }

  /** What follows {@code prefix} in the last word that has it, since the JVM takes the last. */
  default Optional<String> option(String prefix) {
    return words().stream()
        .filter(word -> word.startsWith(prefix))
        .reduce((first, last) -> last)
        .map(word -> word.substring(prefix.length()));
  }

  default Optional<Long> size(String prefix) {
    return option(prefix).flatMap(value -> Sizes.parse(value, 1));
  }

  default Optional<Long> heapBytes() {
    return size("-Xmx");
  }

  /** The word after {@code flag}. */
  default Optional<String> argument(String flag) {
    int at = words().indexOf(flag);
    return at < 0 || at + 1 == words().size() ? Optional.empty() : Optional.of(words().get(at + 1));
  }
}
