package io.github.yarncoroner.nodemanager.tell;

import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.nodemanager.capture.LogCapture;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Puts a verdict where a job's owner already looks: the container's diagnostics, and its log
 * folder.
 */
public final class Teller {
  /** A held end waits this long for the kernel's line, which leaves time to judge without it. */
  private static final Duration LINE_WAIT = Duration.ofMillis(500);

  private final Optional<HeldEnds> held;
  private final LogCapture capture;
  private final String pageUrl;

  /** Where {@code held} is absent, applications are told nothing. */
  public Teller(Optional<HeldEnds> held, LogCapture capture, String pageUrl) {
    this.held = held;
    this.capture = capture;
    this.pageUrl = pageUrl;
  }

  public boolean isOn() {
    return held.isPresent();
  }

  public boolean holdsEnds() {
    return held.filter(ends -> !ends.isEmpty()).isPresent();
  }

  /**
   * Whether a death that still waits for the kernel's log must be told now, by what is known so
   * far.
   */
  public boolean isDue(Death death, boolean lineExpected) {
    String id = death.containerId().orElse("");
    return held.filter(
            ends ->
                ends.awaitsVerdict(id, death.finishedAt().orElse(Instant.MIN))
                    && (!lineExpected || ends.hasWaited(id, LINE_WAIT)))
        .isPresent();
  }

  /** Words a finding and throws the words away, which loads the code for it. */
  public void rehearse(Finding finding) {
    OwnersText.line(finding, pageUrl);
    OwnersText.postMortem(finding);
  }

  /** The end is released once the file is written, so that log aggregation finds it. */
  public void tell(Finding finding) {
    if (!held.isPresent()) {
      return;
    }
    String id = finding.containerId().orElse("");
    boolean fault = !finding.cause().isBenign();
    Runnable release =
        held.get().awaitsVerdict(id, finding.finishedAt().orElse(Instant.MIN))
            ? held.get().judged(id, fault ? OwnersText.line(finding, pageUrl) : "")
            : () -> {};
    if (fault) {
      capture.leavePostMortem(
          id, finding.user().orElse(""), OwnersText.postMortem(finding), release);
    } else {
      release.run();
    }
  }
}
