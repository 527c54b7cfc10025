package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The documented steps, from the tarball and from a clone, into a Hadoop home made of Maven's jars.
 */
class InstallSuite {
  private static final Path TARBALL = Path.of("target/yarn-coroner.tar.gz").toAbsolutePath();

  @TempDir Path folder;

  @Test
  void fromTheTarball() throws Exception {
    installRunAndRemove(TARBALL, "3.4.3", true);
  }

  @ParameterizedTest(name = "on Hadoop {0}, packaged as Bigtop does: {1}")
  @CsvSource({"2.10.2, false", "2.10.2, true", "3.3.6, false", "3.3.6, true"})
  void onEachLayout(String version, boolean packaged) throws Exception {
    installRunAndRemove(TARBALL, version, packaged);
  }

  @Test
  void fromAClone() throws Exception {
    Path built = cloneAndBuild("clone", "umask 022; export TZ=UTC LC_ALL=C");
    installRunAndRemove(built.resolve("yarn-coroner.tar.gz"), "3.4.3", false);
  }

  @Test
  void twoBuildsOfOneCommitAreTheSame() throws Exception {
    Path first = cloneAndBuild("first", "umask 022; export TZ=UTC LC_ALL=C");
    Path second = cloneAndBuild("elsewhere", "umask 077; export TZ=Asia/Tokyo LC_ALL=C.UTF-8");
    String checksums = "; sha256sum yarn-coroner.jar *.tar.gz *.deb *.rpm";

    assertThat(Shell.sh("cd " + second + checksums))
        .hasLineCount(4)
        .isEqualTo(Shell.sh("cd " + first + checksums));
  }

  /** Returns the clone's target folder. */
  private Path cloneAndBuild(String name, String environment) throws Exception {
    Path clone = folder.resolve(name);
    Shell.sh(
        environment
            + "; git clone -q file://$PWD "
            + clone
            + "; cd "
            + clone
            + "; mvn -B -q -Dmaven.test.skip=true package");
    return clone.resolve("target");
  }

  /** Returns the folder of YARN's libraries. */
  private static Path makeHome(Path home, String version, boolean packaged) throws IOException {
    Path libexec = Files.createDirectories(home.resolve("libexec"));
    if (!version.startsWith("2")) {
      Files.createFile(libexec.resolve("hadoop-functions.sh"));
    }
    if (!packaged) {
      return Files.createDirectories(home.resolve("share/hadoop/yarn/lib"));
    }
    Files.writeString(
        libexec.resolve("hadoop-layout.sh"),
        "YARN_DIR=./\nYARN_LIB_JARS_DIR=lib\nHADOOP_YARN_HOME=${HADOOP_YARN_HOME:-'"
            + home
            + "-yarn'}\n");
    return Files.createDirectories(Path.of(home + "-yarn/lib"));
  }

  private void installRunAndRemove(Path tarball, String version, boolean packaged)
      throws Exception {
    Path home = folder.resolve("usr lib/hadoop");
    Path libraries = makeHome(home, version, packaged);
    Shell.sh("cd " + folder + "; tar xzf " + tarball);
    String listing = "cd '" + home.getParent() + "'; find . | sort";
    String before = Shell.sh(listing);

    try (Lab lab = new Lab(version).set("yarn.nodemanager.aux-services", "mapreduce_shuffle")) {
      if (version.startsWith("2")) {
        lab.cluster.javaHome = Path.of(System.getenv("CORONER_JDK8"));
      }
      lab.cluster.settings.remove("yarn.nodemanager.aux-services.coroner.class");
      lab.cluster.writeConf();
      String environment =
          "export HADOOP_HOME='"
              + home
              + "' HADOOP_CONF_DIR="
              + lab.cluster.confDir()
              + "; cd "
              + folder
              + "/yarn-coroner; ";
      assertThat(Shell.sh(environment + "bin/coroner-install install --dry-run"))
          .contains("Would write", "aux-services=mapreduce_shuffle,coroner");
      assertThat(Shell.sh(listing)).isEqualTo(before);

      Shell.sh(environment + "bin/coroner-install install")
          .replace("mapreduce_shuffle,", "")
          .lines()
          .filter(line -> line.startsWith("yarn."))
          .forEach(line -> lab.set(line.split("=")[0], line.split("=")[1]));
      assertThat(Shell.sh(environment + "bin/coroner-install install"))
          .contains("up to date")
          .doesNotContain("Will write");
      lab.cluster.nodeManagerClasspath = libraries + "/*";
      String id = lab.start().application("etl").run(32, "exit 3");
      lab.finding(id);
      assertThat(Shell.sh(environment + "bin/coroner doctor; bin/coroner show " + id))
          .contains("Coroner runs in the NodeManager", "It is at", "APPLICATION_ERROR");
      if (!version.startsWith("2")) {
        assertThat(Shell.sh(environment + asYarnDoes(libraries, "list"))).contains(id);
      }
      assertThat(Shell.sh(environment + "! bin/coroner-install remove 2>&1"))
          .contains("still names Coroner");

      lab.set("yarn.nodemanager.aux-services", "").cluster.writeConf();
      Shell.sh(environment + "bin/coroner-install remove; bin/coroner-install remove");
    }
    assertThat(Shell.sh(listing)).isEqualTo(before);
  }

  /** Hadoop's scripts are in no package here, so this calls the profile as bin/yarn does. */
  private static String asYarnDoes(Path libraries, String command) {
    return "HADOOP_SHELL_EXECNAME=yarn; hadoop_add_subcommand() { :; }; source"
        + " \"$HADOOP_HOME\"/libexec/shellprofile.d/coroner.sh; yarn_subcommand_coroner;"
        + " java -cp '"
        + libraries
        + "/*' $HADOOP_CLASSNAME "
        + command;
  }
}
