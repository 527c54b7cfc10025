package io.github.yarncoroner.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import io.github.yarncoroner.common.model.Story;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An ended application's story from {@code show}, and from {@code yarn logs | coroner explain}.
 *
 * @param shown what {@code show} printed, on one line
 * @param explained what {@code explain} printed, on one line
 */
public record BothStories(Optional<Story> story, String shown, String explained) {
  /** Fails unless both tell the same. It keeps their text in target/stories, for a look. */
  public static BothStories of(Lab lab, String application, String name) throws Exception {
    lab.finalStatus(application);
    lab.awaitSettled();
    Path logs = yarnLogs(lab, application);
    Optional<Story> story =
        lab.coroner("show", "--json", application).json(Story.class).stream().findFirst();
    Optional<Story> fromLogs =
        lab.coroner("explain", "--story", "--json", logs.toString()).json(Story.class).stream()
            .findFirst();
    String shown = lab.coroner("show", application).checked();
    String explained = Shell.sh("cat " + logs + " | " + Lab.JAVA + " -jar " + Lab.JAR + " explain");
    Path kept = Files.createDirectories(Path.of("target/stories"));
    Files.writeString(kept.resolve(name + ".txt"), shown + "\n=== explain\n" + explained + "\n");
    Files.copy(logs, kept.resolve(name + ".logs"), StandardCopyOption.REPLACE_EXISTING);

    assertThat(gist(fromLogs)).as(shown + explained).isEqualTo(gist(story));
    assertThat(explained).doesNotContain(application + " | coroner explain");
    return new BothStories(story, oneLine(shown), oneLine(explained));
  }

  /** Waits for an application's logs to be aggregated, and saves what "yarn logs" prints. */
  private static Path yarnLogs(Lab lab, String application) throws Exception {
    Lab.eventually()
        .until(
            () ->
                lab.report(application)
                    .get("logAggregationStatus")
                    .getAsString()
                    .equals("SUCCEEDED"));
    Shell.Result printed =
        Shell.run(
            Map.of(),
            List.of(
                lab.cluster.javaHome.resolve("bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                lab.cluster.confDir() + ":" + lab.cluster.classpath,
                "org.apache.hadoop.yarn.client.cli.LogsCLI",
                "-applicationId",
                application));
    return Files.writeString(lab.cluster.folder().resolve(application + ".txt"), printed.checked());
  }

  /**
   * Stops that were no fault are left out, since most leave no trace in the logs. So are the JVM
   * options that the advice only keeps: the logs don't show which the cluster added to the job's.
   */
  private static List<Object> gist(Optional<Story> told) {
    return told.filter(story -> !story.cause().isBenign())
        .map(
            story ->
                List.of(
                    story.cause(),
                    story.first().role(),
                    story.first().vertex(),
                    story.first().errorKind(),
                    Lists.transform(story.conf(), line -> line.replaceFirst("=.* (?=-X)", "=")),
                    story.mode(),
                    Lists.transform(
                        story.dags(), dag -> List.of(dag.number(), dag.name(), dag.state())),
                    story.findings().stream()
                        .filter(each -> !each.cause().isBenign())
                        .map(each -> each.id() + " " + each.cause())
                        .sorted()
                        .toList()))
        .orElse(List.of());
  }

  private static String oneLine(String text) {
    return CharMatcher.whitespace().trimAndCollapseFrom(text, ' ');
  }

  public List<String> texts() {
    return List.of(shown, explained);
  }
}
