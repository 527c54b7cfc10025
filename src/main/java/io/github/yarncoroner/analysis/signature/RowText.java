package io.github.yarncoroner.analysis.signature;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Ascii;
import com.google.common.collect.Streams;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.ImmutableAdvice;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.common.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Fills in a signature's summary and advice for one container. */
public final class RowText {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$([1-9])|\\{([\\w-]+)}");

  private final Signature row;
  private final Death death;
  private final String who;
  private final UnaryOperator<String> groups;

  /** {@code groups} gives the text of the pattern's group with this number. */
  public RowText(Signature row, Death death, UnaryOperator<String> groups) {
    this(row, death, death.who(), groups);
  }

  /** {@code who} is the one that the row's wording is about. */
  public RowText(Signature row, Death death, String who, UnaryOperator<String> groups) {
    this.who = who;
    this.row = row;
    this.death = death;
    this.groups = groups;
  }

  /** The error is one or more whole sentences. */
  public String summary(Optional<String> error) {
    return fill(row.summary(), error.map(sentences -> " " + sentences).orElse(""));
  }

  /** The row's advice for any job, and then that for the tool which ran this one. */
  public Optional<ImmutableAdvice> advice() {
    Optional<String> forTool =
        tools().stream().map(row.adviceByTool()::get).filter(Objects::nonNull).findFirst();
    String text = Stream.of(row.advice(), forTool).flatMap(Streams::stream).collect(joining(" "));
    return text.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Advice.toOwner(fill(text, ""))
                .withAudience(row.audience())
                .withSetting(row.setting())
                .withSuggested(row.suggested()));
  }

  /** Where to read the whole error. */
  public Optional<String> whereToLook() {
    return row.lookIn().map(place -> fill("For the whole error, read " + place + ": {logs}", ""));
  }

  /** The one nearest to the user comes first. Spark and Flink may use Hive's classes. */
  private List<String> tools() {
    Launch launch = death.launch();
    List<Enum<?>> tools = new ArrayList<>();
    if (!launch.is(Framework.SPARK) && !launch.is(Framework.FLINK)) {
      Stream.of(Clue.OOZIE, Clue.SQOOP).filter(death::shows).forEach(tools::add);
      if (death.mayRunUnderHive()) {
        tools.add(Clue.HIVE);
      }
    }
    launch.framework().ifPresent(tools::add);
    return Stream.concat(
            tools.stream().map(tool -> Ascii.toLowerCase(tool.name())), Stream.of("other"))
        .collect(toList());
  }

  private String fill(String template, String error) {
    StringBuffer filled = new StringBuffer();
    Matcher place = PLACEHOLDER.matcher(template);
    while (place.find()) {
      String value =
          place.group(1) != null
              ? groups.apply(place.group(1))
              : place.group(2).equals("error") ? error : valueOf(place.group(2));
      place.appendReplacement(filled, Matcher.quoteReplacement(value));
    }
    return place.appendTail(filled).toString();
  }

  private String valueOf(String placeholder) {
    Launch launch = death.launch();
    switch (placeholder) {
      case "noun":
        return death.noun();
      case "who":
        return who;
      case "Who":
        return Texts.capitalise(who);
      case "status":
        return death.statusEvidence().text();
      case "story":
        return death.storyCommand().map(command -> " To find out, run: " + command).orElse("");
      case "heap":
        return launch.heapBytes().map(size -> " (" + Sizes.describe(size) + ")").orElse("");
      case "container":
        return death.containerId().orElse("the container's id");
      case "application":
        return death.applicationInCommand();
      case "logs":
        return "yarn logs -applicationId "
            + death.applicationInCommand()
            + death.containerId().map(id -> " -containerId " + id).orElse("");
      case "hadoop":
        return launch.is(Framework.SPARK) ? "spark.hadoop." : "";
      default:
        return "{" + placeholder + "}";
    }
  }
}
