package io.github.yarncoroner.analysis.signature;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Collections.singletonList;
import static java.util.Collections.singletonMap;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.re2j.PatternSyntaxException;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Reads signatures from YAML, and checks each against its example. */
final class SignatureFiles {
  static final int MAX_SITE_ROWS = 500;

  private static final int MAX_PATTERN_LENGTH = 1000;
  private static final int MAX_PATTERN_SIZE = 2000;
  private static final int MAX_TEXT_LENGTH = 4000;

  private final List<Row> rows = new ArrayList<>();
  private final Set<String> ids = new HashSet<>();
  private final Set<String> builtInIds = new HashSet<>();
  private final Map<String, String> fileOf = new HashMap<>();
  private final boolean site;

  private SignatureFiles(boolean site) {
    this.site = site;
  }

  static List<Row> readBuiltIn(Map<String, String> yamlByFile) {
    return new SignatureFiles(false).read(yamlByFile);
  }

  static List<Row> readSite(Map<String, String> yamlByFile, List<Row> builtIn) {
    SignatureFiles files = new SignatureFiles(true);
    for (Row row : builtIn) {
      files.builtInIds.add(row.id);
      // A new release adds rows for ordinary errors, which a site may have named alike.
      if (row.signature().cause().isPresent() && !row.signature().namesReason()) {
        files.ids.add(row.id);
      }
    }
    return files.read(yamlByFile);
  }

  private List<Row> read(Map<String, String> yamlByFile) {
    yamlByFile.forEach(this::readFile);
    for (Row row : rows) {
      for (String other : Iterables.concat(row.signature().with(), row.signature().unless())) {
        if (!ids.contains(other) && !builtInIds.contains(other)) {
          String id = row.id;
          throw refusal(
              fileOf.getOrDefault(id, ""),
              id,
              "it names the row '" + Texts.shorten(other, 80) + "', and no row has that id");
        }
      }
    }
    return rows;
  }

  private static Problem refusal(String file, String row, String reason) {
    return new Problem(
        file + ": the signature " + row + " is refused, because " + reason + ".",
        "Correct it, and check with: coroner signatures " + file);
  }

  private void readFile(String file, String yaml) {
    int number = 0;
    for (Object entry : entriesOf(file, yaml)) {
      number++;
      Object id = entry instanceof Map ? ((Map<?, ?>) entry).get("id") : null;
      try {
        checkArgument(
            !site || rows.size() < MAX_SITE_ROWS, "there are more than %s rows", MAX_SITE_ROWS);
        Row row = rowOf(keysOf(entry));
        rows.add(row);
        fileOf.put(row.id, file);
      } catch (IllegalArgumentException | PatternSyntaxException wrong) {
        throw refusal(
            file,
            id instanceof String ? Texts.shorten((String) id, 80) : "in row " + number,
            (wrong instanceof PatternSyntaxException ? "its pattern is not RE2: " : "")
                + Texts.shorten(String.valueOf(wrong.getMessage()), 900));
      }
    }
  }

  private static List<?> entriesOf(String file, String yaml) {
    // In this schema every value is text, so "pattern: 137" or "summary: no" mean what they say.
    // The schema has no value for a document that is empty, so one is added.
    LoadSettings settings =
        LoadSettings.builder()
            .setSchema(new FailsafeSchema())
            .setTagConstructors(singletonMap(Tag.NULL, node -> ""))
            .build();
    String reason = "it must be a list of rows, each beginning with '- id:'";
    try {
      List<Object> entries = new ArrayList<>();
      boolean allLists = true;
      for (Object document : new Load(settings).loadAllFromString(yaml)) {
        if (document instanceof List) {
          entries.addAll((List<?>) document);
        } else {
          allLists &= "".equals(document);
        }
      }
      if (allLists) {
        return entries;
      }
    } catch (YamlEngineException wrong) {
      reason = CharMatcher.whitespace().trimAndCollapseFrom(Problem.reason(wrong), ' ');
    } catch (StackOverflowError tooDeep) {
      reason = "it is nested too deeply";
    }
    throw new Problem(
        file + " is not a YAML file of signatures: " + reason + ".",
        "Correct it. A pattern or an example is safest in single quotes.");
  }

  private static Keys keysOf(@Nullable Object entry) {
    if (!(entry instanceof Map)) {
      throw new IllegalArgumentException("it has no keys");
    }
    Map<String, List<String>> values = new LinkedHashMap<>();
    ((Map<?, ?>) entry)
        .forEach(
            (key, value) -> {
              List<String> texts = new ArrayList<>();
              for (Object each : value instanceof List ? (List<?>) value : singletonList(value)) {
                checkArgument(
                    key instanceof String && each instanceof String && !"".equals(each),
                    "each key needs text as its value, and %s has none",
                    key instanceof String ? key : "one");
                checkArgument(
                    each.toString().length() <= MAX_TEXT_LENGTH, "its %s is too long", key);
                texts.add(CharMatcher.is('\n').trimTrailingFrom(each.toString()));
              }
              values.put(Ascii.toLowerCase(key.toString()), texts);
            });
    return new Keys(values);
  }

  private Row rowOf(Keys keys) {
    Signature signature = keys.toSignature(site ? Rank.SITE : Rank.REASON);
    checkArgument(
        signature.id().matches("[\\w.-]{1,80}"), "it needs an id of letters, digits and hyphens");
    checkArgument(ids.add(signature.id()), "another row has that id");
    checkArgument(!signature.examples().isEmpty(), "it has no example");
    checkArgument(
        signature.cause().isPresent()
            || !site
            || keys.text("means").isPresent()
            || !signature.clues().isEmpty()
            || !signature.advises().isEmpty(),
        "it has no cause");
    checkArgument(
        signature.setting().isPresent() || !signature.suggested().isPresent(),
        "it suggests a value, but names no setting");
    // Advice with a value is published even where the job's own text must not be.
    checkArgument(
        !signature.suggested().isPresent() || !signature.quotesMatch(),
        "a row that suggests a value can't use $1 to $9");
    checkArgument(
        signature.cause().isPresent() != signature.summary().isEmpty(),
        "a cause and a summary go together");
    if (!signature.pattern().isPresent()) {
      checkArgument(!site || !signature.statuses().isEmpty(), "it has no pattern");
      return new Row(keys, signature, new PatternReader(""), false);
    }
    Row row = searchable(keys, signature, signature.pattern().get());
    Signatures alone = new Signatures(singletonList(row));
    for (String example : signature.examples()) {
      String asRead =
          Splitter.on('\n')
              .splitToStream(example)
              .map(line -> CharMatcher.whitespace().trimAndCollapseFrom(line, ' '))
              .filter(line -> !line.isEmpty())
              .collect(joining("\n"));
      checkArgument(
          !alone.search().in(asRead, signature.saidBy()).isEmpty(),
          "its pattern does not match its example '%s'",
          Texts.shorten(example, 200));
    }
    return row;
  }

  private Row searchable(Keys keys, Signature signature, String pattern) {
    checkArgument(
        pattern.length() <= MAX_PATTERN_LENGTH,
        "its pattern has more than %s characters",
        MAX_PATTERN_LENGTH);
    PatternReader reader = new PatternReader(pattern);
    PatternShape shape = reader.shape;
    checkArgument(
        shape.size <= MAX_PATTERN_SIZE, "its pattern repeats too much. Use + or * in place of {n}");
    // For RE2's own complaint, in the words of the pattern as it was written.
    int groups = com.google.re2j.Pattern.compile(pattern).groupCount();
    String words =
        signature.summary() + signature.advice().orElse("") + signature.adviceByTool().values();
    for (int group = groups + 1; group <= 9; group++) {
      checkArgument(!words.contains("$" + group), "its pattern has no group for $%s", group);
    }
    checkArgument(
        PatternShape.shortest(shape.needles) > 0,
        "its pattern has no fixed text that every match holds");
    return new Row(keys, signature, reader, site);
  }
}
