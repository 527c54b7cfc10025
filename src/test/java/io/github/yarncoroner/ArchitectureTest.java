package io.github.yarncoroner;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** Holds the layout that docs/architecture.md describes. */
class ArchitectureTest {
  private static final String ROOT = "io.github.yarncoroner.";
  private static final JavaClasses MAIN = new ClassFileImporter().importPath("target/classes");

  @Test
  void eachGroupUsesOnlyThoseBeforeIt() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("common")
        .definedBy(ROOT + "common..")
        .layer("linux")
        .definedBy(ROOT + "linux..")
        .layer("analysis")
        .definedBy(ROOT + "analysis..")
        .layer("store")
        .definedBy(ROOT + "store..")
        .layer("nodemanager")
        .definedBy(ROOT + "nodemanager..")
        .layer("cli")
        .definedBy(ROOT + "cli..")
        .ensureAllClassesAreContainedInArchitecture()
        .whereLayer("common")
        .mayNotAccessAnyLayer()
        .whereLayer("linux")
        .mayOnlyAccessLayers("common")
        .whereLayer("analysis")
        .mayOnlyAccessLayers("common", "linux")
        .whereLayer("store")
        .mayOnlyAccessLayers("common")
        .whereLayer("nodemanager")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("cli")
        .mayNotBeAccessedByAnyLayer()
        .check(MAIN);
  }

  @Test
  void packagesOfAGroupHaveNoCycles() {
    slices().matching(ROOT + "(**)").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void onlyTheServicesTopPackageKnowsTheNodeManager() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + "nodemanager")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.hadoop.yarn.server..")
        .check(MAIN);
  }

  @Test
  void onlyTheCommandsReadPastes() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..paste", ROOT + "cli..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..paste")
        .check(MAIN);
  }

  @Test
  void hadoopStaysAtTheEdges() {
    noClasses()
        .that()
        .resideOutsideOfPackages(ROOT + "nodemanager", "..timeline", "..health", "..demo")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.hadoop..")
        .check(MAIN);
  }

  @Test
  void judgingDoesNoInputOrOutputAndReadsNoClock() {
    noClasses()
        .that()
        .resideInAnyPackage("..correlate", "..redact", "..diagnose", "..advise", "..engine")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.io..", "java.nio..", "java.net..")
        .orShould()
        .callMethod(Instant.class, "now")
        .orShould()
        .accessClassesThat()
        .belongToAnyOf(System.class)
        .check(MAIN);
  }

  @Test
  void theServiceReadsOnlyTheClockThatItIsGiven() {
    noClasses()
        .that()
        .resideInAnyPackage(ROOT + "nodemanager..", ROOT + "linux..", "..publish", "..journal")
        .should()
        .callMethod(Instant.class, "now")
        .orShould()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .check(MAIN);
  }
}
