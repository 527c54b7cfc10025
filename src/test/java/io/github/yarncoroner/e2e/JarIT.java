package io.github.yarncoroner.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.lab.Lab;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * YARN's lib folder is on every job's class path, so the jar must show nothing under another's
 * name.
 */
class JarIT {
  private static final String NOTICES = "META-INF/THIRD-PARTY.txt";
  private static final Pattern LIBRARY =
      Pattern.compile("/shaded/(?:google/)?(\\w+)/.*\\.class|/web/(\\w+)\\.[\\w.]*min\\.js");
  private static final Map<String, String> ARTIFACT_BY_FOLDER =
      Map.of(
          "common",
          "guava",
          "gson",
          "gson",
          "re2j",
          "re2j",
          "snakeyaml",
          "snakeyaml-engine",
          "picocli",
          "picocli",
          "failsafe",
          "failsafe",
          "csv",
          "commons-csv",
          "io",
          "commons-io",
          "uPlot",
          "uplot",
          "preact",
          "preact");

  @Test
  void everythingIsUnderCoronersOwnName() throws IOException {
    try (JarFile jar = new JarFile(Lab.JAR.toFile())) {
      assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName))
          .filteredOn(name -> !name.startsWith("io/github/yarncoroner/"))
          .containsExactlyInAnyOrder("META-INF/MANIFEST.MF", NOTICES);
    }
  }

  @Test
  void eachBundledLibraryIsListedWithItsLicencesText() throws IOException {
    try (JarFile jar = new JarFile(Lab.JAR.toFile())) {
      String notices = new String(jar.getInputStream(jar.getEntry(NOTICES)).readAllBytes(), UTF_8);
      List<String> bundled =
          jar.stream()
              .flatMap(entry -> LIBRARY.matcher(entry.getName()).results())
              .map(match -> match.group(1) != null ? match.group(1) : match.group(2))
              .distinct()
              .toList();

      assertThat(bundled).containsExactlyInAnyOrderElementsOf(ARTIFACT_BY_FOLDER.keySet());
      ARTIFACT_BY_FOLDER
          .values()
          .forEach(
              artifact -> assertThat(notices).containsPattern(":" + artifact + " \\d.*\\(.+\\)"));
      assertThat(notices)
          .contains(
              "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION",
              "Copyright (c) 2009 The Go Authors",
              "Jason Miller",
              "Leon Sorokin",
              "Apache Commons CSV",
              "Apache Commons IO");
    }
  }
}
