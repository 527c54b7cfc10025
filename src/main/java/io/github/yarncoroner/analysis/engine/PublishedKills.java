package io.github.yarncoroner.analysis.engine;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.github.yarncoroner.analysis.correlate.Correlator;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Retry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** An application's OOM kills, which nodes publish apart from its findings, and sometimes later. */
final class PublishedKills {
  private final List<OomKill> kills;
  private final ListMultimap<Optional<String>, Finding> lives;

  PublishedKills(List<OomKill> kills, List<Finding> findings) {
    this.kills = kills;
    this.lives = Multimaps.index(findings, Finding::containerId);
  }

  /** Explains a death whose kill was reported after its finding was made. */
  Finding revise(Finding finding) {
    Optional<OomKill> late = kills.stream().filter(kill -> ended(kill, finding)).findFirst();
    if (late.isPresent()
        && (finding.category() == Category.UNEXPLAINED || finding.cause() == Cause.KERNEL_OOM)) {
      return ImmutableFinding.copyOf(finding)
          .withCause(late.get().cause())
          .withSignature(Optional.empty())
          .withRetry(retryAfter(late.get()))
          .withKiller(late.get().killer())
          .withConfidence(Confidence.CERTAIN)
          .withSummary(sentence(late.get()) + " Its report came after the finding was made.")
          .withEvidence(late.get().evidence())
          .withAdvice(late.get().advice())
          .withNodeMemory(late.get().nodeMemory())
          .withUnchecked();
    }
    return finding;
  }

  /** Those that ended no container, earliest first. */
  List<OomKill> outlived() {
    return kills.stream()
        .filter(kill -> lives.get(kill.containerId()).stream().noneMatch(each -> ended(kill, each)))
        .sorted(comparing(kill -> kill.time().orElse(Instant.MAX)))
        .collect(toList());
  }

  /** A kill ends the life that it fell in, if the end follows soon. Its line may be dated later. */
  private boolean ended(OomKill kill, Finding finding) {
    if (!kill.containerId().isPresent()
        || !kill.containerId().equals(finding.containerId())
        || !kill.time().isPresent()
        || !finding.finishedAt().isPresent()) {
      return false;
    }
    Instant time = kill.time().get();
    boolean inLaterLife =
        lives.get(kill.containerId()).stream()
            .filter(later -> later.relaunch().orElse(0) > finding.relaunch().orElse(0))
            .anyMatch(later -> !time.isBefore(later.startedAt().orElse(Instant.MAX)));
    return !inLaterLife
        && Correlator.isSoon(
            kill,
            finding.exitStatus(),
            Duration.between(time, finding.finishedAt().get()).getSeconds());
  }

  /** For a kill that its container outlived. */
  static Finding asFinding(OomKill kill, boolean jobFailed) {
    return ImmutableFinding.builder()
        .containerId(kill.containerId())
        .applicationId(kill.applicationId())
        .node(kill.node())
        .user(kill.user())
        .finishedAt(kill.time())
        .cause(kill.cause())
        .killer(kill.killer())
        .retry(retryAfter(kill))
        .confidence(jobFailed ? Confidence.LIKELY : Confidence.CERTAIN)
        .summary(
            sentence(kill)
                + " The container lived on"
                + (jobFailed ? ", and the job then failed on a lost Python worker." : "."))
        .nodeMemory(kill.nodeMemory())
        .evidence(kill.evidence())
        .advice(kill.advice())
        .build();
  }

  private static Retry retryAfter(OomKill kill) {
    return Advice.conf(kill.advice()).isEmpty() ? Retry.SAME : Retry.ADVISED;
  }

  private static String sentence(OomKill kill) {
    return (kill.killer() == Killer.KERNEL ? "The kernel's OOM killer" : "A userspace OOM killer")
        + " killed "
        + kill.victim()
        + ", a process of this container.";
  }
}
