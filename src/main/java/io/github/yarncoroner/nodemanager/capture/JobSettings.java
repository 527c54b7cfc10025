package io.github.yarncoroner.nodemanager.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.io.ByteStreams;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.text.Sizes;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the settings that Spark, MapReduce and Flink link into each container's folder. The link
 * may lead anywhere, so only numbers, the deploy mode and JVM options are taken.
 */
final class JobSettings {
  private static final int MAX_BYTES = 1024 * 1024;
  private static final int MAX_SETTINGS = 50;
  private static final int MAX_VALUE = 4000;

  private static final Pattern SPARK_SIZE =
      Pattern.compile(
          "spark\\.(?:[a-z.]{1,30}(?:[mM]emory|[mM]emoryOverhead|OverheadFactor)|memory\\.offHeap\\.size|sql\\.autoBroadcastJoinThreshold|app\\.submitTime|task\\.maxFailures|submit\\.deployMode)");
  private static final List<String> SPARK_OPTIONS =
      ImmutableList.of(
          "spark.executor.extraJavaOptions",
          "spark.driver.extraJavaOptions",
          "spark.yarn.am.extraJavaOptions");
  private static final Pattern MAPREDUCE_OPTIONS =
      Pattern.compile(
          "<name>(mapreduce\\.(?:map|reduce)\\.java\\.opts|mapred\\.child\\.java\\.opts|yarn\\.app\\.mapreduce\\.am\\.command-opts)</name>\\s*<value>([^<]{0,4000})</value>");

  private static final Pattern FLINK_LINE =
      Pattern.compile("(?m)^( {0,40})([\\w.-]{1,100}): *['\"]?([^'\"\\s#][^'\"\\r\\n#]{0,20})?");
  private static final Pattern FLINK_SIZE =
      Pattern.compile(
          "(?:task|job)manager\\.memory\\.(?:process|flink|managed|(?:task\\.)?heap)\\.size");

  private JobSettings() {}

  /** Empty where only the job's user can read them. */
  static Map<String, String> in(Path workDir, Framework framework) {
    try {
      switch (framework) {
        case SPARK:
          return ofSpark(read(workDir.resolve("__spark_conf__/__spark_conf__.properties")));
        case FLINK:
          return ofFlink(
              read(workDir.resolve("flink-conf.yaml"))
                  + "\n"
                  + read(workDir.resolve("config.yaml")));
        default:
          return ofMapReduce(read(workDir.resolve("job.xml")));
      }
    } catch (IOException | IllegalArgumentException closedOrDamaged) {
      return Collections.emptyMap();
    }
  }

  private static String read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return "";
    }
    try (InputStream in = ByteStreams.limit(Files.newInputStream(file), MAX_BYTES)) {
      return new String(ByteStreams.toByteArray(in), UTF_8);
    }
  }

  /** From Flink 1.19 on the names are nested. The older file looks like YAML, but may not be. */
  private static Map<String, String> ofFlink(String text) {
    Map<String, String> settings = new HashMap<>();
    NavigableMap<Integer, String> namesByIndent = new TreeMap<>();
    for (Matcher line = FLINK_LINE.matcher(text); line.find(); ) {
      int indent = line.group(1).length();
      namesByIndent.tailMap(indent).clear();
      namesByIndent.put(indent, line.group(2));
      String name = String.join(".", namesByIndent.values());
      if (FLINK_SIZE.matcher(name).matches() && line.group(3) != null) {
        Sizes.parse(line.group(3), 1).ifPresent(bytes -> settings.put(name, Sizes.withUnit(bytes)));
      }
    }
    return settings;
  }

  private static Map<String, String> ofSpark(String text) throws IOException {
    Properties all = new Properties();
    all.load(new StringReader(text));
    Map<String, String> settings = new HashMap<>();
    if (all.isEmpty()) {
      return settings;
    }
    all.stringPropertyNames().stream()
        .filter(
            name ->
                SPARK_SIZE.matcher(name).matches()
                    && all.getProperty(name).matches("-?[\\d.]{1,16}[a-zA-Z]{0,2}|client|cluster"))
        .limit(MAX_SETTINGS)
        .forEach(name -> settings.put(name, all.getProperty(name)));
    SPARK_OPTIONS.stream()
        .filter(name -> all.getProperty(name, "").length() <= MAX_VALUE)
        .forEach(name -> settings.put(name, all.getProperty(name, "")));
    return settings;
  }

  private static Map<String, String> ofMapReduce(String text) {
    Map<String, String> settings = new HashMap<>();
    for (Matcher setting = MAPREDUCE_OPTIONS.matcher(text); setting.find(); ) {
      settings.put(
          setting.group(1),
          setting
              .group(2)
              .replace("&lt;", "<")
              .replace("&gt;", ">")
              .replace("&quot;", "\"")
              .replace("&amp;", "&"));
    }
    if (text.endsWith("</configuration>") || text.endsWith("</configuration>\n")) {
      // The older name stands for both kinds of task.
      String shared = Strings.nullToEmpty(settings.remove("mapred.child.java.opts"));
      settings.putIfAbsent("mapreduce.map.java.opts", shared);
      settings.putIfAbsent("mapreduce.reduce.java.opts", shared);
    }
    return settings;
  }
}
