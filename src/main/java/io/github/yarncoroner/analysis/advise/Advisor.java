package io.github.yarncoroner.analysis.advise;

import static io.github.yarncoroner.common.text.Sizes.KIB;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.signature.RowText;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.KillMatch;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.MemoryShape;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns a verdict into at most three things to change, the best first. Pure. */
public final class Advisor {
  public static final int MOST = 3;

  private Advisor() {}

  public static List<Advice> advise(Death death, Verdict verdict) {
    List<Advice> forWorker =
        verdict
            .worker()
            .filter(worker -> worker.verdict().cause().category() != Category.UNEXPLAINED)
            .map(worker -> advise(withMastersKnowledge(worker.death(), death), worker.verdict()))
            .orElse(emptyList());
    return forWorker.isEmpty() ? adviseOnItself(death, verdict) : forWorker;
  }

  /** A master's node knows the job's settings and the cluster's limits, which its log doesn't. */
  private static Death withMastersKnowledge(Death worker, Death master) {
    return ImmutableDeath.copyOf(worker)
        .withWitnessed(master.witnessed())
        .withLimits(master.limits())
        .withLaunch(
            ImmutableLaunch.copyOf(worker.launch()).withSettings(master.launch().settings()));
  }

  private static List<Advice> adviseOnItself(Death death, Verdict verdict) {
    Optional<OomKill> kill = death.kill().map(KillMatch::kill);
    List<Advice> advice = new ArrayList<>();
    FrameworkAdvice framework =
        frameworkOf(death, new Sizing(death, verdict.usedBytes(), verdict.limitBytes()));
    if (needsLargerContainer(death, verdict, kill)) {
      advice.addAll(ShapeAdvice.revise(framework.outsideHeap(), death, shapeOf(death, verdict)));
    }
    kill.ifPresent(each -> advice.addAll(AdminAdvice.forKill(each)));
    if (advice.isEmpty() && !verdict.advice().isPresent()) {
      advice.addAll(byCause(death, verdict, framework));
    }
    advice.addAll(ofOtherRows(death, verdict.cause()));
    verdict.advice().ifPresent(advice::add);
    return ImmutableList.copyOf(Iterables.limit(advice, MOST));
  }

  /** From the rows that show what the container was doing when it died of this cause. */
  private static List<Advice> ofOtherRows(Death death, Cause cause) {
    return death.excerpts().stream()
        .filter(each -> each.voice != Voice.ABOUT_WORKERS)
        .flatMap(each -> each.hits.stream())
        .map(hit -> hit.signature)
        .filter(row -> row.advises().contains(cause))
        .distinct()
        .flatMap(row -> Streams.stream(new RowText(row, death, group -> "").advice()))
        .collect(toList());
  }

  /** Only a death of memory has one. */
  public static Optional<MemoryShape> shapeOf(Death death, Verdict verdict) {
    return verdict.cause().category() == Category.MEMORY && verdict.cause() != Cause.YARN_VMEM_LIMIT
        ? MemoryShape.of(death.vitals().samples(), death.allocatedBytes())
        : Optional.empty();
  }

  /** For a kill on its own. {@code host} is the container that the victim was a process of. */
  public static List<Advice> advise(OomKill kill, Optional<Death> host) {
    List<Advice> advice = new ArrayList<>();
    Optional<Long> used = kill.anonRssKb().map(kb -> kb * KIB);
    host.filter(death -> kill.cause() == Cause.KERNEL_OOM_CGROUP || isOverAllocation(death, used))
        .ifPresent(
            death ->
                advice.addAll(
                    frameworkOf(death, new Sizing(death, used, death.allocatedBytes()))
                        .outsideHeap()));
    advice.addAll(AdminAdvice.forKill(kill));
    return ImmutableList.copyOf(Iterables.limit(advice, MOST));
  }

  private static boolean needsLargerContainer(
      Death death, Verdict verdict, Optional<OomKill> kill) {
    return verdict.cause() == Cause.YARN_PMEM_LIMIT
        || verdict.cause() == Cause.KERNEL_OOM_CGROUP
        || verdict.cause() == Cause.YARN_ELASTIC_OOM
        || (kill.isPresent() && isOverAllocation(death, verdict.usedBytes()));
  }

  private static boolean isOverAllocation(Death death, Optional<Long> victimBytes) {
    return Math.max(victimBytes.orElse(0L), death.vitals().peakBytes().orElse(0L))
        > death.allocatedBytes().orElse(Long.MAX_VALUE);
  }

  private static FrameworkAdvice frameworkOf(Death death, Sizing sizing) {
    Launch launch = death.launch();
    if (launch.is(Framework.SPARK)) {
      return new SparkAdvice(death, sizing);
    }
    if (launch.is(Framework.FLINK)) {
      return new FlinkAdvice(launch, sizing);
    }
    if (launch.is(Framework.MAPREDUCE) || launch.is(Framework.TEZ)) {
      return new HadoopTaskAdvice(death, sizing);
    }
    return new PlainAdvice(launch, sizing);
  }

  private static List<Advice> byCause(Death death, Verdict verdict, FrameworkAdvice framework) {
    switch (verdict.cause()) {
      case JVM_HEAP_OOM:
        return SparkQueryAdvice.executionMemory(death, verdict)
            .orElseGet(() -> ShapeAdvice.revise(framework.heap(), death, shapeOf(death, verdict)));
      case JVM_GC_OVERHEAD:
      case GC_DEATH_SPIRAL:
        return ShapeAdvice.revise(framework.heap(), death, shapeOf(death, verdict));
      case JVM_DIRECT_MEMORY_OOM:
        return framework.directMemory();
      case JVM_METASPACE_OOM:
        return framework.metaspace();
      case PYTHON_MEMORY_ERROR:
        return framework.python();
      case HEARTBEAT_TIMEOUT:
        return singletonList(unresponsive(death, framework.timeoutSetting()));
      case BROADCAST_TOO_LARGE:
        return SparkQueryAdvice.broadcast(death, framework);
      case RESULT_SIZE_LIMIT:
        return SparkQueryAdvice.resultSize(death);
      case YARN_VMEM_LIMIT:
        return AdminAdvice.virtualMemory(death, verdict);
      case APPLICATION_ERROR:
        return verdict.row().isPresent()
            ? emptyList()
            : new NextSteps(death).after(verdict.cause());
      default:
        return new NextSteps(death).after(verdict.cause());
    }
  }

  private static Advice unresponsive(Death death, String timeout) {
    if (death.vitals().frozenSeconds().isPresent()) {
      return Advice.toAdmin("Find what sent SIGSTOP to the JVM, such as a debugger or a profiler.");
    }
    return Advice.toOwner(
            (timeout.isEmpty()
                    ? ""
                    : "Find out why it stopped answering before you raise " + timeout + ". ")
                + "A long garbage collection is a common reason. Add -verbose:gc to the JVM's"
                + " options, and the next finding will tell.")
        .withSetting(Optional.of(timeout).filter(name -> !name.isEmpty()));
  }
}
