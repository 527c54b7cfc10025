package io.github.yarncoroner.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;

import com.google.common.base.Splitter;
import com.google.common.io.ByteStreams;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.immutables.value.Value;

/** The machine that doctor looks at. */
@Value.Immutable
@Value.Style(jdkOnly = true, allowedClasspathAnnotations = Override.class)
public interface Machine {
  Path proc();

  Path logrotateFolder();

  Optional<Path> hadoopHome();

  /** The jar of the .deb or the .rpm, if this command comes from one. */
  Optional<Path> packagedJar();

  String user();

  Set<String> groups();

  /** Runs a command, and gives what it prints. */
  Function<List<String>, String> shell();

  static ImmutableMachine current() {
    return ImmutableMachine.builder()
        .proc(Paths.get("/proc"))
        .logrotateFolder(Paths.get("/etc/logrotate.d"))
        .hadoopHome(
            Stream.of(
                    System.getenv("HADOOP_YARN_HOME"),
                    System.getenv("HADOOP_HOME"),
                    Files.isDirectory(Paths.get("/usr/lib/hadoop")) ? "/usr/lib/hadoop" : null)
                .filter(Objects::nonNull)
                .map(Paths::get)
                .findFirst())
        .packagedJar(
            Optional.of(Paths.get(System.getProperty("java.class.path")).normalize())
                .filter(jar -> jar.endsWith("usr/lib/yarn-coroner/lib/yarn-coroner.jar")))
        .user(System.getProperty("user.name"))
        .groups(Splitter.on(' ').split(run(asList("id", "-Gn"))))
        .shell(Machine::run)
        .build();
  }

  /** Empty if there is no such program. */
  static String run(List<String> command) {
    try (InputStream in =
        new ProcessBuilder(command).redirectError(new File("/dev/null")).start().getInputStream()) {
      return new String(ByteStreams.toByteArray(in), UTF_8).trim();
    } catch (IOException missing) {
      return "";
    }
  }
}
