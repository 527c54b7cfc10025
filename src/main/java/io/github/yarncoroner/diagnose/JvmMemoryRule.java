package io.github.yarncoroner.diagnose;

import static java.util.Arrays.asList;
import static java.util.Comparator.comparing;

import com.google.common.collect.ImmutableList;
import io.github.yarncoroner.model.Cause;
import io.github.yarncoroner.model.Clue;
import io.github.yarncoroner.model.Confidence;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Excerpt;
import io.github.yarncoroner.model.ExitStatus;
import io.github.yarncoroner.model.Framework;
import io.github.yarncoroner.model.Killer;
import io.github.yarncoroner.model.Passages;
import io.github.yarncoroner.model.Quote;
import io.github.yarncoroner.model.Role;
import io.github.yarncoroner.model.Sizes;
import io.github.yarncoroner.model.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** The JVM's own report that it ran out of something. */
final class JvmMemoryRule implements Rule {
  private static final List<Shortage> SHORTAGES =
      ImmutableList.of(
          new Shortage(
              Cause.JVM_HEAP_OOM,
              "ran out of Java heap",
              error("Java heap space"),
              error("Requested array size exceeds")),
          new Shortage(
              Cause.JVM_GC_OVERHEAD,
              "had a heap so full that the JVM gave up collecting it",
              error("GC overhead limit exceeded")),
          new Shortage(
              Cause.JVM_DIRECT_MEMORY_OOM,
              "ran out of direct (off-heap) buffer memory",
              error("Direct buffer memory"),
              Clue.of("bytes of direct buffer memory"),
              Clue.of("OutOfDirectMemoryError")),
          new Shortage(
              Cause.JVM_METASPACE_OOM,
              "ran out of space for classes",
              error("Metaspace"),
              error("Compressed class space"),
              error("PermGen space")),
          new Shortage(
              Cause.JVM_THREAD_LIMIT,
              "could not start another thread",
              error("unable to create native thread"),
              error("unable to create new native thread"),
              Clue.of(
                  "insufficient memory for",
                  "insufficient memory for the Java Runtime.{0,40}Cannot create .{0,20}thread")),
          new Shortage(
              Cause.JVM_NATIVE_OOM,
              "could not get native memory from the operating system",
              Clue.of("insufficient memory for the Java Runtime"),
              Clue.of("Native memory allocation ("),
              error("Map failed"),
              Clue.of("os::commit_memory", "os::commit_memory.{0,80}failed")));
  private static final Clue OF_NO_KIND = Clue.of("java.lang.OutOfMemoryError");

  private static final class Shortage {
    final Cause cause;
    final String words;
    final List<Clue> clues;

    Shortage(Cause cause, String words, Clue... clues) {
      this.cause = cause;
      this.words = words;
      this.clues = asList(clues);
    }
  }

  /** MapReduce drops the error's class, and leaves "Error: Java heap space". */
  private static Clue error(String message) {
    return Clue.of(message, "(?:Error|Exception)\\)?: ?" + message);
  }

  @Override
  public Optional<Verdict> examine(Death death) {
    Optional<Verdict> named = firstError(death, death.lastWords());
    if (named.isPresent()) {
      return named;
    }
    boolean sparkSaysSo =
        death.exitedWith(ExitStatus.SPARK_OUT_OF_MEMORY) && death.launch().is(Framework.SPARK);
    Optional<Quote> bare = death.lastWords().find(OF_NO_KIND);
    if (!sparkSaysSo && !(bare.isPresent() && death.exitStatus().orElse(1) > 0)) {
      return Optional.empty();
    }
    return Optional.of(
        Verdict.of(
                Cause.JVM_HEAP_OOM,
                Confidence.UNSURE,
                "This "
                    + death.noun()
                    + " ended in an OutOfMemoryError. The evidence doesn't say of which kind; the"
                    + " heap is the usual one.",
                bare.map(Quote::evidence).orElseGet(death::statusEvidence))
            .withKiller(Killer.SELF));
  }

  /** The JVM's banner names the first error. Without one, the earliest in the text does. */
  static Optional<Verdict> firstError(Death death, Passages text) {
    List<Excerpt> excerpts = new ArrayList<>(text.excerpts());
    excerpts.sort(comparing(excerpt -> !excerpt.flat().contains("# java.lang.OutOfMemoryError")));
    for (Excerpt excerpt : excerpts) {
      TreeMap<Integer, Verdict> byPlace = new TreeMap<>();
      for (Shortage shortage : SHORTAGES) {
        for (Clue clue : shortage.clues) {
          excerpt
              .quote(clue)
              .ifPresent(
                  quote -> byPlace.putIfAbsent(quote.start(), verdict(death, shortage, quote)));
        }
      }
      if (!byPlace.isEmpty()) {
        return Optional.of(byPlace.firstEntry().getValue());
      }
    }
    return Optional.empty();
  }

  private static Verdict verdict(Death death, Shortage shortage, Quote quote) {
    boolean ofHeap =
        shortage.cause == Cause.JVM_HEAP_OOM || shortage.cause == Cause.JVM_GC_OVERHEAD;
    String heap =
        death
            .launch()
            .heapBytes()
            .filter(bytes -> ofHeap)
            .map(bytes -> " (" + Sizes.describe(bytes) + ")")
            .orElse("");
    String summary = "This " + death.noun() + " " + shortage.words + heap + ".";
    boolean killedItself =
        death
            .lastWords()
            .has(
                Clue.of("Executing /bin/sh -c \"kill"),
                Clue.of("Terminating due to java.lang.OutOfMemoryError"));
    if (killedItself && death.exitedWith(ExitStatus.SIGTERM, ExitStatus.SIGKILL)) {
      summary += " The JVM then sent the signal to itself.";
    }
    // A process can catch the error and live on, until something else ends it.
    boolean sure =
        killedItself
            || death.mayHaveFailedByItself()
            || (death.launch().is(Role.EXECUTOR) && !death.exitedWith(ExitStatus.SIGKILL))
            || death.reports().find(shortage.clues).isPresent();
    return Verdict.of(
            shortage.cause,
            sure ? Confidence.CERTAIN : Confidence.LIKELY,
            summary,
            quote.evidence())
        .withKiller(sure ? Optional.of(Killer.SELF) : Optional.empty());
  }
}
