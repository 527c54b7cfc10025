package io.github.yarncoroner.analysis.signature;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.re2j.Pattern;
import io.github.yarncoroner.analysis.engine.Stories;
import io.github.yarncoroner.analysis.paste.Given;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableWorkerEnd;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.WorkerEnd;
import io.github.yarncoroner.common.settings.SignatureFolder;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.nodemanager.watch.SiteSignatures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SiteSignaturesTest {
  static final String LICENCE =
      """
      - id: site-licence-expired
        pattern: 'LicenceException: seat (\\d+) expired'
        cause: APPLICATION_ERROR
        summary: The licence for seat $1 has expired.
        advice: Renew it. A rerun will fail until then.
        example: 'com.example.LicenceException: seat 12 expired'
      """;

  @TempDir Path folder;

  private Signatures table(String yaml) throws IOException {
    return Signatures.withSite(
        SignatureFolder.read(Files.writeString(folder.resolve("site.yaml"), yaml)));
  }

  @Test
  void rowMayShareItsIdWithOneOfOurOrdinaryErrors() throws IOException {
    Signatures table = table(LICENCE.replace("site-licence-expired", "jdbc-unreachable"));

    assertThat(Cases.explain(table, Given.NOTHING, "a.LicenceException: seat 12 expired"))
        .extracting(Finding::summary)
        .containsExactly("The licence for seat 12 has expired.");
  }

  @Test
  void sitesWrappersAndCluesCountAsOursDo() throws IOException {
    Signatures table =
        table(
            """
            - {id: site-wrapper, pattern: step failed, means: WRAPPER, example: step failed}
            - {id: site-hive, pattern: OurHive, clue: HIVE, framework: TEZ, example: OurHive}
            """);

    assertThat(
            Cases.explain(
                table,
                Given.NOTHING,
                "a.SeatException: no\nCaused by: a.StepException: step failed"))
        .extracting(Finding::errorKind)
        .containsExactly(Optional.of("a.SeatException"));
    assertThat(
            Cases.explain(table, Given.NOTHING, "OurHive: Error: Java heap space").get(0).advice())
        .extracting(Advice::setting)
        .containsExactly(Optional.of("hive.tez.container.size"));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          it outranks ours           |    1 | java.lang.OutOfMemoryError: Metaspace                   | site-licence-expired
          and a signal               |  137 | ''                                                      | site-licence-expired
          but not YARN's own kill    | -104 | ''                                                      | yarn-status-physical-limit
          nor a preemption           | -102 | ''                                                      | yarn-status-preempted
          and it too can be outlived |    1 | 26/05/02 13:00:00 ERROR Job: java.io.IOException: later | any-error
          """)
  void siteRowOutranksOursUnlessADirectRecordSaysOtherwise(
      String claim, int status, String after, String expected) throws IOException {
    String log =
        "26/05/02 12:00:00 INFO Job: com.example.LicenceException: seat 7 expired\n" + after;

    assertThat(Cases.explain(table(LICENCE), Cases.given(2, status), log).get(0).signature())
        .contains(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void findingHasTheRowsWords(String lineEnd) throws IOException {
    Signatures table = table("\uFEFF# Ours" + lineEnd + LICENCE.replace("\n", lineEnd));

    Finding finding =
        Cases.explain(table, Given.NOTHING, "a.LicenceException: seat\n7 expired").get(0);

    assertThat(finding.summary()).isEqualTo("The licence for seat 7 has expired.");
    assertThat(finding.advice())
        .extracting(Advice::text)
        .containsExactly("Renew it. A rerun will fail until then.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "# None yet.\n", "---\n# None yet.\n", "[]"})
  void fileWithoutRowsAddsNone(String yaml) throws IOException {
    assertThat(table(yaml).ofSite()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"with", "unless"})
  void rowThatNamesAnUnknownRowIsRefused(String key) throws IOException {
    assertThat(table(LICENCE + "  " + key + ": any-error\n").ofSite()).hasSize(1);
    assertThatThrownBy(() -> table(LICENCE + "  " + key + ": any-eror\n"))
        .isInstanceOf(Problem.class)
        .hasMessageContainingAll("site.yaml", "site-licence-expired", "'any-eror'");
  }

  @Test
  void storyWordsAWorkersEndByTheSitesRow() throws IOException {
    Signatures table = table(LICENCE.replace(" for seat $1", ""));
    WorkerEnd worker =
        ImmutableWorkerEnd.builder()
            .containerId(Cases.container(2))
            .cause(Cause.APPLICATION_ERROR)
            .signature("site-licence-expired")
            .build();
    List<Finding> master = List.of(Cases.finding(1, Cause.WORKERS_FAILED).withWorkers(worker));

    assertThat(new Stories(table).ofContainer(Cases.container(2), master, List.of()))
        .extracting(Finding::summary)
        .containsExactly("The licence has expired.");
  }

  @Test
  void secretInAGroupIsMasked() throws IOException {
    Signatures table = table(LICENCE.replace("seat (\\d+) expired", "seat (\\S+) expired"));

    assertThat(
            Json.write(
                Cases.explain(
                    table, Given.NOTHING, "LicenceException: seat password=hunter22 expired")))
        .contains("seat password=[redacted] has expired")
        .doesNotContain("hunter22");
  }

  @ParameterizedTest(name = "{2}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          seat 12 expired'  | seat 12 lapsed'           | does not match its example
          (\\d+)            | (?<=a)(\\d+)              | is not RE2
          (\\d+)            | (\\d+                     | is not RE2
          (\\d+)            | ((\\d{900}){900}){900}    | repeats too much
          seat $1           | seat $2                   | no group for $2
          APPLICATION_ERROR | LICENCE_EXPIRED           | is not one of [YARN_PMEM_LIMIT
          advice:           | advise:                   | 'advise' is not one of the keys
          example:          | setting:                  | has no example
          cause: APPLICATION_ERROR | retry: NEVER       | has no cause
          'LicenceException: seat (\\d+) expired' | '(.*)' | no fixed text
          """)
  void badRowIsRefusedWithItsFileIdAndReason(String right, String wrong, String reason) {
    assertThatThrownBy(() -> table(LICENCE.replace(right, wrong)))
        .isInstanceOf(Problem.class)
        .hasMessageContainingAll("site.yaml", "site-licence-expired", reason);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"id: one", "- id: 'open", "- [[[", "- a: &a [*a]", "- id: jvm-metaspace", "-"})
  void fileThatIsNoListOfNewRowsIsRefused(String yaml) {
    assertThatThrownBy(() -> table(yaml))
        .isInstanceOf(Problem.class)
        .hasMessageContaining("site.yaml");
  }

  @Test
  void changedFileIsPickedUpAndABadOneKeepsTheLastGoodSet() throws IOException {
    List<String> log = new ArrayList<>();
    SiteSignatures site = new SiteSignatures(folder.toString(), log::add);
    site.refresh();
    assertThat(site.current().ofSite()).isEmpty();

    Files.writeString(folder.resolve("site.yaml"), LICENCE);
    site.refresh();
    Files.writeString(folder.resolve("site.yaml"), LICENCE + "- id: unfinished\n");
    site.refresh();
    site.refresh();

    assertThat(site.current().ofSite())
        .extracting(Signature::id)
        .containsExactly("site-licence-expired");
    assertThat(log)
        .hasSize(3)
        .last()
        .asString()
        .contains("unfinished", "keeps the 1 site signature");
  }

  @Test
  void costlyPatternIsCutOffAndTheFindingSaysSo() throws IOException {
    Signatures table =
        table(
            "- {id: slow, pattern: '(a?){300}a+\\d', cause: UNKNOWN, summary: Slow., example: a1}");

    Finding finding =
        Cases.explain(table, Cases.given(2, 1), ("a".repeat(999) + "\n").repeat(500)).get(0);

    assertThat(finding.unchecked())
        .anyMatch(note -> note.contains("slow") && note.contains("too long"));
  }

  /** Needles and windows are only a short cut, and must find what the pattern alone finds. */
  @Property(seed = "3", tries = 3000)
  void searchAgreesWithThePattern(
      @ForAll("patterns") String pattern, @ForAll("texts") String text) {
    PatternReader reader = new PatternReader(pattern);
    Assume.that(PatternShape.shortest(reader.shape.needles) > 0);
    Keys keys = new Keys(Map.of("id", List.of("row"), "pattern", List.of(pattern)));
    Row row = new Row(keys, keys.toSignature(Rank.SITE), reader, false);

    assertThat(new Signatures(List.of(row)).search().in(text).isEmpty())
        .isEqualTo(!Pattern.compile(pattern).matcher(text).find());
  }

  @Provide
  Arbitrary<String> patterns() {
    return Arbitraries.of(
            "ab",
            "abab",
            "aabba",
            "abaababbaba",
            "b",
            "a?",
            "b+",
            "[ab]",
            "(?:ab|ba)",
            "(a|bb)*",
            "\\d{1,2}",
            ".",
            "\\.",
            "a b",
            "(?i:AB)",
            "\\Qa.\\E",
            "\\b",
            "(1a)?",
            "[^]a]")
        .list()
        .ofMinSize(1)
        .ofMaxSize(5)
        .map(parts -> String.join("", parts));
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of("a", "b", "1", ".", " ", "aabba", "abaababbaba")
        .list()
        .ofMaxSize(20)
        .map(parts -> String.join("", parts));
  }
}
