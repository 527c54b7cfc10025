package io.github.yarncoroner.advise;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.model.Advice;
import io.github.yarncoroner.model.Framework;
import io.github.yarncoroner.model.ImmutableAdvice;
import io.github.yarncoroner.model.Launch;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A setting of JVM options. A new value replaces the old, so it must keep the user's others. */
final class JvmOptions {
  /** What frameworks add by themselves. */
  private static final Pattern INJECTED =
      Pattern.compile(
          "-server|-Djava\\.io\\.tmpdir=.*|-Dspark\\..*|-XX:OnOutOfMemoryError=.*|-XX:\\+IgnoreUnrecognizedVMOptions"
              + "|--add-opens=java\\.(?:base|security\\.jgss)/.*=ALL-UNNAMED|--add-modules=jdk\\.incubator\\.vector|-Djdk\\.reflect\\.useDirectMethodHandle=.*"
              + "|-Djava\\.net\\.preferIPv6Addresses=.*|-Dlog4j\\.configuration=(?:tez-)?container-log4j\\.properties|-Dlog4j\\.configuratorClass=.*"
              + "|-Dyarn\\.app\\..*|-D(?:hadoop|tez)\\.root\\.log.*|-Dio\\.netty\\.tryReflectionSetAccessible=true");

  private final List<String> options;
  private final boolean read;

  private JvmOptions(List<String> options, boolean read) {
    this.options = options;
    this.read = read;
  }

  /** The user's own, as far as the command shows them. Spark refuses -Xmx among them. */
  static JvmOptions of(Launch launch) {
    Set<String> options = new LinkedHashSet<>();
    for (String word : Iterables.skip(launch.words(), 1)) {
      if (word.startsWith("org.apache.")) {
        break;
      }
      boolean isOption = word.startsWith("-") && !word.equals("-cp") && !word.equals("-classpath");
      if (isOption
          && !INJECTED.matcher(word).matches()
          && !(launch.is(Framework.SPARK) && word.startsWith("-Xmx"))) {
        options.add(word.contains(" ") ? '"' + word + '"' : word);
      }
    }
    return new JvmOptions(new ArrayList<>(options), !launch.words().isEmpty());
  }

  /** Advice to set one option, in place of any that begins with {@code prefix}. */
  ImmutableAdvice set(String setting, String prefix, String value, String why) {
    String suggested =
        Stream.concat(
                options.stream().filter(each -> !each.startsWith(prefix)),
                Stream.of(prefix + value))
            .collect(joining(" "));
    String caveat =
        !read
            ? " Keep the options that are already there."
            : suggested.contains("[redacted]")
                ? " Put your own values back where it says [redacted]."
                : "";
    return Advice.toOwner(why + caveat)
        .withSetting(setting)
        .withSuggested(suggested)
        .withCurrent(options.isEmpty() ? Optional.empty() : Optional.of(String.join(" ", options)));
  }
}
