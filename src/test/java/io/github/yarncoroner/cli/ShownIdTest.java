package io.github.yarncoroner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.common.model.Confidence;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.ImmutableFinding;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShownIdTest {
  private static final Finding FINDING =
      ImmutableFinding.builder()
          .containerId("container_e03_17_0042_02_000007")
          .task("attempt_17_0042_m_000003_1")
          .confidence(Confidence.CERTAIN)
          .summary("")
          .build();

  @ParameterizedTest
  @CsvSource({
    "application_17_0042, true",
    "job_17_0042, true",
    "dag_17_0042_1, true",
    "appattempt_17_0042_000002, true",
    "appattempt_17_0042_000001, false",
    "attempt_17_0042_m_000003_1, true",
    "attempt_17_0042_m_000003_10, false",
    "task_17_0042_m_000003, true",
    "task_17_0042_m_000004, false"
  })
  void idsThatClientsPrintLeadToTheirFindings(String text, boolean covers) {
    ShownId id = ShownId.parse(" " + text + " ").orElseThrow();

    assertThat(id.application).isEqualTo("application_17_0042");
    assertThat(id.covers(FINDING)).isEqualTo(covers);
  }
}
