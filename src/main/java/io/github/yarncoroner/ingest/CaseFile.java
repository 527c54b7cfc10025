package io.github.yarncoroner.ingest;

import static java.util.stream.Collectors.toList;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.github.yarncoroner.kernel.KernelLogParser;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Ids;
import io.github.yarncoroner.model.ImmutableDeath;
import io.github.yarncoroner.model.Launch;
import io.github.yarncoroner.model.Lines;
import io.github.yarncoroner.model.OomKill;
import io.github.yarncoroner.model.Problem;
import io.github.yarncoroner.model.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads diagnostics and logs of any mix, and sorts them into deaths and OOM kills. */
public final class CaseFile {
  private static final int MAX_KILLS = 100_000;
  // Container: container_1_0001_01_000002 on worker-01_8041
  private static final Pattern AGGREGATED =
      Pattern.compile("Container: (" + Ids.CONTAINER + ") on (\\S{1,255}?)(?:[_:]\\d{1,5})?");

  private final Dossiers dossiers = new Dossiers();
  private final List<Section> sections = new ArrayList<>();
  private final List<OomKill> kills = new ArrayList<>();

  /** Reads a file of unknown kind. If its path holds a container's id, it is that container's. */
  public void read(String source, String path, InputStream in) throws IOException {
    int folder = path.lastIndexOf("/container_");
    Optional<String> id = folder < 0 ? Optional.empty() : Ids.containerIn(path.substring(folder));
    // A file that is only named after a container may as well be a driver's report of it.
    boolean inFolder =
        folder >= 0 && path.indexOf('/', folder + 1) > 0 && !path.contains("diagnostics");
    Input input =
        new Input(source, id.filter(unused -> inFolder).map(dossiers::container).orElse(null));
    Lines.read(in, input::accept);
    input.finish();
  }

  /** Reads a log that a container wrote, in which a kernel's line would only be a claim. */
  public void readLog(String containerId, String source, String text) {
    readWhole(new Section(source, dossiers.open(), dossiers.container(containerId)), text);
  }

  public void readDiagnostics(String containerId, String text) {
    Section section = new Section("diagnostics", dossiers.open(), dossiers.container(containerId));
    section.diagnostics = true;
    readWhole(section, text);
  }

  public void knowLaunch(String containerId, Launch launch) {
    dossiers.container(containerId).sawLaunch(launch);
  }

  private void readWhole(Section section, String text) {
    SectionReader reader = new SectionReader(dossiers, sections, section);
    Splitter.on(CharMatcher.anyOf("\r\n")).omitEmptyStrings().split(text).forEach(reader::accept);
    reader.finish();
  }

  /** Call once, after all is read. */
  public List<Death> deaths(Given given) {
    List<Death> deaths = new Resolution(dossiers, sections, given).deaths();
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

  public List<OomKill> kills() {
    return kills;
  }

  /** One file, which {@code yarn logs} may have made of many. */
  private final class Input {
    private final KernelLogParser kernel;
    private @Nullable SectionReader reader;
    private @Nullable Dossier aggregated;
    private boolean launchScript;

    Input(String source, @Nullable Dossier owner) {

      this.kernel = new KernelLogParser(source, this::killed);
      this.reader =
          new SectionReader(dossiers, sections, new Section(source, dossiers.open(), owner));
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
      if (!raw.contains("Container: ") && !raw.contains("LogType:")) {
        return false;
      }
      String line = LogLines.clean(raw);
      Matcher container = AGGREGATED.matcher(line);
      if (container.matches()) {
        aggregated = dossiers.container(container.group(1));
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
      if (!type.equals("log") && !type.equals("directory.info")) {
        reader =
            new SectionReader(dossiers, sections, new Section(type, dossiers.open(), aggregated));
      }
    }

    private void close() {
      if (reader != null) {
        reader.finish();
        reader = null;
      }
    }

    void finish() {
      close();
      kernel.finish();
    }
  }
}
