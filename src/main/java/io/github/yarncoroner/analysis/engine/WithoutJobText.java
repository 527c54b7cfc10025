package io.github.yarncoroner.analysis.engine;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Entry;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableAdvice;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.ImmutableOomKill;
import io.github.yarncoroner.common.model.ImmutableWorkerEnd;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

  private static final Pattern GROUPS = Pattern.compile("(?:\\$[1-9])+");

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
    Death death =
        ImmutableDeath.builder()
            .containerId(finding.containerId())
            .exitStatus(finding.exitStatus())
            .launch(
                ImmutableLaunch.builder()
                    .framework(finding.framework())
                    .role(finding.role())
                    .build())
            .build();
    Optional<Signature> row = finding.signature().flatMap(Signatures.builtIn()::withId);
    return ImmutableFinding.copyOf(finding)
        .withSummary(
            row.map(its -> fill(its.summary(), death)).orElseGet(() -> summaryWithoutRow(finding)))
        .withEvidence(death.statusEvidence())
        .withAdvice(advice(finding, row, death))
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

  /** A signature's own advice is the last, and is the only text that can quote the job. */
  private static List<Advice> advice(Finding finding, Optional<Signature> row, Death death) {
    List<Advice> advice =
        new ArrayList<>(Lists.transform(finding.advice(), WithoutJobText::withoutOptions));
    int last = advice.size() - 1;
    boolean ofSite = finding.signature().isPresent() && !row.isPresent();
    if (last >= 0 && !advice.get(last).suggested().isPresent()) {
      Optional<String> own = row.flatMap(Signature::advice);
      if (own.isPresent()) {
        advice.set(last, ImmutableAdvice.copyOf(advice.get(last)).withText(fill(own.get(), death)));
      } else if (ofSite) {
        advice.remove(last);
      }
    }
    return advice;
  }

  private static String fill(String template, Death death) {
    String text = GROUPS.matcher(template).replaceAll(Redactor.MASK).replace("{error}", "");
    for (Map.Entry<String, String> each : death.placeholders().entrySet()) {
      text = text.replace("{" + each.getKey() + "}", each.getValue());
    }
    return text;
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
