package io.github.yarncoroner.analysis.advise;

import static io.github.yarncoroner.common.text.Sizes.KIB;
import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.Collections.emptyList;

import com.google.common.collect.Lists;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Holder;
import io.github.yarncoroner.common.model.NodeMemory;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Verdict;
import io.github.yarncoroner.common.text.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What only the cluster's admin can change. */
public final class AdminAdvice {
  private static final long GRAIN = 128 * MIB;

  /** For the kernel and the page cache, which no process's size shows. */
  private static final int RESERVE_PERCENT = 5;

  private AdminAdvice() {}

  static List<Advice> forKill(OomKill kill) {
    List<Advice> advice = new ArrayList<>();
    if (kill.cause() == Cause.KERNEL_OOM_CGROUP || kill.cause() == Cause.KERNEL_OOM) {
      return advice;
    }
    List<Holder> holders = kill.nodeMemory().map(NodeMemory::holders).orElse(emptyList());
    holders.stream()
        .filter(holder -> holder.bytes() > holder.allocatedBytes().orElse(Long.MAX_VALUE))
        .findFirst()
        .ifPresent(
            holder ->
                advice.add(
                    Advice.toAdmin(
                        "Nothing stopped "
                            + holder.describe()
                            + " from passing its allocation. Turn on YARN's memory checks: coroner"
                            + " doctor says how.")));
    if (kill.hitSharedLimit()) {
      advice.add(
          Advice.toAdmin(
              "Raise the limit of the cgroup "
                  + kill.limitCgroup().orElse("")
                  + kill.limitKb().map(kb -> " (" + Sizes.describe(kb * KIB) + ")").orElse("")
                  + ", or keep yarn.nodemanager.resource.memory-mb below it. A larger container"
                  + " would not help."));
    } else {
      kill.nodeMemory().flatMap(AdminAdvice::overcommit).ifPresent(advice::add);
    }
    if (advice.isEmpty()) {
      advice.add(
          Advice.toAdmin(
                  "Check that yarn.nodemanager.resource.memory-mb leaves enough of the node's RAM"
                      + " for what runs outside YARN.")
              .withSetting("yarn.nodemanager.resource.memory-mb"));
    }
    return advice;
  }

  public static Optional<Advice> overcommit(NodeMemory memory) {
    if (!memory.overcommitted()) {
      return Optional.empty();
    }
    long total = memory.totalBytes().orElse(0L);
    long outside = memory.outsideBytes().orElse(0L);
    long yarn = memory.yarnBytes().orElse(0L);
    long fits = (total - outside - total * RESERVE_PERCENT / 100) / GRAIN * GRAIN;
    return Optional.of(
        Advice.toAdmin(
                "YARN may hand out "
                    + Sizes.describe(yarn)
                    + " of this node's "
                    + Sizes.describe(total)
                    + ", but other processes use up to "
                    + Sizes.describe(outside)
                    + ".")
            .withSetting("yarn.nodemanager.resource.memory-mb")
            .withCurrent(Sizes.megabytes(yarn))
            .withSuggested(fits > 0 ? Optional.of(Sizes.megabytes(fits)) : Optional.empty()));
  }

  static List<Advice> virtualMemory(Death death, Verdict verdict) {
    List<Advice> advice =
        Lists.newArrayList(
            Advice.toAdmin(
                    "Virtual memory is address space, and costs the node nothing. Most clusters"
                        + " turn this check off.")
                .withSetting("yarn.nodemanager.vmem-check-enabled")
                .withCurrent("true")
                .withSuggested("false"));
    if (verdict.usedBytes().isPresent() && death.allocatedBytes().orElse(0L) > 0) {
      long ratio = (long) Math.ceil(1.5 * verdict.usedBytes().get() / death.allocatedBytes().get());
      advice.add(
          Advice.toAdmin("Or keep the check, and allow 50% more than this container had reached.")
              .withSetting("yarn.nodemanager.vmem-pmem-ratio")
              .withCurrent(death.limits().vmemRatio().map(String::valueOf))
              .withSuggested(String.valueOf(ratio)));
    }
    return advice;
  }
}
