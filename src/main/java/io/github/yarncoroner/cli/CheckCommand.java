package io.github.yarncoroner.cli;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.github.yarncoroner.common.model.AlertState;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.store.journal.StateFolder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** This node's alert state, as a Nagios plugin. */
@Command(
    name = "check",
    exitCodeOnInvalidInput = CheckCommand.UNKNOWN,
    exitCodeOnExecutionException = CheckCommand.UNKNOWN,
    description =
        "Print this node's alert state. Exits 0 for OK, 1 for WARNING, 2 for CRITICAL and 3 for"
            + " UNKNOWN.")
final class CheckCommand implements Callable<Integer> {
  static final int UNKNOWN = 3;
  private static final List<String> STATES =
      ImmutableList.of("OK", "WARNING", "CRITICAL", "UNKNOWN");

  @Mixin private final Output output = new Output();

  @Mixin private final OwnNode node = new OwnNode();

  @Override
  public Integer call() {
    AlertState state;
    Optional<String> unwritable;
    try {
      Path folder = node.folder();
      unwritable = StateFolder.at(folder).whyUnwritable();
      state = OwnNode.ofRunningService(folder, !unwritable.isPresent());
    } catch (Problem problem) {
      return print(UNKNOWN, problem.line(), emptyList(), Collections.emptyMap());
    }
    List<AlertState.Firing> firing = state.firing();
    List<String> faults =
        firing.stream().map(alert -> alert.condition() + ": " + alert.summary()).collect(toList());
    if (unwritable.isPresent() || state.measures().getOrDefault("state_writable", 1L) == 0) {
      faults.add(unwritable(unwritable.orElse("its last write failed")));
    }
    if (state.measures().getOrDefault("threads_stopped", 0L) > 0) {
      faults.add(
          "A thread of Coroner's has stopped on an error, so findings may be missed or not"
              + " published. See the NodeManager's log, and restart it.");
    }
    int status =
        faults.isEmpty()
            ? 0
            : firing.stream().anyMatch(alert -> alert.condition().isCritical()) ? 2 : 1;
    return print(
        status,
        faults.isEmpty() ? "No alert." : String.join(" ", faults),
        firing,
        state.measures());
  }

  private static String unwritable(String reason) {
    return "Coroner can't write its state folder ("
        + reason
        + "), so what it says here may be old, and a restart would lose findings.";
  }

  private int print(
      int status, String summary, List<AlertState.Firing> firing, Map<String, Long> measures) {
    if (output.json) {
      output.json(
          ImmutableMap.of(
              "status",
              STATES.get(status),
              "summary",
              summary,
              "firing",
              firing,
              "measures",
              measures));
      return status;
    }
    String data =
        Arrays.stream(Measure.values())
            .filter(measure -> measures.containsKey(Ascii.toLowerCase(measure.name())))
            .map(
                measure ->
                    Ascii.toLowerCase(measure.name())
                        + "="
                        + measures.get(Ascii.toLowerCase(measure.name()))
                        + (measure.isCounter() ? "c" : ""))
            .collect(joining(" "));
    // A bar would begin the performance data.
    output
        .screen()
        .line(
            "CORONER "
                + STATES.get(status)
                + " - "
                + summary.replace('|', '/')
                + (data.isEmpty() ? "" : " | " + data));
    return status;
  }
}
