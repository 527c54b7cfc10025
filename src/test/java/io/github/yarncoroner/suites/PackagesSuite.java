package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.cli.demo.Daemon;
import io.github.yarncoroner.cli.demo.LocalApplication;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.settings.SiteFiles;
import io.github.yarncoroner.lab.Lab;
import io.github.yarncoroner.lab.PackageManager;
import io.github.yarncoroner.lab.Page;
import io.github.yarncoroner.lab.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A package's whole life under real daemons: installed, upgraded while they run, and removed. */
class PackagesSuite {
  private static final String AUX = "yarn.nodemanager.aux-services";
  private static final String HOME = "usr/lib/yarn-coroner";
  private static final Path THIS_CHECKOUT = Path.of("");

  @TempDir static Path earlierCheckout;
  @TempDir Path root;

  /** It has a file that this release lacks, and its classes lie elsewhere in its jar. */
  @BeforeAll
  static void buildAnEarlierRelease() throws Exception {
    Shell.sh(
        "cp -r pom.xml .mvn README.md CHANGELOG.md conf docs src "
            + earlierCheckout
            + "; cd "
            + earlierCheckout
            + "; sed -i '0,/<version>.*</s//<version>0.0.1</' pom.xml; echo old >docs/old.md;"
            + " seq 100000 >src/main/resources/io/github/yarncoroner/old.txt;"
            + " mvn -B -q -Dmaven.test.skip=true package");
  }

  @Test
  void fromTheDeb() throws Exception {
    installUpgradeAndRemove(PackageManager.DPKG);
  }

  @Test
  void fromTheRpm() throws Exception {
    installUpgradeAndRemove(PackageManager.RPM);
  }

  private void installUpgradeAndRemove(PackageManager packages) throws Exception {
    packages.makeRoot(root);
    try (Lab lab = new Lab()) {
      lab.set(AUX, "").set(Settings.STATE_DIR, root.resolve("var/lib/coroner"));
      lab.cluster.settings.remove(AUX + ".coroner.class");
      lab.cluster.nodeManagerClasspath = "/nothing";
      writeConf(lab);
      String unconfigured = contents();
      Path confWithoutCoroner = lab.cluster.folder().resolve("before.xml");
      Files.copy(root.resolve("etc/hadoop/conf/yarn-site.xml"), confWithoutCoroner);

      packages.install(root, earlierCheckout);
      assertThat(contents()).contains(unconfigured.lines().toList()).contains("docs/old.md");
      assertThat(coroner("doctor || true"))
          .contains(AUX + ".coroner.classpath=" + root + "/" + HOME + "/lib/yarn-coroner.jar");
      String page = configure(lab);
      lab.start();
      upgradeUnderTheNodeManager(packages, lab);

      lab.restartNodeManager(false);
      String id = lab.application("ml").run(32, "exit 3");
      lab.finding(id);
      assertThat(coroner("doctor")).contains("Coroner runs in the NodeManager");
      assertThat(coroner("check")).startsWith("CORONER OK");
      assertThat(coroner("show " + id)).contains("APPLICATION_ERROR");
      try (Page browser = new Page()) {
        browser.open(page + "#view=findings");
        assertThat(browser.texts(".id")).contains(id);
        assertThat(browser.errors()).isEmpty();
      }

      String warning = packages.remove(root);
      assertThat(warning).contains("WARNING", "/etc/hadoop/conf/yarn-site.xml still names Coroner");
      if (packages == PackageManager.DPKG) {
        assertThat(warning).contains("Process " + lab.cluster.pid(Daemon.NODEMANAGER) + " still");
      }
      lab.cluster.stop(Daemon.NODEMANAGER, false);
      Shell.sh("cp " + confWithoutCoroner + " " + root + "/etc/hadoop/conf/yarn-site.xml");
      packages.install(root, THIS_CHECKOUT);
      assertThat(packages.remove(root)).doesNotContain("WARNING");

      assertThat(root.resolve("var/lib/coroner/journal")).isNotEmptyDirectory();
      Shell.sh("rm -r " + root + "/var/lib/coroner");
      assertThat(contents()).isEqualTo(unconfigured);
    }
  }

  /** Adds the settings that the package brings as an example, and returns the page's address. */
  private String configure(Lab lab) throws Exception {
    Site example = SiteFiles.read(root.resolve(HOME + "/conf"));
    lab.set(AUX, "coroner")
        .set(AUX + ".coroner.class", example.get(AUX + ".coroner.class").orElseThrow())
        .set(
            AUX + ".coroner.classpath",
            root + example.get(AUX + ".coroner.classpath").orElseThrow());
    String page = lab.cluster.hostPage(root.resolve(HOME + "/web"));
    writeConf(lab);
    return page;
  }

  /** No container has died yet, so the old service loads many of its classes after the upgrade. */
  private void upgradeUnderTheNodeManager(PackageManager packages, Lab lab) throws Exception {
    try (LocalApplication application = lab.application("etl")) {
      String survivor = application.run(32, "sleep 300");
      Lab.eventually().until(() -> !lab.cluster.processesOf(survivor).isEmpty());

      assertThat(packages.install(root, THIS_CHECKOUT)).doesNotContain("WARNING");
      assertThat(coroner("--version")).isEqualTo(lab.coroner("--version").checked().trim());
      assertThat(Shell.sh("cd " + root + "/usr/lib; find yarn-coroner ! -type d | sort"))
          .isEqualTo(Shell.sh("tar tzf target/yarn-coroner.tar.gz | grep -v '/$' | sort"));
      assertThat(root.resolve(HOME + "/lib/yarn-coroner.jar")).hasSameBinaryContentAs(Lab.JAR);

      String id = application.run(128, lab.victim("-Xmx16m", 64));
      assertThat(lab.finding(id).cause()).isEqualTo(Cause.JVM_HEAP_OOM);
      assertThat(lab.metrics().get("InternalErrors").getAsLong()).isZero();
      assertThat(lab.cluster.processesOf(survivor)).isNotEmpty();
    }
  }

  private void writeConf(Lab lab) throws Exception {
    lab.cluster.writeConf();
    Shell.sh("cp " + lab.cluster.confDir() + "/yarn-site.xml " + root + "/etc/hadoop/conf");
  }

  private String coroner(String arguments) throws Exception {
    return Shell.sh(
        "HADOOP_CONF_DIR=" + root + "/etc/hadoop/conf " + root + "/usr/bin/coroner " + arguments);
  }

  /** Every name in the root and every file's checksum, apart from the package managers' own. */
  private String contents() throws Exception {
    return Shell.sh(
        "cd "
            + root
            + "; find . -regex './dev\\|./var/lib/dpkg\\|./var/lib/rpm' -prune -o -type f -exec"
            + " md5sum {} + -o -print | sort");
  }
}
