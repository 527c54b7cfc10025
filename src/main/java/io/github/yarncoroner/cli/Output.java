package io.github.yarncoroner.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.render.FindingText;
import io.github.yarncoroner.common.render.Screen;
import io.github.yarncoroner.common.render.StoryText;
import io.github.yarncoroner.common.text.Texts;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Paths;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Where a command prints, and in which form. */
final class Output {
  @Option(names = "--json", description = "Print one JSON object a line.")
  boolean json;

  @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
  private CommandLine.Model.@Nullable CommandSpec command;

  private boolean printedOne;

  CommandLine commandLine() {
    return requireNonNull(command).commandLine();
  }

  PrintWriter writer() {
    return commandLine().getOut();
  }

  Screen screen() {
    return new Screen(
        writer(),
        isTerminal(1)
            && System.getenv("NO_COLOR") == null
            && !"dumb".equals(System.getenv("TERM")));
  }

  /** From Java 22 to 24 there is a console even in a pipe, so a terminal is told by its device. */
  static boolean isTerminal(int descriptor) {
    return deviceOf(descriptor).matches("/dev/(?:pts/|tty).*");
  }

  static String deviceOf(int descriptor) {
    try {
      return Files.readSymbolicLink(Paths.get("/proc/self/fd/" + descriptor)).toString();
    } catch (IOException notLinux) {
      return "";
    }
  }

  void json(Object value) {
    writer().println(Json.write(value));
  }

  /** For what is no result, so that it never mixes with JSON or CSV. */
  void remark(String text) {
    writer().flush();
    commandLine().getErr().println(Texts.printable(text));
  }

  /** A sentence in place of results. */
  void nothing(String text) {
    if (json) {
      remark(text);
    } else {
      screen().paragraph("", text);
    }
  }

  CommandLine.ParameterException wrongUsage(String message) {
    return new CommandLine.ParameterException(commandLine(), message);
  }

  void finding(Finding finding) {
    print(finding, () -> new FindingText(screen()).print(finding));
  }

  void story(Story story) {
    print(story, () -> new StoryText(screen()).print(story));
  }

  /** In text, a rule parts it from the one before. */
  private void print(Object value, Runnable asText) {
    if (json) {
      json(value);
      return;
    }
    if (printedOne) {
      writer().printf("%n%s%n", Strings.repeat("-", 100));
    }
    asText.run();
    printedOne = true;
  }
}
