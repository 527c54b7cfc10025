package io.github.yarncoroner.analysis.diagnose;

import static io.github.yarncoroner.common.text.Sizes.KIB;
import static java.util.Collections.emptyList;
import static java.util.Comparator.comparingLong;

import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.Holder;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.KillMatch;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.NodeMemory;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Retry;
import io.github.yarncoroner.common.model.Verdict;
import io.github.yarncoroner.common.text.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The kernel, earlyoom or systemd-oomd killed one of its processes. */
final class OomKillRule implements Rule {
  @Override
  public Optional<Verdict> examine(Death death, Sightings sightings) {
    if (death.kill().isPresent()) {
      // A kill that only fits yields to what the JVM itself said.
      boolean outranked =
          death.kill().get().confidence() == Confidence.UNSURE
              && sightings.first(Rank.MEMORY).isPresent();
      return outranked ? Optional.empty() : Optional.of(killed(death, death.kill().get()));
    }
    return death
        .countedKill()
        .map(
            counter ->
                Verdict.likely(
                        Cause.KERNEL_OOM,
                        "The kernel counted an OOM kill just as this "
                            + death.noun()
                            + " got SIGKILL, but no readable log names the victim.",
                        counter,
                        death.statusEvidence())
                    .withKiller(Killer.KERNEL));
  }

  private static Verdict killed(Death death, KillMatch match) {
    OomKill kill = match.kill();
    Optional<Long> used = kill.anonRssKb().map(kb -> kb * KIB);
    Optional<Long> limit =
        kill.cause() == Cause.KERNEL_OOM_CGROUP && kill.limitKb().isPresent()
            ? kill.limitKb().map(kb -> kb * KIB)
            : death.allocatedBytes();
    boolean child =
        death.exitStatus().isPresent()
            && !death.exitedWith(ExitStatus.SIGKILL, ExitStatus.SIGTERM, ExitStatus.LOST);
    String victim =
        child
            ? kill.victim() + ", a process of this " + death.noun() + ", which then ended"
            : "this " + death.noun();
    if (match.confidence() != Confidence.CERTAIN && !child) {
      victim =
          kill.victim()
              + (match.confidence() == Confidence.LIKELY
                  ? ", which was probably this "
                  : ", which may have been this ")
              + death.noun();
    }
    List<Evidence> evidence = new ArrayList<>(kill.evidence());
    evidence.add(Evidence.of("Coroner", match.basis()));
    return Verdict.of(
            kill.cause(),
            match.confidence(),
            whatHappened(kill) + victim + "." + blame(death, kill, used))
        .withEvidence(evidence)
        .withKiller(kill.killer())
        .withRetry(
            kill.cause() == Cause.KERNEL_OOM_CGROUP
                    || used.orElse(0L) > limit.orElse(Long.MAX_VALUE)
                ? Retry.ADVISED
                : Retry.SAME)
        .withUsedBytes(used)
        .withLimitBytes(limit);
  }

  private static String whatHappened(OomKill kill) {
    switch (kill.cause()) {
      case KERNEL_OOM_NODE:
        return "The node ran out of memory and the kernel killed ";
      case KERNEL_OOM_SHARED_CGROUP:
        return "The shared cgroup "
            + kill.limitCgroup().orElse("")
            + " reached its memory limit and the kernel killed ";
      case KERNEL_OOM_CGROUP:
        boolean own = kill.limitCgroup().flatMap(Ids::containerIn).isPresent();
        return (own ? "The container's" : "A")
            + " memory cgroup reached its limit"
            + kill.limitKb().map(kb -> " of " + Sizes.describe(kb * KIB)).orElse("")
            + " and the kernel killed ";
      case USERSPACE_OOM_KILLER:
        return "Memory ran short and "
            + (kill.killer() == Killer.EARLYOOM ? "earlyoom" : "systemd-oomd")
            + " killed ";
      default:
        return "The kernel's OOM killer killed ";
    }
  }

  /** Whether the victim was within its allocation, and if so who was not. */
  private static String blame(Death death, OomKill kill, Optional<Long> victimBytes) {
    if (kill.cause() == Cause.KERNEL_OOM_CGROUP || !death.allocatedBytes().isPresent()) {
      return "";
    }
    List<Holder> holders = kill.nodeMemory().map(NodeMemory::holders).orElse(emptyList());
    Predicate<Holder> isVictim =
        holder ->
            holder.containerId().isPresent() && holder.containerId().equals(death.containerId());
    Optional<Long> whole = holders.stream().filter(isVictim).map(Holder::bytes).findFirst();
    Optional<Long> used = whole.isPresent() ? whole : victimBytes;
    if (!used.isPresent()) {
      return "";
    }
    long allocated = death.allocatedBytes().get();
    String figures = " its allocation (" + Sizes.describe(used.get(), allocated) + ").";
    if (used.get() > allocated) {
      return " It was over" + figures;
    }
    Optional<Holder> greedy =
        holders.stream()
            .filter(holder -> holder.bytes() > holder.allocatedBytes().orElse(Long.MAX_VALUE))
            .max(comparingLong(holder -> holder.bytes() - holder.allocatedBytes().orElse(0L)));
    Optional<Holder> largest = holders.stream().filter(isVictim.negate()).findFirst();
    return (whole.isPresent() ? " It was within" : " That process was within")
        + figures
        + greedy
            .map(
                holder -> " Another container, " + holder.describe() + ", was over its allocation.")
            .orElse(
                largest
                    .map(
                        holder ->
                            " The largest other user of memory was " + holder.describe() + ".")
                    .orElse(""));
  }
}
