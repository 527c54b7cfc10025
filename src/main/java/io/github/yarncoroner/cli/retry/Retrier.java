package io.github.yarncoroner.cli.retry;

import com.google.common.base.Ascii;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.render.Screen;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Texts;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * Runs a command. If it is a Spark launcher, that is until the job passes, but only on what is
 * established: that the application has ended, why it failed, and what each setting was. Any other
 * command runs once.
 */
public final class Retrier {
  private static final int BROKEN_PIPE = 141;

  /** What the owner allows. */
  @Value.Immutable
  @Value.Style(jdkOnly = true, allowedClasspathAnnotations = Override.class)
  public interface Options {
    int attempts();

    long maxBytes();

    /** The wait before a rerun that changes nothing. */
    Duration delay();

    Optional<Path> rememberIn();
  }

  private final List<String> words;
  private final Options options;
  private final Signals signals;
  private final JobProcess process;
  private final Cluster cluster;
  private final Signatures table;
  private final Messages messages;

  public Retrier(List<String> words, Options options, Cluster cluster, PrintWriter err)
      throws IOException, InterruptedException, ReflectiveOperationException {
    this.words = words;
    this.options = options;
    this.signals = new Signals();
    this.process = new JobProcess(signals);
    this.cluster = cluster;
    this.table = cluster.signatures();
    this.messages = new Messages(err, words);
  }

  /** Returns the exit status of the last run, which is never 0 if its output was lost. */
  public int run() throws IOException, InterruptedException {
    Optional<SubmitCommand> spark = SubmitCommand.parse(words);
    return spark.isPresent() ? runUntilItPasses(spark.get()) : runOnce();
  }

  private int runOnce() throws IOException, InterruptedException {
    if (options.rememberIn().isPresent()) {
      messages.say(
          "--remember has no effect, because this command is not one of Spark's launchers.");
    }
    Run run = process.run(words);
    if (run.outputLost().isPresent()) {
      return lostOutput(run);
    }
    if (run.status() != 0 && !signals.anyReceived()) {
      messages.say(
          "The command failed, with exit status "
              + run.status()
              + ". It is not one of Spark's launchers and may do more than submit one job, so it is"
              + " not run again.");
      new FinalStories(run, new ClientLines(run.output(), table), published(run), table, messages)
          .tellAll(true);
    }
    return run.status();
  }

  private int runUntilItPasses(SubmitCommand job) throws IOException, InterruptedException {
    Optional<Remembered> remembered =
        options.rememberIn().map(file -> new Remembered(file, job, messages));
    Map<String, String> changed = new LinkedHashMap<>();
    remembered.ifPresent(its -> changed.putAll(its.forFirstRun(options.maxBytes())));
    for (int attempt = 1; ; attempt++) {
      SubmitCommand command = job.with(changed);
      Run run = process.run(command.words());
      SparkSettings settings = new SparkSettings(command, run, System.getenv());
      messages.hide(settings.secrets());
      if (run.outputLost().isPresent()) {
        return lostOutput(run);
      }
      remembered.ifPresent(its -> its.checkAgainst(run));
      if (run.status() == 0) {
        if (passed(attempt, settings, job.describe(changed))) {
          remembered.ifPresent(its -> its.keep(changed));
        }
        return 0;
      }
      FailedRun failed = new FailedRun(run, settings, published(run), table, messages);
      remembered.ifPresent(its -> its.checkAgainst(failed.largestContainer(options.maxBytes())));
      try {
        Map<String, String> changes = changesForRerun(failed, command, attempt);
        if (!changes.isEmpty() && changed.entrySet().containsAll(changes.entrySet())) {
          throw new Problem(
              "The advised settings had no effect, so something else overrides them.", "");
        }
        changed.putAll(changes);
        announceRerun(attempt + 1, changes.isEmpty() ? "" : job.describe(changed));
      } catch (Problem reason) {
        messages.say(
            "Stopping after run "
                + attempt
                + ", with exit status "
                + run.status()
                + ". "
                + (reason.what() + " " + reason.fix()).trim()
                + (changed.isEmpty() ? "" : " That run had: " + job.describe(changed)));
        if (!signals.anyReceived()) {
          failed.tellStory();
        }
        return run.status();
      }
    }
  }

  private Published published(Run run) {
    return new Published(cluster, table, signals, messages, run);
  }

  private int lostOutput(Run run) {
    if (!run.readerHasGone()) {
      messages.say(
          "The job's output is incomplete: "
              + run.outputLost().orElse("")
              + ". Make room, or send it elsewhere. The job is not run again.");
    }
    return run.status() != 0 ? run.status() : run.readerHasGone() ? BROKEN_PIPE : 1;
  }

  /** Returns false if its status of 0 says only that the job was submitted. */
  private boolean passed(int attempt, SparkSettings settings, String changed) {
    String waiting = "spark.yarn.submit.waitAppCompletion";
    if (settings.isClusterMode()
        && settings.getIfKnown(waiting).orElse("").trim().equalsIgnoreCase("false")) {
      messages.say(
          "The job was submitted, but "
              + waiting
              + "=false keeps retry from seeing how it ends, so it will not be rerun. Set that to"
              + " true.");
      return false;
    }
    if (attempt > 1) {
      messages.say(
          "Run "
              + attempt
              + " passed"
              + (changed.isEmpty() ? ", unchanged." : ". Keep these settings: " + changed));
    }
    return true;
  }

  /** Throws the reason if the job is not to run again. */
  private Map<String, String> changesForRerun(FailedRun failed, SubmitCommand command, int attempt)
      throws IOException, InterruptedException {
    requireNoSignal();
    Finding finding = failed.findCause(cluster, command.isSql());
    requireNoSignal();
    messages.say(
        "Run "
            + attempt
            + " failed: "
            + finding.cause().name()
            + " ("
            + Ascii.toLowerCase(finding.confidence().name())
            + "). "
            + finding.summary());
    Map<String, String> changes =
        failed.advisedChanges(failed.largestContainer(options.maxBytes()));
    String next =
        changes.isEmpty() ? "" : "The next would have added: " + command.describe(changes) + ".";
    if (attempt == options.attempts()) {
      throw new Problem("It has reached the limit of " + Texts.count(attempt, "run") + ".", next);
    }
    if (!process.restoreInput(command.words())) {
      throw new Problem(
          "It may have read input from a pipe, which another run would not get.",
          "Redirect its input from a file, or from /dev/null. " + next);
    }
    return changes;
  }

  /** A run without new settings can pass only if something else has changed, so it waits. */
  private void announceRerun(int attempt, String newSettings) throws InterruptedException {
    String which = "run " + attempt + " of " + options.attempts();
    if (newSettings.isEmpty() && !options.delay().isZero()) {
      messages.say(
          "Waiting until "
              + Screen.time(Instant.now().plus(options.delay()))
              + ", because "
              + which
              + " would change nothing. --delay sets the wait.");
      signals.sleep(options.delay());
      requireNoSignal();
    }
    messages.say(
        "Starting " + which + (newSettings.isEmpty() ? ", unchanged." : ", with: " + newSettings));
  }

  private void requireNoSignal() {
    if (signals.anyReceived()) {
      throw new Problem("It was sent a signal.", "");
    }
  }
}
