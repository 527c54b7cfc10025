package io.github.yarncoroner.common.text;

import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A fault that may last. It is logged when it begins and when it ends, not each time that it bites.
 */
public final class Trouble {
  private final Consumer<String> log;
  private final String recovery;
  private volatile @Nullable Problem current;

  public Trouble(Consumer<String> log, String recovery) {
    this.log = log;
    this.recovery = recovery;
  }

  public synchronized void raise(Problem problem) {
    if (current == null) {
      log.accept(problem.line());
    }
    current = problem;
  }

  public synchronized void clear() {
    if (current != null) {
      log.accept(recovery);
    }
    current = null;
  }

  public Optional<Problem> current() {
    return Optional.ofNullable(current);
  }
}
