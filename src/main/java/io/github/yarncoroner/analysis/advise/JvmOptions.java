package io.github.yarncoroner.analysis.advise;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableAdvice;
import io.github.yarncoroner.common.model.Launch;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A setting of JVM options. A new value replaces the old, so it must keep the job's others. */
final class JvmOptions {
  /** What Hadoop, Tez and their default settings put in a command. */
  private static final Pattern HADOOPS =
      Pattern.compile(
          "-server|-Djava\\.io\\.tmpdir=.*|-Djava\\.net\\.preferIPv4Stack=true|-Dhadoop\\.metrics\\.log\\.level=.*"
              + "|-Dlog4j\\.configuration=(?:tez-)?container-log4j\\.properties|-Dlog4j\\.configuratorClass=.*"
              + "|-Dyarn\\.app\\..*|-D(?:hadoop|tez)\\.root\\.log.*|-Dsun\\.nio\\.ch\\.bugLevel=.*"
              + "|--add-exports=java\\.base/sun\\.net\\.(?:dns|util)=ALL-UNNAMED");

  private static final Pattern SPARKS =
      Pattern.compile(
          "-server|-Xmx.*|-Djava\\.io\\.tmpdir=.*|-Dspark\\..*|-XX:OnOutOfMemoryError=kill.*|-XX:\\+IgnoreUnrecognizedVMOptions"
              + "|--add-opens=java\\.base/(?:java\\.(?:lang(?:\\.invoke|\\.reflect)?|io|net|nio|util(?:\\.concurrent(?:\\.atomic)?)?)"
              + "|jdk\\.internal\\.ref|sun\\.(?:nio\\.ch|nio\\.cs|security\\.action|util\\.calendar))=ALL-UNNAMED"
              + "|--add-opens=java\\.security\\.jgss/sun\\.security\\.krb5=ALL-UNNAMED|--add-modules=jdk\\.incubator\\.vector"
              + "|-Djdk\\.reflect\\.useDirectMethodHandle=.*|-Djava\\.net\\.preferIPv6Addresses=.*|-Dio\\.netty\\.tryReflectionSetAccessible=true");

  private static final String FOLDER = "/application_\\d+_\\d+/" + Ids.CONTAINER;
  private static final Splitter OUTSIDE_QUOTES =
      Splitter.onPattern("\\s+(?=(?:[^\"']*[\"'][^\"']*[\"'])*[^\"']*$)").omitEmptyStrings();

  private final String setting;
  private final List<String> options;
  private final boolean known;

  /** The job's own value of {@code setting}, or failing that what its command shows of it. */
  JvmOptions(Launch launch, String setting) {
    this.setting = setting;
    String own = launch.settings().get(setting);
    this.options = own != null ? OUTSIDE_QUOTES.splitToList(own) : inCommand(launch);
    this.known = own != null || !launch.words().isEmpty();
  }

  private static List<String> inCommand(Launch launch) {
    Set<String> options = new LinkedHashSet<>();
    Pattern added = launch.is(Framework.SPARK) ? SPARKS : HADOOPS;
    List<String> words = launch.words();
    for (int i = 1; i < words.size() && !words.get(i).startsWith("org.apache."); i++) {
      String word = words.get(i);
      if (word.matches("--add-(?:opens|exports|modules|reads)") && i + 1 < words.size()) {
        word += "=" + words.get(++i);
      }
      if (word.startsWith("-")
          && !word.matches("-cp|-classpath")
          && !added.matcher(word).matches()) {
        String restored = withPlaceholders(word);
        options.add(restored.contains(" ") ? '"' + restored + '"' : restored);
      }
    }
    return new ArrayList<>(options);
  }

  /**
   * The dead container's folders are gone, and a JVM refuses to start with a log in one of them.
   */
  private static String withPlaceholders(String word) {
    return word.replaceAll("/[^\\s=:,]*/appcache" + FOLDER, "{{PWD}}")
        .replaceAll("/[^\\s=:,]*" + FOLDER, "<LOG_DIR>")
        .replaceAll("attempt_\\d+_\\d+_[mr]_\\d+_\\d+", "@taskid@");
  }

  /** Advice to set one option, in place of any that begins with {@code prefix}. */
  ImmutableAdvice set(String prefix, String value, String why) {
    String suggested =
        Stream.concat(
                options.stream().filter(each -> !each.startsWith(prefix)),
                Stream.of(prefix + value))
            .collect(joining(" "));
    String caveat =
        !known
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
