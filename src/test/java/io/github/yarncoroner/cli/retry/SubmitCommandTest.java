package io.github.yarncoroner.cli.retry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubmitCommandTest {
  private static Optional<SubmitCommand> parse(String line) {
    return SubmitCommand.parse(List.of(line.split(" ")));
  }

  @ParameterizedTest
  @CsvSource({
    "/usr/bin/spark3-submit a.py, true",
    "spark-submit-3.5 a.py, true",
    "spark3-sql -f a.sql, true",
    "pyspark3, true",
    "sudo -u etl timeout 2h /opt/spark/bin/spark-submit a.py, true",
    "flock /run/etl.lock spark-submit a.py, true",
    "./nightly.sh spark-submit a.py, false",
    "timeout 2h ./nightly spark-submit a.py, false",
    "sudo bash nightly spark-submit, false",
    "ssh -p 22 edge-1 env A=b spark-submit a.py, true",
    "timeout 2h nightly spark-submit a.py, false",
    "sudo -u pyspark nightly, false",
    "spark-submit-all.sh, false",
    "env LAUNCHER=/opt/spark/bin/spark-submit nightly, false",
    "python3 -m pyspark, false",
    "beeline -f a.sql, false"
  })
  void onlySparksOwnLaunchersAreRerun(String line, boolean isLauncher) {
    assertThat(parse(line).isPresent()).isEqualTo(isLauncher);
  }

  @Test
  void sparkSqlTakesSparksOptionsAmongItsOwn() {
    SubmitCommand command =
        parse("spark-sql -S --executor-memory 1g -f a.sql -d a=b --driver-memory=3g").orElseThrow();

    assertThat(command.settings())
        .isEqualTo(Map.of("spark.executor.memory", "1g", "spark.driver.memory", "3g"));
    assertThat(String.join(" ", command.with(Map.of("spark.executor.memory", "2g")).words()))
        .isEqualTo("spark-sql -S -f a.sql -d a=b --driver-memory=3g --executor-memory 2g");
  }
}
