package io.github.yarncoroner.analysis.signature;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Collections.emptyList;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.ImmutableSignature;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Retry;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Signature.Meaning;
import io.github.yarncoroner.common.model.Signature.ShowsEnd;
import io.github.yarncoroner.common.model.Signature.Speaker;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A row as it stands in its file: each key's values, as text. */
final class Keys {
  private static final List<String> KNOWN =
      Splitter.on(' ')
          .splitToList(
              "id pattern said-by means shows-end statuses unless with framework role rank cause"
                  + " confidence killer summary advice advises look-in audience setting suggested"
                  + " retry clue example");
  private static final List<String> TOOLS =
      Splitter.on(' ').splitToList("spark flink oozie sqoop hive mapreduce tez other");
  private static final String FOR_TOOL = "advice-";

  final Map<String, List<String>> values;

  Keys(Map<String, List<String>> values) {
    this.values = values;
  }

  /** Throws IllegalArgumentException, with the reason. */
  Signature toSignature(Rank defaultRank) {
    Map<String, String> adviceByTool = new TreeMap<>();
    for (String key : values.keySet()) {
      if (key.startsWith(FOR_TOOL)) {
        String tool = key.substring(FOR_TOOL.length());
        checkArgument(TOOLS.contains(tool), "'%s' is not one of the tools %s", tool, TOOLS);
        adviceByTool.put(tool, text(key).orElse(""));
      } else {
        checkArgument(KNOWN.contains(key), "'%s' is not one of the keys %s", key, KNOWN);
      }
    }
    Optional<Cause> cause = name("cause", Cause.class);
    Meaning means =
        name("means", Meaning.class).orElse(cause.isPresent() ? Meaning.CAUSE : Meaning.DETAIL);
    boolean mayShowEnd = cause.isPresent() || means == Meaning.ENDED;
    ImmutableSignature.Builder row =
        ImmutableSignature.builder()
            .id(text("id").orElse(""))
            .pattern(text("pattern"))
            .saidBy(name("said-by", Speaker.class).orElse(Speaker.PROGRAM))
            .means(means)
            .showsEnd(
                name("shows-end", ShowsEnd.class)
                    .orElse(mayShowEnd ? ShowsEnd.IN_CONTEXT : ShowsEnd.NEVER))
            .unless(all("unless"))
            .with(all("with"))
            .framework(name("framework", Framework.class))
            .role(name("role", Role.class))
            .rank(name("rank", Rank.class).orElse(defaultRank))
            .cause(cause)
            .confidence(name("confidence", Confidence.class).orElse(Confidence.CERTAIN))
            .killer(name("killer", Killer.class))
            .summary(text("summary").orElse(""))
            .advice(text("advice"))
            .audience(name("audience", Advice.Audience.class).orElse(Advice.Audience.OWNER))
            .adviceByTool(adviceByTool)
            .advises(names("advises", Cause.class))
            .lookIn(text("look-in"))
            .clues(names("clue", Clue.class))
            .setting(text("setting"))
            .suggested(text("suggested"))
            .retry(name("retry", Retry.class))
            .examples(all("example"));
    for (String status : all("statuses")) {
      checkArgument(Ints.tryParse(status) != null, "its status '%s' is not a number", status);
      row.addStatuses(Integer.parseInt(status));
    }
    return row.build();
  }

  Optional<String> text(String key) {
    List<String> all = all(key);
    checkArgument(all.size() <= 1, "its %s must be one value, not a list", key);
    return all.isEmpty() ? Optional.empty() : Optional.of(all.get(0));
  }

  private List<String> all(String key) {
    return values.getOrDefault(key, emptyList());
  }

  private <E extends Enum<E>> Optional<E> name(String key, Class<E> type) {
    return text(key).map(text -> valueOf(key, text, type));
  }

  private <E extends Enum<E>> List<E> names(String key, Class<E> type) {
    return Lists.transform(all(key), text -> valueOf(key, text, type));
  }

  private static <E extends Enum<E>> E valueOf(String key, String text, Class<E> type) {
    try {
      return Enum.valueOf(type, Ascii.toUpperCase(text.trim()));
    } catch (IllegalArgumentException unknown) {
      throw new IllegalArgumentException(
          "its " + key + " '" + text + "' is not one of " + EnumSet.allOf(type), unknown);
    }
  }
}
