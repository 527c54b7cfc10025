package io.github.yarncoroner.analysis.advise;

import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.ImmutableAdvice;
import io.github.yarncoroner.common.model.MemoryShape;
import io.github.yarncoroner.common.model.ProcessUse;
import io.github.yarncoroner.common.text.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Changes the advice on a memory death by how its use came to the limit. */
final class ShapeAdvice {
  /** Growth over a shorter life may only be a job that loads its data. */
  private static final long LEAK_SECONDS = 300;

  private static final int TIMES_ITS_SIBLINGS = 2;

  private ShapeAdvice() {}

  /** {@code larger} is the advice to grow. */
  static List<Advice> revise(List<Advice> larger, Death death, Optional<MemoryShape> shape) {
    long seconds = MemoryShape.seconds(death.vitals().samples());
    String leak =
        "Its memory grew steadily for "
            + (seconds < 120 ? seconds + " s" : seconds / 60 + " minutes")
            + ", which suggests a leak. More memory would then only delay the failure. "
            + howToFindALeak(death);
    List<Advice> revised = new ArrayList<>();
    if (shape.equals(Optional.of(MemoryShape.STEADY_GROWTH)) && seconds >= LEAK_SECONDS) {
      revised.add(Advice.toOwner(leak));
      return revised;
    }
    revised.addAll(larger);
    String lead = aboveSiblings(death).orElse(shape.map(each -> lead(each, leak)).orElse(""));
    if (!lead.isEmpty() && !revised.isEmpty()) {
      revised.set(
          0, ImmutableAdvice.copyOf(revised.get(0)).withText(lead + " " + revised.get(0).text()));
    }
    return revised;
  }

  private static String lead(MemoryShape shape, String leak) {
    switch (shape) {
      case STEADY_GROWTH:
        return leak + " If it was only loading its data:";
      case SPIKE:
        return "Its memory was level and then shot up, which suggests one large task or partition."
            + " Try to split that first. Otherwise:";
      default:
        return "Its memory stayed just under the limit, so the container is too small.";
    }
  }

  private static Optional<String> aboveSiblings(Death death) {
    long own = death.vitals().peakBytes().orElse(0L);
    return death
        .vitals()
        .siblingBytes()
        .filter(theirs -> own >= TIMES_ITS_SIBLINGS * theirs)
        .map(
            theirs ->
                "It used "
                    + Sizes.describe(own)
                    + " while the job's other containers on this node used at most "
                    + Sizes.describe(theirs)
                    + ", so it may have too large a share of the data. Try to split that first."
                    + " Otherwise:");
  }

  private static String howToFindALeak(Death death) {
    boolean python =
        death.vitals().peakBytes(ProcessUse::isPython) * 2 > death.vitals().peakBytes().orElse(0L);
    return python
        ? "Find what Python keeps with tracemalloc."
        : death.launch().heapBytes().isPresent() || death.launch().framework().isPresent()
            ? "Compare jmap -histo PID early and late in a run, or for memory outside the heap use"
                + " -XX:NativeMemoryTracking=summary."
            : "Find what the program keeps from one piece of work to the next.";
  }
}
