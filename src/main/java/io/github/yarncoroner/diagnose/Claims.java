package io.github.yarncoroner.diagnose;

import static java.util.Arrays.asList;

import io.github.yarncoroner.model.Clue;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Evidence;
import io.github.yarncoroner.model.Quote;
import java.util.List;
import java.util.Optional;

/** Reads what is said to be YARN's word. A container can print such words too. */
final class Claims {
  private Claims() {}

  /** The first clue in the reports, unless the NodeManager itself saw another status than these. */
  static Optional<Quote> reported(Death death, List<Clue> clues, int... statuses) {
    return death.witnessed() && !death.exitedWith(statuses)
        ? Optional.empty()
        : death.reports().find(clues);
  }

  /** The same, and failing that the status alone. */
  static Optional<Evidence> reportOrStatus(Death death, int status, Clue... clues) {
    Optional<Evidence> quote = reported(death, asList(clues), status).map(Quote::evidence);
    return quote.isPresent() || !death.exitedWith(status)
        ? quote
        : Optional.of(death.statusEvidence());
  }
}
