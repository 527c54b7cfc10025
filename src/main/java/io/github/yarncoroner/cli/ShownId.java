package io.github.yarncoroner.cli;

import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Ids;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An id as YARN or a framework's client prints it, and the findings that it stands for. */
final class ShownId {
  private static final Pattern OTHER =
      Pattern.compile(
          "(application|job|dag|vertex|appattempt|task|attempt)_(\\d{1,19}_\\d{1,10})((?:_\\w+)?)");

  final String text;
  final String application;
  private final String kind;
  private final String rest;

  private ShownId(String text, String application, String kind, String rest) {
    this.text = text;
    this.application = application;
    this.kind = kind;
    this.rest = rest;
  }

  static Optional<ShownId> parse(String given) {
    // A relaunched container's findings have a number after its id.
    String text = given.trim().replaceFirst("-\\d+$", "");
    if (Ids.isContainer(text)) {
      return Ids.applicationOf(text)
          .map(application -> new ShownId(text, application, "container", ""));
    }
    Matcher id = OTHER.matcher(text);
    return id.matches()
        ? Optional.of(new ShownId(text, "application_" + id.group(2), id.group(1), id.group(3)))
        : Optional.empty();
  }

  boolean isContainer() {
    return kind.equals("container");
  }

  /** Whether it names one task, or one attempt at a task. */
  boolean isTask() {
    return kind.equals("task") || kind.equals("attempt");
  }

  boolean covers(Finding finding) {
    if (isTask()) {
      String attempt = text.replaceFirst("^task", "attempt");
      return finding
          .task()
          .filter(
              task -> kind.equals("task") ? task.startsWith(attempt + "_") : task.equals(attempt))
          .isPresent();
    }
    return covers(finding.containerId());
  }

  boolean covers(Optional<String> containerId) {
    String number = rest.replaceFirst("^_0*", "");
    return !kind.equals("appattempt")
        || containerId
            .flatMap(Ids::attemptOf)
            .filter(attempt -> attempt.replaceFirst(".*_0*", "").equals(number))
            .isPresent();
  }
}
