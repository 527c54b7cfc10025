package io.github.yarncoroner.cli;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.Objects.requireNonNull;

import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.cli.retry.Cluster;
import io.github.yarncoroner.cli.retry.ImmutableOptions;
import io.github.yarncoroner.cli.retry.RawText;
import io.github.yarncoroner.cli.retry.Retrier;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.settings.Setting;
import io.github.yarncoroner.common.settings.SiteFiles;
import io.github.yarncoroner.store.timeline.Archives;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs a command, tells why it failed, and reruns a Spark job with the advice. */
@Command(
    name = "retry",
    description =
        "Run a batch command, and if it fails, tell why. A Spark job is also rerun with the advice,"
            + " so it must be safe to run twice. Exits with the command's status.",
    showEndOfOptionsDelimiterInUsageHelp = true)
final class RetryCommand implements Callable<Integer> {
  private CommandLine.Model.@Nullable CommandSpec spec;
  @Mixin private final Source source = new Source();

  @Option(
      names = "--attempts",
      paramLabel = "N",
      description = "The most runs, counting the first. 3 by default.")
  private int attempts = 3;

  @Option(
      names = "--max-mb",
      paramLabel = "N",
      description = "The largest container to ask for. The cluster's maximum always holds.")
  private int maxMb = Integer.MAX_VALUE;

  @Option(
      names = "--delay",
      paramLabel = "TIME",
      description =
          "The wait before a rerun that changes nothing, such as 0s, 90s or 1h. 5m by default.")
  private String delay = "5m";

  @Option(
      names = "--remember",
      paramLabel = "FILE",
      description =
          "Keep the settings that pass in this file, and start with them the next time. Jobs can"
              + " share one.")
  private @Nullable Path remember;

  @Parameters(
      paramLabel = "COMMAND",
      arity = "1..*",
      description =
          "Any program and its arguments. Only Spark's launchers, such as spark-submit and"
              + " spark-sql, are rerun.")
  private List<String> words = new ArrayList<>();

  @CommandLine.Spec
  void setSpec(CommandLine.Model.CommandSpec command) {
    spec = command;
    // Without "--", the options after the program's name are still the program's.
    command.parser().stopAtPositional(true);
  }

  @Override
  public Integer call() throws IOException, InterruptedException, ReflectiveOperationException {
    CommandLine cli = requireNonNull(spec).commandLine();
    if (attempts < 1 || maxMb < 1) {
      throw new CommandLine.ParameterException(cli, "--attempts and --max-mb must be above 0");
    }
    Duration wait =
        Setting.parseDuration(delay.trim().equals("0") ? "0s" : delay.trim())
            .orElseThrow(
                () ->
                    new CommandLine.ParameterException(
                        cli, "--delay takes a time with its unit, such as 90s, 5m or 1h"));
    source.check(cli);
    Cluster cluster =
        new Cluster() {
          @Override
          public Archive findings() {
            return source.open(cli);
          }

          @Override
          public Signatures signatures() {
            return Source.signatures();
          }

          @Override
          public Optional<ApplicationEnd> report(String application) {
            return SiteFiles.find()
                .map(SiteFiles::read)
                .flatMap(site -> Archives.inResourceManager(site, application));
          }
        };
    Retrier.Options options =
        ImmutableOptions.builder()
            .attempts(attempts)
            .maxBytes(maxMb * MIB)
            .delay(wait)
            .rememberIn(Optional.ofNullable(remember))
            .build();
    return new Retrier(RawText.ofOwnArguments(words), options, cluster, cli.getErr()).run();
  }
}
