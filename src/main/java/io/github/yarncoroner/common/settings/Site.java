package io.github.yarncoroner.common.settings;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A cluster's settings as plain text, with Hadoop's defaults for those that Coroner follows. */
public final class Site {
  private final Map<String, String> values;

  public Site(Map<String, String> values) {
    this.values = values;
  }

  public Set<String> names() {
    return new TreeSet<>(values.keySet());
  }

  public Optional<String> get(String name) {
    return Optional.ofNullable(values.get(name))
        .map(String::trim)
        .filter(value -> !value.isEmpty());
  }

  public boolean flag(String name, boolean byDefault) {
    return get(name).map(Boolean::valueOf).orElse(byDefault);
  }

  public List<String> list(String name) {
    return Splitter.on(',').trimResults().omitEmptyStrings().splitToList(get(name).orElse(""));
  }

  public Optional<Long> megabytes(String name) {
    return get(name).map(Longs::tryParse).filter(mb -> mb > 0).map(mb -> mb * MIB);
  }

  public List<Path> localDirs() {
    List<Path> dirs = paths("yarn.nodemanager.local-dirs");
    String tmp = get("hadoop.tmp.dir").orElse("/tmp/hadoop-" + System.getProperty("user.name"));
    return dirs.isEmpty() ? singletonList(Paths.get(tmp, "nm-local-dir")) : dirs;
  }

  public List<Path> logDirs() {
    return paths("yarn.nodemanager.log-dirs");
  }

  private List<Path> paths(String name) {
    return list(name).stream()
        .map(dir -> Paths.get(dir.replaceFirst("^file:(//)?", "")))
        .collect(toList());
  }

  /** Whether a cgroup or the NodeManager's monitor kills a container that passes its allocation. */
  public boolean enforcesMemoryLimits(boolean before32) {
    boolean strict =
        flag("yarn.nodemanager.resource.memory.enforced", true)
            && !flag("yarn.nodemanager.elastic-memory-control.enabled", false);
    return (strict && usesMemoryCgroups())
        || ((before32 || !strict)
            && flag("yarn.nodemanager.pmem-check-enabled", true)
            && flag("yarn.nodemanager.container-monitor.enabled", true));
  }

  /** Whether each container gets a memory cgroup. Only the Linux executor makes those. */
  public boolean usesMemoryCgroups() {
    return flag("yarn.nodemanager.resource.memory.enabled", false)
        && get("yarn.nodemanager.container-executor.class")
            .orElse("")
            .endsWith("LinuxContainerExecutor");
  }

  public boolean timelineEnabled() {
    return flag("yarn.timeline-service.enabled", false);
  }

  /** Where both run, v1 is the one with ACLs and with a place for every finding. */
  public boolean timelineIsV2() {
    List<String> versions = list("yarn.timeline-service.versions");
    return (versions.isEmpty()
            ? singletonList(get("yarn.timeline-service.version").orElse("1.0"))
            : versions)
        .stream().allMatch(version -> version.startsWith("2"));
  }

  public String timelineUrl() {
    String host = get("yarn.timeline-service.hostname").orElse("0.0.0.0");
    Optional<String> reader =
        timelineIsV2() ? webAddress("yarn.timeline-service.reader.webapp", "") : Optional.empty();
    return url(
        reader.orElse(
            webAddress("yarn.timeline-service.webapp", "")
                .orElse(host + (https() ? ":8190" : ":8188"))));
  }

  /** One for each ResourceManager that the settings name. */
  public List<String> resourceManagerUrls() {
    List<String> suffixes =
        flag("yarn.resourcemanager.ha.enabled", false)
            ? Lists.transform(list("yarn.resourcemanager.ha.rm-ids"), id -> "." + id)
            : singletonList("");
    List<String> urls = new ArrayList<>();
    for (String suffix : suffixes) {
      Optional<String> address = webAddress("yarn.resourcemanager.webapp", suffix);
      (address.isPresent()
              ? address
              : get("yarn.resourcemanager.hostname" + suffix)
                  .map(host -> host + (https() ? ":8090" : ":8088")))
          .ifPresent(each -> urls.add(url(each)));
    }
    return urls;
  }

  public String nodeManagerUrl() {
    String host = get("yarn.nodemanager.hostname").orElse("0.0.0.0");
    return url(
        webAddress("yarn.nodemanager.webapp", "").orElse(host + (https() ? ":8044" : ":8042")));
  }

  private Optional<String> webAddress(String prefix, String suffix) {
    return get(prefix + (https() ? ".https.address" : ".address") + suffix);
  }

  private boolean https() {
    return get("yarn.http.policy").orElse("").equalsIgnoreCase("HTTPS_ONLY");
  }

  private String url(String address) {
    return (https() ? "https://" : "http://") + address.replaceFirst("^0\\.0\\.0\\.0", "localhost");
  }
}
