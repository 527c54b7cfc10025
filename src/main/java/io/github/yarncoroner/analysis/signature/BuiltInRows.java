package io.github.yarncoroner.analysis.signature;

import static java.util.Objects.requireNonNull;

import io.github.yarncoroner.common.settings.SignatureFolder;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;

/**
 * Our own rows. The build checks src/main/signatures and stores the result, because reading YAML
 * and analysing its patterns would take longer than all the rest of a short {@code explain}.
 */
public final class BuiltInRows {
  private static final String RESOURCE = "built-in.rows";

  private BuiltInRows() {}

  /** Takes the folder of YAML files, and the folder of compiled classes. */
  public static void main(String[] args) throws IOException {
    List<Row> rows = SignatureFiles.readBuiltIn(SignatureFolder.read(Paths.get(args[0])));
    Path file =
        Paths.get(args[1], BuiltInRows.class.getPackage().getName().replace('.', '/'), RESOURCE);
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      out.writeInt(rows.size());
      for (Row row : rows) {
        row.write(out);
      }
    }
  }

  static List<Row> load() {
    List<Row> rows = new ArrayList<>();
    try (DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(
                requireNonNull(BuiltInRows.class.getResourceAsStream(RESOURCE), RESOURCE)))) {
      for (int left = in.readInt(); left > 0; left--) {
        rows.add(new Row(in));
      }
    } catch (IOException damagedJar) {
      throw new UncheckedIOException(damagedJar);
    }
    return rows;
  }
}
