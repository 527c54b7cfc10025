package io.github.yarncoroner.analysis.diagnose;

import com.google.common.collect.Comparators;
import io.github.yarncoroner.analysis.signature.RowText;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Hit;
import io.github.yarncoroner.common.model.PostMortem;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Verdict;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.common.text.Texts;
import java.util.Optional;

/**
 * Weighs a coroner.txt against what the container's logs show. Its node knew more than they do, but
 * the container could have written the file. So it never gives certainty or advice, and never
 * overrules a direct record.
 */
final class PostMortems {
  private static final String UNTRUSTED =
      "Whether its node wrote " + Finding.FILE + ". The container could have written it too.";

  private PostMortems() {}

  static Verdict weigh(Verdict own, PostMortem file, Death death, Signatures table) {
    if (own.cause() == file.cause()) {
      return own;
    }
    boolean open = own.cause().category() == Category.UNEXPLAINED || own.cause().isBenign();
    boolean knowsMore =
        file.cause().isKnownOnlyToNode()
            || (open && file.cause().category() != Category.UNEXPLAINED)
            || own.cause() == Cause.UNKNOWN;
    return knowsMore && own.confidence() != Confidence.CERTAIN ? claimed(file, death, table) : own;
  }

  private static Verdict claimed(PostMortem file, Death death, Signatures table) {
    Optional<Signature> row =
        file.signature()
            .flatMap(table::withId)
            .filter(its -> its.cause().equals(Optional.of(file.cause())) && !its.quotesMatch());
    Optional<RowText> words = row.map(its -> new RowText(its, death, group -> ""));
    Clue usage = file.cause() == Cause.YARN_VMEM_LIMIT ? Clue.VIRTUAL_USAGE : Clue.PHYSICAL_USAGE;
    Optional<Hit> figures =
        file.hits().stream().filter(hit -> hit.signature.has(usage)).findFirst();
    return Verdict.of(
            file.cause(),
            Comparators.max(file.confidence(), Confidence.LIKELY),
            words
                .map(its -> its.summary(Optional.empty()))
                .orElse(Texts.capitalise(death.who()) + " " + file.cause().whatHappened() + "."),
            file.summary())
        .withRow(row)
        .withKiller(file.killer())
        .withRetry(row.flatMap(Signature::retry))
        .withAdvice(words.flatMap(RowText::advice))
        .withUsedBytes(size(figures, "1"))
        .withLimitBytes(size(figures, "2"))
        .withUnchecked(UNTRUSTED);
  }

  private static Optional<Long> size(Optional<Hit> figures, String group) {
    return figures.flatMap(hit -> hit.group(group)).flatMap(text -> Sizes.parse(text, 1));
  }
}
