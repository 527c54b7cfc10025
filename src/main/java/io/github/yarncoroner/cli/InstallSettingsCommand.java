package io.github.yarncoroner.cli;

import io.github.yarncoroner.cli.doctor.AuxServices;
import io.github.yarncoroner.common.settings.SiteFiles;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** For the install script, which can't read Hadoop's XML by itself. */
@Command(
    name = "install-settings",
    hidden = true,
    description = "Print the settings that turn Coroner on. Exits 3 if they are already there.")
final class InstallSettingsCommand implements Callable<Integer> {
  private static final int ALREADY_CONFIGURED = 3;

  @Mixin private final Output output = new Output();

  @Parameters(paramLabel = "CONF_DIR")
  private Path folder = Paths.get("");

  @Override
  public Integer call() {
    AuxServices services = new AuxServices(SiteFiles.read(folder));
    services.settingsToAdd().forEach(output.screen()::line);
    return services.namesCoroner() ? ALREADY_CONFIGURED : 0;
  }
}
