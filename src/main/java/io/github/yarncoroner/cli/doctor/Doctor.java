package io.github.yarncoroner.cli.doctor;

import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.AlertState;
import io.github.yarncoroner.common.model.Check;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.SignatureFolder;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Texts;
import io.github.yarncoroner.linux.host.Proc;
import io.github.yarncoroner.store.journal.StateFolder;
import io.github.yarncoroner.store.timeline.Archives;
import io.github.yarncoroner.store.timeline.Http;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks a node's set-up. It changes nothing. */
public final class Doctor {
  private static final String NODE_MANAGER =
      "org.apache.hadoop.yarn.server.nodemanager.NodeManager";

  private Doctor() {}

  public static List<Check> examine(Site site, Machine machine) {
    Proc proc = new Proc(machine.proc());
    Path stateDir = Settings.stateDir(site);
    Optional<Integer> withCoroner =
        StateFolder.at(stateDir)
            .read(AlertState.FILE, AlertState.class)
            .flatMap(AlertState::pid)
            .filter(pid -> isNodeManager(proc, pid));
    Optional<Integer> nodeManager =
        withCoroner.isPresent()
            ? withCoroner
            : Arrays.stream(proc.pids())
                .filter(pid -> isNodeManager(proc, pid))
                .boxed()
                .findFirst();
    AuxServices services = new AuxServices(site);
    List<Check> checks = new ArrayList<>();
    nodeManager
        .flatMap(proc::uid)
        .filter(uid -> !proc.uid(proc.ownPid()).equals(Optional.of(uid)))
        .ifPresent(
            uid ->
                checks.add(
                    Check.problem(
                        "user",
                        "The NodeManager runs as another user, whose access is what counts.",
                        "sudo -u '#" + uid + "' coroner doctor")));
    checks.add(services.jar(machine, withCoroner.isPresent()));
    checks.add(services.settings());
    List<Problem> wrong = Settings.check(site);
    checks.addAll(
        wrong.isEmpty()
            ? singletonList(Check.ok("settings", "Coroner's settings are all known and in range."))
            : Lists.transform(wrong, each -> Check.of("settings", each)));
    checks.add(
        withCoroner.isPresent()
            ? Check.ok(
                "service", "Coroner runs in the NodeManager with pid " + withCoroner.get() + ".")
            : Check.advice(
                "service",
                "Coroner is not running here.",
                "Once the rest is in order, restart the NodeManager."));
    checks.addAll(KernelLogChecks.of(site, machine, proc));
    checks.add(
        proc.hidesOthers()
            ? Check.problem(
                "processes",
                "/proc is mounted with hidepid, so other users' containers can't be measured.",
                "As root: mount -o remount,gid=$(id -g "
                    + machine.user()
                    + ") /proc (and keep it in /etc/fstab).")
            : Check.ok("processes", "All processes can be seen."));
    signatures(Settings.SIGNATURES.in(site)).ifPresent(checks::add);
    checks.add(stateFolder(stateDir));
    checks.addAll(timeline(site));
    checks.add(prometheus(site, withCoroner.isPresent()));
    checks.add(
        flag(
            site,
            "recovery",
            "yarn.nodemanager.recovery.enabled",
            "Restarting the NodeManager, as installing needs, kills its containers. Recovery also"
                + " needs a fixed port in yarn.nodemanager.address.",
            "yarn-site.xml"));
    checks.add(MemoryChecks.overcommit(site, proc, nodeManager));
    checks.add(MemoryChecks.limits(site, machine));
    checks.add(MemoryChecks.oomPolicy(machine, proc, nodeManager));
    return checks;
  }

  private static boolean isNodeManager(Proc proc, int pid) {
    return proc.stat(pid).filter(stat -> stat.name.equals("java")).isPresent()
        && proc.commandLine(pid).matches("(?s).*(?:-Dproc_nodemanager|" + NODE_MANAGER + ").*");
  }

  private static Check flag(Site site, String name, String setting, String otherwise, String file) {
    return site.flag(setting, false)
        ? Check.ok(name, setting + " is on.")
        : Check.advice(name, otherwise, "In " + file + ": " + setting + "=true");
  }

  private static Check prometheus(Site site, boolean coronerRuns) {
    String name = "/prom";
    Check setting =
        flag(
            site,
            name,
            "hadoop.prometheus.endpoint.enabled",
            "Prometheus can't scrape the metrics. /prom needs Hadoop 3.3; /jmx always has them.",
            "core-site.xml");
    if (setting.result() != Check.Result.OK) {
      return setting;
    }
    String whitelist = "hadoop.http.authentication.kerberos.endpoint.whitelist";
    if (site.get("hadoop.http.authentication.type").equals(Optional.of("kerberos"))
        && !site.list(whitelist).contains(name)) {
      return Check.advice(
          name,
          "It asks for a Kerberos ticket, which Prometheus can't give.",
          "In core-site.xml: "
              + whitelist
              + "="
              + String.join(",", Iterables.concat(site.list(whitelist), singletonList(name))));
    }
    if (!coronerRuns) {
      return setting;
    }
    String url = site.nodeManagerUrl() + name;
    try {
      return new Http(site).getText(site.nodeManagerUrl(), name).contains("coroner_last_tick")
          ? Check.ok(name, url + " has Coroner's metrics.")
          : Check.problem(
              name,
              url + " lacks Coroner's metrics, so no alert rule can fire.",
              "Restart the NodeManager if the setting is new. Before Hadoop 3.3, scrape /jmx.");
    } catch (Problem unreachable) {
      return Check.advice(
          name, unreachable.what(), "See whether Prometheus can scrape " + url + ".");
    }
  }

  private static Optional<Check> signatures(String path) {
    if (path.isEmpty()) {
      return Optional.empty();
    }
    try {
      String count =
          Texts.count(
              Signatures.withSite(SignatureFolder.read(Paths.get(path))).ofSite().size(),
              "signature");
      return Optional.of(
          Check.ok("signatures", count + " in " + path + ". Each matches its example."));
    } catch (Problem refused) {
      return Optional.of(Check.of("signatures", refused));
    }
  }

  private static Check stateFolder(Path folder) {
    String name = "state folder";
    Path nearest = folder.toAbsolutePath();
    while (!Files.exists(nearest) && nearest.getParent() != null) {
      nearest = nearest.getParent();
    }
    if (!Files.isDirectory(nearest)
        || !Files.isWritable(nearest)
        || nearest.toFile().getUsableSpace() == 0) {
      return Check.of(
          name,
          StateFolder.unwritable(
              folder, nearest + " is full, read-only, another user's, or not a folder"));
    }
    if (Stream.of("/tmp", "/run", "/dev/shm").anyMatch(folder::startsWith)) {
      return Check.advice(
          name,
          folder + " may not survive a reboot.",
          "In yarn-site.xml: " + Settings.STATE_DIR.name() + "=/var/lib/hadoop-yarn/coroner");
    }
    return Check.ok(name, folder + " can be written.");
  }

  private static List<Check> timeline(Site site) {
    String name = "Timeline";
    if (!site.timelineEnabled()) {
      return singletonList(
          Check.advice(
              name,
              "It is off, as it is by default, so findings stay in each node's journal.",
              "Run a Timeline server, and in yarn-site.xml: yarn.timeline-service.enabled=true"));
    }
    try {
      return asList(
          Check.ok(name, Archives.open(site, site.timelineUrl()).name() + " answers."),
          flag(
              site,
              "preemption",
              "yarn.system-metrics-publisher.enabled",
              "Timeline lacks the ResourceManager's records, so show can't tell a preemption from a"
                  + " release.",
              "the ResourceManager's yarn-site.xml"));
    } catch (Problem unreachable) {
      return singletonList(
          Check.problem(
              name,
              unreachable.what(),
              unreachable.fix().contains("--timeline")
                  ? "Start the Timeline server, or correct yarn.timeline-service.webapp.address."
                  : unreachable.fix()));
    }
  }
}
