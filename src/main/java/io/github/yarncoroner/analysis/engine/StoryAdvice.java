package io.github.yarncoroner.analysis.engine;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import io.github.yarncoroner.analysis.advise.SparkQueryAdvice;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.text.Sizes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One set of advice for a whole application. */
final class StoryAdvice {
  private StoryAdvice() {}

  /**
   * The first cause's advice, then other failures' settings. Of two values for one setting, the
   * larger.
   */
  static List<Advice> of(
      Finding first, List<Finding> findings, List<OomKill> outlived, Signatures table) {
    List<Advice> all = new ArrayList<>(first.advice());
    boolean driversOwn = first.isMaster() && first.cause() == Cause.APPLICATION_ERROR;
    if (!driversOwn) {
      skew(findings).ifPresent(all::add);
    }
    if (fetchesFailedAfterScaleDown(findings, table)) {
      all.add(0, SparkQueryAdvice.fetchesAfterScaleDown());
    }
    // A master's advice on its workers is from hearsay, and their own findings know better. And no
    // worker's setting mends an error of the master's own.
    Stream.concat(
            findings.stream()
                .filter(each -> each.cause() != Cause.WORKERS_FAILED && !each.cause().isBenign())
                .filter(each -> !driversOwn || each.isMaster())
                .flatMap(each -> each.advice().stream()),
            outlived.stream().flatMap(each -> each.advice().stream()))
        .filter(each -> each.assignment().isPresent())
        .forEach(all::add);
    Map<String, Advice> bySetting = new LinkedHashMap<>();
    all.forEach(
        each ->
            bySetting.merge(
                each.setting().orElse(each.text()),
                each,
                (one, other) ->
                    size(other) > size(one) && one.audience() == Advice.Audience.OWNER
                        ? other
                        : one));
    // None is cut, since settings belong together.
    return ImmutableList.copyOf(bySetting.values());
  }

  private static long size(Advice advice) {
    return advice.suggested().map(value -> Sizes.parse(value, MIB).orElse(0L)).orElse(-1L);
  }

  /** The same task killed most of the executors that died, while others of its stage finished. */
  private static Optional<Advice> skew(List<Finding> findings) {
    List<Finding> starved =
        findings.stream()
            .filter(each -> each.category() == Category.MEMORY && !each.unfinishedTasks().isEmpty())
            .collect(toList());
    Multiset<String> tasks = LinkedHashMultiset.create();
    starved.forEach(each -> tasks.addAll(each.unfinishedTasks()));
    Set<String> stages = new HashSet<>();
    findings.forEach(each -> stages.addAll(each.stagesWithFinishedTasks()));
    return tasks.entrySet().stream()
        .filter(task -> stages.stream().anyMatch(requireNonNull(task.getElement())::endsWith))
        .max(comparingInt(Multiset.Entry::getCount))
        .filter(task -> task.getCount() >= 2 && task.getCount() * 2 > starved.size())
        .map(task -> SparkQueryAdvice.skew(requireNonNull(task.getElement()), task.getCount()));
  }

  private static boolean fetchesFailedAfterScaleDown(List<Finding> findings, Signatures table) {
    List<Finding> executors =
        findings.stream()
            .filter(each -> each.role().equals(Optional.of(Role.EXECUTOR)))
            .collect(toList());
    return executors.stream().allMatch(each -> each.cause().isBenign())
        && executors.stream().anyMatch(each -> each.cause() == Cause.STOPPED_BY_APPLICATION)
        && findings.stream().anyMatch(each -> FirstCause.quotes(each, Clue.FETCH_FAILED, table));
  }
}
