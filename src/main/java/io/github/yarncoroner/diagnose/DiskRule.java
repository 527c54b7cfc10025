package io.github.yarncoroner.diagnose;

import com.google.common.collect.ImmutableList;
import io.github.yarncoroner.model.Cause;
import io.github.yarncoroner.model.Clue;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Evidence;
import io.github.yarncoroner.model.Excerpt.Voice;
import io.github.yarncoroner.model.ExitStatus;
import io.github.yarncoroner.model.Passages;
import io.github.yarncoroner.model.Quote;
import io.github.yarncoroner.model.Role;
import io.github.yarncoroner.model.Verdict;
import java.util.List;
import java.util.Optional;

/** It failed on a full or broken disk. */
final class DiskRule implements Rule {
  private static final List<Clue> CLUES =
      ImmutableList.of(
          Clue.of("No space left on device"),
          Clue.of("Could not find any valid local directory"),
          Clue.of("No space available in any of the local directories"),
          Clue.of("Most of the disks failed"),
          Clue.of("Disk quota exceeded"),
          Clue.of("Read-only file system"),
          Clue.of("Input/output error"),
          Clue.of("Failed to create any local dir"),
          Clue.of("Failed to create local dir"));

  private static final Clue THROWN = Clue.of("ERROR", "ERROR .{0,60}User class threw exception");

  @Override
  public Optional<Verdict> examine(Death death) {
    if (!death.mayHaveFailedByItself() && !death.exitedWith(ExitStatus.NEVER_RAN)) {
      return Optional.empty();
    }
    // A driver that names its fatal error has outlived what it only warned of.
    boolean diedOfAnother =
        death.text(Voice.OWN).excerpts().stream()
            .anyMatch(each -> THROWN.isIn(each.flat()) && !Clue.anyIn(CLUES, each.flat()));
    Passages text =
        diedOfAnother
            ? death.text(Voice.REPORT, Voice.TASK)
            : death.text(Voice.REPORT, Voice.OWN, Voice.TASK);
    Optional<Evidence> evidence = text.find(CLUES).map(Quote::evidence);
    if (!evidence.isPresent()
        && death.exitedWith(ExitStatus.SPARK_NO_LOCAL_FOLDER)
        && death.launch().is(Role.EXECUTOR)) {
      evidence = Optional.of(death.statusEvidence());
    }
    return evidence.map(
        shown ->
            Verdict.likely(
                Cause.DISK_FAILURE,
                "This " + death.noun() + " failed after a write to a full or failed disk.",
                shown));
  }
}
