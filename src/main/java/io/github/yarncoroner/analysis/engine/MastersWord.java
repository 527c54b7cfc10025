package io.github.yarncoroner.analysis.engine;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Finding;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Passes on the findings of many applications, newest first, each with what its master's finding
 * says of it, as a story has it. The page's masters-word.js gives the same causes.
 */
public final class MastersWord {
  /** A worker can outlive its master, so a finding waits until this much older ones have come. */
  public static final Duration LOOK_AHEAD = Duration.ofMinutes(10);

  private static final int MOST_WAITING = 5000;

  private final Supplier<Signatures> table;
  private final Predicate<Finding> reader;
  private final Deque<Finding> waiting = new ArrayDeque<>();
  private final ListMultimap<Optional<String>, Finding> masters = ArrayListMultimap.create();
  private long passed;
  private boolean wanted = true;

  public MastersWord(Supplier<Signatures> table, Predicate<Finding> reader) {
    this.table = table;
    this.reader = reader;
  }

  /** Returns false once the reader has. */
  public boolean add(Finding finding) {
    if (!finding.workers().isEmpty()) {
      masters.put(finding.applicationId(), finding);
    }
    waiting.add(finding);
    Instant safe = endOf(finding).plus(LOOK_AHEAD);
    while (wanted && (waiting.size() > MOST_WAITING || endOf(waiting.element()).isAfter(safe))) {
      pass(waiting.remove());
    }
    return wanted;
  }

  public void finish() {
    while (wanted && !waiting.isEmpty()) {
      pass(waiting.remove());
    }
  }

  private void pass(Finding finding) {
    if (++passed % MOST_WAITING == 0) {
      // No worker ends before its master has started.
      masters
          .values()
          .removeIf(each -> each.startedAt().orElse(Instant.MIN).isAfter(endOf(finding)));
    }
    List<Finding> its = masters.get(finding.applicationId());
    wanted =
        reader.test(
            its.isEmpty()
                ? finding
                : new Hindsight(its, container -> Optional.empty(), table.get()).revise(finding));
  }

  private static Instant endOf(Finding finding) {
    return finding.finishedAt().orElse(Instant.EPOCH);
  }
}
