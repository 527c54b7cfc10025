package io.github.yarncoroner.common.model;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** YARN's ids, as text. */
public final class Ids {
  /** Its groups are the cluster's start time, the application, the attempt and the container. */
  public static final String CONTAINER =
      "container_(?:e\\d{1,9}_)?(\\d{1,19})_(\\d{1,10})_(\\d{1,10})_(\\d{1,19})";

  private static final Pattern CONTAINER_ID = Pattern.compile(CONTAINER);

  /** The ids of an application's job, attempts, tasks and containers all hold these two numbers. */
  private static final Pattern APPLICATION_NUMBERS = Pattern.compile("_1\\d{12}_\\d{4,10}");

  private static final Pattern TEZ_ATTEMPT =
      Pattern.compile("attempt_\\d+_\\d+_(\\d{1,9})_\\d+_\\d+_\\d+");

  private Ids() {}

  /** The number of the DAG that a Tez task's attempt belongs to. */
  public static Optional<Integer> dagOf(String attempt) {
    Matcher id = TEZ_ATTEMPT.matcher(attempt);
    return id.matches() ? Optional.of(Integer.parseInt(id.group(1))) : Optional.empty();
  }

  /** The applications that any of the ids in a text belong to. */
  public static Set<String> applicationsIn(String text) {
    Set<String> applications = new HashSet<>();
    for (Matcher numbers = APPLICATION_NUMBERS.matcher(text.contains("_1") ? text : "");
        numbers.find(); ) {
      applications.add("application" + numbers.group());
    }
    return applications;
  }

  public static boolean isContainer(String text) {
    return CONTAINER_ID.matcher(text).matches();
  }

  public static boolean isApplication(String text) {
    return text.matches("application_\\d+_\\d+");
  }

  public static Optional<String> containerIn(String text) {
    return part(text, Matcher::group);
  }

  public static Optional<String> applicationOf(String containerId) {
    return part(containerId, id -> "application_" + id.group(1) + "_" + id.group(2));
  }

  /** The application and its attempt, within which Spark numbers its executors. */
  public static Optional<String> attemptOf(String containerId) {
    return part(containerId, id -> id.group(1) + "_" + id.group(2) + "_" + id.group(3));
  }

  /** "container_", with the ResourceManager's epoch where the id has one. */
  public static String prefixOf(String containerId) {
    return part(containerId, id -> containerId.substring(id.start(), id.start(1))).orElse("");
  }

  /** An attempt's first container is usually its ApplicationMaster. */
  public static boolean isFirstContainer(String containerId) {
    return containerId.endsWith("_000001");
  }

  private static Optional<String> part(String text, Function<Matcher, String> part) {
    if (!text.contains("container_")) {
      return Optional.empty();
    }
    Matcher id = CONTAINER_ID.matcher(text);
    return id.find() ? Optional.of(part.apply(id)) : Optional.empty();
  }
}
