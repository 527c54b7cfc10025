package io.github.yarncoroner.analysis.paste;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.analysis.log.KnownContainer;
import io.github.yarncoroner.analysis.log.KnownContainers;
import io.github.yarncoroner.analysis.log.LogFiles;
import io.github.yarncoroner.analysis.log.LogLines;
import io.github.yarncoroner.analysis.log.SectionReader;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.text.Lines;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Texts;
import io.github.yarncoroner.linux.kernel.KernelLogParser;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads diagnostics and logs of any mix, and sorts them into deaths and OOM kills. */
public final class PasteReader {
  private static final int MAX_KILLS = 100_000;
  // Container: container_1_0001_01_000002 on worker-01_8041
  private static final Pattern AGGREGATED =
      Pattern.compile("Container: (" + Ids.CONTAINER + ") on (\\S{1,255}?)(?:[_:]\\d{1,5})?");

  /** What else {@code yarn logs} prints around each log. */
  private static final Pattern ABOUT_LOG =
      Pattern.compile(
          "\\*{20,}|={20,}|Log ?(?:AggregationType|LastModifiedTime|Upload"
              + " Time|Length|Contents):.*");

  private final Signatures table;
  private final KnownContainers containers;
  private List<ApplicationEnd> applications = emptyList();
  private final List<OomKill> kills = new ArrayList<>();

  public PasteReader(Signatures table) {
    this.table = table;
    this.containers = new KnownContainers(table.search());
  }

  /**
   * Reads a file of unknown kind. If it or its folder is named after a container, it is its log.
   */
  public void read(String source, String path, InputStream in) throws IOException {
    Optional<String> id =
        Ids.containerIn(path.substring(Math.max(0, path.lastIndexOf("container_"))));
    String name = path.substring(path.lastIndexOf('/') + 1);
    if (name.equals(Finding.FILE) && id.isPresent()) {
      PostMortemReader file = new PostMortemReader(containers.withId(id.get()), table);
      Lines.read(in, file::accept);
      file.finish();
    }
    if (name.equals(Finding.FILE) || (id.isPresent() && !LogFiles.mayTellOfEnd(name))) {
      return;
    }
    Input input = new Input(source, id.map(containers::withId).orElse(null));
    try {
      Lines.read(in, input::accept);
    } finally {
      input.finish();
    }
  }

  /** Reads a text of unknown kind. */
  public void read(String source, String text) {
    new SectionReader(containers, containers.openSection(source, null)).readAll(text);
  }

  /** Call once, after all is read. */
  public List<Death> deaths(Given given) {
    Resolution resolution = new Resolution(containers, given);
    resolution.assignText();
    LoggedApplications logged = new LoggedApplications(containers.current());
    applications = logged.ends();
    List<KnownContainer> dead = resolution.dead();
    List<Death> deaths = new ArrayList<>();
    for (KnownContainer each : dead) {
      ImmutableDeath death = containers.deathOf(each);
      deaths.add(
          death
              .withApplicationLogsRead(logged.holdsLogsOf(each))
              .withUnchecked(Iterables.concat(inferred(each), death.unchecked())));
    }
    for (KnownContainer each : resolution.survivorsOfFailedTasks(dead)) {
      // Nothing else in its logs is about an end of its own.
      deaths.add(
          containers
              .deathOf(each)
              .withExcerpts()
              .withApplicationLogsRead(logged.holdsLogsOf(each)));
    }
    if (!deaths.isEmpty()) {
      return deaths;
    }
    // With nothing but a kernel log, a kill in a container's cgroup is all that is known of its
    // end.
    return kills.stream()
        .map(OomKill::containerId)
        .filter(
            id ->
                id.isPresent()
                    && (!given.containerId().isPresent() || id.equals(given.containerId())))
        .distinct()
        .map(
            id ->
                ImmutableDeath.builder()
                    .containerId(id)
                    .allocatedBytes(given.allocatedBytes())
                    .addUnchecked(
                        "Whether the container outlived this kill: the input holds only the"
                            + " kernel's side.")
                    .build())
        .collect(toList());
  }

  /** What the text doesn't say of a master, and so may be wrong. */
  private static List<String> inferred(KnownContainer container) {
    if (container.idIsInferred) {
      return singletonList(
          "Its id, which the text doesn't give. The one shown is its attempt's first container,"
              + " where an ApplicationMaster usually runs.");
    }
    return container.leads() && !container.launch.role().isPresent() && !container.watcher
        ? singletonList("Its role. An attempt's first container is usually its ApplicationMaster.")
        : emptyList();
  }

  /** Those whose master's own log was read. Ask after {@link #deaths}. */
  public List<ApplicationEnd> applications() {
    return applications;
  }

  public List<OomKill> kills() {
    return kills;
  }

  /** One file, which {@code yarn logs} may have made of many. */
  private final class Input {
    private final KernelLogParser kernel;
    private @Nullable SectionReader reader;
    private @Nullable PostMortemReader postMortem;
    private @Nullable KnownContainer aggregated;
    private boolean launchScript;

    Input(String source, @Nullable KnownContainer owner) {

      this.kernel = new KernelLogParser(source, this::killed);
      this.launchScript = source.endsWith("launch_container.sh");
      this.reader = new SectionReader(containers, containers.openSection(source, owner));
    }

    private void killed(OomKill kill) {
      if (kills.size() == MAX_KILLS) {
        throw new Problem(
            "The input holds more than " + Texts.count(MAX_KILLS, "OOM kill") + ".",
            "Give a shorter part of the kernel's log.");
      }
      kills.add(kill);
    }

    void accept(String line) {
      if (!Character.isDigit(line.charAt(0)) && readHeading(line)) {
        return;
      }
      if (aggregated == null) {
        kernel.accept(line);
      }
      if (postMortem != null) {
        postMortem.accept(line);
      }
      if (reader != null
          && (!launchScript || line.contains("exec "))
          && (aggregated != null || !isSystemLine(line))) {
        reader.accept(line);
      }
    }

    private boolean isSystemLine(String line) {
      return line.contains(" kernel: ") || line.contains("_memcg=") || line.contains("Task in /");
    }

    private boolean readHeading(String raw) {
      if (aggregated != null
          && !raw.startsWith("\tat ")
          && ABOUT_LOG.matcher(raw.trim()).matches()) {
        return true;
      }
      if (!raw.contains("Container: ") && !raw.contains("LogType:")) {
        return false;
      }
      String line = LogLines.clean(raw);
      Matcher container = AGGREGATED.matcher(line);
      if (container.matches()) {
        aggregated = containers.withId(container.group(1));
        aggregated.node = container.group(container.groupCount());
        open("log");
      } else if (aggregated != null && line.startsWith("LogType:")) {
        open(Texts.shorten(line.substring("LogType:".length()).trim(), 80));
      } else {
        return line.startsWith("End of LogType:");
      }
      return true;
    }

    private void open(String type) {
      close();
      launchScript = type.startsWith("launch_container");
      if (type.equals(Finding.FILE)) {
        postMortem = new PostMortemReader(requireNonNull(aggregated), table);
      } else if (!type.equals("log") && LogFiles.mayTellOfEnd(type)) {
        reader = new SectionReader(containers, containers.openSection(type, aggregated));
      }
    }

    private void close() {
      if (reader != null) {
        reader.finish();
        reader = null;
      }
      if (postMortem != null) {
        postMortem.finish();
        postMortem = null;
      }
    }

    void finish() {
      close();
      kernel.finish();
    }
  }
}
