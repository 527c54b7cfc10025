package io.github.yarncoroner.common.model;

import static io.github.yarncoroner.common.text.Sizes.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class MemoryShapeTest {
  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/curves.txt", delimiter = '|', nullValues = "none")
  void recordedCurveHasItsShape(String name, MemoryShape shape, long limitMib, String curve) {
    List<Sample> samples =
        Arrays.stream(curve.split(" "))
            .map(point -> point.split(":"))
            .map(point -> Sample.of(Long.parseLong(point[0]), Long.parseLong(point[1]) * MIB))
            .toList();

    assertThat(MemoryShape.of(samples, Optional.of(limitMib * MIB)))
        .as(name)
        .isEqualTo(Optional.ofNullable(shape));
  }
}
