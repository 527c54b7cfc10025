package io.github.yarncoroner.analysis.log;

import java.util.regex.Pattern;

/** Which of the files in a container's log folder are worth reading. */
public final class LogFiles {
  /** Tez's history repeats its master's log as JSON, in which no stack trace can be read. */
  private static final Pattern USELESS =
      Pattern.compile("directory\\.info|prelaunch\\.out|history\\.txt\\.appattempt_.*");

  private LogFiles() {}

  public static boolean mayTellOfEnd(String name) {
    return !USELESS.matcher(name).matches();
  }
}
