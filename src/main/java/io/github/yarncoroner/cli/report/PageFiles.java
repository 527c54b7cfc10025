package io.github.yarncoroner.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page's own files, which the jar holds as the tarball's web folder does. */
public final class PageFiles {
  static final ImmutableList<String> LIBRARIES =
      ImmutableList.of("uPlot.iife.min.js", "preact.min.js");
  static final ImmutableList<String> LICENCES =
      ImmutableList.of("uPlot-LICENSE.txt", "preact-LICENSE.txt");
  static final ImmutableList<String> STYLES = ImmutableList.of("uPlot.min.css", "page.css");
  private static final Pattern IMPORT =
      Pattern.compile("(?m)^import \\{[^}]*} from \"\\./([\\w-]+\\.js)\";\n");

  private PageFiles() {}

  static String text(String name) {
    try {
      return Resources.toString(Resources.getResource(PageFiles.class, "web/" + name), UTF_8);
    } catch (IOException brokenJar) {
      throw new UncheckedIOException(brokenJar);
    }
  }

  /** Each module comes after those that it imports. */
  private static Set<String> modules(String name, Set<String> found) {
    for (Matcher imported = IMPORT.matcher(text(name)); imported.find(); ) {
      if (!found.contains(imported.group(1))) {
        modules(imported.group(1), found);
      }
    }
    found.add(name);
    return found;
  }

  /** All the modules as one, so no two may declare the same name. */
  static String script() {
    return modules("main.js", new LinkedHashSet<>()).stream()
        .map(name -> IMPORT.matcher(text(name)).replaceAll("").replaceAll("(?m)^export ", ""))
        .collect(joining());
  }

  public static void copyTo(Path folder) throws IOException {
    Files.createDirectories(folder);
    for (String name :
        Iterables.concat(
            modules("main.js", new LinkedHashSet<>()),
            STYLES,
            LIBRARIES,
            asList("index.html", "causes.json"))) {
      Files.write(folder.resolve(name), text(name).getBytes(UTF_8));
    }
  }
}
