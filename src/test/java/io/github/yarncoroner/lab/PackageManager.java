package io.github.yarncoroner.lab;

import java.nio.file.Path;

/** The real dpkg and rpm, each working on a root of the test's own. They need no privileges. */
public enum PackageManager {
  /** It runs a package's script with this machine's shell, and tells it the root. */
  DPKG(
      "*.deb",
      "mkdir -p var/lib/dpkg; touch var/lib/dpkg/status",
      "PATH=$PATH:/usr/sbin:/sbin dpkg --root=\"$PWD\" --log=/dev/null --force-not-root"
          + " --force-script-chrootless",
      "--install",
      "--purge"),

  /** It runs the script inside the root, so that gets BusyBox. Its database knows of no shell. */
  RPM(
      "*.rpm",
      "mkdir -p bin dev var/lib/rpm var/tmp; touch dev/null; cp /bin/busybox bin;"
          + " for tool in sh grep sort sed find cut cat; do ln -s busybox bin/$tool; done",
      "unshare --map-root-user rpm --root \"$PWD\" --dbpath /var/lib/rpm --nodeps",
      "--upgrade",
      "--erase");

  private final String files;
  private final String preparation;
  private final String command;
  private final String install;
  private final String remove;

  PackageManager(String files, String preparation, String command, String install, String remove) {
    this.files = files;
    this.preparation = preparation;
    this.command = command;
    this.install = install;
    this.remove = remove;
  }

  public void makeRoot(Path root) throws Exception {
    Shell.sh("cd " + root + "; mkdir -p usr/bin usr/lib etc/hadoop/conf; " + preparation);
    // Folders that a system's base package owns are never empty, so they outlast any other package.
    Shell.sh("cd " + root + "; touch usr/bin/other usr/lib/other");
  }

  /** Installs or upgrades to the package that a checkout has built, and returns what it printed. */
  public String install(Path root, Path checkout) throws Exception {
    return run(root, install + " " + checkout.toAbsolutePath() + "/target/" + files);
  }

  public String remove(Path root) throws Exception {
    return run(root, remove + " yarn-coroner");
  }

  private String run(Path root, String arguments) throws Exception {
    return Shell.sh("cd " + root + "; " + command + " " + arguments + " 2>&1");
  }
}
