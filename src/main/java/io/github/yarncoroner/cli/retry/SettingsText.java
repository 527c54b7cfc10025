package io.github.yarncoroner.cli.retry;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyMap;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.github.yarncoroner.common.text.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of a file of remembered settings. A change to one job's lines leaves every other line as
 * its owner wrote it.
 *
 * <pre>
 * format 1
 * [etl.py id=3f9a2c1b]
 * spark.executor.memory=4g, was 2g
 * </pre>
 */
final class SettingsText {
  private static final ImmutableList<String> START =
      ImmutableList.of(
          "# The settings with which each job passed under coroner retry. You can edit or delete"
              + " them.",
          "# \"was\" is the job's own value. Once the job has another, that one counts and the line"
              + " is removed.",
          "format 1");

  private static final Pattern FORMAT = Pattern.compile("(?i)format\\s+(\\d{1,9})");
  private static final Pattern JOB =
      Pattern.compile("(?i)\\[\\s*([^\\s\\[\\]=]+)(?:\\s+id=([0-9a-f]{8}))?\\s*\\]");
  private static final Pattern SETTING =
      Pattern.compile(
          "(?i)(spark\\.[\\w.]+(?:=-XX:\\w+)?)\\s*=\\s*([^=,]{1,20}?)\\s*,?\\s+was\\s+([\\w.-]{1,20})");

  /** One setting of one job. */
  static final class Entry {
    final String value;

    /** The job's own value when this one passed. */
    final String was;

    Entry(String value, String was) {
      this.value = value;
      this.was = was;
    }
  }

  private static final class Job {
    final JobKey key;
    final int heading;
    final Map<String, Entry> entries = new LinkedHashMap<>();
    final Map<String, Integer> lineOfEntry = new HashMap<>();

    Job(JobKey key, int heading) {
      this.key = key;
      this.heading = heading;
    }
  }

  private final List<String> lines;

  /** By id. A job whose owner has removed its id is here by its label. */
  private final Map<String, Job> jobs = new HashMap<>();

  /** Throws a {@link Problem} that names the first line that is wrong, and never quotes it. */
  SettingsText(String text) {
    lines =
        CharMatcher.whitespace().matchesAllOf(text)
            ? START
            : Splitter.onPattern("\r\n?|\n")
                .splitToList(CharMatcher.whitespace().trimTrailingFrom(text));
    Optional<Job> job = Optional.empty();
    for (int at = 0; at < lines.size(); at++) {
      String line =
          CharMatcher.whitespace()
              .trimAndCollapseFrom(lines.get(at).replaceFirst("(?s)#.*", ""), ' ');
      Matcher format = FORMAT.matcher(line);
      Matcher heading = JOB.matcher(line);
      if (format.matches()) {
        require(format.group(1).equals("1"), at, "names a format that this release can't read");
      } else if (heading.matches()) {
        JobKey key =
            new JobKey(heading.group(1), Ascii.toLowerCase(Strings.nullToEmpty(heading.group(2))));
        job = Optional.of(new Job(key, at));
        require(
            jobs.put(key.id.isEmpty() ? key.label : key.id, job.get()) == null,
            at,
            "names a job a second time");
      } else if (!line.isEmpty()) {
        readEntry(line, at, job);
      }
    }
  }

  private static void readEntry(String line, int at, Optional<Job> job) {
    Matcher setting = SETTING.matcher(line);
    require(
        setting.matches(),
        at,
        "is not like \"[job id=3f9a2c1b]\" or \"spark.executor.memory=4g, was 2g\", and is no #"
            + " comment");
    Optional<String> fault = Changes.faultIn(setting.group(1), setting.group(2));
    require(!fault.isPresent(), at, "must have " + fault.orElse(""));
    require(job.isPresent(), at, "has no [job] above it");
    require(
        job.get().lineOfEntry.put(setting.group(1), at) == null,
        at,
        "gives its job's setting a second time");
    job.get().entries.put(setting.group(1), new Entry(setting.group(2), setting.group(3)));
  }

  private static void require(boolean holds, int at, String otherwise) {
    if (!holds) {
      throw new Problem("line " + (at + 1) + " " + otherwise, "Mend or delete that line.");
    }
  }

  private Optional<Job> find(JobKey key) {
    return Optional.ofNullable(jobs.getOrDefault(key.id, jobs.get(key.label)));
  }

  Map<String, Entry> entriesOf(JobKey key) {
    return find(key).map(job -> job.entries).orElse(emptyMap());
  }

  /** The text once these entries are set, and these names are removed. */
  String with(JobKey key, Map<String, Entry> set, Set<String> removed) {
    List<String> added = new ArrayList<>();
    set.forEach((name, entry) -> added.add(name + "=" + entry.value + ", was " + entry.was));
    List<String> result = new ArrayList<>(lines);
    Optional<Job> job = find(key);
    if (job.isPresent()) {
      result = edited(job.get(), added, Sets.union(set.keySet(), removed));
    } else if (!added.isEmpty()) {
      result.addAll(asList("", "[" + key.label + " id=" + key.id + "]"));
      result.addAll(added);
    }
    return CharMatcher.whitespace().trimTrailingFrom(String.join("\n", result)) + "\n";
  }

  private List<String> edited(Job job, List<String> added, Set<String> replaced) {
    Set<Integer> gone =
        new HashSet<>(Maps.filterKeys(job.lineOfEntry, replaced::contains).values());
    // A heading without an id is its owner's work, and stays for the job's next settings.
    if (added.isEmpty() && gone.size() == job.entries.size() && !job.key.id.isEmpty()) {
      gone.add(job.heading);
    }
    int end = job.lineOfEntry.values().stream().max(Integer::compare).orElse(job.heading);
    List<String> result = new ArrayList<>();
    for (int at = 0; at < lines.size(); at++) {
      boolean gapBeforeGone =
          at + 1 == job.heading && gone.contains(job.heading) && lines.get(at).isEmpty();
      if (!gone.contains(at) && !gapBeforeGone) {
        result.add(lines.get(at));
      }
      if (at == end) {
        result.addAll(added);
      }
    }
    return result;
  }
}
