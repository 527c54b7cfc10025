package io.github.yarncoroner.diagnose;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.github.yarncoroner.model.Cause;
import io.github.yarncoroner.model.Clue;
import io.github.yarncoroner.model.Confidence;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Evidence;
import io.github.yarncoroner.model.ExitStatus;
import io.github.yarncoroner.model.Killer;
import io.github.yarncoroner.model.Quote;
import io.github.yarncoroner.model.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A fault in native code. */
final class NativeCrashRule implements Rule {
  private static final Map<Integer, String> SIGNALS =
      ImmutableMap.of(
          ExitStatus.SIGILL,
          "SIGILL",
          ExitStatus.SIGABRT,
          "SIGABRT",
          ExitStatus.SIGBUS,
          "SIGBUS",
          ExitStatus.SIGFPE,
          "SIGFPE",
          ExitStatus.SIGSEGV,
          "SIGSEGV");
  private static final Clue BANNER = Clue.of(" at pc=", "(SIG[A-Z]+) \\(0x\\w+\\) at pc=");
  private static final Clue FRAME = Clue.of("Problematic frame:", "Problematic frame: # \\S+ \\S+");
  private static final List<Clue> OTHERS =
      ImmutableList.of(
          Clue.of("A fatal error has been detected by the Java Runtime"),
          Clue.of(
              ": line ",
              ": line \\d+: \\d+ (?:Aborted|Segmentation fault|Bus error|Illegal instruction)"));

  @Override
  public Optional<Verdict> examine(Death death) {
    Optional<Quote> banner = death.lastWords().find(BANNER);
    Optional<String> signal = death.exitStatus().map(SIGNALS::get);
    Optional<Quote> shown = banner.isPresent() ? banner : death.lastWords().find(OTHERS);
    if (!signal.isPresent() && !(shown.isPresent() && death.mayHaveFailedByItself())) {
      return Optional.empty();
    }
    List<Evidence> evidence =
        Lists.newArrayList(shown.map(Quote::evidence).orElseGet(death::statusEvidence));
    death.lastWords().find(FRAME).ifPresent(frame -> evidence.add(frame.evidence()));
    String name = banner.map(quote -> quote.group(1)).orElse(signal.orElse("a fatal error"));
    return Optional.of(
        Verdict.of(
                Cause.NATIVE_CRASH,
                shown.isPresent() ? Confidence.CERTAIN : Confidence.LIKELY,
                "This " + death.noun() + " crashed in native code (" + name + ").")
            .withEvidence(evidence)
            .withKiller(Killer.SELF));
  }
}
