package io.github.yarncoroner.common.settings;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Texts;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Every setting of Coroner's, each declared once. */
public final class Settings {
  public static final Setting<String> KERNEL_LOG =
      Setting.text(
          "kernel-log",
          "auto",
          "auto|journal|kmsg|/.+",
          "auto, journal, kmsg or an absolute path",
          "Where to read OOM kills. auto takes the first of these that can be read: the systemd"
              + " journal, /dev/kmsg, /var/log/messages, /var/log/syslog and /var/log/kern.log.");
  public static final Setting<Boolean> CHECK_KERNEL_LINES =
      Setting.flag(
          "check-kernel-lines",
          true,
          "Check the kills in a log file against the kernel's own count, because any process can"
              + " forge a syslog line. Turn it off only if the log is not from this machine's"
              + " kernel.");
  public static final Setting<Duration> KERNEL_LINE_WAIT =
      Setting.duration(
          "kernel-line-wait",
          "5s",
          "0s",
          "1m",
          "After a container dies of a signal, how long to wait for the kernel's line about it.");
  public static final Setting<Duration> SAMPLE_INTERVAL =
      Setting.duration(
          "sample-interval",
          "2s",
          "200ms",
          "1m",
          "How often the containers' processes are measured.");
  public static final Setting<Boolean> BENIGN_FINDINGS =
      Setting.flag(
          "benign-findings",
          true,
          "Publish findings also for stops that were not failures. The metrics count those either"
              + " way. If this is off, show knows of an executor that timed out only from its"
              + " driver.");
  public static final Setting<String> SIGNATURES =
      Setting.text(
          "signatures",
          "",
          "/.+",
          "an absolute path",
          "A YAML file of the site's own [signatures](signatures.md), or a folder of them. A change"
              + " is picked up within seconds.");

  public static final Setting<Boolean> TELL_APPLICATIONS =
      Setting.flag(
          "tell-applications",
          false,
          "Put the cause in a failed container's [diagnostics and log folder](owners.md). The"
              + " NodeManager then reports that container's end up to a second later.");

  public static final Setting<String> PAGE_URL =
      Setting.text(
          "page-url",
          "",
          "https?://[^\\s@/#]+(?:/[^\\s#]*)?",
          "an http or https URL without a user name",
          "Where [the page](page.md) is served. Alerts and the line in the diagnostics then link to"
              + " it.");

  public static final Setting<String> STATE_DIR =
      Setting.text(
          "state-dir",
          "",
          "/.+",
          "an absolute path",
          "The state folder, which holds the journal of findings and the alerts' state. By default"
              + " it is the folder coroner in the first of yarn.nodemanager.local-dirs.");
  public static final Setting<String> STATE_GROUP =
      Setting.text(
          "state-group",
          "",
          "[\\w.@-]+",
          "the name of a group",
          "A group that may also read the state folder, for check and --journal. The NodeManager's"
              + " user must be in it.");
  public static final Setting<Long> JOURNAL_MAX_SIZE =
      Setting.size(
          "journal-max-size",
          "256m",
          "1m",
          "64g",
          "Past this size, the journal's oldest part is deleted, even if it is not yet in"
              + " Timeline.");
  public static final Setting<Duration> JOURNAL_MAX_AGE =
      Setting.duration(
          "journal-max-age", "14d", "1h", "3650d", "How long the journal keeps a finding.");
  public static final Setting<Duration> ALERT_WINDOW =
      Setting.duration(
          "alert.window",
          "15m",
          "1s",
          "1d",
          "An alert about kills resolves this long after the last kill. KILL_STORM counts the kills"
              + " within this time.");
  public static final Setting<Integer> STORM_KILLS =
      Setting.count(
          "alert.storm-kills", 10, 1, 1000, "How many kills for memory raise KILL_STORM.");
  public static final Setting<Integer> STORM_APPLICATIONS =
      Setting.count(
          "alert.storm-applications", 3, 1, 1000, "How many applications those kills must span.");
  public static final Setting<Duration> TIMELINE_OUTAGE =
      Setting.duration(
          "alert.timeline-outage",
          "30m",
          "1s",
          "7d",
          "How long publishing must fail to raise TIMELINE_UNREACHABLE.");
  public static final Setting<String> WEBHOOK_URL =
      Setting.text(
          "alert.webhook-url",
          "",
          "https?://[^\\s@/]+(?:/\\S*)?",
          "an http or https URL without a user name",
          "Where to [post each alert](alerting.md#a-webhook) when it fires and when it resolves.");

  public static final ImmutableList<Setting<?>> ALL =
      ImmutableList.of(
          KERNEL_LOG,
          CHECK_KERNEL_LINES,
          KERNEL_LINE_WAIT,
          SAMPLE_INTERVAL,
          BENIGN_FINDINGS,
          SIGNATURES,
          TELL_APPLICATIONS,
          PAGE_URL,
          STATE_DIR,
          STATE_GROUP,
          JOURNAL_MAX_SIZE,
          JOURNAL_MAX_AGE,
          ALERT_WINDOW,
          STORM_KILLS,
          STORM_APPLICATIONS,
          TIMELINE_OUTAGE,
          WEBHOOK_URL);

  private Settings() {}

  public static Path stateDir(Site site) {
    String set = STATE_DIR.in(site);
    return set.isEmpty() ? site.localDirs().get(0).resolve("coroner") : Paths.get(set);
  }

  /** Wrong values and misspelt names. */
  public static List<Problem> check(Site site) {
    List<Problem> problems = new ArrayList<>();
    ALL.forEach(setting -> setting.check(site).ifPresent(problems::add));
    List<String> known = Lists.transform(ALL, Setting::name);
    for (String name : site.names()) {
      boolean ours =
          name.contains("coroner")
              || closeness(Texts.shorten(name, Setting.PREFIX.length() + 3), Setting.PREFIX) > 0.85;
      if (ours
          && !known.contains(name)
          // Hadoop's own settings for a service or a page end in its name.
          && !name.contains(".aux-services.")
          && !name.startsWith("yarn.timeline-service.ui-")
          && known.stream()
              .anyMatch(each -> name.contains("coroner") || closeness(name, each) > 0.85)) {
        String nearest = Collections.max(known, comparingDouble(each -> closeness(name, each)));
        problems.add(
            new Problem(
                name + " is not one of Coroner's settings, and is ignored.",
                "Did you mean " + nearest + "?"));
      }
    }
    return problems;
  }

  /** The share of letter pairs that two names have in common. */
  private static double closeness(String one, String other) {
    Multiset<String> first = pairs(one);
    Multiset<String> second = pairs(other);
    return 2.0 * Multisets.intersection(first, second).size() / (first.size() + second.size());
  }

  private static Multiset<String> pairs(String name) {
    return IntStream.range(1, name.length())
        .mapToObj(i -> name.substring(i - 1, i + 1))
        .collect(toCollection(HashMultiset::create));
  }
}
