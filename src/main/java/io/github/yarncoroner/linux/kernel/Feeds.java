package io.github.yarncoroner.linux.kernel;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ImmutableList;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.time.ServiceClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Opens the log that the setting names, or the best that this user can read. */
public final class Feeds {
  /** kern.log comes last because it lacks earlyoom's lines. */
  private static final List<String> FILES =
      ImmutableList.of("/var/log/messages", "/var/log/syslog", "/var/log/kern.log");

  private final String setting;
  private final String bootId;
  private final Instant bootTime;
  private final ServiceClock clock;

  public Feeds(String setting, String bootId, Instant bootTime, ServiceClock clock) {
    this.clock = clock;
    this.setting = setting;
    this.bootId = bootId;
    this.bootTime = bootTime;
  }

  /** The names of the logs that would be read. Throws a {@link Problem} if there is none. */
  public List<String> probe() {
    List<Feed> feeds = open(Collections.emptyMap());
    feeds.forEach(Feed::close);
    return feeds.stream().map(Feed::name).collect(toList());
  }

  /** The first is the kernel's log. A second is only for the userspace killers. */
  List<Feed> open(Map<String, String> cursors) {
    List<String> candidates =
        setting.equals("auto")
            ? ImmutableList.<String>builder()
                .add(JournalFeed.NAME, KmsgFeed.NAME)
                .addAll(FILES)
                .build()
            : singletonList(setting.equals("kmsg") ? KmsgFeed.NAME : setting);
    List<Feed> feeds = new ArrayList<>();
    String reason = "";
    for (String name : candidates) {
      try {
        feeds.add(openOne(name, Optional.ofNullable(cursors.get(name))));
        if (!name.equals(KmsgFeed.NAME)) {
          break;
        }
      } catch (IOException failure) {
        reason = Problem.reason(failure);
      }
    }
    if (feeds.isEmpty()) {
      throw unreadable(reason);
    }
    return feeds;
  }

  private Feed openOne(String name, Optional<String> cursor) throws IOException {
    if (name.equals(JournalFeed.NAME)) {
      return new JournalFeed(cursor);
    }
    return name.equals(KmsgFeed.NAME)
        ? new KmsgFeed(bootId, bootTime, cursor, clock)
        : new FileFeed(Paths.get(name), cursor);
  }

  Problem unreadable(String reason) {
    String user = System.getProperty("user.name");
    String what =
        setting.equals("auto")
            ? "any kernel log (the journal, /dev/kmsg, /var/log/messages, syslog or kern.log)"
            : "the kernel log " + setting + " (" + reason + ")";
    return new Problem(
        "User "
            + user
            + " can't read "
            + what
            + ", so findings on this node can't quote the kernel's OOM reports.",
        fix(user));
  }

  private String fix(String user) {
    String restart = " Then restart the NodeManager.";
    if (setting.startsWith("/")) {
      return Files.notExists(Paths.get(setting))
          ? "Set " + Settings.KERNEL_LOG.name() + " to auto, or to a file that exists."
          : "As root: setfacl -m u:"
              + user
              + ":r "
              + setting
              + " (also in logrotate's postrotate), or set "
              + Settings.KERNEL_LOG.name()
              + " to auto.";
    }
    if (!setting.equals("kmsg") && Files.isDirectory(Paths.get("/run/systemd/journal"))) {
      return "As root: usermod -aG systemd-journal " + user + "." + restart;
    }
    return "As root: sysctl -w kernel.dmesg_restrict=0 (and keep it in /etc/sysctl.d).";
  }
}
