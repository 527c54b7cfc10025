package io.github.yarncoroner.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import io.github.yarncoroner.common.model.Check;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.linux.host.Proc;
import io.github.yarncoroner.linux.kernel.Feeds;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whether this user can read a kernel log, now and after the next rotation. */
final class KernelLogChecks {
  private static final Pattern CREATE =
      Pattern.compile("(?m)^\\s*create\\s+0?([0-7]{3})(?:[ \\t]+(\\S+)(?:[ \\t]+(\\S+))?)?");
  private static final int READ = 4;

  private KernelLogChecks() {}

  static List<Check> of(Site site, Machine machine, Proc proc) {
    List<String> logs;
    try {
      logs =
          new Feeds(
                  Settings.KERNEL_LOG.in(site),
                  proc.bootId(),
                  proc.bootTime(Instant.now()),
                  ServiceClock.SYSTEM)
              .probe();
    } catch (Problem unreadable) {
      return Lists.newArrayList(Check.of("kernel log", unreadable));
    }
    List<Check> checks =
        Lists.newArrayList(
            Check.ok(
                "kernel log",
                "User " + machine.user() + " can read " + String.join(" and ", logs) + "."));
    logs.stream()
        .filter(log -> log.startsWith("/") && !log.startsWith("/dev/"))
        .forEach(log -> checks.add(rotation(Paths.get(log), machine)));
    return checks;
  }

  private static Check rotation(Path log, Machine machine) {
    try {
      PosixFileAttributes now = Files.readAttributes(log, PosixFileAttributes.class);
      String rule = logrotateRule(log, machine.logrotateFolder());
      Matcher create = CREATE.matcher(rule);
      boolean recreated = create.find();
      String mode = PosixFilePermissions.toString(now.permissions());
      IntPredicate mayRead =
          who ->
              recreated
                  ? (Character.digit(create.group(1).charAt(who), 8) & READ) != 0
                  : mode.charAt(3 * who) == 'r';
      String owner = recreated && create.group(2) != null ? create.group(2) : now.owner().getName();
      String group = recreated && create.group(3) != null ? create.group(3) : now.group().getName();
      if (machine.user().equals("root")
          || rule.contains("setfacl")
          || (!recreated && rule.contains("copytruncate"))
          || mayRead.test(
              machine.user().equals(owner) ? 0 : machine.groups().contains(group) ? 1 : 2)) {
        return Check.ok("rotation", "A new " + log + " should be readable too.");
      }
      return Check.problem(
          "rotation",
          "User " + machine.user() + " may lose access to " + log + " when it is next rotated.",
          "In its postrotate script in "
              + machine.logrotateFolder()
              + ": setfacl -m u:"
              + machine.user()
              + ":r "
              + log);
    } catch (IOException failure) {
      return Check.advice(
          "rotation",
          "Can't tell how " + log + " is rotated: " + Problem.reason(failure) + ".",
          "Check that its successor will be readable.");
    }
  }

  private static String logrotateRule(Path log, Path folder) throws IOException {
    File[] files = folder.toFile().listFiles(file -> file.isFile() && file.canRead());
    Pattern rule =
        Pattern.compile("(?:^|\\s)" + Pattern.quote(log.toString()) + "(?:\\s[^{}]*)?\\{([^}]*)}");
    for (File file : files == null ? new File[0] : files) {
      Matcher match = rule.matcher(new String(Files.readAllBytes(file.toPath()), UTF_8));
      if (match.find()) {
        return match.group(1);
      }
    }
    return "";
  }
}
