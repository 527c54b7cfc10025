package io.github.yarncoroner.cli;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Shell completion. */
@Command(
    name = "completion",
    description = "Print completion for bash and zsh. Use it with: source <(coroner completion)")
final class CompletionCommand implements Runnable {
  @CommandLine.Spec private CommandLine.Model.@Nullable CommandSpec command;

  @Override
  public void run() {
    CommandLine self = requireNonNull(command).commandLine();
    self.getOut().println(AutoComplete.bash("coroner", self.getParent()));
  }
}
