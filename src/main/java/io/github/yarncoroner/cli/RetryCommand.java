package io.github.yarncoroner.cli;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.Objects.requireNonNull;

import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.cli.retry.RawText;
import io.github.yarncoroner.cli.retry.Retrier;
import io.github.yarncoroner.cli.retry.Signals;
import io.github.yarncoroner.cli.retry.SubmitCommand;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.settings.SiteFiles;
import io.github.yarncoroner.common.text.Texts;
import io.github.yarncoroner.store.timeline.Archives;
import java.io.IOException;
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

/** Runs a job, and reruns it with the advice. */
@Command(
    name = "retry",
    description =
        "Run a Spark job, and if it fails, rerun it with the advice. Exits with the job's status."
            + " The job must be safe to run twice.",
    showEndOfOptionsDelimiterInUsageHelp = true)
final class RetryCommand implements Callable<Integer> {
  @CommandLine.Spec private CommandLine.Model.@Nullable CommandSpec spec;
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

  @Parameters(
      paramLabel = "COMMAND",
      arity = "1..*",
      description = "spark-submit and its arguments.")
  private List<String> words = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException, ReflectiveOperationException {
    CommandLine cli = requireNonNull(spec).commandLine();
    if (attempts < 1 || maxMb < 1) {
      throw new CommandLine.ParameterException(cli, "--attempts and --max-mb must be above 0");
    }
    SubmitCommand command =
        SubmitCommand.parse(RawText.ofOwnArguments(words))
            .orElseThrow(
                () ->
                    new CommandLine.ParameterException(
                        cli,
                        "The command must run spark-submit, whose settings are the ones that retry"
                            + " can change"));
    source.check(cli);
    Retrier.Cluster cluster =
        new Retrier.Cluster() {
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
    return new Retrier(
            new Signals(),
            cluster,
            text -> cli.getErr().println("coroner retry: " + Texts.printable(text)),
            attempts,
            maxMb * MIB)
        .run(command);
  }
}
