package io.github.yarncoroner.common.model;

/** Which of two signatures names the cause when both fit. The earlier one here does. */
public enum Rank {
  /** YARN's own decision to kill. */
  KILLED,
  /** An admin's own row. */
  SITE,
  /** The master's record that it gave up the output of a task that had finished. */
  OUTPUT_LOST,
  /** The master's record that the task finished. */
  FINISHED,
  /** A framework's own limit, which it may word as an OutOfMemoryError. */
  LIMIT,
  /** The JVM ran out of something. */
  MEMORY,
  CRASH,
  /** The cluster took the container away. */
  TAKEN,
  TIMEOUT,
  /** The master's record that it no longer wanted the task. */
  DISMISSED,
  /** A master gave up because of its workers. */
  WORKERS,
  /** A disk or a memory pool ran out. Other errors often follow from that. */
  RESOURCE,
  LAUNCH,
  /** An error of a known kind, such as a missing class. */
  REASON,
  /** One of its processes died of a signal. */
  CHILD_KILLED,
  TRACEBACK,
  /** The framework's record that the attempt failed, which holds whatever the exit status is. */
  FAILED,
  /** An error that nothing caught. */
  UNCAUGHT,
  STOPPED,
  /** It logged that it got SIGTERM. */
  SIGNALLED,
  /** What a framework's exit status means. */
  STATUS,
  /** Any error at all. */
  HINT,
  /** It explains the error that a row above has found, if it matches in the same message. */
  KNOWN_ERROR,
  /** The same for an error that has many possible reasons, such as a refused connection. */
  COMMON_ERROR
}
