package io.github.yarncoroner.cli;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import io.github.yarncoroner.common.text.Lines;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Texts;
import io.github.yarncoroner.common.text.Utf8;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessMode;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** The files, folders and standard input that a command was given. */
final class Inputs {
  static final int MAX_FILES = 100_000;

  private static final int BUFFER_BYTES = 64 * 1024;

  private static final int FIRST_BYTES = 2048;

  /** A crash can leave a long run of zero bytes in a log, but not short ones. */
  private static final Pattern SCATTERED_ZERO = Pattern.compile("[^\0]\0{1,15}[^\0]");

  /** Takes one input. The name is for people, and the path is whole. */
  interface Reader {
    void read(String name, String path, InputStream in) throws IOException;
  }

  private Inputs() {}

  /** A file within a folder that can't be read is named to {@code remarks}, and the rest go on. */
  static void each(List<String> arguments, Reader reader, Consumer<String> remarks) {
    for (String argument : arguments.isEmpty() ? singletonList("-") : arguments) {
      try {
        if (argument.equals("-")) {
          readStandardInput(reader);
        } else {
          readAll(Paths.get(argument), reader, remarks, arguments.size() > 1);
        }
      } catch (InvalidPathException unspellable) {
        throw new Problem(
            "Java can't encode the path " + argument + " in this locale.",
            "Run it with LC_ALL=C.UTF-8.");
      } catch (IOException | UncheckedIOException failure) {
        throw unreadable(argument, failure);
      }
    }
  }

  private static void readAll(Path root, Reader reader, Consumer<String> remarks, boolean amongMany)
      throws IOException {
    boolean folder = Files.isDirectory(root);
    for (Path file : folder ? filesIn(root) : singletonList(root)) {
      String name = (folder ? root.relativize(file) : file).toString();
      Optional<Problem> problem = read(file, name, reader);
      // The shell's * stands for a folder's files, but a name that is mistyped must not go unseen.
      if (problem.isPresent() && !folder && !(amongMany && Files.exists(file))) {
        throw problem.get();
      }
      problem.ifPresent(each -> remarks.accept("Skipped: " + each.line()));
    }
  }

  private static Optional<Problem> read(Path file, String name, Reader reader) {
    try (InputStream raw = new FileInputStream(readable(file));
        InputStream bytes = name.endsWith(".gz") ? new GZIPInputStream(raw, BUFFER_BYTES) : raw) {
      return readText(name, file.toAbsolutePath().toString(), bytes, reader);
    } catch (EOFException cut) {
      return Optional.of(
          new Problem(
              name + " is empty or cut short, and only what it holds was read.", "Copy it again."));
    } catch (IOException failure) {
      return Optional.of(unreadable(file.toString(), failure));
    }
  }

  private static File readable(Path file) throws IOException {
    file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
    return file.toFile();
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> tree = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      List<Path> files =
          tree.filter(Files::isRegularFile)
              .filter(file -> !file.getFileName().toString().startsWith("."))
              .limit(MAX_FILES + 1)
              .sorted()
              .collect(toList());
      if (files.size() > MAX_FILES) {
        throw new Problem(
            folder + " holds more than " + Texts.count(MAX_FILES, "file") + ".",
            "Give one application's folder.");
      }
      return files;
    }
  }

  private static void readStandardInput(Reader reader) throws IOException {
    Optional<Problem> notText = readText("standard input", "", System.in, reader);
    if (notText.isPresent()) {
      throw notText.get();
    }
  }

  /** Refuses what is not text, which would otherwise read as a log with nothing in it. */
  private static Optional<Problem> readText(
      String name, String path, InputStream bytes, Reader reader) throws IOException {
    InputStream in = new BufferedInputStream(Utf8.of(bytes), FIRST_BYTES);
    byte[] start = new byte[FIRST_BYTES];
    in.mark(FIRST_BYTES);
    int length = Math.max(0, in.read(start));
    in.reset();
    if (SCATTERED_ZERO.matcher(Lines.searchable(start, 0, length)).find()) {
      return Optional.of(
          new Problem(
              "Can't read "
                  + name
                  + " as text: it is compressed, binary, or UTF-16 without a byte order mark.",
              "Unpack it, print it with journalctl or yarn logs, or save it as UTF-8. Only names"
                  + " that end in .gz are unpacked."));
    }
    reader.read(name, path, in);
    return Optional.empty();
  }

  private static Problem unreadable(String name, Exception failure) {
    return new Problem(
        "Can't read " + name + ": " + Problem.reason(failure) + ".",
        "Check the file and its permissions.");
  }
}
