package io.github.yarncoroner.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.StringLength;

class KeywordsTest {
  private final Keywords keywords = new Keywords("rror", "to disk");

  @Property(seed = "1")
  void findsAWordAmongAnyText(
      @ForAll @StringLength(max = 20) String before, @ForAll @StringLength(max = 20) String after) {
    assertThat(keywords.anyIn(before + "to disk" + after, 0)).isTrue();
    assertThat(keywords.anyIn(before + "rror", before.length())).isTrue();
    assertThat(keywords.anyIn(before + "to dish" + after, 0)).isFalse();
  }
}
