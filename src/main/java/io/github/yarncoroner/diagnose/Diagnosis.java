package io.github.yarncoroner.diagnose;

import com.google.common.collect.ImmutableList;
import io.github.yarncoroner.model.Cause;
import io.github.yarncoroner.model.Clue;
import io.github.yarncoroner.model.Confidence;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Evidence;
import io.github.yarncoroner.model.Excerpt.Voice;
import io.github.yarncoroner.model.ExitStatus;
import io.github.yarncoroner.model.Texts;
import io.github.yarncoroner.model.Verdict;
import java.util.List;
import java.util.Optional;

/** Names a death's cause. Pure: no I/O and no clock. */
public final class Diagnosis {
  /** Direct records come before inference, and what went wrong first before the last signal. */
  private static final List<Rule> RULES =
      ImmutableList.of(
          new YarnLimitRule(),
          new OomKillRule(),
          new SparkLimitRule(),
          new JvmMemoryRule(),
          new NativeCrashRule(),
          new GcSpiralRule(),
          new TakenAwayRule(),
          new HeartbeatRule(),
          new WorkersFailedRule(),
          new PythonMemoryRule(),
          new TaskMemoryRule(),
          new DiskRule(),
          new LaunchRule(),
          new FatalErrorRule(),
          new StoppedRule(),
          new SignalRule(),
          new ApplicationErrorRule());

  private Diagnosis() {}

  public static Verdict of(Death death) {
    for (Rule rule : RULES) {
      Optional<Verdict> verdict = rule.examine(death);
      if (verdict.isPresent()) {
        return verdict.get();
      }
    }
    return unknown(death);
  }

  private static Verdict unknown(Death death) {
    String why = "The evidence shows that this " + death.noun() + " ended, but not why.";
    if (death.exitedWith(ExitStatus.LOST)) {
      why =
          "This "
              + death.noun()
              + " ended while its NodeManager was down, and left no exit status. 154 is YARN's mark"
              + " for that, not a signal.";
    } else if (death.text(Voice.ABOUT_WORKERS).has(Clue.of("FetchFailed"))) {
      why =
          "A fetch failed. That is a symptom: look for the death of the executor or node that held"
              + " the data.";
    }
    Evidence shown =
        death.reports().lastFirst().excerpts().stream()
            .map(report -> Evidence.of(report.source(), Texts.shorten(report.flat(), 300)))
            .findFirst()
            .orElseGet(death::statusEvidence);
    return Verdict.of(Cause.UNKNOWN, Confidence.UNSURE, why, shown);
  }
}
