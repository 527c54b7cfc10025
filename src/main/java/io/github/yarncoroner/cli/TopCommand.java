package io.github.yarncoroner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import com.google.common.primitives.Ints;
import io.github.yarncoroner.cli.report.TopText;
import io.github.yarncoroner.common.model.NodeNow;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.store.journal.StateFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** This node's running containers. */
@Command(
    name = "top",
    description =
        "Show this node's running containers, their memory against their limits, and which are at"
            + " risk. It refreshes on a terminal.")
final class TopCommand implements Callable<Integer> {
  private static final int REFRESH_MILLIS = 2000;
  private static final int HEAD_LINES = 9;
  private static final Duration STALE = Duration.ofMinutes(2);

  @Mixin private final Output output = new Output();
  @Mixin private final OwnNode node = new OwnNode();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path folder = node.folder();
    if (output.json) {
      read(folder).containers().stream().sorted(TopText.ORDER).forEach(output::json);
    } else if (!Output.isTerminal(1) || "dumb".equals(System.getenv("TERM"))) {
      TopText.print(read(folder), Integer.MAX_VALUE, output.screen());
    } else {
      do {
        NodeNow now = read(folder);
        int rows = Math.max(1, terminalLines() - HEAD_LINES);
        output.writer().print("\033[H\033[2J");
        TopText.print(now, rows, output.screen());
        output.writer().flush();
        Thread.sleep(REFRESH_MILLIS);
      } while (!output.writer().checkError());
    }
    return 0;
  }

  private static NodeNow read(Path folder) {
    OwnNode.ofRunningService(folder, true);
    return StateFolder.at(folder)
        .read(NodeNow.FILE, NodeNow.class)
        .filter(now -> Duration.between(now.time(), Instant.now()).abs().compareTo(STALE) < 0)
        .orElseThrow(
            () ->
                new Problem(
                    "The service has left no recent measurements in " + folder + ".",
                    "Run coroner check."));
  }

  private static int terminalLines() throws IOException {
    Process stty = new ProcessBuilder("sh", "-c", "stty size </dev/tty").start();
    Integer lines =
        Ints.tryParse(
            new String(ByteStreams.toByteArray(stty.getInputStream()), UTF_8)
                .replaceFirst("(?s) .*", ""));
    return lines == null || lines == 0 ? 24 : lines;
  }
}
