package io.github.yarncoroner.analysis.log;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.primitives.Ints;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.FailedTask;
import io.github.yarncoroner.common.model.ImmutableFailedTask;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.Signature.Meaning;
import io.github.yarncoroner.common.time.LogTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Follows the failed tasks in one Spark executor's log, to tell whether its work ended with a task
 * that failed for good. In client mode, that is all that the cluster holds of a failed job.
 */
public final class TaskFailures {
  private static final int DEFAULT_MAX_FAILURES = 4;
  private static final int MAX_PASSAGES = 4;
  private static final int MAX_RETRIES = 256;

  /** The other tasks of an aborted stage may take this long to be stopped. */
  private static final int ABORT_SECONDS = 10;

  private static final Pattern NAME =
      Pattern.compile("(\\d{1,9})\\.(\\d{1,9}) in stage (\\d{1,9})");

  /** Of the failures that the log has not got past, the one with the most attempts. */
  private @Nullable Attempt failed;

  private final List<Passage> passages = new ArrayList<>(0);
  private final Deque<String> retries = new ArrayDeque<>(0);
  private String lastFinished = "";
  private String lastFinishedLine = "";
  private boolean logsStarts;
  private boolean stopped;
  private boolean neverRetried;

  /** One attempt at one task. Its number begins at 0. */
  private static final class Attempt {
    final int index;
    final int number;
    final int stage;

    private Attempt(MatchResult name) {
      this.index = Integer.parseInt(name.group(1));
      this.number = Integer.parseInt(name.group(2));
      this.stage = Integer.parseInt(name.group(3));
    }

    /** Takes "0.2 in stage 1.0". */
    static Optional<Attempt> named(String text) {
      Matcher name = NAME.matcher(text);
      return name.lookingAt() ? Optional.of(new Attempt(name)) : Optional.empty();
    }

    String task() {
      return "task " + index + " in stage " + stage;
    }
  }

  void started(String attempt) {
    logsStarts = true;
    if (!attempt.contains(".0 in ")) {
      retries.add(attempt);
      if (retries.size() > MAX_RETRIES) {
        retries.remove();
      }
    }
  }

  /** Tasks of the same stage still finish while the driver aborts it, so they prove nothing. */
  void finished(String attempt, String line) {
    lastFinished = attempt;
    lastFinishedLine = line;
    Attempt known = failed;
    if (known != null
        && Attempt.named(attempt)
            .filter(done -> done.stage > known.stage || done.task().equals(known.task()))
            .isPresent()) {
      forget();
    }
  }

  /**
   * Takes each passage of the executor's own. A task that fails after a stop is the stop's doing.
   */
  void read(Passage passage) {
    stopped |= passage.has(LastWords::isStop);
    Optional<Attempt> attempt =
        passage.excerpt.hits.stream()
            .filter(hit -> hit.signature.means() == Meaning.TASK_ERROR && !stopped)
            .flatMap(hit -> Streams.stream(hit.group("1").flatMap(Attempt::named)))
            .findFirst();
    if (attempt.isPresent() && (failed == null || attempt.get().number >= failed.number)) {
      forget();
      failed = attempt.get();
      passages.add(passage);
    } else if (failed != null
        && passages.size() < MAX_PASSAGES
        && passages.get(0).excerpt.message == passage.excerpt.message) {
      passages.add(passage);
    }
  }

  private void forget() {
    failed = null;
    passages.clear();
  }

  void absorb(TaskFailures other) {
    if (failed == null) {
      failed = other.failed;
      passages.addAll(other.passages);
    }
    other.retries.forEach(this::started);
    logsStarts |= other.logsStarts;
    if (!other.lastFinished.isEmpty()) {
      lastFinished = other.lastFinished;
      lastFinishedLine = other.lastFinishedLine;
    }
  }

  int chars() {
    return passages.stream().mapToInt(each -> each.excerpt.text.length()).sum();
  }

  /**
   * Holds each executor's failure against the logs of the others, in which the task may have been
   * tried again, or the job may have gone on.
   *
   * @param whole these are all the logs of their application, so a retry would be among them
   */
  public static void compare(List<TaskFailures> executors, boolean whole) {
    Map<String, Integer> lastAttempts = new HashMap<>();
    executors.stream()
        .flatMap(each -> each.retries.stream())
        .flatMap(name -> Streams.stream(Attempt.named(name)))
        .forEach(retry -> lastAttempts.merge(retry.task(), retry.number, Math::max));
    Optional<TaskFailures> lastAtWork =
        executors.stream()
            .filter(each -> !each.lastFinished.isEmpty())
            .reduce((one, other) -> other.secondsAtWorkAfter(one.lastFinish()) > 0 ? other : one);
    for (TaskFailures each : executors) {
      Attempt attempt = each.failed;
      if (attempt != null
          && (lastAttempts.getOrDefault(attempt.task(), 0) > attempt.number
              || lastAtWork
                  .filter(other -> other.wentOnAfter(attempt, each.passages.get(0).time()))
                  .isPresent())) {
        each.forget();
      }
      each.neverRetried = whole && each.logsStarts;
    }
  }

  private boolean wentOnAfter(Attempt failure, Optional<LogTime> time) {
    boolean laterStage =
        Attempt.named(lastFinished).filter(done -> done.stage > failure.stage).isPresent();
    return secondsAtWorkAfter(time) > (laterStage ? 0 : ABORT_SECONDS);
  }

  private long secondsAtWorkAfter(Optional<LogTime> time) {
    return LastWords.secondsBetween(time, lastFinish());
  }

  private Optional<LogTime> lastFinish() {
    return LogTime.in(lastFinishedLine);
  }

  /** Where the job's settings are not known, Spark's default number of attempts is assumed. */
  public Optional<FailedTask> forGood(Launch launch) {
    int allowed =
        Optional.ofNullable(launch.settings().get("spark.task.maxFailures"))
            .map(Ints::tryParse)
            .orElse(neverRetried ? 1 : DEFAULT_MAX_FAILURES);
    return Optional.ofNullable(failed)
        .filter(attempt -> attempt.number + 1 >= allowed && launch.mayServeAClient())
        .map(
            attempt ->
                ImmutableFailedTask.builder()
                    .name(attempt.task())
                    .attempts(attempt.number + 1)
                    .excerpts(Lists.transform(passages, each -> each.excerpt.withVoice(Voice.TASK)))
                    .build());
  }
}
