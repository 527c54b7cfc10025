package io.github.yarncoroner.diagnose;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import com.google.common.collect.ImmutableList;
import io.github.yarncoroner.model.Cause;
import io.github.yarncoroner.model.Clue;
import io.github.yarncoroner.model.Confidence;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Evidence;
import io.github.yarncoroner.model.Excerpt.Voice;
import io.github.yarncoroner.model.ExitStatus;
import io.github.yarncoroner.model.Killer;
import io.github.yarncoroner.model.Quote;
import io.github.yarncoroner.model.Role;
import io.github.yarncoroner.model.Verdict;
import java.util.List;
import java.util.Optional;

/** Its application, or the ResourceManager, asked for its end. */
final class StoppedRule implements Rule {
  private static final List<Clue> SCALE_DOWN =
      ImmutableList.of(Clue.of("due to idle timeout"), Clue.of("because it has been idle"));
  private static final List<Clue> BY_APPLICATION =
      ImmutableList.of(
          Clue.of("killed by the ApplicationMaster"),
          Clue.of("released by application"),
          Clue.of("killed by driver"),
          Clue.of("to kill executor(s)"),
          Clue.of("from explicit termination request"),
          Clue.of("Speculation: "),
          Clue.of("Stopping container with container Id"),
          Clue.of("Container stopped by the AM"));
  private static final List<Clue> BY_RESOURCEMANAGER =
      ImmutableList.of(
          Clue.of("Killed by ResourceManager"),
          Clue.of("on application-finish event"),
          Clue.of("of a completed application"),
          Clue.of("expired since it was unused"));
  private static final Clue COMMANDED = Clue.of("Driver commanded a shutdown");

  @Override
  public Optional<Verdict> examine(Death death) {
    String noun = death.noun();
    Optional<Quote> idle = Claims.reported(death, SCALE_DOWN);
    if (idle.isPresent()) {
      return byApplication(
          Confidence.CERTAIN,
          "The driver released this executor because it was idle.",
          idle.get().evidence());
    }
    Optional<Quote> asked = Claims.reported(death, BY_APPLICATION, ExitStatus.KILLED_BY_APPMASTER);
    if (death.exitedWith(ExitStatus.KILLED_BY_APPMASTER)
        || (asked.isPresent()
            && !(death.exitStatus().isPresent() && death.mayHaveFailedByItself()))) {
      boolean leader = death.launch().role().filter(Role::leadsApplication).isPresent();
      return byApplication(
          Confidence.CERTAIN,
          leader
              ? "This " + noun + " was stopped because its application ended or was killed."
              : "Its application stopped or released this " + noun + ".",
          asked.map(Quote::evidence).orElseGet(death::statusEvidence));
    }
    int[] statuses = {ExitStatus.KILLED_BY_RESOURCEMANAGER, ExitStatus.KILLED_AFTER_APP_COMPLETION};
    Optional<Quote> ordered = Claims.reported(death, BY_RESOURCEMANAGER, statuses);
    if (ordered.isPresent() || death.exitedWith(statuses)) {
      String summary =
          "The ResourceManager ordered this "
              + noun
              + " to stop. That is all that a node sees of a release, a preemption or the"
              + " application's end.";
      List<String> unchecked =
          death.unfinishedTasks().isEmpty()
              ? emptyList()
              : singletonList(
                  "Whether the driver timed it out: it had not finished "
                      + death.unfinishedTasks().get(0)
                      + ". The driver's log knows.");
      return Optional.of(
          Verdict.certain(
                  Cause.STOPPED_BY_RESOURCEMANAGER,
                  summary,
                  ordered.map(Quote::evidence).orElseGet(death::statusEvidence))
              .withKiller(Killer.RESOURCEMANAGER)
              .withUnchecked(unchecked));
    }
    return death
        .text(Voice.OWN)
        .find(COMMANDED)
        .filter(
            quote ->
                !death.exitStatus().isPresent()
                    || death.exitedWith(ExitStatus.SUCCESS, ExitStatus.SIGTERM))
        .flatMap(
            quote ->
                byApplication(
                    Confidence.LIKELY,
                    "The driver told this executor to shut down.",
                    quote.evidence()));
  }

  private static Optional<Verdict> byApplication(
      Confidence confidence, String summary, Evidence evidence) {
    return Optional.of(
        Verdict.of(Cause.STOPPED_BY_APPLICATION, confidence, summary, evidence)
            .withKiller(Killer.APPLICATION));
  }
}
