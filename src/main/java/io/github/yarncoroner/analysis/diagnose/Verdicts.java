package io.github.yarncoroner.analysis.diagnose;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.ExitStatus;
import io.github.yarncoroner.common.model.ImmutableVerdict;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Signature.Meaning;
import io.github.yarncoroner.common.model.Verdict;
import io.github.yarncoroner.common.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words a verdict from the signature that decided it, and finds the error to quote with it. */
final class Verdicts {
  static final String KILLED_ITSELF = "jvm-oom-handler";

  private static final String NODEMANAGERS_STACK = "yarn-own-stack";
  private static final String STOPPED_BY_MASTER = "yarn-stopped-by-master";
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$([1-9])|\\{(\\w+)}");
  private static final CharMatcher NAME = CharMatcher.noneOf(" \n=[(:").precomputed();
  private static final int ERROR_LENGTH = 160;

  private Verdicts() {}

  static ImmutableVerdict of(Sighting found, Death death, Sightings sightings) {
    Signature row = found.row;
    Cause cause = row.cause().orElse(Cause.UNKNOWN);
    Set<Evidence> evidence = new LinkedHashSet<>();
    Optional<Sighting> error =
        row.summary().contains("{error}") ? errorOf(found, sightings) : Optional.empty();
    Optional<Evidence> said =
        error.isPresent() || !row.summary().contains("{error}")
            ? error.map(sightings::quote)
            : lastLine(found, death, sightings);
    said.ifPresent(evidence::add);
    evidence.add(sightings.quote(found));
    if (cause == Cause.NATIVE_CRASH) {
      sightings.withId("jvm-problematic-frame").map(sightings::quote).ifPresent(evidence::add);
    }
    Optional<String> words =
        error.isPresent()
            ? error.map(each -> lineFrom(sightings.redacted(each)))
            : said.map(Evidence::text);
    Sighting clean = sightings.redacted(found);
    UnaryOperator<String> filled = text -> fill(text, clean, death, words);
    Optional<String> site =
        error
            .map(sightings::redacted)
            .flatMap(
                each -> ErrorSites.sentence(requireNonNull(each.excerpt).text, startOfName(each)));
    Confidence confidence = confidence(found, death, sightings, said.isPresent());
    ImmutableVerdict verdict =
        Verdict.of(cause, confidence, filled.apply(row.summary()))
            .withSignature(row.id())
            .withRetry(row.retry())
            .withEvidence(evidence)
            .withKiller(row.killer())
            .withAdvice(
                row.advice()
                    .map(
                        text ->
                            Advice.toOwner(
                                    (text.contains("{logs}")
                                            ? site.map(sentence -> sentence + " ").orElse("")
                                            : "")
                                        + filled.apply(text))
                                .withAudience(row.audience())
                                .withSetting(row.setting())));
    return withCircumstances(verdict, death, sightings);
  }

  private static String fill(String text, Sighting found, Death death, Optional<String> error) {
    Map<String, String> values = death.placeholders();
    values.put(
        "error",
        error
            .map(line -> " Its error: " + Texts.shorten(line, ERROR_LENGTH))
            .orElse(" The evidence doesn't hold its error."));
    StringBuffer filled = new StringBuffer();
    Matcher place = PLACEHOLDER.matcher(text);
    while (place.find()) {
      String value =
          place.group(1) != null
              ? found.group(place.group(1)).orElse("")
              : values.getOrDefault(place.group(2), place.group());
      place.appendReplacement(filled, Matcher.quoteReplacement(value));
    }
    return place.appendTail(filled).toString();
  }

  /** The innermost cause, or a traceback's last line: both are a passage's last error. */
  private static Optional<Sighting> errorOf(Sighting found, Sightings sightings) {
    List<Sighting> errors =
        sightings.ofRank(Rank.HINT).filter(each -> each.excerpt != null).collect(toList());
    if (found.isBeside(row -> row.means() == Meaning.CHILD_FAILED)) {
      errors.removeIf(each -> each.isBeside(row -> row.means() == Meaning.CHILD_FAILED));
    } else if (found.row.rank() != Rank.HINT && found.isBeside(row -> row.isCause(Rank.HINT))) {
      errors.removeIf(each -> each.excerpt != found.excerpt);
    }
    if (found.row.isCause(Rank.STATUS)) {
      errors.removeIf(each -> each.isBeside(row -> row.id().equals(NODEMANAGERS_STACK)));
    }
    return Optional.ofNullable(Iterables.getLast(errors, null));
  }

  private static int startOfName(Sighting error) {
    String text = requireNonNull(error.excerpt).text;
    return NAME.negate()
            .lastIndexIn(
                text.substring(0, Math.min(text.length(), requireNonNull(error.hit).start + 1)))
        + 1;
  }

  private static String lineFrom(Sighting error) {
    String rest = requireNonNull(error.excerpt).text.substring(startOfName(error));
    return Splitter.onPattern("\n|\\\\n| at [a-z]\\w*\\.\\S+\\(")
        .split(rest)
        .iterator()
        .next()
        .trim();
  }

  /** With no error of a known shape, what it last wrote to stderr is most likely the reason. */
  private static Optional<Evidence> lastLine(Sighting found, Death death, Sightings sightings) {
    if (found.excerpt != null
        && found.row.rank() != Rank.STATUS
        && !found.isBeside(row -> row.means() == Meaning.CHILD_FAILED)) {
      return Optional.empty();
    }
    return death.excerpts().stream()
        .filter(each -> each.voice == Voice.OWN && !each.means(Meaning.SURVIVED))
        .filter(
            each ->
                !each.has(Signature::isFatal)
                    && !each.text.matches("(?s).{0,40}\\b(?:INFO|DEBUG)\\b.*"))
        .filter(each -> !each.source.matches("(?i).*(?:out|syslog[^/]*|\\.sh|\\.info|command.*)"))
        .reduce((first, last) -> last)
        .map(
            last -> {
              String text = sightings.textOf(last);
              return Evidence.of(
                  last.source, Texts.shorten(text.substring(text.lastIndexOf('\n') + 1), 300));
            });
  }

  /** Only a direct record is certain. A process can catch an error, and die of something else. */
  private static Confidence confidence(
      Sighting found, Death death, Sightings sightings, boolean quotesError) {
    Signature row = found.row;
    boolean ended =
        found.isBeside(Signature::isFatal)
            || death.exitStatus().isPresent()
            || sightings.first(Rank.FAILED).isPresent();
    boolean sure = row.isReport() || found.excerpt == null || row.cause().get().isBenign();
    if (row.rank() == Rank.MEMORY) {
      sure =
          found.isIn(Voice.REPORT)
              || sightings.failedByItself()
              || sightings.withId(KILLED_ITSELF).isPresent()
              || (death.launch().is(Role.EXECUTOR) && !death.exitedWith(ExitStatus.SIGKILL));
    } else if (!sure) {
      sure = ended && (found.isIn(Voice.REPORT) || sightings.failedByItself());
    }
    // Without the logs, only YARN's own reason for an end is certain. A stop may follow a failure.
    sure &= !death.logsMissed() || (row.isReport() && row.rank() != Rank.STOPPED);
    sure &= quotesError || !row.summary().contains("{error}");
    return sure || row.confidence() != Confidence.CERTAIN ? row.confidence() : Confidence.LIKELY;
  }

  private static ImmutableVerdict withCircumstances(
      ImmutableVerdict verdict, Death death, Sightings sightings) {
    if (verdict.cause().category() == Category.UNEXPLAINED) {
      Optional<Sighting> outlived =
          sightings
              .where(row -> row.isCause(Rank.MEMORY), Voice.OUTLIVED)
              .filter(each -> each.excerpt != null)
              .findFirst();
      List<Evidence> evidence = new ArrayList<>(verdict.evidence());
      evidence.addAll(death.ruledOut());
      outlived.map(sightings::quote).ifPresent(evidence::add);
      ImmutableVerdict noted =
          verdict
              .withEvidence(evidence)
              .withSummary(
                  verdict.summary()
                      + (outlived.isPresent() ? " It had outlived an OutOfMemoryError." : ""));
      return death.limits().elastic() && death.exitedWith(ExitStatus.SIGKILL)
          ? withElasticSuspect(noted, death)
          : noted;
    }
    if (verdict.cause() == Cause.STOPPED_BY_RESOURCEMANAGER && !death.unfinishedTasks().isEmpty()) {
      return verdict.withUnchecked(
          "Whether the driver timed it out: it had not finished "
              + death.unfinishedTasks().get(0)
              + ". The driver's log knows.");
    }
    if (verdict.signature().equals(Optional.of(STOPPED_BY_MASTER))
        && death.witnessed()
        && death.launch().task().isPresent()) {
      return verdict
          .withConfidence(Confidence.LIKELY)
          .withUnchecked(
              "Whether its master timed it out: its log doesn't show that its task finished. The"
                  + " master's log knows, and coroner show "
                  + death.placeholders().get("application")
                  + " asks it.");
    }
    boolean ownSignal =
        verdict.cause().category() == Category.MEMORY
            && death.exitedWith(ExitStatus.SIGTERM, ExitStatus.SIGKILL)
            && sightings.withId(KILLED_ITSELF).isPresent();
    return ownSignal
        ? verdict.withSummary(verdict.summary() + " The JVM then sent the signal to itself.")
        : verdict;
  }

  private static ImmutableVerdict withElasticSuspect(ImmutableVerdict verdict, Death death) {
    return verdict
        .withSummary(
            verdict.summary()
                + " The suspect is YARN's elastic memory controller, which is on here and kills"
                + " like this.")
        .withAdvice(
            Advice.toOwner(
                    "Only the NodeManager's log tells. On its node, search that for: "
                        + death.containerId().orElse("")
                        + " killed by elastic cgroups OOM handler")
                .withAudience(Advice.Audience.ADMIN));
  }

  /** No signature fits. */
  static Verdict unexplained(Death death, Sightings sightings) {
    Evidence shown =
        death.excerpts().stream()
            .filter(each -> each.voice == Voice.REPORT)
            .reduce((first, last) -> last)
            .map(
                last ->
                    Evidence.of(
                        last.source, Texts.shorten(sightings.textOf(last).replace('\n', ' '), 300)))
            .orElseGet(death::statusEvidence);
    return Verdict.of(
        Cause.UNKNOWN,
        Confidence.UNSURE,
        "The evidence shows that this " + death.noun() + " ended, but not why.",
        shown);
  }
}
