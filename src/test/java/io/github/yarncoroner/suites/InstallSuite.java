package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.Shell;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The documented steps, from the tarball and from a clone, into a Hadoop home made of Maven's jars.
 */
class InstallSuite {
  @TempDir Path folder;

  @Test
  void fromTheTarball() throws Exception {
    installRunAndRemove(Path.of("target/yarn-coroner.tar.gz").toAbsolutePath());
  }

  @Test
  void fromAClone() throws Exception {
    Shell.sh(
        "git clone -q file://$PWD "
            + folder
            + "/clone; cd "
            + folder
            + "/clone; mvn -B -q -Dmaven.test.skip=true package");
    installRunAndRemove(folder.resolve("clone/target/yarn-coroner.tar.gz"));
  }

  private void installRunAndRemove(Path tarball) throws Exception {
    Path home = folder.resolve("hadoop home");
    Shell.sh(
        "cd "
            + folder
            + "; tar xzf "
            + tarball
            + "; mkdir -p '"
            + home
            + "'/{share/hadoop/yarn/lib,libexec}; touch '"
            + home
            + "/libexec/hadoop-functions.sh'");
    String listing = "cd '" + home + "'; find . | sort";
    String before = Shell.sh(listing);
    try (Lab lab = new Lab().set("yarn.nodemanager.aux-services", "mapreduce_shuffle")) {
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
      lab.cluster.nodeManagerClasspath = home + "/share/hadoop/yarn/lib/*";
      String id = lab.start().application("etl").run(32, "exit 3");
      lab.finding(id);
      assertThat(Shell.sh(environment + "bin/coroner doctor; bin/coroner show " + id))
          .contains("Coroner runs in the NodeManager", "APPLICATION_ERROR");
      assertThat(Shell.sh(environment + asYarnDoes("list"))).contains(id);
      assertThat(Shell.sh(environment + "! bin/coroner-install remove 2>&1"))
          .contains("still names Coroner");

      lab.set("yarn.nodemanager.aux-services", "").cluster.writeConf();
      Shell.sh(environment + "bin/coroner-install remove; bin/coroner-install remove");
    }
    assertThat(Shell.sh(listing)).isEqualTo(before);
  }

  /** Hadoop's scripts are in no package here, so this calls the profile as bin/yarn does. */
  private static String asYarnDoes(String command) {
    return "HADOOP_SHELL_EXECNAME=yarn; hadoop_add_subcommand() { :; }; source"
        + " \"$HADOOP_HOME\"/libexec/shellprofile.d/coroner.sh; yarn_subcommand_coroner;"
        + " java -cp \"$HADOOP_HOME/share/hadoop/yarn/lib/*\" $HADOOP_CLASSNAME "
        + command;
  }
}
