package io.github.yarncoroner.analysis.paste;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import com.google.common.base.Strings;
import io.github.yarncoroner.analysis.log.KnownContainer;
import io.github.yarncoroner.analysis.log.LogLines;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutablePostMortem;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.text.Texts;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads back what FindingText wrote to a coroner.txt. Its advice is never taken. */
final class PostMortemReader {
  private static final int MAX_CHARS = 16 * 1024;

  // NODE_LOST, certain, ended by nodemanager, exit status -107 [yarn-nodemanager-shut-down]
  private static final Pattern VERDICT =
      Pattern.compile(
          "(?<![^ ])([A-Z_]{4,40}), (certain|likely|unsure)(?:, ended by (\\w{1,20}))?"
              + "(?:, exit status -?\\d{1,9})?(?: \\[([\\w-]{1,100})])?");

  private final KnownContainer owner;
  private final Signatures table;
  private final StringBuilder text = new StringBuilder();

  PostMortemReader(KnownContainer owner, Signatures table) {
    this.owner = owner;
    this.table = table;
  }

  void accept(String line) {
    if (text.length() < MAX_CHARS) {
      text.append(Texts.shorten(LogLines.clean(line), MAX_CHARS)).append(' ');
    }
  }

  void finish() {
    Matcher verdict = VERDICT.matcher(text);
    Optional<Cause> cause =
        verdict.find() ? valueOf(Cause.class, verdict.group(1)) : Optional.empty();
    // A node writes the file only for a failure.
    if (cause.isPresent() && !cause.get().isBenign()) {
      String summary = text.substring(0, verdict.start()).trim();
      owner.current().postMortem =
          ImmutablePostMortem.builder()
              .cause(cause.get())
              .confidence(valueOf(Confidence.class, verdict.group(2)).orElse(Confidence.UNSURE))
              .killer(valueOf(Killer.class, Strings.nullToEmpty(verdict.group(3))))
              .signature(Optional.ofNullable(verdict.group(4)))
              .summary(Evidence.of(Finding.FILE, summary.isEmpty() ? verdict.group() : summary))
              .hits(table.search().in(text.toString()))
              .build();
    }
  }

  private static <E extends Enum<E>> Optional<E> valueOf(Class<E> type, String name) {
    return Enums.getIfPresent(type, Ascii.toUpperCase(name)).toJavaUtil();
  }
}
