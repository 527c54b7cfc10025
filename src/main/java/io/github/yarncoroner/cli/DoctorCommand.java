package io.github.yarncoroner.cli;

import com.google.common.base.Strings;
import io.github.yarncoroner.cli.doctor.Doctor;
import io.github.yarncoroner.cli.doctor.Machine;
import io.github.yarncoroner.common.model.Check;
import io.github.yarncoroner.common.render.Screen;
import io.github.yarncoroner.common.settings.SiteFiles;
import io.github.yarncoroner.common.text.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Checks this node's set-up. */
@Command(
    name = "doctor",
    description =
        "Check this node's set-up, and print the fix for each problem. Run it as the NodeManager's"
            + " user.")
final class DoctorCommand implements Callable<Integer> {
  @Mixin private final Output output = new Output();

  @Override
  public Integer call() {
    Path folder =
        SiteFiles.find()
            .orElseThrow(
                () ->
                    new Problem(
                        "Found no yarn-site.xml.",
                        "Set HADOOP_CONF_DIR to the NodeManager's configuration folder."));
    List<Check> checks = Doctor.examine(SiteFiles.read(folder), Machine.current());
    Screen screen = output.screen();
    for (Check check : checks) {
      if (output.json) {
        output.json(check);
        continue;
      }
      screen.paragraph(
          Strings.padEnd(check.result().name(), 9, ' '), check.name() + ": " + check.text());
      check.fix().ifPresent(fix -> screen.line("         Fix: " + fix));
    }
    return checks.stream().anyMatch(check -> check.result() == Check.Result.PROBLEM) ? 1 : 0;
  }
}
