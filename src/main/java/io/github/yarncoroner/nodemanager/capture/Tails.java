package io.github.yarncoroner.nodemanager.capture;

import io.github.yarncoroner.common.text.Problem;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The ends of a container's logs, by name, and what could not be read. */
public final class Tails {
  public final Map<String, String> texts = new LinkedHashMap<>();
  public final List<String> unchecked = new ArrayList<>();
  private boolean missed;
  boolean finishedTask;

  /** Whether they are those of a task that finished. Their text is then not kept. */
  public boolean showFinishedTask() {
    return finishedTask;
  }

  /** Whether a log that may hold the cause could not be read. */
  public boolean missed() {
    return missed;
  }

  void miss(String what, String why) {
    missed = true;
    if (unchecked.size() < OpenLogs.MAX_FILES) {
      unchecked.add("The container's " + what + ": " + why);
    }
  }

  void miss(String what, Exception failure) {
    miss(
        what,
        failure instanceof NoSuchFileException
            ? "deleted before Coroner could open it."
            : "user "
                + System.getProperty("user.name")
                + " can't read that ("
                + Problem.reason(failure)
                + ")."
                + (failure instanceof AccessDeniedException
                    ? " Logs must be readable by the NodeManager's group."
                    : ""));
  }

  void add(Tails more) {
    texts.putAll(more.texts);
    unchecked.addAll(more.unchecked);
    missed |= more.missed;
    finishedTask |= more.finishedTask;
  }
}
