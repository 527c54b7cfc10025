package io.github.yarncoroner.cli;

import io.github.yarncoroner.common.model.AlertState;
import io.github.yarncoroner.common.render.Screen;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.SiteFiles;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.linux.host.Proc;
import io.github.yarncoroner.linux.host.ProcessStat;
import io.github.yarncoroner.store.journal.StateFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where check and top find the service on this node. */
final class OwnNode {
  private static final Duration STALE = AlertState.HEARTBEAT.multipliedBy(4);

  @Option(
      names = "--state-dir",
      paramLabel = "DIR",
      description = "Coroner's state folder. By default, the one in HADOOP_CONF_DIR.")
  private @Nullable Path stateDir;

  Path folder() {
    return stateDir != null
        ? stateDir
        : SiteFiles.find()
            .map(SiteFiles::read)
            .map(Settings::stateDir)
            .orElseThrow(
                () ->
                    new Problem(
                        "Found no yarn-site.xml.", "Set HADOOP_CONF_DIR, or give --state-dir."));
  }

  /** A service that can't write can't leave its signs of life, so then they may be old. */
  static AlertState ofRunningService(Path folder, boolean writable) {
    AlertState state =
        StateFolder.at(folder)
            .read(AlertState.FILE, AlertState.class)
            .orElseThrow(
                () ->
                    new Problem(
                        "Can't read Coroner's state in " + folder + ".",
                        "Check that it runs, and that this user is in "
                            + Settings.STATE_GROUP.name()
                            + "."));
    Proc proc = Proc.ofThisMachine();
    boolean alive =
        state
            .pid()
            .filter(
                pid ->
                    proc.hidesOthers() || proc.stat(pid).filter(ProcessStat::isAlive).isPresent())
            .isPresent();
    if (!alive
        || (writable
            && Duration.between(state.heartbeat(), Instant.now()).abs().compareTo(STALE) > 0)) {
      throw new Problem(
          "Coroner is not running: it last wrote its state at "
              + Screen.time(state.heartbeat())
              + ".",
          "Check the NodeManager, and run coroner doctor.");
    }
    return state;
  }
}
