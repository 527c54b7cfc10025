package io.github.yarncoroner.nodemanager.watch;

import com.google.common.io.MoreFiles;
import io.github.yarncoroner.common.model.AlertState;
import io.github.yarncoroner.common.model.EntryType;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableQuery;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.FakeClock;
import io.github.yarncoroner.lab.FakeProc;
import io.github.yarncoroner.nodemanager.capture.LogCapture;
import io.github.yarncoroner.nodemanager.health.Guard;
import io.github.yarncoroner.nodemanager.health.Measures;
import io.github.yarncoroner.nodemanager.health.Threads;
import io.github.yarncoroner.nodemanager.track.ContainerView;
import io.github.yarncoroner.nodemanager.track.LifeEvent;
import io.github.yarncoroner.nodemanager.track.Recovery;
import io.github.yarncoroner.store.journal.JournalArchive;
import io.github.yarncoroner.store.journal.StateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The service over a made-up /proc and a clock that the test moves, all on the test's thread. */
final class FakeNode {
  final FakeClock clock = new FakeClock();
  final Measures measures = new Measures();
  final Map<String, String> settings = new HashMap<>();
  final FakeProc proc;
  final Path kernelLog;
  final Path state;
  final Path local;
  private final Path logs;
  private final LogCapture capture;
  private final Guard guard = new Guard(measures);
  private Intake intake;
  private Tracking tracking;
  private ServiceLoop loop;

  FakeNode(Path folder) throws IOException {
    proc = new FakeProc(folder.resolve("proc"));
    kernelLog = Files.createFile(folder.resolve("messages"));
    state = folder.resolve("state");
    logs = folder.resolve("logs");
    local = folder.resolve("local");
    capture = new LogCapture(List.of(logs), 1024, Runnable::run, () -> {}, clock);
    settings.put(Settings.STATE_DIR.name(), state.toString());
    settings.put(Settings.KERNEL_LOG.name(), kernelLog.toString());
  }

  Node node(String... recovered) {
    return ImmutableNode.builder()
        .name("worker-01")
        .site(new Site(settings))
        .proc(proc.root)
        .recovery(new Recovery(Set.of(recovered), List.of(local)))
        .build();
  }

  void start(String... recovered) {
    Node node = node(recovered);
    intake = new Intake(measures, guard, clock);
    tracking = new Tracking(node, capture, () -> {}, new Threads(measures, guard), guard, clock);
    loop = new ServiceLoop(node, tracking, measures, guard, clock);
    loop.start(new Threads(measures, guard));
    run(1);
  }

  void stop() {
    if (loop != null) {
      do {
        round(true);
      } while (!loop.isIdle());
      loop.stop();
      loop = null;
    }
  }

  /** Intake takes the event at once, and the loop in its next round. */
  void tell(LifeEvent.Kind kind, ContainerView container) {
    tell(new LifeEvent(kind, container, null, null, clock));
  }

  void tell(LifeEvent event) {
    intake.offer(event);
    intake.takeEvents(tracking.lives);
  }

  void run(int seconds) {
    for (int i = 0; i < seconds * 4; i++) {
      round(false);
      clock.advance(Duration.ofMillis(250));
    }
  }

  private void round(boolean stopping) {
    intake.takeEvents(tracking.lives);
    loop.next(stopping);
  }

  void writeLog(String containerId, String name, String text) throws IOException {
    Path log =
        Files.writeString(Files.createDirectories(logFolder(containerId)).resolve(name), text);
    Files.setLastModifiedTime(log, FileTime.from(clock.now()));
  }

  Path logFolder(String containerId) {
    return logs.resolve(Cases.APPLICATION).resolve(containerId);
  }

  List<AlertState.Firing> firing() {
    return StateFolder.at(state).read(AlertState.FILE, AlertState.class).orElseThrow().firing();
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
