package io.github.yarncoroner.cli.retry;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.Arrays.asList;
import static java.util.Collections.emptyMap;
import static java.util.Collections.emptySet;
import static java.util.Collections.singleton;
import static java.util.Collections.singletonMap;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Sizes;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The settings with which one job last passed. It gives them to the first run, removes those that
 * no longer hold, and adds those that a rerun passes with. No trouble with the file stops the job.
 */
final class Remembered {
  private static final String UNSET = "unset";

  private final Path path;
  private final SettingsFile file;
  private final SubmitCommand job;
  private final SparkSettings own;
  private final JobKey key;
  private final Messages messages;

  /** The file's values for this job, by the names that {@link Changes#toReach} takes. */
  private final Map<String, String> values = new LinkedHashMap<>();

  /** What the first run was given. */
  private Map<String, String> applied = emptyMap();

  Remembered(Path path, SubmitCommand job, Messages messages) {
    this.path = path;
    this.file = new SettingsFile(path);
    this.job = job;
    this.own = SparkSettings.beforeRun(job, System.getenv());
    messages.hide(own.secrets());
    this.key = JobKey.of(job, new Redactor(Redactor.secretsIn(job.words())));
    this.messages = messages;
  }

  Map<String, String> forFirstRun(long maxBytes) {
    try {
      file.read().entriesOf(key).forEach(this::takeOrForget);
      applied = Changes.toReach(values, own, maxBytes);
      boolean lowered = !applied.equals(Changes.toReach(values, own, Long.MAX_VALUE));
      if (!applied.isEmpty()) {
        messages.say(
            "Starting with the settings remembered in "
                + path
                + (lowered ? ", lowered to fit --max-mb: " : ": ")
                + job.describe(applied));
      } else if (lowered) {
        messages.say(
            "Starting without the settings remembered in " + path + ", which don't fit --max-mb.");
      }
    } catch (Problem unusable) {
      values.clear();
      applied = emptyMap();
      messages.say(unusable.line().trim() + " The job starts with only its own settings.");
    }
    return applied;
  }

  private void takeOrForget(String name, SettingsText.Entry entry) {
    String now = ownValue(name);
    Optional<Long> size = Sizes.parse(now, MIB);
    if (!now.equalsIgnoreCase(entry.was)
        && !(size.isPresent() && size.equals(Sizes.parse(entry.was, MIB)))) {
      forget(name, entry.value, "the job's own value has changed from " + entry.was + " to " + now);
    } else if (alone(name, entry.value, own).isEmpty()) {
      forget(name, entry.value, "the job's own settings already give it as much");
    } else {
      values.put(name, entry.value);
    }
  }

  /** Only ever a number or a size, so that the file gets none of the job's text. */
  private String ownValue(String name) {
    String option = Changes.optionOf(name);
    Optional<String> value =
        own.get(Changes.nameThatCounts(Changes.settingOf(name), own)).map(String::trim);
    return (option.isEmpty()
            ? value.map(text -> text.matches("-?\\d{1,15}[a-zA-Z]{0,3}") ? text : "other")
            : JavaOptions.limit(option, SparkSizes.roleOf(name), own).map(Sizes::withUnit))
        .orElse(UNSET);
  }

  private static Map<String, String> alone(String name, String value, SparkSettings settings) {
    return Changes.toReach(singletonMap(name, value), settings, Long.MAX_VALUE);
  }

  /**
   * A run shows what spark-env.sh or a site's launcher sets, which a remembered value overrides.
   */
  void checkAgainst(Run run) {
    if (!run.jvm().isPresent()) {
      return;
    }
    Run bare = ImmutableRun.copyOf(run).withJvm(run.jvm().get().withoutOptions());
    SparkSettings actual = new SparkSettings(job, bare, System.getenv());
    ImmutableMap.copyOf(values)
        .forEach(
            (name, value) -> {
              if (actual.isKnown(Changes.settingOf(name)) && !givesTheSame(name, value, actual)) {
                forget(
                    name,
                    value,
                    "this run showed that it overrides a newer setting in Spark's own files");
              }
            });
  }

  private boolean givesTheSame(String name, String value, SparkSettings actual) {
    try {
      return alone(name, value, actual).equals(alone(name, value, own));
    } catch (Problem notAPlainSize) {
      return false;
    }
  }

  /** If the cluster's largest container has shrunk, Spark would refuse the job from now on. */
  void checkAgainst(long largestContainer) {
    if (!applied.isEmpty() && !Changes.toReach(values, own, largestContainer).equals(applied)) {
      ImmutableMap.copyOf(values)
          .forEach(
              (name, value) ->
                  forget(name, value, "the cluster no longer allows so large a container"));
    }
  }

  private void forget(String name, String value, String reason) {
    values.remove(name);
    messages.say("Removing " + name + "=" + value + " from " + path + ", because " + reason + ".");
    write(emptyMap(), singleton(name));
  }

  /** Takes all the settings that the passing run had in place of the job's own. */
  void keep(Map<String, String> passed) {
    Map<String, SettingsText.Entry> entries = new LinkedHashMap<>();
    passed.forEach(
        (setting, value) -> {
          try {
            if (!value.equals(applied.get(setting))) {
              entries.putAll(entriesFor(setting, value));
            }
          } catch (Problem notKnown) {
            messages.say("Can't remember " + setting + ". " + notKnown.line());
          }
        });
    if (!entries.isEmpty() && write(entries, emptySet())) {
      messages.say(
          "Remembered in "
              + path
              + " for the next run of "
              + key.label
              + ": "
              + String.join(", ", entries.keySet()));
    }
  }

  /** Throws a {@link Problem} unless they would give the next first run this very value. */
  private Map<String, SettingsText.Entry> entriesFor(String setting, String value) {
    Map<String, String> wanted = new LinkedHashMap<>();
    if (setting.endsWith("JavaOptions")) {
      String options = own.get(setting).orElse("");
      for (String option : asList(JavaOptions.DIRECT, JavaOptions.METASPACE)) {
        JavaOptions.last(option, value)
            .filter(bytes -> !JavaOptions.last(option, options).equals(Optional.of(bytes)))
            .ifPresent(
                bytes ->
                    wanted.put(setting + "=" + option.replace("=", ""), Sizes.withUnit(bytes)));
      }
    } else {
      wanted.put(
          setting,
          Changes.isSize(setting) ? Sizes.withUnit(Sizes.parse(value, MIB).orElse(0L)) : value);
    }
    String next = Changes.toReach(wanted, own, Long.MAX_VALUE).getOrDefault(setting, "");
    if (!wordsOf(next).equals(wordsOf(value))) {
      throw new Problem(
          "The job's own value doesn't show until it runs.", "Give it on the command line.");
    }
    Map<String, SettingsText.Entry> entries = new LinkedHashMap<>();
    wanted.forEach((name, each) -> entries.put(name, new SettingsText.Entry(each, ownValue(name))));
    return entries;
  }

  private static Set<String> wordsOf(String value) {
    return ImmutableSet.copyOf(Splitter.on(' ').omitEmptyStrings().split(value));
  }

  private boolean write(Map<String, SettingsText.Entry> set, Set<String> removed) {
    try {
      file.update(text -> text.with(key, set, removed));
      return true;
    } catch (Problem unusable) {
      messages.say(unusable.line().trim() + " The file is left as it was.");
      return false;
    }
  }
}
