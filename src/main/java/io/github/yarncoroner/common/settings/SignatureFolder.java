package io.github.yarncoroner.common.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import com.google.common.io.ByteStreams;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Utf8;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads signature files from disk: one YAML file, or a folder of them. */
public final class SignatureFolder {
  public static final int MAX_BYTES = 1024 * 1024;

  private SignatureFolder() {}

  /** The file itself, or the folder's YAML files by name. */
  public static List<Path> filesOf(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return singletonList(path);
    }
    try (Stream<Path> files = Files.list(path)) {
      return files
          .filter(file -> file.getFileName().toString().matches("(?i)[^.].*\\.ya?ml"))
          .sorted()
          .collect(toList());
    }
  }

  /**
   * Returns each file's text by its path.
   *
   * @throws Problem if a file can't be read, or they are too large
   */
  public static Map<String, String> read(Path path) {
    Map<String, String> texts = new LinkedHashMap<>();
    long bytes = 0;
    Path file = path;
    try {
      for (Path each : filesOf(path)) {
        file = each;
        bytes += Files.size(file);
        if (bytes > MAX_BYTES || !Files.isRegularFile(file)) {
          throw new Problem(
              "The signatures in " + path + " are not plain files of at most 1 MiB in all.",
              "Give a YAML file, or a folder of them.");
        }
        InputStream text = Utf8.of(new ByteArrayInputStream(Files.readAllBytes(file)));
        texts.put(file.toString(), new String(ByteStreams.toByteArray(text), UTF_8));
      }
    } catch (IOException | UncheckedIOException failure) {
      throw new Problem(
          "Can't read the signatures in " + file + ": " + Problem.reason(failure) + ".",
          "Check the path and its permissions.");
    }
    return texts;
  }
}
