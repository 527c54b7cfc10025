package io.github.yarncoroner.linux.host;

import static java.util.Arrays.asList;
import static java.util.Comparator.comparing;

import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A memory cgroup, of version 1 or 2. Any user can read its files. */
public final class CgroupMemory {
  /** In /proc/PID/cgroup: version 1's line for the memory controller, or else version 2's line. */
  private static final Pattern OWN =
      Pattern.compile("(?ms)\\A(?:.*^\\d+:[^:\n]*\\bmemory\\b[^:\n]*:|.*^0::)/([^\n]*)");

  private final Proc files;
  private final String folder;

  private CgroupMemory(Proc files, String folder) {
    this.files = files;
    this.folder = folder;
  }

  /** The path of this process's cgroup, without its first slash. */
  public static String ownPath(Proc proc) {
    Matcher own = OWN.matcher(proc.cgroups(proc.ownPid()));
    return own.find() ? own.group(1) : "";
  }

  /**
   * The cgroup with the lowest limit among this process's and those above it, if that limit is less
   * than the machine's memory. Inside Docker or a pod, its own cgroup is mounted as the root.
   */
  public static Optional<CgroupMemory> limiting(Proc proc) {
    List<CgroupMemory> candidates = new ArrayList<>();
    for (String mount : asList("../sys/fs/cgroup/", "../sys/fs/cgroup/memory/")) {
      for (Path path = Paths.get("/", ownPath(proc)); path != null; path = path.getParent()) {
        candidates.add(new CgroupMemory(proc, mount + path + "/"));
      }
    }
    long machine = proc.memoryBytes("MemTotal").orElse(0L);
    return candidates.stream()
        .filter(each -> each.limitBytes().orElse(machine) < machine)
        .min(comparing(each -> each.limitBytes().orElse(machine)));
  }

  public Optional<Long> limitBytes() {
    return number("memory.max", "memory.limit_in_bytes");
  }

  Optional<Long> availableBytes() {
    long cache = stat("active_file") + stat("inactive_file");
    return number("memory.current", "memory.usage_in_bytes")
        .flatMap(used -> limitBytes().map(limit -> Math.max(0, limit - used + cache)));
  }

  private Optional<Long> number(String inVersion2, String inVersion1) {
    Optional<Long> value = files.field(folder + inVersion2, "");
    return value.isPresent() ? value : files.field(folder + inVersion1, "");
  }

  /** In version 1, the figure that includes the cgroups below has a prefix. */
  private long stat(String name) {
    String file = folder + "memory.stat";
    return files
        .field(file, "total_" + name + " ")
        .orElseGet(() -> files.field(file, name + " ").orElse(0L));
  }
}
