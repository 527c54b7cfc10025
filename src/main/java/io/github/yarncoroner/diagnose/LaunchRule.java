package io.github.yarncoroner.diagnose;

import com.google.common.collect.ImmutableList;
import io.github.yarncoroner.model.Cause;
import io.github.yarncoroner.model.Clue;
import io.github.yarncoroner.model.Confidence;
import io.github.yarncoroner.model.Death;
import io.github.yarncoroner.model.Evidence;
import io.github.yarncoroner.model.ExitStatus;
import io.github.yarncoroner.model.Quote;
import io.github.yarncoroner.model.Verdict;
import java.util.List;
import java.util.Optional;

/** It never started. */
final class LaunchRule implements Rule {
  private static final List<Clue> JVM_REFUSED =
      ImmutableList.of(
          Clue.of("Could not find or load main class"),
          // The same in the launcher's other languages.
          Clue.of("找不到或无法加载主类"),
          Clue.of("Hauptklasse"),
          Clue.of("charger la classe principale"),
          Clue.of("cargado la clase principal"),
          Clue.of("carregar a classe principal"),
          Clue.of("メイン・クラス"),
          Clue.of("LauncherHelper.checkAndLoadMain"),
          Clue.of("Could not find the main class"),
          Clue.of("JAVA_HOME is not set"),
          Clue.of("Unrecognized VM option"),
          Clue.of("Unrecognized option: "),
          Clue.of("Improperly specified VM option"),
          Clue.of("Invalid ", "Invalid (?:maximum|initial) heap size"),
          Clue.of("Unable to access jarfile"),
          Clue.of("Error occurred during initialization of"),
          Clue.of("Could not create the Java Virtual Machine"),
          Clue.of("Error opening zip file or JAR manifest missing"),
          Clue.of("A JNI error has occurred"),
          Clue.of("LinkageError occurred while loading main class"),
          Clue.of("Unable to initialize main class"),
          Clue.of(
              "launch_container.sh: line",
              "launch_container\\.sh: line \\d+: .{0,380}(?:bad substitution|syntax"
                  + " error|Permission denied|Argument list too long)"),
          Clue.of("bin/java: No such file"),
          Clue.of("Unable to find image"));
  private static final List<Clue> NOT_RUN =
      ImmutableList.of(
          Clue.of("command not found"),
          Clue.of("No such file or directory"),
          Clue.of("Permission denied"),
          Clue.of("is not whitelisted"),
          Clue.of("does not exist"),
          Clue.of("changed on src filesystem"),
          Clue.of("not found"),
          Clue.of("initialization failed"));
  private static final List<Clue> NOT_LOCALIZED =
      ImmutableList.of(
          Clue.of("LOCALIZATION_FAILED"),
          Clue.of("Failed to download resource"),
          Clue.of("changed on src filesystem"),
          Clue.of("initialization failed (exitCode"));

  private static final List<Clue> YARN_REFUSED =
      ImmutableList.of(
          Clue.of("Container launch failed for"), Clue.of("Error launching appattempt"));

  /** container-executor says this of every failure, so only its refusals of an image count. */
  private static final Clue IMAGE_REFUSED =
      Clue.of(" is not trusted", "image: \\S+ is not trusted");

  private static final Clue NO_ROOM_FOR_HEAP = Clue.of("Could not reserve enough space for");

  @Override
  public Optional<Verdict> examine(Death death) {
    String never = "This " + death.noun() + " never started: ";
    Optional<Quote> detail = death.lastWords().find(NOT_RUN);
    Evidence shown = detail.map(Quote::evidence).orElseGet(death::statusEvidence);
    Optional<Quote> localizer = Claims.reported(death, NOT_LOCALIZED);
    if (death.exitedWith(ExitStatus.NEVER_RAN)
        || (localizer.isPresent() && !death.exitStatus().isPresent())) {
      return Optional.of(
          Verdict.certain(
              Cause.LAUNCH_FAILURE,
              never + "the NodeManager could not fetch its files or set it up.",
              localizer.map(Quote::evidence).orElse(shown)));
    }
    if (death.exitedWith(ExitStatus.COMMAND_NOT_FOUND, ExitStatus.NOT_EXECUTABLE)) {
      String why =
          death.exitedWith(ExitStatus.COMMAND_NOT_FOUND)
              ? "its command was not found."
              : "its command could not be run.";
      return Optional.of(
          Verdict.of(
              Cause.LAUNCH_FAILURE,
              detail.isPresent() ? Confidence.CERTAIN : Confidence.LIKELY,
              never + why,
              shown));
    }
    if (!death.mayHaveFailedByItself()) {
      return Optional.empty();
    }
    Optional<Quote> refused = Claims.reported(death, YARN_REFUSED);
    refused = refused.isPresent() ? refused : death.lastWords().find(IMAGE_REFUSED);
    if (refused.isPresent()) {
      return Optional.of(
          Verdict.certain(
              Cause.LAUNCH_FAILURE,
              never + "its NodeManager refused it, or could not be reached.",
              refused.get().evidence()));
    }
    Optional<Quote> noRoom = death.lastWords().find(NO_ROOM_FOR_HEAP);
    if (noRoom.isPresent()) {
      return Optional.of(
          Verdict.likely(
              Cause.JVM_NATIVE_OOM,
              never
                  + "the operating system would not give its JVM the address space that it asked"
                  + " for.",
              noRoom.get().evidence()));
    }
    return death
        .lastWords()
        .find(JVM_REFUSED)
        .map(
            quote ->
                Verdict.certain(
                    Cause.LAUNCH_FAILURE,
                    never + "its command, a JVM option or its main class was refused.",
                    quote.evidence()));
  }
}
