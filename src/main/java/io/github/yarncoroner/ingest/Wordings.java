package io.github.yarncoroner.ingest;

import com.google.common.collect.ImmutableList;
import java.util.List;

/** The phrases that tell whose words a passage holds, and whether it tells of a death. */
final class Wordings {
  /** YARN or a driver on a container's end. These mean one even where no id stands beside them. */
  static final List<String> REPORTS =
      ImmutableList.of(
          "Container killed",
          "Container Killed",
          "Container exited with",
          "Container preempted",
          "Container released",
          "Container expired",
          "Container of a completed",
          "Container marked as failed",
          "Container from a bad node",
          "Exception from container-launch",
          "Killed by external signal",
          "is running beyond",
          "B beyond the ",
          "is logging beyond",
          "memory used;",
          "Executor heartbeat timed out",
          "eartbeat of TaskManager",
          "ran on unusable node",
          "Container launch failed for",
          "Error launching appattempt",
          "ApplicationMaster for attempt",
          "ExecutorLostFailure",
          "Application killed on shutdown",
          "Container Paused",
          "Container De-queued",
          "Timed out after");

  /** These mean a death only beside an id. */
  static final List<String> ENDS =
      ImmutableList.of(
          "marked as failed",
          "Lost executor",
          "with no recent heartbeats",
          "killed by driver",
          "idle timeout",
          "has been idle",
          "Status : FAILED",
          "failed, info=",
          "killed, info=",
          "finished with diagnostics",
          "to KILLING",
          "Stopping container with container Id",
          "_FAILURE",
          "LOCALIZATION_FAILED",
          "killed by elastic",
          "because of a YARN event",
          "was preempted",
          "- exited :",
          "Closing TaskExecutor connection",
          "is terminated. Diagnostics",
          "for reason",
          "lang.OutOfMemoryError",
          "OutOfDirectMemoryError",
          "report from attempt");

  /** A process's own sign that it is about to end. */
  static final List<String> FATAL =
      ImmutableList.of(
          "lang.OutOfMemoryError",
          "Uncaught OutOfMemoryError",
          "OutOfDirectMemoryError",
          "Exception in thread \"main\"",
          " FATAL ",
          "RECEIVED SIGNAL",
          "A fatal error has been",
          "insufficient memory for the Java",
          "Could not create the Java Virtual Machine",
          "Could not find or load main class",
          "Error occurred during initialization of VM",
          "command not found",
          "User class threw exception",
          "Final app status: FAILED",
          "User application exited with",
          "Job aborted",
          "Executor self-exiting",
          "Uncaught exception",
          "Exception running child",
          "Error running child",
          "Fatal error occurred",
          "Exit as unable to send heartbeats",
          "Unrecognized VM option",
          "os::commit_memory",
          "is bigger than spark.driver.maxResultSize",
          "Max number of executor failures",
          "Traceback (most recent call last)");

  /**
   * Enough for a finding in a paste, but not in the whole log of a container that may have lived.
   */
  static final List<String> ERRORS =
      ImmutableList.of(
          "Exception:", "Error:", "MemoryError", "No space left", "valid local directory");

  /** Worth keeping however much text follows. */
  static final List<String> GRAVE =
      ImmutableList.of(
          "lang.OutOfMemoryError",
          "DirectMemoryError",
          "A fatal error has been",
          "insufficient memory for the Java",
          "User class threw exception",
          "Final app status");

  /** A driver, ApplicationMaster or client gives up. */
  static final List<String> GIVING_UP =
      ImmutableList.of(
          "Job aborted",
          "Max number of executor failures",
          "Vertex failed",
          "Job failed as tasks failed");

  /** Loggers that watch containers, and so never write in a worker's own log. */
  static final List<String> WATCHERS =
      ImmutableList.of(
          "YarnAllocator",
          "TaskSetManager",
          "DAGScheduler",
          "YarnScheduler",
          "ClusterScheduler",
          "SchedulerBackend",
          "HeartbeatReceiver",
          "ApplicationMaster:",
          "BlockManagerMasterEndpoint",
          "ExecutorAllocationManager",
          "mapreduce.Job:",
          "RMContainerAllocator",
          "TaskAttemptImpl",
          "ResourceManager ",
          "JobMaster ",
          "Client: ");

  /** YARN's daemons, whose own errors are no container's. */
  static final List<String> DAEMONS =
      ImmutableList.of(
          "yarn.server.",
          "ContainersMonitorImpl",
          "ContainerImpl",
          "ContainerLaunch:",
          "ContainerExecutor",
          "ContainerManagerImpl",
          "NodeStatusUpdaterImpl",
          "NMAuditLogger");

  private Wordings() {}

  static boolean has(String text, List<String> phrases) {
    return first(text, phrases) >= 0;
  }

  /** Where the first of the listed phrases that occurs begins, or -1. */
  static int first(String text, List<String> phrases) {
    for (String phrase : phrases) {
      int at = text.indexOf(phrase);
      if (at >= 0) {
        return at;
      }
    }
    return -1;
  }
}
