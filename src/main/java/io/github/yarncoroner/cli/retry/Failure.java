package io.github.yarncoroner.cli.retry;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.github.yarncoroner.analysis.engine.Engine;
import io.github.yarncoroner.analysis.log.ContainerLogs;
import io.github.yarncoroner.analysis.paste.Given;
import io.github.yarncoroner.analysis.paste.PasteReader;
import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.Category;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Death;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.Framework;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableFinding;
import io.github.yarncoroner.common.model.ImmutableLaunch;
import io.github.yarncoroner.common.model.Retry;
import io.github.yarncoroner.common.model.Role;
import io.github.yarncoroner.common.model.Signature;
import io.github.yarncoroner.common.model.Story;
import io.github.yarncoroner.common.text.Sizes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Finds why a run failed. It starts from how the driver ended, and turns to the executors only if
 * the driver gave up because of them: a job survives many deaths that are not why it fails.
 */
final class Failure {
  private static final String NO_APPLICATION = "application_0_0000";

  private final Run run;
  private final SparkSettings settings;
  private final Redactor redactor;
  private final Published nodes;
  private final Signatures table;

  Failure(Run run, SparkSettings settings, Redactor redactor, Published nodes, Signatures table) {
    this.table = table;
    this.run = run;
    this.settings = settings;
    this.redactor = redactor;
    this.nodes = nodes;
  }

  /**
   * Returns the findings of the containers that failed the application, which share one cause.
   *
   * @param lastMaster the container of its last attempt's driver, if the ResourceManager named it
   */
  List<Finding> inClusterMode(Optional<String> application, Optional<String> lastMaster)
      throws InterruptedException {
    Optional<Story> story =
        await(application, told -> master(findingsOf(told), lastMaster).isPresent());
    String diagnostics = FinalError.ofApplication(run).orElse("");
    List<Finding> printed = explain(diagnostics, application);
    Optional<Finding> driver = master(findingsOf(story), lastMaster);
    driver = driver.isPresent() ? driver : master(printed, lastMaster);
    return driver.isPresent()
        ? startingFrom(driver.get(), story, printed)
        : printed.isEmpty() ? emptyList() : workers(Optional.empty(), story, printed);
  }

  /** The driver is no container, so its own output is all that tells of its end. */
  List<Finding> inClientMode(Optional<String> submitted, Optional<String> error)
      throws InterruptedException {
    if (!error.isPresent()) {
      return emptyList();
    }
    boolean contextGone = new ClientLines(error.get(), table).showsContextGone();
    String text = contextGone ? run.output() : error.get();
    List<Finding> printed = explain(text, submitted);
    Finding driver = asDriver(text);
    boolean lostWorkers =
        driver.cause() == Cause.WORKERS_FAILED || (!contextGone && isOnlyAReport(driver));
    if (!lostWorkers && !contextGone && !driver.retry().equals(Optional.of(Retry.SAME))) {
      return singletonList(driver);
    }
    // With Spark's logging turned down, only the reports of dead executors name the application.
    Optional<String> application =
        submitted.isPresent() || contextGone
            ? submitted
            : printed.stream().flatMap(each -> Streams.stream(each.applicationId())).findFirst();
    Optional<Story> story = await(application, told -> true);
    if (contextGone && driver.category() != Category.MEMORY) {
      return startingFrom(
          master(findingsOf(story), Optional.empty())
              .filter(each -> !each.cause().isBenign())
              .orElse(driver),
          story,
          printed);
    }
    return lostWorkers
        ? workers(Optional.of(driver), story, printed)
        : startingFrom(driver, story, printed);
  }

  /** Its last word was an executor's death, with no error of its own. */
  private boolean isOnlyAReport(Finding driver) {
    return !driver.workers().isEmpty()
        && !driver.signature().flatMap(table::withId).flatMap(Signature::pattern).isPresent();
  }

  private Optional<Story> await(Optional<String> application, Predicate<Optional<Story>> complete)
      throws InterruptedException {
    return application.isPresent()
        ? nodes.ofFindings(application.get(), complete)
        : Optional.empty();
  }

  private static List<Finding> startingFrom(
      Finding driver, Optional<Story> story, List<Finding> printed) {
    if (driver.cause() == Cause.WORKERS_FAILED) {
      return workers(Optional.of(driver), story, printed);
    }
    // An executor outlives the OOM kill of its Python worker, which then has no finding of its own.
    Optional<Finding> kill =
        story
            .filter(told -> !told.findings().contains(told.first()))
            .map(Story::first)
            .filter(first -> !first.lastTaskError().isPresent());
    boolean mayFollowKill =
        driver.cause() == Cause.APPLICATION_ERROR && driver.retry().equals(Optional.of(Retry.SAME));
    return singletonList(kill.filter(unused -> mayFollowKill).orElse(driver));
  }

  /**
   * The executors of the driver's attempt that died of the most frequent cause, or of the later of
   * two.
   */
  private static List<Finding> workers(
      Optional<Finding> driver, Optional<Story> story, List<Finding> printed) {
    Optional<String> attempt = driver.flatMap(Finding::containerId).flatMap(Ids::attemptOf);
    Predicate<Finding> failedWorker =
        each ->
            !each.isMaster()
                && !each.cause().isBenign()
                && each.cause() != Cause.UNKNOWN
                && each.cause() != Cause.WORKERS_FAILED
                && (!attempt.isPresent()
                    || each.containerId()
                        .flatMap(Ids::attemptOf)
                        .orElse(attempt.get())
                        .equals(attempt.get()));
    List<Finding> failed = findingsOf(story).stream().filter(failedWorker).collect(toList());
    failed = failed.isEmpty() ? printed.stream().filter(failedWorker).collect(toList()) : failed;
    // A node knows more than the driver, which may also tell of one death twice.
    boolean anySeen = failed.stream().anyMatch(each -> each.finishedAt().isPresent());
    return Lists.reverse(failed).stream()
        .filter(each -> !anySeen || each.finishedAt().isPresent())
        .collect(groupingBy(Finding::cause, LinkedHashMap::new, toList()))
        .values()
        .stream()
        .max(comparingInt(List::size))
        .orElseGet(() -> Streams.stream(driver).collect(toList()));
  }

  private static List<Finding> findingsOf(Optional<Story> story) {
    return story.map(Story::findings).orElse(emptyList());
  }

  private static Optional<Finding> master(List<Finding> findings, Optional<String> id) {
    return Streams.findLast(
        findings.stream()
            .filter(each -> each.isMaster() && each.cause() != Cause.UNKNOWN)
            .filter(
                each -> !id.isPresent() || each.containerId().orElse(id.get()).equals(id.get())));
  }

  /** The containers that a text tells of, but not those of another application. */
  private List<Finding> explain(String text, Optional<String> application) {
    PasteReader reader = new PasteReader(table);
    reader.read("its output", redactor.withoutKnownSecrets(text));
    return Engine.explain(reader.deaths(Given.NOTHING), emptyList(), table).stream()
        .filter(
            each ->
                !application.isPresent()
                    || !each.applicationId().isPresent()
                    || each.applicationId().equals(application))
        .collect(toList());
  }

  private Finding asDriver(String text) {
    String id = NO_APPLICATION.replace("application", "container") + "_01_000001";
    ImmutableLaunch.Builder launch =
        ImmutableLaunch.builder().framework(Framework.SPARK).role(Role.DRIVER).addWords("java");
    if (settings.isKnown(SparkSizes.DRIVER + "memory")) {
      launch.addWords(
          "-Xmx" + Sizes.withUnit(new SparkSizes(settings::get).heap(SparkSizes.DRIVER)));
    }
    for (String option : asList(JavaOptions.DIRECT, JavaOptions.METASPACE)) {
      JavaOptions.limit(option, SparkSizes.DRIVER, settings)
          .ifPresent(bytes -> launch.addWords(option + Sizes.withUnit(bytes)));
    }
    // With these, the advice keeps the job's other JVM options.
    String options = SparkSizes.DRIVER + "extraJavaOptions";
    settings.getIfKnown(options).ifPresent(own -> launch.putSettings(options, own));
    ContainerLogs logs = new ContainerLogs(table, id, launch.build());
    logs.readLog("its output", redactor.withoutKnownSecrets(text));
    Death death = logs.death(run.status());
    ImmutableFinding finding = Engine.judge(death, table, redactor);
    return finding
        .withContainerId(Optional.empty())
        .withApplicationId(Optional.empty())
        .withAdvice(
            Iterables.filter(finding.advice(), advice -> !advice.text().contains(NO_APPLICATION)));
  }
}
