package io.github.yarncoroner.suites;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.Splitter;
import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import io.github.yarncoroner.common.text.Texts;
import java.util.Arrays;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/**
 * Runs suites, named with commas between, without Maven, which the guest lacks, and prints each
 * result as it comes.
 */
public final class SuiteRunner implements TestExecutionListener {
  private final Stopwatch clock = Stopwatch.createStarted();

  public static void main(String[] args) {
    PostDiscoveryFilter named =
        test -> FilterResult.includedIf(test.getDisplayName().matches(".*(?:" + args[1] + ").*"));
    var request =
        LauncherDiscoveryRequestBuilder.request()
            .selectors(
                Splitter.on(',')
                    .splitToStream(args[0])
                    .map(
                        name ->
                            DiscoverySelectors.selectClass(
                                SuiteRunner.class.getPackageName() + "." + name))
                    .toList())
            .filters(named, EngineFilter.includeEngines("junit-jupiter"))
            .build();
    var results = new SummaryGeneratingListener();
    LauncherFactory.create().execute(request, results, new SuiteRunner());
    var summary = results.getSummary();
    System.out.printf(
        "%s: %d passed, %d failed%n",
        args[0], summary.getTestsSucceededCount(), summary.getTotalFailureCount());
    System.exit(
        summary.getTestsSucceededCount() > 0
                && summary.getTotalFailureCount() + summary.getTestsAbortedCount() == 0
            ? 0
            : 1);
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (test.isTest() || result.getThrowable().isPresent()) {
      System.out.printf(
          "[%4d s] %s %s%n", clock.elapsed(SECONDS), result.getStatus(), test.getDisplayName());
    }
    result
        .getThrowable()
        .ifPresent(
            failure -> {
              System.out.println(
                  Texts.shorten(
                      failure
                          + (failure.getCause() == null
                              ? ""
                              : "\n" + Throwables.getRootCause(failure)),
                      5000));
              Arrays.stream(failure.getStackTrace())
                  .filter(frame -> frame.getClassName().startsWith("io.github"))
                  .limit(4)
                  .forEach(frame -> System.out.println("  at " + frame));
            });
  }
}
