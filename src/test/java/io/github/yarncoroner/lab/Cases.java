package io.github.yarncoroner.lab;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.github.yarncoroner.analysis.engine.Engine;
import io.github.yarncoroner.analysis.engine.Stories;
import io.github.yarncoroner.analysis.log.ContainerLogs;
import io.github.yarncoroner.analysis.log.LaunchCommands;
import io.github.yarncoroner.analysis.paste.Given;
import io.github.yarncoroner.analysis.paste.ImmutableGiven;
import io.github.yarncoroner.analysis.paste.PasteReader;
import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableMemory;
import io.github.yarncoroner.common.model.ImmutableVitals;
import io.github.yarncoroner.common.model.ProcessUse;
import io.github.yarncoroner.common.model.Sample;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.render.Screen;
import io.github.yarncoroner.common.render.StoryText;
import io.github.yarncoroner.common.text.Trouble;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.store.journal.Journal;
import io.github.yarncoroner.store.journal.StateFolder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Builds evidence and findings for tests, through the whole engine. */
public final class Cases {
  public static final String APPLICATION = "application_1700000000000_0001";
  public static final Instant NOON = Instant.parse("2026-05-02T12:00:00Z");
  public static final String EXECUTOR =
      "/usr/bin/java -Xmx2g org.apache.spark.executor.YarnCoarseGrainedExecutorBackend"
          + " --executor-id 1 --cores 1";

  private Cases() {}

  public static String container(int number) {
    return String.format("container_1700000000000_0001_01_%06d", number);
  }

  /** Each text is a file. "#2" in one stands for the second container's id. */
  public static List<Finding> explain(Given given, String... files) {
    return explain(Signatures.builtIn(), given, files);
  }

  public static List<Finding> explain(Signatures table, Given given, String... files) {
    PasteReader reader = read(table, files);
    return Engine.explain(reader.deaths(given), reader.kills(), table);
  }

  public static List<Story> stories(String... files) {
    PasteReader reader = read(Signatures.builtIn(), files);
    List<Death> deaths = reader.deaths(Given.NOTHING);
    return new Stories(Signatures.builtIn()).ofFiles(deaths, reader.kills(), reader.applications());
  }

  /** As show tells it, where YARN has no record of the application. */
  public static Story story(Finding... findings) {
    return new Stories(Signatures.builtIn())
        .tell(ApplicationEnd.unknown(Optional.of(APPLICATION)), List.of(findings), List.of())
        .orElseThrow();
  }

  /** On one line. */
  public static String text(Story story) {
    StringWriter text = new StringWriter();
    new StoryText(new Screen(new PrintWriter(text), false)).print(story);
    return CharMatcher.whitespace().trimAndCollapseFrom(text.toString(), ' ');
  }

  /** From events such as "pass 0.0/1; fail 2.3/1; stop", which give TASK.ATTEMPT/STAGE. */
  public static String executorLog(String events) {
    StringBuilder log = new StringBuilder();
    int second = 10;
    for (String event : Splitter.on("; ").split(events)) {
      String time = "26/05/02 12:00:" + second++;
      if (event.equals("stop")) {
        log.append(time + " INFO YarnCoarseGrainedExecutorBackend: Driver commanded a shutdown\n");
        continue;
      }
      String task = "task " + event.substring(5).replace("/", " in stage ") + ".0 (TID 7)";
      log.append(time + " INFO Executor: Running " + task + "\n");
      log.append(
          event.startsWith("pass")
              ? time + " INFO Executor: Finished " + task + ". 2093 bytes result sent to driver\n"
              : """
              %s ERROR Executor: Exception in %s
              org.apache.spark.api.python.PythonException: Traceback (most recent call last):
                File "/opt/jobs/geo.py", line 5, in country
              ModuleNotFoundError: No module named 'geoip2'
              """
                  .formatted(time, task));
    }
    return log.toString();
  }

  /** An executor that was stopped normally, after its last task had failed for good. */
  public static ImmutableFinding withFailedTask(int number) {
    return judge(
        witnessed(number, 0, EXECUTOR, "", executorLog("fail 0.3/1; stop"))
            .withAllocatedBytes(2 * GIB));
  }

  public static List<Death> deaths(Given given, String... files) {
    return read(Signatures.builtIn(), files).deaths(given);
  }

  private static PasteReader read(Signatures table, String... files) {
    PasteReader reader = new PasteReader(table);
    for (int i = 0; i < files.length; i++) {
      String text =
          Pattern.compile("(?<!\\))#(\\d)\\b")
              .matcher(files[i])
              .replaceAll(number -> container(Integer.parseInt(number.group(1))));
      try {
        reader.read("file" + i, "", new ByteArrayInputStream(text.getBytes(UTF_8)));
      } catch (IOException impossible) {
        throw new UncheckedIOException(impossible);
      }
    }
    return reader;
  }

  /** One log of one container, as yarn logs prints it. */
  public static String aggregated(int number, String name, String text) {
    return "Container: %s on w_8041\nLogType:%s\n%s\nEnd of LogType:%s\n"
        .formatted(container(number), name, text, name);
  }

  public static ImmutableGiven given(int number, int exitStatus) {
    return ImmutableGiven.builder().containerId(container(number)).exitStatus(exitStatus).build();
  }

  /** As the service has it: with the NodeManager's own status and a command. */
  public static ImmutableDeath witnessed(
      int number, int exitStatus, String command, String diagnostics, String stderr) {
    Signatures table = Signatures.builtIn();
    ContainerLogs logs =
        new ContainerLogs(table, container(number), LaunchCommands.parse(command, table.search()));
    logs.readDiagnostics(diagnostics);
    logs.readLog("stderr", stderr);
    return logs.death(exitStatus)
        .withWitnessed(true)
        .withExitStatus(exitStatus)
        .withNode("worker-" + number)
        .withUser("etl")
        .withStartedAt(NOON.minusSeconds(3600))
        .withFinishedAt(NOON.plusSeconds(number));
  }

  public static ImmutableFinding judge(Death death) {
    return Engine.judge(death, Signatures.builtIn(), new Redactor(List.of()));
  }

  public static ImmutableFinding finding(int number, Cause cause) {
    return ImmutableFinding.builder()
        .containerId(container(number))
        .applicationId(APPLICATION)
        .node("worker-01")
        .user("etl")
        .startedAt(NOON.minusSeconds(3600))
        .finishedAt(NOON)
        .exitStatus(1)
        .cause(cause)
        .confidence(Confidence.CERTAIN)
        .summary("It died.")
        .memory(ImmutableMemory.builder().allocatedBytes(2 * GIB).build())
        .build();
  }

  /** A finding of the size that a Spark executor's has, with a curve, evidence and advice. */
  public static ImmutableFinding typical() {
    List<Sample> curve =
        LongStream.range(0, 45)
            .mapToObj(i -> Sample.of(i * 30, Math.min(2 * GIB, 300 * MIB + i * 141_234_432)))
            .toList();
    return judge(
        witnessed(2, 143, EXECUTOR, "", "# java.lang.OutOfMemoryError: Java heap space")
            .withAllocatedBytes(2432 * MIB)
            .withVitals(
                ImmutableVitals.builder()
                    .samples(curve)
                    .addPeak(ProcessUse.of(7, "java", 2 * GIB))
                    .build()));
  }

  /** Adds them to the journal in a state folder, in order of time, as a node would. */
  public static void journal(Path folder, List<? extends Finding> findings) {
    Journal journal =
        new Journal(StateFolder.at(folder), GIB, Duration.ofDays(9), ServiceClock.SYSTEM);
    List<? extends Finding> inOrder =
        findings.stream()
            .sorted(comparing(each -> each.finishedAt().orElse(Instant.EPOCH)))
            .toList();
    for (List<? extends Finding> batch : Lists.partition(inOrder, 500)) {
      batch.forEach(journal::add);
      journal.flush();
    }
  }

  public static Trouble trouble(List<String> log) {
    return new Trouble(log::add, "recovered");
  }
}
