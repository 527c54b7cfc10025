package io.github.yarncoroner.nodemanager.track;

import static java.util.Collections.emptyList;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.github.yarncoroner.analysis.log.LaunchCommands;
import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.ImmutableLiveRecord;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.RecordedEnd;
import io.github.yarncoroner.common.model.Vitals;
import io.github.yarncoroner.linux.host.VitalsRecorder;
import io.github.yarncoroner.nodemanager.capture.CapturedLogs;
import io.github.yarncoroner.nodemanager.tell.HeldEnd;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One launch of a container. A relaunch, a re-initialisation and a rollback each begin a new one.
 *
 * <p>The intake thread notes what the NodeManager says of it, and the loop's thread measures it.
 * Most containers succeed, so its command and its secrets are parsed only when they are needed.
 */
public final class Life {
  private static final int MAX_EARLIER_SECRETS = 1000;

  final String id;

  // Only the loop's thread uses these.
  final ProcessHistory processes = new ProcessHistory();
  @Nullable Integer leader;
  boolean sampled;
  @Nullable Long lastAtRiskNanos;

  // The loop's thread sets these, and any thread may read them.
  final VitalsRecorder recorder = new VitalsRecorder();
  volatile Optional<Long> uid = Optional.empty();
  volatile @Nullable CompletableFuture<Map<String, String>> jobSettings;

  // The intake thread sets these before it hands the life to the loop, as running or as ended.
  long beganNanos;
  boolean ran;
  boolean undated;
  @Nullable CapturedLogs logs;
  @Nullable HeldEnd held;

  /** False once it has ended in a way that needs no judging. */
  volatile boolean matters = true;

  /** It was running when the NodeManager went down, and has not been seen alive since. */
  volatile boolean unseen;

  /** Its file was damaged, so only its id is known. */
  volatile boolean damaged;

  /** Its JVM spent nearly all its time on garbage collection when it was last measured. */
  volatile boolean mostlyCollecting;

  private final Supplier<Signatures> signatures;
  private final Set<String> secrets = new LinkedHashSet<>();
  private ImmutableLiveRecord record;
  private Redactor redactor = new Redactor(emptyList());
  private @Nullable ContainerView view;
  private @Nullable Launch launchWithSecrets;
  private @Nullable String diagnosticsWithSecrets;
  private boolean secretsKnown;
  private boolean followsAnother;

  /** It was restored with secrets that no event will bring back. */
  private boolean lostLaterSecrets;

  Life(LiveRecord record, Supplier<Signatures> signatures) {
    this.id = record.containerId();
    this.record = ImmutableLiveRecord.copyOf(record);
    this.signatures = signatures;
  }

  /** One that the service's last run left in its state folder. */
  static Life restored(LiveRecord record, Supplier<Signatures> signatures) {
    Life life = new Life(record, signatures);
    life.processes.restore(record);
    life.ran = !record.exitStatus().equals(Optional.of(ExitStatus.NEVER_RAN));
    life.unseen = true;
    life.damaged = LiveFiles.isDamaged(record);
    life.followsAnother = record.relaunch().isPresent();
    life.lostLaterSecrets = record.hadLaterSecrets().orElse(false);
    return life;
  }

  /** Makes this the launch after {@code earlier}, whose logs stay and may hold its secrets. */
  synchronized void follow(Life earlier, Instant time, boolean earlierDied) {
    LiveRecord last = earlier.record();
    Iterables.addAll(secrets, Iterables.limit(earlier.secrets, MAX_EARLIER_SECRETS));
    followsAnother = true;
    lostLaterSecrets = earlier.lostLaterSecrets;
    record =
        record
            .withRelaunch(
                earlierDied ? Optional.of(last.relaunch().orElse(0) + 1) : last.relaunch())
            .withStartedAt(time)
            .withHadSecrets(last.hadSecrets())
            .withHadLaterSecrets(last.hadLaterSecrets());
  }

  /** Takes its command and its environment from this view from now on. */
  synchronized void attach(ContainerView container) {
    view = container;
    launchWithSecrets = null;
    secretsKnown = false;
  }

  /** Absent after a restart, until the NodeManager tells of the container. */
  synchronized Optional<ContainerView> view() {
    return Optional.ofNullable(view);
  }

  /** The first status counts, because a SIGTERM handler can turn a kill into exit 0. */
  synchronized void noteStatus(RecordedEnd status, boolean replayed) {
    record = record.withExitStatus(record.exitStatus().orElse(status.exitStatus()));
    if (!replayed || !record.diagnostics().isPresent()) {
      diagnosticsWithSecrets = status.diagnostics();
    }
  }

  synchronized void update(UnaryOperator<ImmutableLiveRecord> change) {
    record = change.apply(record);
  }

  synchronized Optional<Integer> exitStatus() {
    return record.exitStatus();
  }

  /** Its record as it stands. The launch and the diagnostics may still be missing from it. */
  public synchronized LiveRecord basics() {
    return record;
  }

  /** When the launch before this one ended, if there was one. */
  synchronized Optional<Instant> previousLaunchEnded() {
    return record.startedAt().filter(unused -> followsAnother);
  }

  /** What kind of container it is. Its words may hold secrets, so store only {@link #record}. */
  synchronized Launch launch() {
    if (view == null || !record.launch().words().isEmpty()) {
      return record.launch();
    }
    return parsedCommand(view);
  }

  private Launch parsedCommand(ContainerView container) {
    if (launchWithSecrets == null) {
      launchWithSecrets = LaunchCommands.parse(container.command(), signatures.get().search());
    }
    return launchWithSecrets;
  }

  /** All that is kept of it on disk. It holds no secret. */
  public synchronized LiveRecord record() {
    if (view != null && !secretsKnown) {
      learnSecrets(view);
      secretsKnown = true;
    }
    if (diagnosticsWithSecrets != null) {
      // YARN's diagnostics quote the end of stderr.
      String own = Diagnostics.since(previousLaunchEnded(), diagnosticsWithSecrets);
      record = record.withDiagnostics(hasLostSecrets() ? "" : redactor.clean(own));
      diagnosticsWithSecrets = null;
    }
    return record;
  }

  private void learnSecrets(ContainerView container) {
    List<String> ofEnvironment = Redactor.secretsIn(container.environment());
    boolean anyNew = secrets.addAll(ofEnvironment);
    anyNew |= secrets.addAll(Redactor.secretsIn(parsedCommand(container).words()));
    redactor = new Redactor(secrets);
    record = record.withHadSecrets(record.hadSecrets() || !ofEnvironment.isEmpty());
    if (anyNew && followsAnother && !unseen) {
      record = record.withHadLaterSecrets(true);
    }
    // YARN's recovery knows only the first launch's command, so a restored one is kept.
    if (record.launch().words().isEmpty()) {
      record = record.withLaunch(redactor.clean(parsedCommand(container)));
    }
  }

  /** Adds its job's settings to its record, if they have been read by now. */
  synchronized void addJobSettings() {
    CompletableFuture<Map<String, String>> read = jobSettings;
    if (read != null
        && read.isDone()
        && !read.isCompletedExceptionally()
        && !read.join().isEmpty()
        && record.launch().settings().isEmpty()) {
      Map<String, String> clean = Maps.transformValues(read.join(), redactor()::clean);
      record = record.withLaunch(ImmutableLaunch.copyOf(record.launch()).withSettings(clean));
    }
  }

  synchronized Redactor redactor() {
    record();
    return redactor;
  }

  /** Whether a restart lost secrets that its output may hold. */
  synchronized boolean hasLostSecrets() {
    return lostLaterSecrets || (record.hadSecrets() && view == null);
  }

  /** Whether the next start would have to report it, if the NodeManager died now. */
  public boolean needsFile() {
    return matters;
  }

  public Vitals vitals(long nanos) {
    return recorder.vitals(nanos);
  }
}
