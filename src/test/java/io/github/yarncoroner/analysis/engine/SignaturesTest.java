package io.github.yarncoroner.analysis.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.paste.Given;
import io.github.yarncoroner.analysis.signature.Search;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Clue;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Rank;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Signature.Meaning;
import io.github.yarncoroner.common.model.Signature.ShowsEnd;
import io.github.yarncoroner.common.model.Signature.Speaker;
import io.github.yarncoroner.common.model.WorkerEnd;
import io.github.yarncoroner.lab.Cases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each row's examples as a paste, inside the output of yarn logs, and as the service would.
 */
class SignaturesTest {
  private static final List<Signature> ROWS = Signatures.builtIn().all();
  private static final String MASTER_SAYS = "26/05/02 12:00:00 INFO Master: ";

  /** How an example reaches Coroner. */
  enum Way {
    PASTE,
    YARN_LOGS,
    SERVICE
  }

  static Stream<Arguments> examples() {
    return ROWS.stream()
        .flatMap(
            row ->
                Lists.cartesianProduct(List.of(Way.values()), row.examples()).stream()
                    .map(each -> Arguments.of(row.id(), each.get(0), each.get(1), row)));
  }

  @ParameterizedTest(name = "{0}, {1}")
  @MethodSource("examples")
  void exampleGetsItsRow(String id, Way way, String example, Signature row) {
    List<Death> deaths = deaths(row, way, example);

    if (row.means() == Meaning.ROUTINE) {
      assertThat(deaths).allMatch(death -> death.workers().isEmpty() && !shows(death, id));
      assertThat(deaths).hasSize(way == Way.SERVICE ? 1 : 0);
    } else if (row.means() == Meaning.DAEMON) {
      // Only a paste can be a daemon's. A container may run a daemon's classes.
      assertThat(deaths).hasSize(way == Way.PASTE ? 0 : 1);
    } else if (row.saidBy() == Speaker.LOGGER || row.saidBy() == Speaker.COMMAND) {
      assertThat(deaths)
          .extracting(death -> death.launch().framework())
          .containsExactly(row.framework());
      row.role()
          .ifPresent(
              role ->
                  assertThat(deaths.get(0).launch().role().map(Role::isWorker))
                      .contains(role.isWorker()));
    } else if (row.cause().isEmpty()) {
      assertThat(
              deaths.stream()
                  .flatMap(death -> Streams.concat(Stream.of(death), death.workers().stream())))
          .anyMatch(death -> shows(death, id));
    } else {
      assertThat(deaths.stream().map(Cases::judge).flatMap(finding -> decidedBy(finding, row, way)))
          .containsExactly(Optional.of(id));
    }
  }

  private static boolean shows(Death death, String id) {
    return death.excerpts().stream().anyMatch(each -> each.has(row -> row.id().equals(id)));
  }

  /** The service learns a master's words from the master's log, and keeps them with its workers. */
  private static Stream<Optional<String>> decidedBy(Finding finding, Signature row, Way way) {
    boolean relayed = row.means() == Meaning.RELAYING && way != Way.PASTE;
    return relayed || (way == Way.SERVICE && isHearsay(row))
        ? finding.workers().stream().map(WorkerEnd::signature)
        : Stream.of(finding.signature());
  }

  private static boolean isHearsay(Signature row) {
    return row.isReport() && (row.statuses().isEmpty() || row.saidBy() == Speaker.MASTER);
  }

  private static List<Death> deaths(Signature row, Way way, String example) {
    boolean report = row.isReport() || row.pattern().isEmpty();
    boolean names = row.saidBy() == Speaker.LOGGER || row.saidBy() == Speaker.COMMAND;
    String command =
        row.saidBy() == Speaker.COMMAND ? "/usr/bin/" + example : names ? "" : commandOf(row);
    String text = row.saidBy() == Speaker.COMMAND ? "" : example;
    if (names) {
      text += "\nException in thread \"main\" java.lang.IllegalStateException: no";
    }
    if (report) {
      text = subjectOf(example) + example + endOf(row);
    }
    if (way == Way.SERVICE) {
      return List.of(
          isHearsay(row)
              ? Cases.witnessed(9, 1, "", "", MASTER_SAYS + text)
              : Cases.witnessed(
                  2, statusOf(row), command, report ? example : "", report ? "" : text));
    }
    Given given = needsStatus(row, way) && !report ? Cases.given(2, statusOf(row)) : Given.NOTHING;
    if (way == Way.PASTE) {
      return Cases.deaths(given, text, row.isReport() ? "" : command);
    }
    return Cases.deaths(
        given,
        Cases.aggregated(2, "launch_container.sh", row.isReport() ? "" : "exec " + command)
            + (report
                ? Cases.aggregated(9, "stderr", MASTER_SAYS + text)
                : Cases.aggregated(2, "stderr", text)));
  }

  private static String subjectOf(String example) {
    return example.contains("appattempt_") ? "" : "Container " + Cases.container(2) + " ";
  }

  /** A wording that only explains an end needs one beside it. */
  private static String endOf(Signature row) {
    return row.isReport() && row.showsEnd() == ShowsEnd.NEVER && row.means() != Meaning.ROUTINE
        ? "\nExit status: " + statusOf(row)
        : "";
  }

  /** These show no end by themselves, except that a pasted fetch failure does. */
  private static boolean needsStatus(Signature row, Way way) {
    boolean names = row.saidBy() == Speaker.LOGGER || row.saidBy() == Speaker.COMMAND;
    boolean pastedRelay =
        row.means() == Meaning.RELAYING && row.cause().isPresent() && way == Way.PASTE;
    return !names && !pastedRelay && (row.showsEnd() == ShowsEnd.NEVER || row.isHint());
  }

  private static int statusOf(Signature row) {
    boolean stopped =
        row.cause().filter(Cause::isBenign).isPresent() || row.isCause(Rank.SIGNALLED);
    return Iterables.getFirst(row.statuses(), stopped ? 143 : 1);
  }

  /** A row that goes by the status alone needs to be told the framework. */
  private static String commandOf(Signature row) {
    return ROWS.stream()
        .filter(each -> each.saidBy() == Speaker.COMMAND && row.pattern().isEmpty())
        .filter(each -> row.framework().isPresent() && each.framework().equals(row.framework()))
        .filter(each -> row.role().isEmpty() || each.role().equals(row.role()))
        .map(each -> "/usr/bin/" + each.examples().get(0))
        .findFirst()
        .orElse("");
  }

  @Test
  void eachCauseSaysWhetherARetryCanHelp() {
    assertThat(ROWS)
        .filteredOn(row -> row.cause().isPresent())
        .allMatch(row -> row.retry().isPresent());
  }

  @Test
  void adviceNamesTheSettingThatItHasNoValueFor() {
    assertThat(ROWS)
        .filteredOn(row -> row.setting().isPresent() && row.suggested().isEmpty())
        .allSatisfy(row -> assertThat(row.advice().orElse("")).contains(row.setting().get()));
  }

  @Test
  void javaNamesNoRow() throws IOException {
    String[] ids = ROWS.stream().map(row -> '"' + row.id() + '"').toArray(String[]::new);

    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(file -> assertThat(file).content(UTF_8).doesNotContain(ids));
    }
  }

  @Test
  void theManualExplainsEachRankMeaningAndClue() {
    assertThat(Path.of("docs/signatures.md"))
        .content(UTF_8)
        .contains(
            Stream.of(Rank.values(), Meaning.values(), Clue.values())
                .flatMap(Stream::of)
                .map(value -> "`" + value + "`")
                .toList());
  }

  @Test
  void rowsReferOnlyToRowsThatExist() {
    assertThat(ROWS.stream().map(Signature::id))
        .containsAll(
            ROWS.stream()
                .flatMap(row -> Stream.concat(row.unless().stream(), row.with().stream()))
                .toList());
  }

  @Test
  void noExampleIsPassedOverAsRoutine() {
    Search search = Signatures.builtIn().search();

    assertThat(ROWS)
        .filteredOn(row -> row.pattern().isPresent())
        .filteredOn(row -> row.saidBy() != Speaker.LOGGER && row.saidBy() != Speaker.COMMAND)
        .allMatch(
            row ->
                row.examples().stream()
                    .allMatch(text -> search.mayMatter(text.replaceAll("\\s+", " "), 0)));
  }
}
