package io.github.yarncoroner.cli;

import static java.util.Arrays.asList;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import io.github.yarncoroner.analysis.signature.RowText;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.Retry;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.settings.SignatureFolder;
import io.github.yarncoroner.common.text.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The table of signatures, or a check of a site's own. */
@Command(
    name = "signatures",
    description = "List the signatures, or check a site's own against their examples.")
final class SignaturesCommand implements Runnable {
  @Mixin private final Output output = new Output();

  @Parameters(
      arity = "0..1",
      paramLabel = "PATH",
      description = "A YAML file, or a folder of them.")
  private @Nullable Path path;

  @Override
  public void run() {
    List<Signature> rows =
        path == null
            ? Signatures.builtIn().all()
            : Signatures.withSite(SignatureFolder.read(path)).ofSite();
    if (output.json) {
      rows.forEach(output::json);
      return;
    }
    output.screen().table(Lists.transform(rows, SignaturesCommand::cells));
    if (path != null) {
      output.screen().line(Texts.count(rows.size(), "signature") + ". Each matches its example.");
    }
  }

  private static List<String> cells(Signature row) {
    return asList(
        row.id(),
        row.cause().map(Cause::name).orElse("(" + Ascii.toLowerCase(row.means().name()) + ")"),
        row.retry().map(Retry::name).orElse(""),
        new RowText(row, ImmutableDeath.builder().build(), group -> "$" + group)
            .summary(Optional.empty()));
  }
}
