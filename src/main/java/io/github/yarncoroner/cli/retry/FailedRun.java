package io.github.yarncoroner.cli.retry;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptyMap;

import com.google.common.collect.ImmutableSet;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Retry;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Sizes;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Establishes why a run of a Spark job failed, and what the next run should change. Each doubt is
 * thrown as a {@link Problem}.
 */
final class FailedRun {
  private static final ImmutableSet<Integer> SIGNALLED =
      ImmutableSet.of(129, 130, ExitStatus.SIGKILL, ExitStatus.SIGTERM);

  private final Run run;
  private final SparkSettings settings;
  private final ClientLines client;
  private final Published published;
  private final Signatures table;
  private final Messages messages;
  private List<Finding> culprits = emptyList();
  private boolean mayStillRun;

  FailedRun(
      Run run, SparkSettings settings, Published published, Signatures table, Messages messages) {
    this.run = run;
    this.settings = settings;
    this.client = new ClientLines(run.output(), table);
    this.published = published;
    this.table = table;
    this.messages = messages;
  }

  /** {@code limit}, or the cluster's largest container if the run showed that to be smaller. */
  long largestContainer(long limit) {
    return Math.min(limit, client.clusterMaximum().orElse(Long.MAX_VALUE));
  }

  /** Returns the finding that says why. */
  Finding findCause(Cluster cluster, boolean sql) throws InterruptedException {
    Optional<ApplicationEnd> report = client.application().flatMap(cluster::report);
    Optional<String> status = report.flatMap(ApplicationEnd::finalStatus);
    if (SIGNALLED.contains(run.status())
        || client.showsKill()
        || status.equals(Optional.of("KILLED"))) {
      throw new Problem("Someone killed it.", "");
    }
    boolean clusterMode = settings.isClusterMode() || client.showsClusterMode();
    if (clusterMode && !report.map(ApplicationEnd::failed).orElse(client.showsFinalFailure())) {
      mayStillRun = true;
      throw notFailed(client.application(), report);
    }
    Failure failure = new Failure(run, settings, messages.redactor(), published, table);
    culprits =
        clusterMode
            ? failure.inClusterMode(
                client.application(), report.flatMap(ApplicationEnd::lastMaster))
            : failure.inClientMode(
                client.application(), sql ? FinalError.ofSql(run) : FinalError.ofDriver(run));
    if (culprits.isEmpty()) {
      throw new Problem("Nothing shows why it failed.", "");
    }
    return culprits.get(0);
  }

  /** In cluster mode the application outlives a client that fails. */
  private static Problem notFailed(Optional<String> application, Optional<ApplicationEnd> report) {
    if (!application.isPresent()) {
      return new Problem(
          "Its output doesn't show whether an application was submitted, or has ended.", "");
    }
    String id = application.get();
    String what =
        report
            .map(
                end ->
                    "The ResourceManager says that "
                        + id
                        + end.finalStatus()
                            .map(status -> " ended as " + status)
                            .orElse(" is still running")
                        + ".")
            .orElse(
                "It is not known whether "
                    + id
                    + " has ended: no ResourceManager answers for it, and spark-submit printed no"
                    + " final status.");
    return new Problem(what, "Before you submit it again, run: yarn application -status " + id);
  }

  /** Call after {@link #findCause}. Empty if it should run again as it is. */
  Map<String, String> advisedChanges(long most) {
    Retry retry =
        culprits
            .get(0)
            .retry()
            .orElseThrow(() -> new Problem("It is not known that another run would help.", ""));
    if (retry == Retry.NEVER) {
      throw new Problem("A rerun will fail until someone fixes this.", "");
    }
    Map<String, String> changes =
        retry == Retry.SAME ? emptyMap() : Changes.of(culprits, settings, most);
    if (retry == Retry.ADVISED && changes.isEmpty()) {
      throw new Problem(
          Changes.of(culprits, settings, Long.MAX_VALUE).isEmpty()
              ? "The advice has no setting that can be applied for it."
              : "It needs a container above the limit of " + Sizes.megabytes(most) + " MiB.",
          "");
    }
    return changes;
  }

  void tellStory() throws InterruptedException {
    FinalStories stories = new FinalStories(run, client, published, table, messages);
    if (!culprits.isEmpty()) {
      stories.tellOf(culprits);
    } else if (!mayStillRun) {
      stories.tellAll(false);
    }
  }
}
