package io.github.yarncoroner.analysis.log;

import static java.util.stream.Collectors.toList;

import io.github.yarncoroner.analysis.signature.Search;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableDeath;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.common.text.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every container and section of the input, under each name by which the text knows it. */
public final class KnownContainers {
  static final int MAX_CONTAINERS = 100_000;
  static final int MAX_KEPT_CHARS = 48 * 1024 * 1024;
  public static final String MASTER = "master of ";

  final Search search;
  public final List<Section> sections = new ArrayList<>();
  public final Map<String, KnownContainer> byName = new LinkedHashMap<>();
  private final List<KnownContainer> all = new ArrayList<>();
  private long charsSinceCheck;
  private long messages;

  /** Those that the text names. Two are enough to know that it is unclear. */
  private final Set<String> applications = new HashSet<>();

  public KnownContainers(Search search) {
    this.search = search;
  }

  public KnownContainer open() {
    if (all.size() - sections.size() == MAX_CONTAINERS || sections.size() == 10 * MAX_CONTAINERS) {
      throw tooMuch("tells of more than " + Texts.count(MAX_CONTAINERS, "container"));
    }
    KnownContainer container = new KnownContainer();
    all.add(container);
    return container;
  }

  public Section openSection(String source, @Nullable KnownContainer owner) {
    Section section = new Section(sections.size(), source, open(), owner);
    sections.add(section);
    return section;
  }

  KnownContainer named(String name) {
    return byName.computeIfAbsent(name, unused -> open()).current();
  }

  public Optional<KnownContainer> find(String name) {
    return Optional.ofNullable(byName.get(name)).map(KnownContainer::current);
  }

  public KnownContainer withId(String id) {
    KnownContainer container = named(id);
    container.containerId = id;
    return container;
  }

  /** Spark numbers executors afresh in each attempt, which is empty where the log doesn't say. */
  public static String executorName(String attempt, String id) {
    return "executor " + id + " of " + attempt;
  }

  /** "appattempt_1_0002_000001" and "container_1_0002_01_000001" pad the attempt differently. */
  static String masterName(String attempt) {
    return MASTER + attempt.replaceFirst("_0*(\\d{2,})$", "_$1");
  }

  /** Joins a name to a container. A name that was another container's now means this one. */
  KnownContainer link(String name, KnownContainer container) {
    KnownContainer known = byName.getOrDefault(name, container).current();
    if (container.mayBe(known)) {
      container.absorb(known);
    }
    byName.put(name, container);
    return container;
  }

  public List<KnownContainer> current() {
    return all.stream().filter(each -> each.current() == each).collect(toList());
  }

  long nextMessage() {
    return ++messages;
  }

  void sawApplicationsIn(String text) {
    if (applications.size() < 2) {
      applications.addAll(Ids.applicationsIn(text));
    }
  }

  public ImmutableDeath deathOf(KnownContainer container) {
    Optional<String> only =
        applications.stream().filter(id -> applications.size() == 1).findFirst();
    return container.toDeath(only).withUnchecked(search.unchecked());
  }

  void keep(KnownContainer container, Passage passage) {
    container.passages.add(passage);
    charsSinceCheck += passage.excerpt.text.length();
    if (charsSinceCheck > MAX_KEPT_CHARS / 8) {
      charsSinceCheck = 0;
      if (all.stream().mapToLong(each -> each.passages.chars() + each.taskFailures.chars()).sum()
          > MAX_KEPT_CHARS) {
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
