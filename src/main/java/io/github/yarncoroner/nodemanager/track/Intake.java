package io.github.yarncoroner.nodemanager.track;

import com.google.common.collect.Iterables;
import io.github.yarncoroner.analysis.ingest.LaunchCommands;
import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.RecordedEnd;
import io.github.yarncoroner.nodemanager.capture.CapturedLogs;
import io.github.yarncoroner.nodemanager.capture.LogCapture;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The first stop of each event, on a thread that does nothing else. It copies what the NodeManager
 * will soon forget, and has an ended container's logs opened, whatever waits to be judged.
 */
public final class Intake {
  private final LogCapture capture;
  private final Map<String, Life> lives = new HashMap<>();

  /** What is known of a container from its latest launch. */
  static final class Life {
    private static final int MAX_EARLIER_SECRETS = 1000;

    final Launch launch;
    final Redactor redactor;
    final boolean hadSecrets;

    /** A re-initialisation brought secrets that the first launch did not have. */
    final boolean hasLaterSecrets;

    private final Set<String> secrets = new LinkedHashSet<>();
    private boolean ran;
    private @Nullable Integer firstStatus;

    /** The logs of an earlier launch stay in the container's folder, so its secrets stay known. */
    Life(ContainerView view, @Nullable Life earlier) {
      Launch raw = LaunchCommands.parse(view.command(), Signatures.builtIn().search());
      secrets.addAll(Redactor.secretsIn(view.environment()));
      hadSecrets = !secrets.isEmpty() || (earlier != null && earlier.hadSecrets);
      secrets.addAll(Redactor.secretsIn(raw.words()));
      hasLaterSecrets =
          earlier != null && (earlier.hasLaterSecrets || !earlier.secrets.containsAll(secrets));
      if (earlier != null) {
        Iterables.addAll(secrets, Iterables.limit(earlier.secrets, MAX_EARLIER_SECRETS));
      }
      redactor = new Redactor(secrets);
      launch = redactor.clean(raw);
    }
  }

  public Intake(LogCapture capture) {
    this.capture = capture;
  }

  public Change accept(LifeEvent event) {
    String id = event.container.id();
    if (event.kind == LifeEvent.Kind.STARTED) {
      // A re-initialisation or its rollback starts the container again, with another environment.
      Life started = new Life(event.container, lives.get(id));
      started.ran = true;
      lives.put(id, started);
      return new Change(event, started, null, null, true);
    }
    Life life = lives.computeIfAbsent(id, unused -> new Life(event.container, null));

    RecordedEnd status = event.status();
    int exitStatus = life.firstStatus != null ? life.firstStatus : status.exitStatus();
    if (event.kind == LifeEvent.Kind.STOPPING) {
      life.firstStatus = exitStatus;
      return new Change(event, life, status, null, life.ran);
    }
    life.firstStatus = null;
    if (event.kind != LifeEvent.Kind.RELAUNCHING) {
      lives.remove(id);
    }
    // A container that was stopped before it ran has no logs. One that ended by itself has run.
    boolean ran = life.ran || exitStatus >= ExitStatus.SUCCESS;
    boolean wanted =
        ran
            && event.kind != LifeEvent.Kind.REPLAYED
            && CleanEnds.mayBeFailure(life.launch, exitStatus);
    CapturedLogs logs =
        wanted
            ? capture.capture(
                id,
                event.container.user(),
                event.container.logDir(),
                CleanEnds.testOfFinish(life.launch, exitStatus))
            : null;
    return new Change(event, life, status, logs, ran);
  }
}
