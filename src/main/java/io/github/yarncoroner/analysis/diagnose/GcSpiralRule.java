package io.github.yarncoroner.analysis.diagnose;

import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.Excerpt;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Retry;
import io.github.yarncoroner.common.model.Verdict;
import io.github.yarncoroner.common.model.Vitals;
import io.github.yarncoroner.common.text.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** No OutOfMemoryError, but collection took over until the process was stopped. */
final class GcSpiralRule implements Rule {
  private static final int FUTILE_COLLECTIONS = 3;
  private static final double FUTILE_SHARE_KEPT = 0.93;
  private static final double LONG_PAUSES_SECONDS = 2;
  private static final String SIZES =
      "(\\d{1,12}(?:\\.\\d+)?[KMG])(?:\\([\\d.]+[KMG]\\))?->(\\d{1,12}(?:\\.\\d+)?[KMG])\\([\\d.]+[KMG]\\)";
  // GC(16) Pause Full (Allocation Failure) 1484M->1484M(1484M) 3514.898ms
  // [Full GC (Ergonomics) [PSYoungGen: ...] [ParOldGen: ...] 466K->465K(466K), [Metaspace: ...],
  // 1.2 secs]
  private static final Pattern FULL =
      Pattern.compile(
          "(?:Pause Full|\\[Full GC)(?:[^\\[\\]]{0,99}+\\[[^]]{0,99}]){0,4}?[^\\[\\]]{0,99}? "
              + SIZES
              + ",? (?:\\[[^]]{0,99}],? )?(\\d{1,9}[.,]\\d{1,9}) ?(ms|secs)");

  @Override
  public Optional<Verdict> examine(Death death, Sightings sightings) {
    if (death.exitStatus().isPresent()
        && death.mayHaveFailedByItself()
        && !death.exitedWith(ExitStatus.SPARK_HEARTBEATS_FAILED)) {
      return Optional.empty();
    }
    List<Evidence> evidence = new ArrayList<>();
    futileCollections(death).ifPresent(evidence::add);
    Vitals vitals = death.vitals();
    if (vitals.isOnlyCollecting()) {
      evidence.add(
          Evidence.of(
              "/proc",
              "GC threads used "
                  + Math.round(100 * vitals.gcShare().get())
                  + "% of the JVM's CPU time in its last "
                  + vitals.gcSeconds().get()
                  + " s."));
    }
    if (evidence.isEmpty()
        || (death.exitStatus().orElse(0) < 0 && sightings.first(Rank.TAKEN).isPresent())) {
      return Optional.empty();
    }
    Optional<Sighting> timeout = sightings.first(Rank.TIMEOUT);
    timeout.map(sightings::quote).ifPresent(evidence::add);
    String summary =
        "The heap of "
            + death.who()
            + " was so full that it did almost nothing but collect garbage"
            + (timeout.isPresent() ? ", and it was stopped as unresponsive." : " until it ended.");
    return Optional.of(
        Verdict.of(
                Cause.GC_DEATH_SPIRAL,
                timeout.isPresent() ? Confidence.CERTAIN : Confidence.LIKELY,
                summary)
            .withEvidence(evidence)
            .withRetry(Retry.ADVISED));
  }

  /** The log ends in a run of long, full collections that freed next to nothing. */
  private static Optional<Evidence> futileCollections(Death death) {
    int run = 0;
    double seconds = 0;
    Optional<Evidence> last = Optional.empty();
    for (Excerpt excerpt : death.excerpts()) {
      boolean mayHold = excerpt.voice == Voice.OWN && excerpt.text.contains("Full");
      for (Matcher full = FULL.matcher(mayHold ? excerpt.text.replace('\n', ' ') : "");
          full.find(); ) {
        boolean futile =
            Sizes.parse(full.group(2), 1).orElse(0L)
                >= FUTILE_SHARE_KEPT * Sizes.parse(full.group(1), 1).orElse(1L);
        double pause =
            Double.parseDouble(full.group(3).replace(',', '.'))
                / (full.group(4).equals("ms") ? 1000 : 1);
        run = futile ? run + 1 : 0;
        seconds = futile ? seconds + pause : 0;
        last = Optional.of(Evidence.of(excerpt.source, full.group()));
      }
    }
    return run >= FUTILE_COLLECTIONS && seconds >= LONG_PAUSES_SECONDS ? last : Optional.empty();
  }
}
