package io.github.yarncoroner.analysis.advise;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Death;
import java.util.List;

/**
 * What to run or look at next, for a cause that no setting cures and whose signature has no advice.
 */
final class NextSteps {
  private final Death death;
  private final String application;
  private final String onNode;

  NextSteps(Death death) {
    this.death = death;
    this.application = death.applicationInCommand();
    this.onNode = "On " + death.node().orElse("its node");
  }

  List<Advice> after(Cause cause) {
    switch (cause) {
      case UNEXPLAINED_SIGKILL:
        return death.witnessed()
            ? join(askTheApplication("who stopped it"), searchTheNode())
            : join(searchTheKernelLog(), askTheApplication("who stopped it"));
      case UNEXPLAINED_SIGTERM:
        return join(askTheApplication("who stopped it"), searchTheNode());
      case KERNEL_OOM:
        return searchTheKernelLog();
      case KERNEL_OOM_NODE:
      case KERNEL_OOM_SHARED_CGROUP:
      case USERSPACE_OOM_KILLER:
        return singletonList(
            Advice.toAdmin(
                "Memory that this container shares with others ran out, so a rerun may pass. To see"
                    + " who held it, and what to change, run: coroner show "
                    + death.containerId().orElse(application)));
      case WORKERS_FAILED:
        return askTheApplication("what killed its workers, and what to change");
      case NODE_LOST:
        return singletonList(
            Advice.toAdmin(
                    "Find out why "
                        + death.node().orElse("its node")
                        + " was lost, in its NodeManager's log and with: yarn node -list -all. With"
                        + " yarn.nodemanager.recovery.enabled, containers survive a NodeManager's"
                        + " restart.")
                .withSetting("yarn.nodemanager.recovery.enabled"));
      default:
        return cause.isBenign() ? emptyList() : askTheApplication("why it ended");
    }
  }

  private static List<Advice> join(List<Advice> first, List<Advice> second) {
    return ImmutableList.copyOf(Iterables.concat(first, second));
  }

  private List<Advice> askTheApplication(String what) {
    return Streams.stream(death.storyCommand())
        .map(command -> Advice.toOwner("To see " + what + ", run: " + command))
        .collect(toList());
  }

  private List<Advice> searchTheKernelLog() {
    return singletonList(
        Advice.toAdmin(
            onNode
                + ", run journalctl -k"
                + around()
                + " | coroner scan (or dmesg -T | coroner scan) to see whether the kernel killed "
                + death.containerId().orElse("this " + death.noun())
                + ", and at which limit."));
  }

  private List<Advice> searchTheNode() {
    return singletonList(
        Advice.toAdmin(
            onNode
                + ", run grep -h "
                + death.containerId().orElse(application.replace("application_", ""))
                + " /var/log/hadoop-yarn/*nodemanager*.log | coroner explain (with the path of your"
                + " NodeManager's log). If that shows no request to stop it, a person or a script"
                + " sent the signal."));
  }

  private String around() {
    return death
        .finishedAt()
        .map(
            end ->
                " --since @"
                    + (end.getEpochSecond() - 120)
                    + " --until @"
                    + (end.getEpochSecond() + 60))
        .orElse("");
  }
}
