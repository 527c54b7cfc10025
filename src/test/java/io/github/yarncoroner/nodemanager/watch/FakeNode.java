package io.github.yarncoroner.nodemanager.watch;

import com.google.common.io.MoreFiles;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableQuery;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.FakeClock;
import io.github.yarncoroner.lab.FakeProc;
import io.github.yarncoroner.nodemanager.alert.Measures;
import io.github.yarncoroner.nodemanager.capture.LogCapture;
import io.github.yarncoroner.nodemanager.track.Change;
import io.github.yarncoroner.nodemanager.track.ContainerView;
import io.github.yarncoroner.nodemanager.track.Intake;
import io.github.yarncoroner.nodemanager.track.LifeEvent;
import io.github.yarncoroner.store.journal.JournalArchive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The service over a made-up /proc and a clock that the test moves, all on the test's thread. */
final class FakeNode {
  final FakeClock clock = new FakeClock();
  final Measures measures = new Measures();
  final Map<String, String> settings = new HashMap<>();
  final FakeProc proc;
  final Path kernelLog;
  final Path state;
  private final Path logs;
  private final LogCapture capture;
  private final List<Change> changes = new ArrayList<>();
  private Intake intake;
  private ServiceLoop loop;

  FakeNode(Path folder) throws IOException {
    proc = new FakeProc(folder.resolve("proc"));
    kernelLog = Files.createFile(folder.resolve("messages"));
    state = folder.resolve("state");
    logs = folder.resolve("logs");
    capture = new LogCapture(List.of(logs), 1024, Runnable::run, clock);
    settings.put(Settings.STATE_DIR.name(), state.toString());
    settings.put(Settings.KERNEL_LOG.name(), kernelLog.toString());
  }

  Node node(String... recovered) {
    return ImmutableNode.builder()
        .name("worker-01")
        .site(new Site(settings))
        .proc(proc.root)
        .addRecovered(recovered)
        .build();
  }

  void start(String... recovered) {
    intake = new Intake(capture);
    loop = new ServiceLoop(node(recovered), capture, measures, new Guard(measures), clock);
    run(1);
  }

  void stop() {
    if (loop != null) {
      do {
        round(true);
      } while (loop.hasBacklog());
      loop.stop();
      loop = null;
    }
  }

  /** Intake takes the event at once, and the loop in its next round. */
  void tell(LifeEvent.Kind kind, ContainerView container) {
    changes.add(intake.accept(new LifeEvent(kind, container, null, clock)));
  }

  void run(int seconds) {
    for (int i = 0; i < seconds * 4; i++) {
      round(false);
      clock.advance(Duration.ofMillis(250));
    }
  }

  private void round(boolean stopping) {
    loop.next(List.copyOf(changes), stopping);
    changes.clear();
  }

  void writeLog(String containerId, String name, String text) throws IOException {
    Files.writeString(
        Files.createDirectories(logs.resolve(Cases.APPLICATION).resolve(containerId)).resolve(name),
        text);
  }

  /** As log aggregation does. */
  void deleteLogs() throws IOException {
    MoreFiles.deleteRecursively(logs.resolve(Cases.APPLICATION));
  }

  int openFiles() {
    return capture.openFiles();
  }

  List<Finding> findings() {
    return new JournalArchive(state)
        .all(EntryType.CORONER_FINDING, Finding.class, ImmutableQuery.builder().build());
  }
}
