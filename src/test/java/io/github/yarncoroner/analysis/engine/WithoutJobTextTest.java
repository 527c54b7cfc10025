package io.github.yarncoroner.analysis.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Advice;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Evidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableOomKill;
import io.github.yarncoroner.common.model.ImmutableWorkerEnd;
import io.github.yarncoroner.common.model.Killer;
import io.github.yarncoroner.common.model.OomKill;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.lab.Cases;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WithoutJobTextTest {
  private static final String PRIVATE = "Zq9customers";

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          the error's message | 1  | Exception in thread "main" java.io.IOException: PRIVATE at jobs.PRIVATE.main(PRIVATE.java:3) | APPLICATION_ERROR
          a signature's group | 1  | ModuleNotFoundError: No module named 'PRIVATE'    | module is missing: [redacted].
          its last line       | 3  | PRIVATE went wrong                                | APPLICATION_ERROR
          a size to paste     | 52 | java.lang.OutOfMemoryError: Java heap space PRIVATE | "suggested":"4g"
          a JVM limit         | 52 | OutOfDirectMemoryError PRIVATE                    | "suggested":"[redacted] -XX:MaxDirectMemorySize=4g"
          """)
  void keepsTheCauseAndTheAdviceAlone(String claim, int status, String stderr, String kept) {
    Finding whole =
        Cases.judge(
            Cases.witnessed(
                2,
                status,
                Cases.EXECUTOR.replace("-Xmx2g", "-Xmx2g -Dtable=" + PRIVATE),
                "",
                stderr.replace("PRIVATE", PRIVATE)));

    Finding published = (Finding) WithoutJobText.of(whole);

    assertThat(Json.write(whole)).contains(PRIVATE);
    assertThat(Json.write(published)).doesNotContain(PRIVATE).contains(kept, "every user may read");
    assertThat(published.cause()).isEqualTo(whole.cause());
    assertThat(published.advice()).hasSameSizeAs(whole.advice());
  }

  @Test
  void noSignatureKeepsTheTextThatItMatched() {
    for (Signature row : Signatures.builtIn().all()) {
      Finding whole =
          Cases.finding(2, row.cause().orElse(Cause.LOG_LIMIT))
              .withSignature(row.id())
              .withSummary(PRIVATE)
              .withVertex(PRIVATE)
              .withUnchecked(PRIVATE)
              .withEvidence(Evidence.of(PRIVATE, PRIVATE))
              .withWorkers(
                  ImmutableWorkerEnd.builder().evidence(Evidence.of("stderr", PRIVATE)).build())
              .withAdvice(row.advice().stream().map(text -> Advice.toOwner(PRIVATE)).toList());

      assertThat(Json.write(WithoutJobText.of(whole)))
          .as(row.id())
          .doesNotContain(PRIVATE)
          .doesNotContainPattern("\\$\\d|\\{[a-z]+}");
    }
  }

  @Test
  void sitesSignatureAndAProcessNameAreLeftOutToo() {
    ImmutableFinding finding = Cases.finding(2, Cause.KERNEL_OOM_NODE).withSummary(PRIVATE);

    assertThat(
            Stream.of(
                    finding.withSignature("site-seat").withAdvice(Advice.toOwner(PRIVATE)),
                    finding.withKiller(Killer.KERNEL),
                    ImmutableOomKill.builder()
                        .killer(Killer.KERNEL)
                        .scope(OomKill.Scope.NODE)
                        .name(PRIVATE)
                        .addEvidence(Evidence.of("messages", PRIVATE))
                        .build())
                .map(entry -> Json.write(WithoutJobText.of(entry))))
        .noneMatch(json -> json.contains(PRIVATE));
  }
}
