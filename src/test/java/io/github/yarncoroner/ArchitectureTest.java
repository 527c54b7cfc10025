package io.github.yarncoroner;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.time.Instant;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the package table of docs/architecture.md. */
class ArchitectureTest {
  private static final String ROOT = "io.github.yarncoroner.";
  private static final JavaClasses MAIN = new ClassFileImporter().importPath("target/classes");

  @ParameterizedTest(name = "{0} may use {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          model | model
          json | model
          settings    | model
          kernel      | model settings
          signature   | model
          ingest      | model kernel signature
          correlate   | model
          redact      | model
          diagnose    | model signature
          advise      | model
          engine      | model signature correlate redact diagnose advise
          host        | model
          journal     | model settings
          publish | model settings journal
          timeline | model settings publish
          alert | model settings publish
          report      | model
          capture     | model
          track       | model signature ingest redact host journal capture
          kills       | model settings kernel correlate advise host journal track
          tell        | model capture report
          watch       | tell model settings signature ingest correlate redact advise engine host journal publish alert capture track kills
          nodemanager | tell model engine settings publish timeline alert track watch
          doctor      | model settings signature kernel advise host journal timeline
          demo        | model settings host timeline
          retry       | model signature ingest engine redact host
          cli         | retry model settings signature kernel ingest correlate engine host journal timeline alert report doctor demo
          """)
  void packagesUseOnlyWhatTheTableAllows(String name, String allowed) {
    Set<String> used =
        MAIN.stream()
            .filter(type -> type.getPackageName().equals(ROOT + name))
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .map(use -> use.getTargetClass().getPackageName())
            .filter(target -> target.startsWith(ROOT))
            .map(target -> target.substring(ROOT.length()))
            .collect(toSet());

    assertThat(used).isNotEmpty().isSubsetOf((name + " text time json " + allowed).split(" "));
  }

  @Test
  void onlyTheServiceKnowsTheNodeManager() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..yarncoroner.nodemanager")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.hadoop.yarn.server..")
        .check(MAIN);
  }

  @Test
  void hadoopStaysAtTheEdges() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..nodemanager", "..timeline", "..alert", "..demo")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.hadoop..")
        .check(MAIN);
  }

  @Test
  void judgingDoesNoInputOrOutputAndReadsNoClock() {
    String[] pure = {"..correlate", "..redact", "..diagnose", "..advise", "..engine"};
    classes()
        .that()
        .resideInAnyPackage(pure)
        .should()
        .onlyDependOnClassesThat()
        .resideOutsideOfPackages("java.io..", "java.nio..", "java.net..")
        .check(MAIN);
    noClasses()
        .that()
        .resideInAnyPackage(pure)
        .should()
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
        .resideInAnyPackage(
            "..capture",
            "..track",
            "..kills",
            "..watch",
            "..tell",
            "..publish",
            "..journal",
            "..host",
            "..kernel")
        .should()
        .callMethod(Instant.class, "now")
        .orShould()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .check(MAIN);
  }
}
