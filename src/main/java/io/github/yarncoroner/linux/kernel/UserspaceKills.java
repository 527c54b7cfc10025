package io.github.yarncoroner.linux.kernel;

import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableOomKill;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.OomKill;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The wordings of earlyoom and systemd-oomd, without their white space. */
final class UserspaceKills {
  // sending SIGTERM to process 7 uid 1000 "java": badness 67, VmRSS 4352 MiB
  private static final Pattern EARLYOOM =
      Pattern.compile(
          "sendingSIG(?:TERM|KILL)toprocess(\\d{1,9})(?:uid(\\d{1,10}))?\"(.{0,40}?)\"(?::|$)");
  // Killing process 'java' with signal 15, pid: 7, badness: 997, VmRSS: 4278 MiB
  private static final Pattern OLD_EARLYOOM =
      Pattern.compile("Killingprocess'(.{0,40}?)'withsignal\\d{1,2},pid:(\\d{1,9})");
  // Killed /a/b.scope due to memory pressure for ..., or: Marked /a/b.scope for killing due to ...
  private static final Pattern OOMD =
      Pattern.compile("Killed(/.{0,999}?)dueto(?:memory|swap)|Marked(/.{0,999}?)forkillingdueto");

  private UserspaceKills() {}

  static Optional<ImmutableOomKill> in(SpacelessText message) {
    ImmutableOomKill.Builder byEarlyoom =
        ImmutableOomKill.builder().killer(Killer.EARLYOOM).scope(OomKill.Scope.NODE);
    Matcher current = EARLYOOM.matcher(message.text());
    if (current.find()) {
      return Optional.of(
          byEarlyoom
              .pid(Integer.valueOf(current.group(1)))
              .uid(Optional.ofNullable(current.group(2)).map(Long::valueOf))
              .name(message.enclosed(current, 3))
              .build());
    }
    Matcher old = OLD_EARLYOOM.matcher(message.text());
    if (old.find()) {
      return Optional.of(
          byEarlyoom.pid(Integer.valueOf(old.group(2))).name(message.enclosed(old, 1)).build());
    }
    Matcher oomd = OOMD.matcher(message.text());
    if (!oomd.find()) {
      return Optional.empty();
    }
    String cgroup = oomd.group(1) != null ? oomd.group(1) : oomd.group(2);
    return Optional.of(
        ImmutableOomKill.builder()
            .killer(Killer.SYSTEMD_OOMD)
            .scope(OomKill.Scope.UNKNOWN)
            .cgroup(cgroup)
            .containerId(Ids.containerIn(cgroup))
            .build());
  }
}
