package io.github.yarncoroner.cli.doctor;

import static java.util.Arrays.asList;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Optional;
import java.util.stream.Stream;

/** Where a Hadoop installation keeps YARN's jars. bin/coroner-install looks in the same places. */
final class HadoopLayout {
  private static final String ASK_LAYOUT =
      "HADOOP_HOME=$1; . \"$1/libexec/hadoop-layout.sh\" >/dev/null; echo"
          + " \"${HADOOP_YARN_HOME:-$1}/${YARN_LIB_JARS_DIR:-share/hadoop/yarn/lib}\"";

  private HadoopLayout() {}

  /** The folder of libraries that is on the NodeManager's class path. */
  static Optional<Path> yarnLibraries(Machine machine) {
    return machine
        .hadoopHome()
        .flatMap(home -> candidates(home, machine).filter(Files::isDirectory).findFirst());
  }

  private static Stream<Path> candidates(Path given, Machine machine) {
    String home = given.toString().replaceFirst("-yarn$", "");
    Stream<String> declared =
        Files.exists(Paths.get(home, "libexec/hadoop-layout.sh"))
            ? Stream.of(machine.shell().apply(asList("bash", "-c", ASK_LAYOUT, "bash", home)))
                .filter(path -> !path.isEmpty())
            : Stream.empty();
    return Stream.concat(declared, Stream.of(given + "/share/hadoop/yarn/lib", home + "-yarn/lib"))
        .map(Paths::get);
  }

  static boolean isBefore32(Machine machine) {
    return yarnLibraries(machine)
        .map(Path::getParent)
        .map(
            folder ->
                folder
                    .toFile()
                    .list((unused, name) -> name.matches("hadoop-yarn-api-(?:2\\.|3\\.[01]\\.).*")))
        .filter(names -> names.length > 0)
        .isPresent();
  }
}
