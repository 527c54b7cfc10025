package io.github.yarncoroner.analysis.engine;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.analysis.signature.RowText;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableAdvice;
import io.github.yarncoroner.common.model.ImmutableDag;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableOomKill;
import io.github.yarncoroner.common.model.ImmutableWorkerEnd;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.OomKill;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Takes all of a job's own text out of an entry, for a store that everyone may read. The cause, the
 * figures and the advice stay. Sentences that may quote the job are made again from their
 * signature, and never edited.
 */
public final class WithoutJobText {
  private static final String LEFT_OUT =
      "The job's own text is left out here, because every user may read this Timeline. Its owner"
          + " finds it with yarn logs, and an admin with --journal on its node.";

  /** The only JVM options that the advice itself sets. */
  private static final Pattern SIZE_OPTION =
      Pattern.compile("-X(?:m[sx]|X:Max(?:DirectMemory|Metaspace)Size=)\\d{1,19}[kmgKMG]?");

  private static final Pattern PLAIN_VALUE =
      Pattern.compile(
          "-?[\\d.]{1,20}[a-zA-Z]{0,2}|true|false|org\\.apache\\.spark\\.serializer\\.KryoSerializer");

  private static final Set<Killer> OOM_KILLERS =
      Sets.immutableEnumSet(Killer.KERNEL, Killer.EARLYOOM, Killer.SYSTEMD_OOMD);

  private WithoutJobText() {}

  public static Entry of(Entry entry) {
    if (entry instanceof OomKill) {
      OomKill kill = (OomKill) entry;
      // A job chooses its processes' names, and the kernel's lines repeat them.
      return ImmutableOomKill.copyOf(kill)
          .withName(Optional.empty())
          .withEvidence()
          .withAdvice(Lists.transform(kill.advice(), WithoutJobText::withoutOptions));
    }
    return entry instanceof Finding ? of((Finding) entry) : entry;
  }

  private static Finding of(Finding finding) {
    Death death = Death.toldBy(finding);
    Optional<RowText> row =
        finding
            .signature()
            .flatMap(Signatures.builtIn()::withId)
            // Otherwise it is a site's row that has the same id.
            .filter(its -> its.cause().equals(Optional.of(finding.countedCause())))
            .map(its -> new RowText(its, death, group -> Redactor.MASK));
    String summary =
        finding.lastTaskError().isPresent()
            ? "This executor's last task " + finding.countedCause().whatHappened() + "."
            : row.map(its -> its.summary(Optional.empty()))
                .orElseGet(() -> summaryWithoutRow(finding));
    return ImmutableFinding.copyOf(finding)
        .withSummary(summary)
        .withLastTaskError(finding.lastTaskError().map(unused -> summary))
        .withDags(
            Lists.transform(
                finding.dags(), dag -> ImmutableDag.copyOf(dag).withName(Optional.empty())))
        .withEvidence(death.statusEvidence())
        .withAdvice(advice(finding, row))
        .withErrorKind(Optional.empty())
        .withStagesWithFinishedTasks(
            Iterables.filter(finding.stagesWithFinishedTasks(), name -> name.matches("stage \\d+")))
        .withVertex(Optional.empty())
        .withUnchecked(LEFT_OUT)
        .withWorkers(
            Lists.transform(
                finding.workers(),
                worker -> ImmutableWorkerEnd.copyOf(worker).withEvidence(Optional.empty())));
  }

  /** The rules quote nothing but the name of an OOM killer's victim. */
  private static String summaryWithoutRow(Finding finding) {
    if (finding.signature().isPresent()) {
      return "This "
          + finding.noun()
          + " failed with the site's signature "
          + finding.signature().get()
          + ".";
    }
    return finding.killer().filter(OOM_KILLERS::contains).isPresent()
        ? "Memory ran out, and an OOM killer killed a process of this " + finding.noun() + "."
        : finding.summary();
  }

  /**
   * The advice from a signature is the last, and is the only text that can quote the job. For a
   * master that gave up, it is from its worker's signature.
   */
  private static List<Advice> advice(Finding finding, Optional<RowText> row) {
    List<Advice> advice =
        new ArrayList<>(Lists.transform(finding.advice(), WithoutJobText::withoutOptions));
    Optional<ImmutableAdvice> own = row.flatMap(RowText::advice);
    Optional<String> pointer = row.flatMap(RowText::whereToLook);
    boolean mayQuote =
        own.isPresent()
            || pointer.isPresent()
            || finding.countedCause() == Cause.APPLICATION_ERROR
            || finding.cause() == Cause.WORKERS_FAILED
            || (finding.signature().isPresent() && !row.isPresent());
    if (mayQuote && !advice.isEmpty() && !advice.get(advice.size() - 1).suggested().isPresent()) {
      advice.remove(advice.size() - 1);
      own.ifPresent(advice::add);
      pointer.map(Advice::toOwner).ifPresent(advice::add);
    }
    return advice;
  }

  private static Advice withoutOptions(Advice advice) {
    Optional<String> suggested = advice.suggested().map(WithoutJobText::withoutOptions);
    return ImmutableAdvice.copyOf(advice)
        .withCurrent(advice.current().map(WithoutJobText::withoutOptions))
        .withSuggested(suggested)
        .withText(
            advice.text()
                + (suggested.equals(advice.suggested())
                    ? ""
                    : " Put the job's other options where it says " + Redactor.MASK + "."));
  }

  private static String withoutOptions(String value) {
    if (PLAIN_VALUE.matcher(value).matches()) {
      return value;
    }
    return Splitter.on(' ')
        .omitEmptyStrings()
        .splitToStream(value)
        .map(word -> SIZE_OPTION.matcher(word).matches() ? word : Redactor.MASK)
        .distinct()
        .collect(joining(" "));
  }
}
