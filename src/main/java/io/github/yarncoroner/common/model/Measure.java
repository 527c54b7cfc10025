package io.github.yarncoroner.common.model;

/**
 * The figures on Coroner's own health. Their names, in upper camel case, are the metrics' names.
 */
public enum Measure {
  OOM_KILLS_NODE(true, "OOM kills because the node ran out"),
  OOM_KILLS_CGROUP(true, "OOM kills at a cgroup's limit"),
  OOM_KILLS_UNKNOWN(true, "OOM kills whose scope the log doesn't give"),
  KILLS_UNREAD(true, "Kills that the kernel counted and no readable log explained"),
  LINES_CONTRADICTED(true, "Log lines that claimed a kill which did not happen"),
  LOGS_MISSED(true, "Ended containers whose logs could not be read"),
  RECORDS_UNREADABLE(true, "State files and parts of kernel logs that were damaged or gone"),
  EVENTS_DROPPED(true, "Container events that found the queue full"),
  FINDINGS_DROPPED(true, "Entries lost to a limit before they were published"),
  FINDINGS_PUBLISHED(true, "Entries that Timeline accepted"),
  FINDINGS_UNDELIVERABLE(true, "Entries that Timeline will never take, and only the journal has"),
  WEBHOOK_FAILURES(true, "Alerts that the webhook never took"),
  INTERNAL_ERRORS(true, "Errors within Coroner"),
  THREADS_STOPPED(false, "Threads of the service that an error has ended"),
  KERNEL_LOG_READABLE(false, "1 if a kernel log can be read"),
  STATE_WRITABLE(false, "1 if the state folder can be written"),
  JOURNAL_BACKLOG(false, "Entries that wait for Timeline"),
  LIVE_CONTAINERS(false, "Containers being watched"),
  CONTAINERS_AT_RISK(false, "Running containers that top shows to be at risk"),
  LAST_PUBLISH_SECONDS(false, "When Timeline last took an entry, in seconds since 1970, or 0"),
  LAST_TICK_SECONDS(false, "When the service last ran its checks, in seconds since 1970, or 0");

  private final boolean counter;
  private final String meaning;

  Measure(boolean counter, String meaning) {
    this.counter = counter;
    this.meaning = meaning;
  }

  public boolean isCounter() {
    return counter;
  }

  public String meaning() {
    return meaning;
  }
}
