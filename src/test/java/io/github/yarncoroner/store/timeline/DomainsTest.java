package io.github.yarncoroner.store.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.lab.Cases;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DomainsTest {
  private static JsonObject json(String text) {
    return JsonParser.parseString(text).getAsJsonObject();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"domains":[{"id":"coroner-a"},{"id":"DEFAULT"}]}               | 1
          {"domains":{"domains":[{"id":"coroner-a"},{"id":"coroner-b"}]}} | 2
          {"domains":{"domains":{"id":"coroner-a"}}}                      | 1
          {"domains":""}                                                  | 0
          """)
  void readsEachFormOfAUsersDomains(String answer, int ours) {
    assertThat(Domains.idsIn(json(answer))).hasSize(ours);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"owner\":\"yarn\"}", "{\"domain\":{\"owner\":\"yarn\"}}"})
  void readsEachFormOfAnOwner(String answer) {
    assertThat(Domains.ownerIn(json(answer))).contains("yarn");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a listed domain                    | coroner-user-etl~1 | coroner-user-etl~1 | false | true
          the usual name, but not listed     | coroner-user-etl   | coroner-admins     | false | false
          unlisted, and an admin sees why    | coroner-user-etl   | coroner-admins     | true  | true
          Timeline's own, of the same user   | DEFAULT            | coroner-admins     | true  | false
          no list yet, and the usual name    | coroner-user-etl   |                    | false | true
          no list yet, and another user's    | coroner-user-ml    |                    | false | false
          """)
  void trustsOnlyTheNodeManagersDomains(
      String claim, String domain, String listed, boolean seesOwners, boolean trusted) {
    TrustedDomains domains =
        new TrustedDomains(
            () -> listed == null ? Set.of() : Set.of(listed),
            any -> Optional.of("yarn").filter(owner -> seesOwners));

    assertThat(domains.holdsOurs(domain, Cases.finding(2, Cause.UNKNOWN))).isEqualTo(trusted);
  }
}
