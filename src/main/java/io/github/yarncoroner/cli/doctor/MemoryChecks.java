package io.github.yarncoroner.cli.doctor;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;
import static java.util.stream.Collectors.toList;

import com.google.common.primitives.Ints;
import io.github.yarncoroner.analysis.advise.AdminAdvice;
import io.github.yarncoroner.common.model.Check;
import io.github.yarncoroner.common.model.ImmutableNodeMemory;
import io.github.yarncoroner.common.model.NodeMemory;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.linux.host.Proc;
import io.github.yarncoroner.linux.host.ProcessTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whether this node's memory is handed out and limited soundly. */
final class MemoryChecks {
  private static final long DEFAULT_YARN_BYTES = 8 * GIB;
  private static final Pattern UNIT = Pattern.compile("/([^/\\n]+\\.service)(?:/|\\n|$)");

  private MemoryChecks() {}

  static Check overcommit(Site site, Proc proc, Optional<Integer> nodeManager) {
    Optional<Long> set = site.megabytes("yarn.nodemanager.resource.memory-mb");
    if (!set.isPresent()
        && site.flag("yarn.nodemanager.resource.detect-hardware-capabilities", false)) {
      return Check.ok(
          "overcommit",
          "YARN sizes itself from the hardware. The running service checks the result.");
    }
    // What the NodeManager has started is containers.
    Map<Integer, String> leaders = new HashMap<>();
    Arrays.stream(proc.pids())
        .filter(
            pid ->
                nodeManager.isPresent()
                    && proc.stat(pid).map(stat -> stat.parent).equals(nodeManager))
        .forEach(pid -> leaders.put(pid, "a container"));
    pidsInPidFiles(site).forEach(pid -> leaders.put(pid, "a container"));
    ProcessTable table = new ProcessTable(proc, ServiceClock.SYSTEM);
    table.sample(leaders, false);
    NodeMemory memory =
        ImmutableNodeMemory.builder()
            .totalBytes(proc.memoryBytes("MemTotal"))
            .outsideBytes(table.outsideBytes())
            .yarnBytes(set.orElse(DEFAULT_YARN_BYTES))
            .build();
    return AdminAdvice.overcommit(memory)
        .map(
            advice ->
                Check.problem(
                    "overcommit",
                    advice.text(),
                    advice
                        .assignment()
                        .map(setting -> "In yarn-site.xml: " + setting)
                        .orElse("Move other processes off this node.")))
        .orElse(Check.ok("overcommit", "YARN's share and what runs beside it now fit the RAM."));
  }

  /**
   * A Docker container or a recovered one is no descendant of the NodeManager, but has a pid file.
   */
  private static List<Integer> pidsInPidFiles(Site site) {
    List<Integer> pids = new ArrayList<>();
    for (Path folder : site.localDirs()) {
      try (Stream<Path> files =
          Files.find(
              folder.resolve("nmPrivate"), 3, (file, kind) -> file.toString().endsWith(".pid"))) {
        for (Path file : files.collect(toList())) {
          Optional.ofNullable(Ints.tryParse(new String(Files.readAllBytes(file), UTF_8).trim()))
              .ifPresent(pids::add);
        }
      } catch (IOException | UncheckedIOException anothersOrGone) {
        // The containers that have a cgroup are still found by that.
      }
    }
    return pids;
  }

  static Check limits(Site site, Machine machine) {
    String name = "memory checks";
    boolean byCgroups = site.flag("yarn.nodemanager.resource.memory.enabled", false);
    boolean enforced = site.flag("yarn.nodemanager.resource.memory.enforced", true);
    boolean wantsCgroups =
        (byCgroups && enforced)
            || site.flag("yarn.nodemanager.elastic-memory-control.enabled", false);
    if (wantsCgroups
        && site.get("yarn.nodemanager.container-executor.class")
            .orElse("")
            .endsWith("LinuxContainerExecutor")) {
      return Check.ok(name, "Cgroups limit the containers.");
    }
    String fix =
        "In yarn-site.xml: yarn.nodemanager.pmem-check-enabled=true and"
            + " yarn.nodemanager.resource.memory.enforced=false";
    if (wantsCgroups && enforced && !HadoopLayout.isBefore32(machine)) {
      return Check.advice(
          name,
          "The settings leave the limits to cgroups, but only the LinuxContainerExecutor applies"
              + " those. So nothing limits a container's memory.",
          fix);
    }
    if (!site.flag("yarn.nodemanager.container-monitor.enabled", true)) {
      return Check.advice(
          name,
          "The NodeManager's monitor is off, so one container can take the whole node.",
          fix + " and yarn.nodemanager.container-monitor.enabled=true");
    }
    if (!site.flag("yarn.nodemanager.pmem-check-enabled", true)) {
      return Check.advice(
          name, "The physical memory check is off, so one container can take the whole node.", fix);
    }
    return enforced && !HadoopLayout.isBefore32(machine)
        ? Check.advice(
            name,
            "From Hadoop 3.2 on, the monitor leaves the limits to cgroups by default, and those are"
                + " off here. So nothing limits a container's memory.",
            fix)
        : Check.ok(name, "The NodeManager's monitor limits the containers.");
  }

  static Check oomPolicy(Machine machine, Proc proc, Optional<Integer> nodeManager) {
    String name = "OOMPolicy";
    if (!nodeManager.isPresent()) {
      return Check.advice(
          name,
          "No NodeManager runs here, so its systemd unit is not known.",
          "Run doctor again once it has started.");
    }
    Matcher unit = UNIT.matcher(proc.cgroups(nodeManager.get()));
    String policy =
        unit.find()
            ? machine
                .shell()
                .apply(asList("systemctl", "show", "--property=OOMPolicy", "--", unit.group(1)))
            : "";
    if (policy.equals("OOMPolicy=stop") || policy.equals("OOMPolicy=kill")) {
      return Check.problem(
          name,
          unit.group(1)
              + " has "
              + policy
              + ", so systemd stops the NodeManager when the kernel kills one container.",
          "As root: systemctl edit "
              + unit.group(1)
              + ", and add OOMPolicy=continue under [Service].");
    }
    return Check.ok(name, "systemd won't stop the NodeManager for a container's OOM kill.");
  }
}
