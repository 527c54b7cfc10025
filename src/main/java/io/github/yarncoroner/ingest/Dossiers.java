package io.github.yarncoroner.ingest;

import static java.util.stream.Collectors.toList;

import io.github.yarncoroner.model.Excerpt;
import io.github.yarncoroner.model.Problem;
import io.github.yarncoroner.model.Sizes;
import io.github.yarncoroner.model.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every dossier, under each name by which the text knows it. */
final class Dossiers {
  static final int MAX_CONTAINERS = 100_000;
  static final int MAX_KEPT_CHARS = 48 * 1024 * 1024;

  private final List<Dossier> all = new ArrayList<>();
  private final Map<String, Dossier> byName = new HashMap<>();
  private long charsSinceCheck;

  Dossier open() {
    if (all.size() == MAX_CONTAINERS) {
      throw tooMuch("tells of more than " + Texts.count(MAX_CONTAINERS, "container"));
    }
    Dossier dossier = new Dossier();
    all.add(dossier);
    return dossier;
  }

  Dossier named(String name) {
    return byName.computeIfAbsent(name, unused -> open()).current();
  }

  Optional<Dossier> find(String name) {
    return Optional.ofNullable(byName.get(name)).map(Dossier::current);
  }

  Dossier container(String id) {
    Dossier dossier = named(id);
    dossier.containerId = id;
    return dossier;
  }

  /** Spark numbers executors afresh in each attempt, which is empty where the log doesn't say. */
  static String executorName(String attempt, String id) {
    return "executor " + id + " of " + attempt;
  }

  /** Joins a name to a container. A name that was another container's now means this one. */
  Dossier link(String name, Dossier container) {
    Dossier known = named(name);
    if (container.mayBe(known)) {
      container.absorb(known);
    } else {
      byName.put(name, container);
    }
    return container;
  }

  List<Dossier> current() {
    return all.stream().filter(each -> each.current() == each).collect(toList());
  }

  void note(Dossier dossier, Excerpt excerpt, String header) {
    dossier.notes.add(excerpt, header);
    charsSinceCheck += excerpt.text().length();
    if (charsSinceCheck > MAX_KEPT_CHARS / 8) {
      charsSinceCheck = 0;
      if (all.stream().mapToLong(each -> each.notes.chars()).sum() > MAX_KEPT_CHARS) {
        throw tooMuch(
            "holds more than " + Sizes.describe(MAX_KEPT_CHARS) + " of errors and reports");
      }
    }
  }

  private static Problem tooMuch(String what) {
    return new Problem(
        "The input " + what + ".",
        "Give a part of it, such as the output of: yarn logs -containerId ID");
  }
}
