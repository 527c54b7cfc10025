package io.github.yarncoroner.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;

import com.google.common.base.Splitter;
import io.github.yarncoroner.common.model.Check;
import io.github.yarncoroner.common.settings.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Whether and how a NodeManager's configuration loads Coroner. */
public final class AuxServices {
  static final String CLASS = "io.github.yarncoroner.nodemanager.CoronerService";
  private static final String LIST = "yarn.nodemanager.aux-services";
  private static final String NAME = "auxiliary service";

  private final Site site;

  public AuxServices(Site site) {
    this.site = site;
  }

  /** With the services that are already there kept. */
  public List<String> settingsToAdd() {
    if (usesManifest()) {
      return singletonList(
          "{\"name\": \"coroner\", \"version\": \"1\", \"configuration\": {\"properties\":"
              + " {\"class.name\": \""
              + CLASS
              + "\"}}} among the services in "
              + manifestPath().orElse("the manifest"));
    }
    Set<String> services = new LinkedHashSet<>(site.list(LIST));
    services.add("coroner");
    return asList(LIST + "=" + String.join(",", services), LIST + ".coroner.class=" + CLASS);
  }

  /**
   * Whether the NodeManager would fail to start without the jar. A manifest that can't be read may
   * name it.
   */
  public boolean namesCoroner() {
    return usesManifest()
        ? manifest().map(text -> text.contains(CLASS)).orElse(manifestPath().isPresent())
        : site.list(LIST).contains("coroner") || listedAs().isPresent();
  }

  private Optional<String> listedAs() {
    return site.list(LIST).stream()
        .filter(name -> site.get(LIST + "." + name + ".class").equals(Optional.of(CLASS)))
        .findFirst();
  }

  private boolean usesManifest() {
    return site.flag(LIST + ".manifest.enabled", false);
  }

  private Optional<String> manifestPath() {
    return site.get(LIST + ".manifest");
  }

  private Optional<String> manifest() {
    try {
      return manifestPath().isPresent()
          ? Optional.of(
              new String(
                  Files.readAllBytes(
                      Paths.get(manifestPath().get().replaceFirst("^file:(//)?", ""))),
                  UTF_8))
          : Optional.empty();
    } catch (IOException elsewhere) {
      return Optional.empty();
    }
  }

  Check settings() {
    String fix =
        (usesManifest() ? "Add " : "In yarn-site.xml: ") + String.join(" and ", settingsToAdd());
    if (!usesManifest()) {
      return listedAs().isPresent()
          ? Check.ok(NAME, "Coroner is in " + LIST + ".")
          : Check.problem(
              NAME,
              namesCoroner()
                  ? "Coroner's class is missing or wrong, which stops the NodeManager."
                  : "Coroner is not in " + LIST + ".",
              fix);
    }
    if (manifestPath().isPresent() && !manifest().isPresent()) {
      return Check.advice(
          NAME, "This NodeManager takes its services from a manifest that doctor can't read.", fix);
    }
    return namesCoroner()
        ? Check.ok(NAME, "Coroner is in the manifest.")
        : Check.problem(
            NAME,
            "This NodeManager is in manifest mode, so it ignores "
                + LIST
                + ", and the manifest lacks Coroner.",
            fix);
  }

  Check jar(Machine machine, boolean running) {
    String setting = LIST + "." + listedAs().orElse("coroner") + ".classpath";
    // In manifest mode, the NodeManager ignores this setting too.
    Optional<String> isolated = site.get(setting).filter(unused -> !usesManifest());
    Optional<Path> folder = HadoopLayout.yarnLibraries(machine);
    if (isolated.isPresent()
        && !isolated.get().contains("*")
        && Splitter.onPattern("[:,]")
            .splitToStream(isolated.get())
            .noneMatch(entry -> Files.isReadable(Paths.get(entry)))) {
      return Check.problem(
          "jar",
          "Nothing is at " + isolated.get() + ", and a missing class stops the NodeManager.",
          "Install the package, or copy lib/yarn-coroner.jar there.");
    }
    if (isolated.isPresent()
        || folder.filter(lib -> Files.isReadable(lib.resolve("yarn-coroner.jar"))).isPresent()) {
      return Check.ok("jar", "It is at " + isolated.orElseGet(() -> folder.get().toString()) + ".");
    }
    if (running) {
      return Check.ok("jar", "The running NodeManager has loaded it.");
    }
    Optional<String> packaged =
        machine
            .packagedJar()
            .filter(unused -> !usesManifest())
            .map(jar -> "In yarn-site.xml: " + setting + "=" + jar);
    String install =
        machine
                .packagedJar()
                .map(jar -> jar.resolveSibling("../bin").normalize().toString())
                .orElse("bin")
            + "/coroner-install install";
    return folder.isPresent()
        ? Check.problem(
            "jar",
            "yarn-coroner.jar is not in "
                + folder.get()
                + ", and a missing class stops the NodeManager.",
            packaged.orElse(install + " " + machine.hadoopHome().get()))
        : Check.advice(
            "jar",
            "Can't tell whether the jar is on the NodeManager's class path.",
            packaged.orElse(
                "Set HADOOP_HOME, or HADOOP_YARN_HOME, and run doctor again. Or name the folder of"
                    + " YARN's libraries: "
                    + install
                    + " --lib-dir DIR"));
  }
}
