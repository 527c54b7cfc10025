package io.github.yarncoroner.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import com.google.gson.JsonParser;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Finding;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.zip.GZIPOutputStream;

/**
 * Writes the page as one file with its findings inside, as they stream past. Each batch is there
 * twice: as short rows, which the page reads at once, and whole but compressed, which it unpacks
 * when one is opened. The page's saved-source.js reads both.
 */
public final class SavedPage {
  private static final int BATCH = 250;

  /** By their names in the page's rows. */
  private static final ImmutableMap<String, BiFunction<Row, Finding, String>> TEXT_COLUMNS =
      ImmutableMap.<String, BiFunction<Row, Finding, String>>builder()
          .put("cause", (row, whole) -> row.cause.name())
          .put("problem", (row, whole) -> row.problem)
          .put("job", (row, whole) -> row.job)
          .put("application", (row, whole) -> row.application)
          .put("applicationName", (row, whole) -> row.applicationName)
          .put("user", (row, whole) -> row.user)
          .put("queue", (row, whole) -> row.queue)
          .put("node", (row, whole) -> row.node)
          .put("role", (row, whole) -> row.role)
          .put("signature", (row, whole) -> row.signature)
          .put("errorKind", (row, whole) -> row.errorKind)
          .put("size", (row, whole) -> row.size)
          .put("summary", (row, whole) -> FindingRows.summary(whole))
          .put("exitStatus", (row, whole) -> whole.exitStatus().map(String::valueOf).orElse(""))
          .put("task", (row, whole) -> whole.task().orElse(""))
          .buildOrThrow();

  private final Writer out;
  private final List<Finding> batch = new ArrayList<>();

  public SavedPage(Writer out) {
    this.out = out;
    String style = PageFiles.STYLES.stream().map(PageFiles::text).collect(joining());
    String library =
        PageFiles.LICENCES.stream().map(PageFiles::text).collect(joining("\n", "/*\n", "*/\n"))
            + PageFiles.LIBRARIES.stream().map(PageFiles::text).collect(joining("\n;"));
    String script = PageFiles.script();
    write(
        PageFiles.text("index.html")
            .replaceAll(
                "(?m)^ *<(?:link rel=\"stylesheet\"|script) .*\n|</body>\\s*</html>\\s*", "")
            .replace(
                "script-src 'self'; style-src 'self'; connect-src 'self'",
                "script-src " + hash(library) + " " + hash(script) + "; style-src " + hash(style))
            .replace(
                "</head>",
                "<style>"
                    + style
                    + "</style>\n<script>"
                    + library
                    + "</script>\n<script type=\"module\">"
                    + script
                    + "</script>\n</head>"));
    block("causes", JsonParser.parseString(PageFiles.text("causes.json")));
  }

  private void write(String text) {
    try {
      out.write(text);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static String hash(String code) {
    return "'sha256-"
        + BaseEncoding.base64().encode(Hashing.sha256().hashString(code, UTF_8).asBytes())
        + "'";
  }

  /** No text can end the block, since it holds no angle bracket. */
  private void block(String name, Object value) {
    write(
        "<script type=\"application/json\" class=\""
            + name
            + "\">"
            + Json.write(value).replace("<", "\\u003c")
            + "</script>\n");
  }

  public void add(Finding finding) {
    batch.add(finding);
    if (batch.size() == BATCH) {
      flush();
    }
  }

  private void flush() {
    Map<String, Integer> texts = new LinkedHashMap<>();
    List<List<Object>> rows = new ArrayList<>();
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    try (Writer zip = new OutputStreamWriter(new GZIPOutputStream(whole), UTF_8)) {
      for (Finding finding : batch) {
        Row row = new Row(finding);
        List<Object> cells =
            Lists.newArrayList(
                finding.id(),
                row.time,
                row.cost,
                row.allocatedBytes,
                row.ofNode ? 1 : 0,
                row.ofTask ? 1 : 0);
        for (BiFunction<Row, Finding, String> column : TEXT_COLUMNS.values()) {
          cells.add(texts.computeIfAbsent(column.apply(row, finding), unused -> texts.size()));
        }
        rows.add(cells);
        zip.write(Json.write(finding) + "\n");
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    block(
        "rows",
        ImmutableMap.of(
            "textColumns", TEXT_COLUMNS.keySet(), "texts", texts.keySet(), "rows", rows));
    block("whole", BaseEncoding.base64().encode(whole.toByteArray()));
    batch.clear();
  }

  /**
   * {@code filters} are the options that chose its findings, other than by time. The file holds
   * nothing outside them, so it takes the verdicts that need more from {@code tally}.
   */
  public void finish(Tally tally, String filters) {
    flush();
    Map<String, Object> about = new LinkedHashMap<>();
    tally.period.since.ifPresent(time -> about.put("since", Instant.ofEpochMilli(time)));
    tally.period.needsSince().ifPresent(time -> about.put("heldSince", time.toEpochMilli()));
    about.put("until", tally.period.until);
    about.put("seenUntil", tally.period.seenUntil);
    about.put("filters", filters);
    about.put("repeats", tally.idsOfRepeats());
    about.put("healedJobs", tally.healedJobs());
    if (!filters.isEmpty()) {
      about.put("sickNodes", tally.sickNodes());
    }
    block("about", about);
    write("</body>\n</html>\n");
  }
}
