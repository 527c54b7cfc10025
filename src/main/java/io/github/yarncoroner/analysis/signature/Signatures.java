package io.github.yarncoroner.analysis.signature;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Signature.Speaker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The table of signatures: ours, and an admin's before them. It is immutable. */
public final class Signatures {
  private static final Supplier<Signatures> BUILT_IN =
      Suppliers.memoize(() -> new Signatures(BuiltInRows.load()));

  final List<Row> rows;

  /** For the rows that match messages, and for those that match loggers' names and commands. */
  final RowIndex inMessages;

  final RowIndex inNames;

  private final List<Signature> ofStatuses = new ArrayList<>();

  Signatures(List<Row> rows) {
    this.rows = rows;
    this.inMessages = new RowIndex();
    this.inNames = new RowIndex();
    for (Row row : rows) {
      indexOf(row.saidBy).add(row);
      if (row.needles.isEmpty()) {
        ofStatuses.add(row.signature());
      }
    }
  }

  public static Signatures builtIn() {
    return BUILT_IN.get();
  }

  /**
   * Ours, and those in the site's files.
   *
   * @throws Problem naming the first bad row's file, id and reason
   */
  public static Signatures withSite(Map<String, String> yamlByFile) {
    List<Row> rows = new ArrayList<>(SignatureFiles.readSite(yamlByFile, builtIn().rows));
    rows.addAll(builtIn().rows);
    return new Signatures(rows);
  }

  public List<Signature> all() {
    return Lists.transform(rows, row -> row.signature());
  }

  /** The admin's own. */
  public List<Signature> ofSite() {
    return all().subList(0, rows.size() - builtIn().rows.size());
  }

  /** For one input, or one death. */
  public Search search() {
    return new Search(this);
  }

  /** The rows that have no pattern, and go by the exit status alone. */
  public List<Signature> ofStatuses() {
    return Collections.unmodifiableList(ofStatuses);
  }

  RowIndex indexOf(Speaker speaker) {
    return speaker == Speaker.LOGGER || speaker == Speaker.COMMAND ? inNames : inMessages;
  }

  public Optional<Signature> withId(String id) {
    return rows.stream().filter(row -> row.id.equals(id)).findFirst().map(Row::signature);
  }
}
