package io.github.yarncoroner.diagnose;

import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;

import com.google.common.base.Ascii;
import io.github.yarncoroner.model.Cause;
import io.github.yarncoroner.model.Clue;
import io.github.yarncoroner.model.Confidence;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Evidence;
import io.github.yarncoroner.model.ExitStatus;
import io.github.yarncoroner.model.ImmutableVerdict;
import io.github.yarncoroner.model.Killer;
import io.github.yarncoroner.model.ProcessUse;
import io.github.yarncoroner.model.Quote;
import io.github.yarncoroner.model.Sizes;
import io.github.yarncoroner.model.Verdict;
import java.util.List;
import java.util.Optional;

/** The NodeManager's own decision to kill, which outranks all else. */
final class YarnLimitRule implements Rule {
  private static final String SIZE = "(\\d[\\d.,]* ?[KMGTP]?i?B)";
  private static final Clue ELASTIC = Clue.of("killed by elastic cgroups OOM handler");
  private static final Clue LOGS = Clue.of("is logging beyond the container");

  @Override
  public Optional<Verdict> examine(Death death) {
    Optional<Quote> elastic = Claims.reported(death, singletonList(ELASTIC), ExitStatus.SIGKILL);
    if (elastic.isPresent()) {
      return byNodeManager(
          Verdict.certain(
              Cause.YARN_ELASTIC_OOM,
              "YARN's containers together ran out of memory, and the NodeManager's elastic"
                  + " controller chose this "
                  + death.noun()
                  + ".",
              elastic.get().evidence()));
    }
    // A sentence outranks the number, and both pairs of figures can be over: only the named limit
    // counts.
    Optional<Quote> physical = Claims.reported(death, named("physical"), ExitStatus.EXCEEDED_PMEM);
    Optional<Quote> virtual = Claims.reported(death, named("virtual"), ExitStatus.EXCEEDED_VMEM);
    if (physical.isPresent()
        || (!virtual.isPresent() && death.exitedWith(ExitStatus.EXCEEDED_PMEM))) {
      return overLimit(death, Cause.YARN_PMEM_LIMIT, "physical", physical);
    }
    if (virtual.isPresent() || death.exitedWith(ExitStatus.EXCEEDED_VMEM)) {
      return overLimit(death, Cause.YARN_VMEM_LIMIT, "virtual", virtual);
    }
    Optional<Quote> unnamed =
        Claims.reported(
            death, singletonList(Clue.of("killed by YARN for exceeding memory limits")));
    if (unnamed.isPresent()) {
      return overLimit(death, Cause.YARN_PMEM_LIMIT, "physical", unnamed)
          .map(verdict -> ImmutableVerdict.copyOf(verdict).withConfidence(Confidence.LIKELY));
    }
    return Claims.reportOrStatus(death, ExitStatus.EXCESS_LOGS, LOGS)
        .flatMap(
            evidence ->
                byNodeManager(
                    Verdict.certain(
                        Cause.LOG_LIMIT,
                        "The NodeManager killed this "
                            + death.noun()
                            + " because its logs grew past the limit.",
                        evidence)));
  }

  private static List<Clue> named(String kind) {
    return asList(
        Clue.of("beyond " + kind + " memory limit"),
        // A web page or a word processor changes the quotes.
        Clue.of(
            Ascii.toUpperCase(kind),
            "beyond the \\S{0,8}" + Ascii.toUpperCase(kind) + "\\S{0,8} memory limit"),
        Clue.of("for exceeding " + kind + " memory limit"),
        Clue.of(
            "for exceeding memory limits",
            "for exceeding memory limits\\. " + SIZE + " of " + SIZE + " " + kind));
  }

  private static Optional<Verdict> overLimit(
      Death death, Cause cause, String kind, Optional<Quote> sentence) {
    Optional<Quote> usage =
        death
            .reports()
            .find(
                Clue.of(kind + " memory used", SIZE + " of " + SIZE + " " + kind + " memory used"));
    Optional<Long> used = usage.flatMap(quote -> Sizes.parse(quote.group(1), 1));
    Optional<Long> limit = usage.flatMap(quote -> Sizes.parse(quote.group(2), 1));
    String figures =
        used.isPresent() && limit.isPresent()
            ? " (" + Sizes.describe(used.get(), limit.get()) + ")"
            : "";
    // YARN cuts long diagnostics from the front, which is where the sentence is.
    Evidence evidence =
        (sentence.isPresent() ? sentence : usage)
            .map(Quote::evidence)
            .orElseGet(death::statusEvidence);
    String summary =
        "The NodeManager killed this "
            + death.noun()
            + " for passing its "
            + kind
            + " memory limit"
            + figures
            + ".";
    long python = death.vitals().peakBytes(ProcessUse::isPython);
    if (cause == Cause.YARN_PMEM_LIMIT && python > 0) {
      summary += " Python processes held " + Sizes.describe(python) + " of it.";
    }
    return byNodeManager(
        Verdict.certain(cause, summary, evidence).withUsedBytes(used).withLimitBytes(limit));
  }

  private static Optional<Verdict> byNodeManager(ImmutableVerdict verdict) {
    return Optional.of(verdict.withKiller(Killer.NODEMANAGER));
  }
}
