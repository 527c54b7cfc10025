package io.github.yarncoroner.common.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.immutables.value.Value;

/** All that Coroner knows about one wording. docs/signatures.md explains each key. */
@Value.Immutable
public interface Signature {
  /** Whose words the pattern matches. */
  enum Speaker {
    /** One of YARN's daemons, about a container. */
    YARN,
    /** A driver, an ApplicationMaster or a client, about a worker. */
    MASTER,
    /** The container's own processes, also where someone quotes them. */
    PROGRAM,
    /** The name of the logger that wrote a message. */
    LOGGER,
    /** The container's launch command. */
    COMMAND
  }

  /** What a match shows. */
  enum Meaning {
    CAUSE,
    /** The container ended, and the wording doesn't say why. */
    ENDED,
    /** It finished its work, so it outlived every error in its log. */
    SUCCEEDED,
    /** It went back to work, so it outlived the errors before this. */
    CARRIED_ON,
    /** The error in this message does not end a process. */
    SURVIVED,
    /** A shutdown causes the error in this message. */
    AFTERMATH,
    /** The program's own code can catch the error in this message, and go on. */
    CATCHABLE,
    /** The next error was raised while the one above was handled, so both are one failure. */
    CHAINED,
    /** The error in this message is a worker's, which its master repeats. */
    RELAYING,
    /** The error in this message failed a task, and left the task's executor alive. */
    TASK_ERROR,
    /** A child process failed, and its own error is elsewhere. */
    CHILD_FAILED,
    /** This exception only passes on another, so it is never given as the error. */
    WRAPPER,
    /** This exception says less than the one that it caused. */
    VAGUE,
    /** The writer is a daemon, and no container. */
    DAEMON,
    /** The writer watches containers: a driver, an ApplicationMaster or a client. */
    WATCHER,
    /** The message looks like a report, and tells of no end. */
    ROUTINE,
    /** Only its framework, its role, its clues, its named groups and its advice count. */
    DETAIL
  }

  /** Whether a match shows that the container ended. */
  enum ShowsEnd {
    ALWAYS,
    /** A report does beside an id, and a program's error does as its last words. */
    IN_CONTEXT,
    /** It only explains an end that something else shows. */
    NEVER
  }

  String id();

  /** Absent where the exit status is all that the row needs. */
  Optional<String> pattern();

  Speaker saidBy();

  Meaning means();

  ShowsEnd showsEnd();

  /** The exit statuses that it needs. Empty for any. */
  List<Integer> statuses();

  /** The ids of rows whose match makes this one void. */
  List<String> unless();

  /** The ids of rows that must also match, somewhere in the container's evidence. */
  List<String> with();

  /** What a match shows the container to be. A row without a pattern needs it to be that. */
  Optional<Framework> framework();

  Optional<Role> role();

  Set<Clue> clues();

  Rank rank();

  Optional<Cause> cause();

  Confidence confidence();

  Optional<Killer> killer();

  String summary();

  Optional<String> advice();

  /** What to add to the advice, by the name of the tool that ran the job. */
  Map<String, String> adviceByTool();

  /** The causes to which a row without one adds its advice. */
  Set<Cause> advises();

  /** The log that has the whole error. */
  Optional<String> lookIn();

  Advice.Audience audience();

  Optional<String> setting();

  Optional<String> suggested();

  Optional<Retry> retry();

  List<String> examples();

  default boolean isReport() {
    return saidBy() == Speaker.YARN || saidBy() == Speaker.MASTER;
  }

  default boolean isCause(Rank wanted) {
    return cause().isPresent() && rank() == wanted;
  }

  default boolean has(Clue clue) {
    return clues().contains(clue);
  }

  /** Whether its summary has a place for the error. */
  default boolean tellsError() {
    return summary().contains("{error}");
  }

  /** Whether its summary or its advice holds a group of its pattern. */
  default boolean quotesMatch() {
    return (summary() + advice().orElse("") + adviceByTool().values()).matches("(?s).*\\$[1-9].*");
  }

  /** It matches errors that a program may well have outlived. */
  default boolean isHint() {
    return rank().compareTo(Rank.HINT) >= 0;
  }

  default boolean explainsError() {
    return isCause(Rank.KNOWN_ERROR) || isCause(Rank.COMMON_ERROR);
  }

  /** What it matches is the error itself. */
  default boolean namesReason() {
    return explainsError() || isCause(Rank.REASON);
  }

  default boolean onlySaysThatItFailed() {
    return cause().equals(Optional.of(Cause.APPLICATION_ERROR))
        && rank().compareTo(Rank.TRACEBACK) >= 0
        && !explainsError();
  }

  /** A program's own error that ends it. */
  default boolean isFatal() {
    return !isReport() && showsEnd() == ShowsEnd.ALWAYS && rank() != Rank.SIGNALLED;
  }
}
