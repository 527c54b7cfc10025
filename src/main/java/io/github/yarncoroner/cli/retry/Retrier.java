package io.github.yarncoroner.cli.retry;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptyMap;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.ApplicationEnd;
import io.github.yarncoroner.common.model.Archive;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Retry;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.common.text.Texts;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Runs a Spark job until it passes. It reruns only on what is established: that the application has
 * ended, why it failed, and what each setting was. Each doubt is thrown as a {@link Problem}.
 */
public final class Retrier {
  private static final int BROKEN_PIPE = 141;
  private static final ImmutableSet<Integer> SIGNALLED =
      ImmutableSet.of(129, 130, ExitStatus.SIGKILL, ExitStatus.SIGTERM);

  /** Where the cluster is asked. */
  public interface Cluster {
    /** Throws a {@link Problem} where there is no Timeline. */
    Archive findings();

    /** Ours and the site's. */
    Signatures signatures();

    /** Empty if no ResourceManager answers, or knows that application. */
    Optional<ApplicationEnd> report(String application);
  }

  private final Signals signals;
  private final JobProcess process;
  private final Cluster cluster;
  private final Signatures table;
  private final Consumer<String> messages;
  private final int attempts;
  private final long maxBytes;
  private Redactor redactor = new Redactor(emptyList());

  public Retrier(
      Signals signals, Cluster cluster, Consumer<String> messages, int attempts, long maxBytes)
      throws IOException, InterruptedException {
    this.signals = signals;
    this.process = new JobProcess(signals);
    this.cluster = cluster;
    this.table = cluster.signatures();
    this.messages = messages;
    this.attempts = attempts;
    this.maxBytes = maxBytes;
  }

  /** Returns the exit status of the last run, which is never 0 if its output was lost. */
  public int run(SubmitCommand first) throws IOException, InterruptedException {
    Map<String, String> changed = new LinkedHashMap<>();
    for (int attempt = 1; ; attempt++) {
      SubmitCommand command = first.with(changed);
      Run run = process.run(command.words());
      SparkSettings settings = new SparkSettings(command, run, System.getenv());
      redactor =
          new Redactor(
              ImmutableList.copyOf(
                  Iterables.concat(
                      settings.secrets(),
                      Redactor.secretsIn(command.words()),
                      Redactor.secretsIn(System.getenv()))));
      if (run.outputLost().isPresent()) {
        return lostOutput(run);
      }
      if (run.status() == 0) {
        passed(attempt, settings, first.describe(changed));
        return 0;
      }
      try {
        Map<String, String> changes = changesForRerun(run, command, settings, attempt);
        if (!changes.isEmpty() && changed.entrySet().containsAll(changes.entrySet())) {
          throw new Problem(
              "The advised settings had no effect, so something else overrides them.", "");
        }
        changed.putAll(changes);
        say(
            "Starting run "
                + (attempt + 1)
                + " of "
                + attempts
                + (changes.isEmpty() ? ", unchanged." : ", with: " + first.describe(changed)));
      } catch (Problem reason) {
        say(
            "Stopping after run "
                + attempt
                + ", with exit status "
                + run.status()
                + ". "
                + (reason.what() + " " + reason.fix()).trim()
                + (changed.isEmpty() ? "" : " That run had: " + first.describe(changed)));
        return run.status();
      }
    }
  }

  private int lostOutput(Run run) {
    if (!run.readerHasGone()) {
      say(
          "The job's output is incomplete: "
              + run.outputLost().orElse("")
              + ". Make room, or send it elsewhere. The job is not run again.");
    }
    return run.status() != 0 ? run.status() : run.readerHasGone() ? BROKEN_PIPE : 1;
  }

  private void passed(int attempt, SparkSettings settings, String changed) {
    String waiting = "spark.yarn.submit.waitAppCompletion";
    if (settings.isClusterMode()
        && settings.getIfKnown(waiting).orElse("").trim().equalsIgnoreCase("false")) {
      say(
          "The job was submitted, but "
              + waiting
              + "=false keeps retry from seeing how it ends, so it will not be rerun. Set that to"
              + " true.");
    } else if (attempt > 1) {
      say(
          "Run "
              + attempt
              + " passed"
              + (changed.isEmpty() ? ", unchanged." : ". Keep these settings: " + changed));
    }
  }

  /** Throws the reason if the job is not to run again. */
  private Map<String, String> changesForRerun(
      Run run, SubmitCommand command, SparkSettings settings, int attempt)
      throws IOException, InterruptedException {
    ClientLines client = new ClientLines(run.output(), table);
    List<Finding> culprits = whyItFailed(run, client, settings);
    Finding finding = culprits.get(0);
    say(
        "Run "
            + attempt
            + " failed: "
            + finding.cause().name()
            + " ("
            + Ascii.toLowerCase(finding.confidence().name())
            + "). "
            + finding.summary());
    try {
      Map<String, String> changes =
          advisedChanges(
              culprits,
              settings,
              Math.min(maxBytes, client.clusterMaximum().orElse(Long.MAX_VALUE)));
      String next =
          changes.isEmpty() ? "" : "The next would have added: " + command.describe(changes) + ".";
      if (attempt == attempts) {
        throw new Problem(
            "It has reached the limit of " + Texts.count(attempts, "run") + ".", next);
      }
      if (!process.restoreInput(command.words())) {
        throw new Problem(
            "It may have read input from a pipe, which another run would not get.",
            "Redirect its input from a file, or from /dev/null. " + next);
      }
      return changes;
    } catch (Problem reason) {
      finding.advice().forEach(advice -> say("Advice: " + heading(advice) + advice.sentence()));
      throw reason;
    }
  }

  /** JVM options are left out: in client mode the advice knows only the limit, and not the rest. */
  private static String heading(Advice advice) {
    return advice
        .setting()
        .filter(name -> advice.suggested().isPresent())
        .map(name -> name.endsWith("JavaOptions") ? name : advice.assignment().orElse(name))
        .map(text -> text + ". ")
        .orElse("");
  }

  private List<Finding> whyItFailed(Run run, ClientLines client, SparkSettings settings)
      throws InterruptedException {
    requireNoSignal();
    Optional<ApplicationEnd> report = client.application().flatMap(cluster::report);
    Optional<String> status = report.flatMap(ApplicationEnd::finalStatus);
    if (SIGNALLED.contains(run.status())
        || client.showsKill()
        || status.equals(Optional.of("KILLED"))) {
      throw new Problem("Someone killed it.", "");
    }
    boolean clusterMode = settings.isClusterMode() || client.showsClusterMode();
    if (clusterMode && !report.map(ApplicationEnd::failed).orElse(client.showsFinalFailure())) {
      throw notFailed(client.application(), report);
    }
    Failure failure =
        new Failure(
            run,
            settings,
            redactor,
            (application, complete) -> published(run, application, complete),
            table);
    List<Finding> culprits =
        clusterMode
            ? failure.inClusterMode(
                client.application(), report.flatMap(ApplicationEnd::lastMaster))
            : failure.inClientMode(client.application());
    requireNoSignal();
    if (culprits.isEmpty()) {
      throw new Problem(
          "Nothing shows why it failed.",
          client
              .application()
              .map(id -> "For what happened to its containers, run: coroner show " + id)
              .orElse(""));
    }
    return culprits;
  }

  private void requireNoSignal() {
    if (signals.anyReceived()) {
      throw new Problem("It was sent a signal.", "");
    }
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

  private Optional<Story> published(
      Run run, String application, Predicate<Optional<Story>> complete)
      throws InterruptedException {
    try {
      return Published.await(
          cluster.findings(), application, run.startedAt(), complete, signals, table);
    } catch (Problem unreachable) {
      say(unreachable.what() + " So only the job's own output is explained.");
      return Optional.empty();
    }
  }

  private static Map<String, String> advisedChanges(
      List<Finding> culprits, SparkSettings settings, long most) {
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

  private void say(String text) {
    messages.accept(redactor.clean(text));
  }
}
