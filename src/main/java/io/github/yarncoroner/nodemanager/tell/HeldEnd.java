package io.github.yarncoroner.nodemanager.tell;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The end of one failed container, which the NodeManager waits to report. Any thread may use it.
 */
public final class HeldEnd {
  private final CompletableFuture<Boolean> released = new CompletableFuture<>();

  /** The line to add to its diagnostics. It is null until there is a verdict. */
  private volatile @Nullable String line;

  private volatile Optional<String> provisionalLine = Optional.empty();

  /** False once it has its verdict, or has been reported without one. */
  public boolean awaitsVerdict() {
    return line == null && !released.isDone();
  }

  void setLine(String line) {
    this.line = line;
  }

  void setProvisionalLine(String line) {
    provisionalLine = Optional.of(line);
  }

  /** For an end that will get no finding. */
  public void releaseWithoutLine() {
    line = "";
    release();
  }

  /** Only the first call has any effect. */
  void release() {
    released.complete(true);
  }

  /** Runs {@code report} once: at the release, or now if that has already happened. */
  @SuppressWarnings("FutureReturnValueIgnored")
  void onRelease(Consumer<Optional<String>> report) {
    released.thenRun(() -> report.accept(line != null ? Optional.of(line) : provisionalLine));
  }
}
