package io.github.yarncoroner.nodemanager.watch;

import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.linux.host.Proc;
import io.github.yarncoroner.nodemanager.capture.LogCapture;
import io.github.yarncoroner.nodemanager.health.Guard;
import io.github.yarncoroner.nodemanager.health.Threads;
import io.github.yarncoroner.nodemanager.pipeline.DeathAssembler;
import io.github.yarncoroner.nodemanager.pipeline.ProvisionalVerdicts;
import io.github.yarncoroner.nodemanager.tell.Teller;
import io.github.yarncoroner.nodemanager.track.LiveFiles;
import io.github.yarncoroner.nodemanager.track.Lives;
import io.github.yarncoroner.store.journal.StateFolder;
import io.github.yarncoroner.store.journal.StateLock;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What the intake thread needs before it can take events: the locked state folder, the signatures,
 * and the last run's containers. It is made first, because logs may be about to be deleted.
 */
final class Tracking {
  private static final Logger LOG = LoggerFactory.getLogger(Tracking.class);

  final LogCapture capture;
  final Proc proc;
  final StateFolder state;
  final StateLock lock;
  final SiteSignatures signatures;
  final LiveFiles files;
  final Lives lives;
  final DeathAssembler assembler;
  final Teller teller;
  final ProvisionalVerdicts provisional;

  /** Its threads start only when it is first given work. */
  final ExecutorService judges;

  /**
   * @throws Problem if another NodeManager uses the state folder
   */
  Tracking(
      Node node,
      LogCapture capture,
      Runnable wakeLoop,
      Threads threads,
      Guard guard,
      ServiceClock clock) {
    Site site = node.site();
    this.capture = capture;
    proc = new Proc(node.proc());
    state = new StateFolder(Settings.stateDir(site), Settings.STATE_GROUP.in(site), LOG::warn);
    state.prepare();
    lock = new StateLock(state);
    if (!lock.hold()) {
      throw new Problem(
          "Another NodeManager has locked the state folder "
              + Settings.stateDir(site)
              + ", so Coroner does not watch this one.",
          "Give each NodeManager its own " + Settings.STATE_DIR.name() + ", and restart this one.");
    }
    signatures = new SiteSignatures(Settings.SIGNATURES.in(site), LOG::warn);
    guard.run(signatures::refresh);
    assembler = new DeathAssembler(node.name(), node.limits(), proc);
    teller = new Teller(site, capture);
    judges =
        Executors.newFixedThreadPool(ProvisionalVerdicts.THREADS, threads.factory("Coroner judge"));
    provisional =
        new ProvisionalVerdicts(
            assembler, signatures::current, teller, work -> judges.execute(() -> guard.run(work)));
    files = new LiveFiles(state);
    lives =
        new Lives(
            proc.bootId(),
            node.recovery(),
            capture,
            signatures::current,
            provisional,
            wakeLoop,
            clock);
    List<LiveRecord> lastRun =
        files.read(
            file ->
                guard.unreadable(
                    file + " in its state folder, which is damaged",
                    "that container's cause of death"));
    guard.run(() -> lives.restore(lastRun));
  }
}
